//! Opens the ticket that a deep link such as `/tickets/4993` names.

use leptos::prelude::*;
use mcp_widget_leptos::*;
use serde::{Deserialize, Serialize};
use widget_contracts::tickets::{GetTicket, TicketId};

use crate::editor::Editing;

/// The ticket that a link has asked for and that is not open yet. A remount does not follow the link again.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Linked(Option<TicketId>);

impl ViewState for Linked {
    const KEY: &str = "linked";
}

#[component]
pub fn LinkedTicket(editing: RwSignal<Editing>) -> impl IntoView {
    let linked = use_view_state::<Linked>();
    on_deep_link(move |link| {
        linked.set(Linked(match &link.segments()[..] {
            [list, id] if list == "tickets" => id.parse().ok().map(|id| TicketId { id }),
            _ => None,
        }));
    });
    let detail = use_query(GetTicket, move || linked.get().0);
    // A link waits for the user to save or discard the edits of another ticket.
    Effect::new(move || {
        if let Some(found) = detail.get().filter(|_| linked.read().0.is_some() && !editing.read().has_edits()) {
            linked.set(Linked(None));
            editing.set(Editing::of(found.ticket));
        }
    });
    view! { <ErrorAlert title="The link could not be opened" error=detail.error() /> }
}
