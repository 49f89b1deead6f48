//! Opens the ticket that a deep link such as `/tickets/4993` names.

use leptos::prelude::*;
use mcp_widget_leptos::*;
use widget_contracts::tickets::{GetTicket, TicketId};

use crate::editor::Editing;

#[component]
pub fn LinkedTicket(editing: RwSignal<Editing>) -> impl IntoView {
    let wanted = RwSignal::new(None);
    on_deep_link(move |link| {
        wanted.set(match &link.segments()[..] {
            [list, id] if list == "tickets" => id.parse().ok().map(|id| TicketId { id }),
            _ => None,
        });
    });
    let detail = use_query(GetTicket, move || wanted.get());
    // A link waits for the user to save or discard the edits of another ticket.
    Effect::new(move || {
        if let Some(found) = detail.get().filter(|_| wanted.read().is_some() && !editing.read().has_edits()) {
            wanted.set(None);
            editing.set(Editing::of(found.ticket));
        }
    });
    view! { <ErrorAlert title="The link could not be opened" error=detail.error() /> }
}
