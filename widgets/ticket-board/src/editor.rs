//! The dialog in which one ticket is edited.

use leptos::prelude::*;
use leptos::task::spawn_local;
use mcp_widget_leptos::*;
use widget_contracts::tickets::*;

use crate::attachments::Attachments;
use crate::triage::Triage;

#[component]
pub fn Editor(edited: RwSignal<Option<Ticket>>, triage: Triage, board: StoredValue<Board>) -> impl IntoView {
    let (has_edits, was_warned) = (RwSignal::new(false), RwSignal::new(false));
    let close = move || {
        was_warned.set(false);
        edited.set(None);
    };
    let ask_to_close = move |_| if has_edits.get() && !was_warned.get() { was_warned.set(true) } else { close() };
    let open = Bind::new(move || edited.read().is_some(), ask_to_close);
    let title = move || edited.read().as_ref().map(|ticket| format!("Ticket #{}", ticket.id)).unwrap_or_default();
    view! {
        <Dialog title open class="w-160 max-sm:[--mw-space-lg:12px]">
            {edited.get_untracked().map(|ticket| view! { <Contents ticket has_edits on_saved=close triage board /> })}
            <Show when=move || was_warned.get() && has_edits.get()>
                <Alert tone=Tone::Warning>"Your edits are not saved. Close again to discard them."</Alert>
            </Show>
        </Dialog>
    }
}

#[component]
fn Contents(
    ticket: Ticket,
    has_edits: RwSignal<bool>,
    #[prop(into)] on_saved: Callback<()>,
    triage: Triage,
    board: StoredValue<Board>,
) -> impl IntoView {
    let Ticket { id, fields } = ticket;
    let (base, draft) = (RwSignal::new(fields.clone()), RwSignal::new(fields));
    Effect::new(move || has_edits.set(draft.get() != base.get()));
    let detail = use_query(GetTicket, move || TicketId { id });
    let (is_saving, error) = (RwSignal::new(false), RwSignal::new(None::<CallError>));
    let save = move || {
        let changes = Changes::of(vec![Ticket { id, fields: base.get() }], |fields| *fields = draft.get());
        is_saving.set(true);
        error.set(None);
        spawn_local(async move {
            let outcome = triage.save(changes).await;
            let is_still_open = is_saving.try_set(false).is_none();
            match outcome {
                Ok(()) if is_still_open => on_saved.run(()),
                Ok(()) => {}
                Err(failure) if is_still_open => error.set(Some(failure)),
                Err(failure) => triage.report(&failure),
            }
        });
    };
    // The ticket as it is now, once a save has failed because that is not what the user started from.
    let theirs = move || {
        let now = detail.get()?.ticket.fields;
        (error.read().is_some() && !detail.is_fetching() && now != base.get()).then_some(now)
    };
    let merge = move || {
        let Some(theirs) = theirs() else { return };
        draft.set(draft.get().rebased(&base.get(), theirs.clone()));
        base.set(theirs);
        error.set(None);
    };

    let options = |names: Vec<&str>| names.into_iter().map(|name| (name.into(), name.into())).collect::<Vec<_>>();
    let Board { people, labels } = board.get_value();
    let people =
        [vec![(String::new(), "Nobody".into())], options(people.iter().map(String::as_str).collect())].concat();
    let status = choice(field(draft, |fields| &mut fields.status), &Status::ALL, Status::name);
    let priority = choice(field(draft, |fields| &mut fields.priority), &Priority::ALL, Priority::name);
    view! {
        <Tabs class="-mt-3 max-sm:gap-1">
            <Tab label="Details">
                <Form submit="Save" on_submit=save busy=is_saving error class="max-sm:gap-1">
                    <TextField
                        label="Title"
                        name="changes[0].after.title"
                        value=field(draft, |fields| &mut fields.title)
                        required=true
                        attr:autofocus=true
                        attr:dir="auto"
                    />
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
                            value=field(draft, |fields| &mut fields.assignee)
                            options=people
                        />
                    </div>
                    <TagField
                        label="Labels"
                        name="changes[0].after.labels"
                        value=field(draft, |fields| &mut fields.labels)
                        suggestions=labels
                        placeholder="Add a label"
                    />
                    <Show when=move || theirs().is_some()>
                        <Button on_press=merge>"Add their changes to mine"</Button>
                    </Show>
                </Form>
            </Tab>
            <Tab label="Attachments">
                <Attachments id detail triage />
            </Tab>
        </Tabs>
    }
}

fn field<T: Clone + Send + Sync + 'static>(draft: RwSignal<Fields>, part: fn(&mut Fields) -> &mut T) -> Bind<T> {
    Bind::new(move || part(&mut draft.get()).clone(), move |value| *part(&mut draft.write()) = value)
}

/// Binds one of `all` by its name.
fn choice<T: Copy + Send + Sync>(value: Bind<T>, all: &'static [T], name: fn(T) -> &'static str) -> Bind<String> {
    let choose = move |chosen: String| {
        if let Some(&option) = all.iter().find(|&&option| name(option) == chosen) {
            value.set(option);
        }
    };
    Bind::new(move || name(value.get()).into(), choose)
}
