//! Tickets for the user to bring into a conversation: as resources, and in a prompt.

use mcp_widget_server::protocol::ResourceContents;
use mcp_widget_server::{Context, Messages, ToolError, Typed};
use schemars::JsonSchema;
use serde::Deserialize;
use widget_contracts::tickets::{Ticket, TicketId};

use super::{seed, ticket};
use crate::database::{Database, lease};
use crate::search::fold;

pub const TICKET_URI: &str = "tickets://ticket/{id}";

#[derive(Deserialize, JsonSchema)]
pub struct Handover {
    /// The ticket's number.
    id: u32,
    /// Who takes it over.
    to: Option<String>,
}

pub async fn read_ticket(TicketId { id }: TicketId, context: Context<Database>) -> Result<String, ToolError> {
    let database = &*lease(&context).await?;
    Ok(describe(&ticket(database, id).await?))
}

pub async fn hand_over(Handover { id, to }: Handover, context: Context<Database>) -> Result<Messages, ToolError> {
    let database = &*lease(&context).await?;
    let text = describe(&ticket(database, id).await?);
    let resource = ResourceContents::text(TICKET_URI.replace("{id}", &id.to_string()), "text/plain", text);
    let to = to.as_deref().unwrap_or("a colleague");
    Ok(Messages::new().user(resource).user(format!("Write a short note that hands this ticket over to {to}.")))
}

pub async fn suggest_people(Typed { text, .. }: Typed, _: Context<Database>) -> Result<Vec<String>, ToolError> {
    let typed = fold(&text);
    Ok(seed::PEOPLE.into_iter().filter(|name| fold(name).contains(&typed)).map(String::from).collect())
}

fn describe(Ticket { id, fields }: &Ticket) -> String {
    let assignee = if fields.assignee.is_empty() { "nobody" } else { &fields.assignee };
    let title = &fields.title;
    let status = fields.status.name();
    let priority = fields.priority.name();
    let labels = fields.labels.join(", ");
    format!("#{id} {title}\nStatus: {status}\nPriority: {priority}\nAssignee: {assignee}\nLabels: {labels}")
}
