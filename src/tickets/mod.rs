//! The ticket board's tools.

mod attachments;
mod change;
mod context;
mod export;
mod row;
mod seed;

use std::fmt::Write;

pub use attachments::{attach, read};
pub use change::change;
pub use context::{TICKET_URI, hand_over, read_ticket, suggest_people};
pub use export::{EXPORT_URI, download_export, export, read_export};
use mcp_widget_server::{Context, Empty, Reply, ToolError};
use row::{COLUMNS, Row, ticket_of};
pub use seed::seed;
use widget_contracts::tickets::{Board, Order, Status, Ticket, TicketDetail, TicketId, TicketPage, TicketSearch};

use crate::database::{Database, builder_for, lease, on_pool};
use crate::search::words_of;

const LISTED_IN_TEXT: u32 = 10;

pub async fn show(_: Empty, context: Context<Database>) -> Result<Reply<Board>, ToolError> {
    let status = Some(Status::Open);
    let order = Some(Order::Priority);
    let search = TicketSearch { status, order, descending: true, limit: LISTED_IN_TEXT, ..TicketSearch::default() };
    let database = &*lease(&context).await?;
    let page = find(database, search).await?;
    let mut text = format!("Open tickets: {}. The most urgent:", page.total);
    for Ticket { id, fields } in page.tickets {
        let _ = write!(text, "\n- #{id} ({}) {}", fields.priority.name(), fields.title);
    }
    let board = Board { people: seed::PEOPLE.map(String::from).into(), labels: seed::LABELS.map(String::from).into() };
    Ok(Reply::new(board).text(text))
}

pub async fn list(search: TicketSearch, context: Context<Database>) -> Result<TicketPage, ToolError> {
    let database = &*lease(&context).await?;
    find(database, search).await
}

pub async fn get(TicketId { id }: TicketId, context: Context<Database>) -> Result<TicketDetail, ToolError> {
    let database = &*lease(&context).await?;
    Ok(TicketDetail { ticket: ticket(database, id).await?, attachments: attachments::list(database, id).await? })
}

async fn ticket(database: &Database, id: u32) -> Result<Ticket, ToolError> {
    let row: Option<Row> = on_pool!(database, |pool| {
        let mut select = builder_for(pool, &format!("SELECT {COLUMNS} FROM tickets WHERE id = "));
        select.push_bind(i64::from(id)).build_query_as().fetch_optional(pool).await?
    });
    row.map(ticket_of).ok_or_else(|| ToolError::not_found(format!("There is no ticket #{id}.")))
}

async fn find(database: &Database, search: TicketSearch) -> Result<TicketPage, ToolError> {
    let words = words_of(&search.filter)?;
    let direction = if search.descending { "DESC" } else { "ASC" };
    // The id breaks ties. Without it, a ticket could appear on two pages.
    let order = match search.order {
        None => "id DESC".into(),
        Some(Order::Title) => format!("folded {direction}, id DESC"),
        Some(Order::Status) => format!("status {direction}, id DESC"),
        Some(Order::Priority) => format!("priority {direction}, id DESC"),
        Some(Order::Assignee) => format!("assignee = '', folded_assignee {direction}, id DESC"),
    };
    let (total, rows): (i64, Vec<Row>) = on_pool!(database, |pool| {
        let matching = |select: &str| {
            let mut query = builder_for(pool, &format!("SELECT {select} FROM tickets WHERE TRUE"));
            if let Some(status) = search.status {
                query.push(" AND status = ").push_bind(status as i64);
            }
            for word in &words {
                query.push(" AND folded LIKE ").push_bind(format!("%{word}%")).push(" ESCAPE '!'");
            }
            query
        };
        let mut page = matching(COLUMNS);
        page.push(format!(" ORDER BY {order} LIMIT {} OFFSET {}", search.limit, search.offset));
        let total = matching("COUNT(*)").build_query_scalar().fetch_one(pool).await?;
        (total, page.build_query_as().fetch_all(pool).await?)
    });
    Ok(TicketPage { tickets: rows.into_iter().map(ticket_of).collect(), total: total as u32 })
}
