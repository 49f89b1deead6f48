//! A team's tickets, for the user to search, triage and edit.

mod attachments;
mod columns;
mod editor;
mod export;
mod links;
mod triage;

use editor::{Editing, Editor};
use export::ExportStatus;
use leptos::prelude::*;
use links::LinkedTicket;
use mcp_widget_leptos::*;
use serde::{Deserialize, Serialize};
use triage::{Outcome, Triage};
use widget_contracts::tickets::*;

widget!(TicketBoard);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct ShownStatus(Option<Status>);

impl ViewState for ShownStatus {
    const KEY: &str = "status";
}

/// The whole widget.
#[component]
pub fn TicketBoard() -> impl IntoView {
    let has_server = use_has_server();
    view! {
        <ToolView tool=ShowTickets let:board>
            <Show when=move || has_server.get() fallback=MostUrgent><Tickets board=board.clone() /></Show>
        </ToolView>
    }
}

/// The result's text, which is all that the board has in a host that does not let it ask for rows.
#[component]
fn MostUrgent() -> impl IntoView {
    let call = use_tool_untyped();
    view! {
        <Card title="Tickets">
            <Alert>{CallError::NoServer.to_string()}</Alert>
            <p class="m-0 whitespace-pre-line">{move || call.read().ready().map(|result| result.text())}</p>
        </Card>
    }
}

#[component]
fn Tickets(board: Board) -> impl IntoView {
    let board = StoredValue::new(board);
    let status = use_view_state::<ShownStatus>();
    let tickets = use_server_records(
        ListTickets,
        move |request| TicketSearch {
            order: request.sort_by.as_deref().and_then(columns::order_of),
            filter: request.filter,
            status: status.get().0,
            descending: request.descending,
            offset: request.offset as u32,
            limit: request.limit as u32,
        },
        |page| (page.tickets, page.total as usize),
        |ticket: &Ticket| ticket.id,
    );
    let triage = Triage::new();
    let editing = use_view_state::<Editing>();
    let edit = move |ticket| editing.set(Editing::of(ticket));
    let rows = tickets.with_columns(columns::columns(triage, edit)).on_activate(edit);
    let export = use_task(ExportTickets);
    let toolbar = move || {
        view! {
            <Toolbar fullscreen=true class="max-sm:[--mw-space-lg:6px]">
                <StatusMenu status />
                <Button busy=export.pending() on_press=move || export.start(Empty {})>"Export"</Button>
            </Toolbar>
        }
    };
    view! {
        <Card title="Tickets" actions=toolbar class="gap-4">
            <Table
                label="Tickets"
                data=rows
                filter=true
                placeholder="Search titles, labels and people"
                selectable=true
                compact_row_height=40
                bulk_actions=move || view! { <BulkActions tickets triage board /> }
            />
            <LinkedTicket editing />
            <Outcome triage />
            <ExportStatus export />
            <Editor editing triage board />
        </Card>
    }
}

#[component]
fn StatusMenu(status: RwSignal<ShownStatus>) -> impl IntoView {
    let name = |status: Option<Status>| status.map_or("Any status", Status::name);
    let item = move |option: Option<Status>| {
        view! { <MenuItem checked=move || status.get().0 == option on_select=move || status.set(ShownStatus(option))>{name(option)}</MenuItem> }
    };
    view! { <Menu label=move || name(status.get().0)>{item(None)} {Status::ALL.map(Some).map(item)}</Menu> }
}

#[component]
fn BulkActions(tickets: Records<Ticket, u32>, triage: Triage, board: StoredValue<Board>) -> impl IntoView {
    const COMPACT: &str = "max-sm:[--mw-space-lg:8px]";
    // After a failure the rows are ticked again, so that the user can try again.
    let action = triage.quick_action().on_settled(move |asked, outcome| {
        if outcome.is_err() {
            tickets.selected.write().extend(asked.changes.iter().map(|change| change.id));
        }
    });
    let change = move |edit: &dyn Fn(&mut Fields)| {
        triage.send(action, Changes::of(tickets.selected_rows(), edit));
        tickets.selected.write().clear();
    };
    let move_to = move |status: Status| {
        view! { <MenuItem on_select=move || change(&|fields| fields.status = status)>{status.name()}</MenuItem> }
    };
    let assign = move |person: String| {
        let name = if person.is_empty() { "Nobody".into() } else { person.clone() };
        view! { <MenuItem on_select=move || change(&|fields| fields.assignee = person.clone())>{name}</MenuItem> }
    };
    view! {
        <Menu label="Mark" class=COMPACT>{Status::ALL.map(move_to)}</Menu>
        <Menu label="Assign" class=COMPACT>{board.get_value().people.into_iter().map(assign).collect_view()} <hr /> {assign(String::new())}</Menu>
    }
}
