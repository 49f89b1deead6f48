//! The dialog in which one ticket is edited.

use std::time::Duration;

use leptos::prelude::*;
use mcp_widget_leptos::*;
use serde::{Deserialize, Serialize};
use widget_contracts::tickets::*;

use crate::attachments::Attachments;
use crate::triage::{ChangeAction, Triage};

/// The ticket that is open: `before` is what the server last had, and `after` is the user's draft.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Editing(Option<Change>);

impl ViewState for Editing {
    const KEY: &str = "editing";
}

impl Editing {
    pub fn of(Ticket { id, fields }: Ticket) -> Self {
        Self(Some(Change { id, before: fields.clone(), after: fields }))
    }

    pub fn has_edits(&self) -> bool {
        self.0.as_ref().is_some_and(|change| change.before != change.after)
    }
}

#[component]
pub fn Editor(editing: RwSignal<Editing>, triage: Triage, board: StoredValue<Board>) -> impl IntoView {
    let id = Memo::new(move |_| editing.read().0.as_ref().map(|change| change.id));
    // The dialog stays open if the user has typed more while the save was under way.
    let save = triage.action().on_settled(move |asked, outcome| {
        let Editing(open) = &mut *editing.write();
        if let (Ok(_), [saved], Some(change)) = (outcome, &asked.changes[..], &mut *open)
            && change.id == saved.id
        {
            change.before = saved.after.clone();
            open.take_if(|change| change.after == change.before);
        }
    });
    // A failure that the user has seen must not show again outside the dialog, or for another ticket.
    Effect::watch(move || id.get(), move |_, _, _| save.error().get_untracked().map(|_| save.clear()), false);
    // A deep link can replace the ticket while the dialog is open.
    let contents = move || {
        id.track();
        editing.get_untracked().0.map(|first| view! { <Contents first editing save triage board /> })
    };
    view! {
        <Dialog
            title=move || id.get().map(|id| format!("Ticket #{id}")).unwrap_or_default()
            open=Bind::new(move || id.get().is_some(), move |_| editing.set(Editing(None)))
            class="w-160 max-sm:[--mw-space-lg:12px]"
        >
            {contents}
        </Dialog>
        <Show when=move || id.get().is_none()>
            <ErrorAlert title="Your edits were not saved" error=save.error() />
        </Show>
    }
}

#[component]
fn Contents(
    first: Change,
    editing: RwSignal<Editing>,
    save: ChangeAction,
    triage: Triage,
    board: StoredValue<Board>,
) -> impl IntoView {
    let id = first.id;
    let change = Bind::new(move || editing.get().0.unwrap_or(first.clone()), move |it| editing.set(Editing(Some(it))));
    let detail = use_query(GetTicket, move || TicketId { id }).stale_time(Duration::ZERO);
    let submit = move || match change.get() {
        Change { before, after, .. } if before == after => editing.set(Editing(None)),
        edited => triage.send(save, Changes { changes: vec![edited], is_undo: false }),
    };

    // The ticket as the server has it now, if that is not what the user started from.
    let theirs = move || {
        let now = detail.get()?.ticket.fields;
        (!detail.pending().get() && !save.pending().get() && now != change.get().before).then_some(now)
    };
    let titles = RwSignal::new(Vec::new());
    let merge = move |theirs: Fields| {
        let Change { before, after, .. } = change.get();
        if theirs.title != before.title && ![&before.title, &theirs.title].contains(&&after.title) {
            titles.set(vec![after.title.clone(), theirs.title.clone()]);
        }
        change.set(Change { id, after: after.rebased(&before, theirs.clone()), before: theirs });
        save.clear();
    };
    Effect::new(move || {
        if let Some(theirs) = theirs().filter(|_| editing.read().0.as_ref().is_some_and(|it| it.before == it.after)) {
            untrack(|| merge(theirs));
        }
    });

    let options = |names: Vec<&str>| names.into_iter().map(|name| (name.into(), name.into())).collect::<Vec<_>>();
    let Board { people, labels } = board.get_value();
    let people =
        [vec![(String::new(), "Nobody".into())], options(people.iter().map(String::as_str).collect())].concat();
    let status = choice(field(change, |fields| &mut fields.status), &Status::ALL, Status::name);
    let priority = choice(field(change, |fields| &mut fields.priority), &Priority::ALL, Priority::name);
    view! {
        <Tabs class="-mt-3 max-sm:gap-1">
            <Tab label="Details">
                <Form submit="Save" on_submit=submit busy=save.pending() error=save.error() class="max-sm:gap-1">
                    <TextField
                        label="Title"
                        name="changes[0].after.title"
                        value=field(change, |fields| &mut fields.title)
                        required=true
                        attr:autofocus=true
                        attr:dir="auto"
                    />
                    <Show when=move || !titles.read().is_empty()>
                        <RadioGroup
                            label="You both changed the title. Which should stay?"
                            value=field(change, |fields| &mut fields.title)
                            options=options(titles.read().iter().map(String::as_str).collect())
                        />
                    </Show>
                    <div class="grid grid-cols-2 gap-x-3 gap-y-1 sm:grid-cols-[auto_1fr_1.4fr]">
                        <RadioGroup
                            label="Status"
                            value=status
                            options=options(Status::ALL.map(Status::name).into())
                            class="max-sm:col-span-2 sm:pe-3"
                        />
                        <Select label="Priority" value=priority options=options(Priority::ALL.map(Priority::name).into()) />
                        <Select
                            label="Assignee"
                            name="changes[0].after.assignee"
                            value=field(change, |fields| &mut fields.assignee)
                            options=people
                        />
                    </div>
                    <TagField
                        label="Labels"
                        name="changes[0].after.labels"
                        value=field(change, |fields| &mut fields.labels)
                        suggestions=labels
                        placeholder="Add a label"
                    />
                    <Show when=move || theirs().is_some()>
                        <Button on_press=move || theirs().into_iter().for_each(merge)>"Add their changes to mine"</Button>
                    </Show>
                </Form>
            </Tab>
            <Tab label="Attachments">
                <Attachments id detail />
            </Tab>
        </Tabs>
    }
}

fn field<T: Clone + Send + Sync + 'static>(change: Bind<Change>, part: fn(&mut Fields) -> &mut T) -> Bind<T> {
    let edit = move |value| {
        let mut edited = change.get();
        *part(&mut edited.after) = value;
        change.set(edited);
    };
    Bind::new(move || part(&mut change.get().after).clone(), edit)
}

/// Adapts a binding of one of the values in `all` to a binding of its name.
fn choice<T: Copy + Send + Sync>(value: Bind<T>, all: &'static [T], name: fn(T) -> &'static str) -> Bind<String> {
    let choose = move |chosen: String| {
        if let Some(&option) = all.iter().find(|&&option| name(option) == chosen) {
            value.set(option);
        }
    };
    Bind::new(move || name(value.get()).into(), choose)
}
