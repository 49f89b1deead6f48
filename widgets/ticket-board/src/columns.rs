//! What a row of the table shows.

use leptos::prelude::*;
use mcp_widget_leptos::*;
use widget_contracts::tickets::*;

use crate::triage::Triage;

const AVATAR_COLOURS: [&str; 5] = [
    "bg-violet-200 text-violet-950",
    "bg-sky-200 text-sky-950",
    "bg-emerald-200 text-emerald-950",
    "bg-amber-200 text-amber-950",
    "bg-rose-200 text-rose-950",
];

pub fn order_of(column: &str) -> Option<Order> {
    match column {
        "Title" => Some(Order::Title),
        "Status" => Some(Order::Status),
        "Priority" => Some(Order::Priority),
        "Assignee" => Some(Order::Assignee),
        _ => None,
    }
}

pub fn columns(triage: Triage, edit: impl Fn(Ticket) + Copy + Send + Sync + 'static) -> [TableColumn<Ticket>; 5] {
    let action = triage.quick_action();
    let change = move |changes| triage.send(action, changes);
    let sorted = |name: &str, width: &str| TableColumn::new(name).width(width).sortable(true);
    [
        sorted("Title", "1fr").view(title),
        sorted("Status", "92px").hide_below(400).view(|ticket: Signal<Ticket>| status(ticket.read().fields.status)),
        sorted("Priority", "96px")
            .hide_below(520)
            .view(|ticket: Signal<Ticket>| priority(ticket.read().fields.priority)),
        sorted("Assignee", "148px")
            .hide_below(660)
            .view(|ticket: Signal<Ticket>| assignee(&ticket.read().fields.assignee)),
        TableColumn::new("Actions").hide_heading().width("68px").view(move |ticket| menu(ticket, change, edit)),
    ]
}

fn title(ticket: Signal<Ticket>) -> impl IntoView {
    let Ticket { id, fields } = ticket.get();
    let details = [vec![format!("#{id}")], fields.labels].concat().join(" · ");
    let state = if fields.status == Status::Closed { "line-through text-secondary" } else { "" };
    view! {
        <div class="grid min-w-0 justify-items-start leading-tight">
            <bdi class=format!("max-w-full truncate font-medium {state}") title=fields.title.clone()>{fields.title.clone()}</bdi>
            <bdi class="max-w-full truncate text-xs text-secondary" dir="ltr">
                // These stand in for the columns that a narrow table leaves out.
                <span class="min-[432px]:hidden">{fields.status.name()} " · "</span>
                <span class="min-[552px]:hidden">{fields.priority.name()} " · "</span>
                {details}
            </bdi>
        </div>
    }
}

fn status(status: Status) -> impl IntoView {
    let tone = match status {
        Status::Open => Tone::Info,
        Status::Started => Tone::Warning,
        Status::Closed => Tone::Success,
    };
    view! { <Badge tone>{status.name()}</Badge> }
}

fn priority(priority: Priority) -> impl IntoView {
    let tone = if priority == Priority::Urgent { Tone::Danger } else { Tone::Neutral };
    let class = if priority == Priority::High { "font-bold text-primary" } else { "" };
    view! { <Badge tone class>{priority.name()}</Badge> }
}

fn assignee(name: &str) -> AnyView {
    if name.is_empty() {
        return view! { <span class="text-secondary">"Nobody"</span> }.into_any();
    }
    let initials: String = name.split(' ').filter_map(|part| part.chars().next()).collect();
    let colours = AVATAR_COLOURS[name.bytes().map(usize::from).sum::<usize>() % AVATAR_COLOURS.len()];
    let class = format!("grid size-6 flex-none place-items-center rounded-full text-[10px] font-bold {colours}");
    view! { <span class=class aria-hidden="true">{initials}</span> <bdi class="truncate">{name.to_owned()}</bdi> }
        .into_any()
}

fn menu(
    ticket: Signal<Ticket>,
    change: impl Fn(Changes) + Copy + Send + Sync + 'static,
    edit: impl Fn(Ticket) + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let move_to = move |status: Status| {
        let select = move || change(Changes::of(vec![ticket.get()], |fields| fields.status = status));
        view! { <MenuItem checked=move || ticket.read().fields.status == status on_select=select>{status.name()}</MenuItem> }
    };
    view! {
        <Menu label=move || format!("Actions for #{}", ticket.read().id) compact=true>
            <MenuItem on_select=move || edit(ticket.get())>"Edit"</MenuItem>
            <hr />
            {Status::ALL.map(move_to)}
        </Menu>
    }
}
