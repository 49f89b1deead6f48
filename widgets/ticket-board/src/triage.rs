//! Changes tickets with optimistic updates and undo, and reports the changes to the model.

use leptos::prelude::*;
use mcp_widget_leptos::*;
use serde::{Deserialize, Serialize};
use widget_contracts::tickets::*;

/// How many changes the model is told of.
const REMEMBERED: usize = 20;

pub type ChangeAction = HostAction<Changes, Changes>;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Log(Vec<String>);

impl ViewState for Log {
    const KEY: &str = "log";
}

/// The user's last changes, as the server applied them.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Undoable(Option<Changes>);

impl ViewState for Undoable {
    const KEY: &str = "undoable";
}

#[derive(Clone, Copy)]
pub struct Triage {
    log: RwSignal<Log>,
    /// Whether the log has grown since this mount. A restored log must not be attached to the user's next message.
    has_news: RwSignal<bool>,
    undoable: RwSignal<Undoable>,
    failure: RwSignal<Option<String>>,
}

impl Triage {
    pub fn new() -> Self {
        let log = use_view_state::<Log>();
        let has_news = RwSignal::new(false);
        use_model_context(move || {
            has_news.get().then(|| format!("The user's last changes on the ticket board:\n{}", log.read().0.join("\n")))
        });
        Self { log, has_news, undoable: use_view_state(), failure: RwSignal::new(None) }
    }

    /// An action whose caller shows its failures.
    pub fn action(self) -> ChangeAction {
        use_call_tool(ChangeTickets)
            .updates(ListTickets, |changes, _, page| changes.apply_to(&mut page.tickets))
            .refreshes(GetTicket)
            .on_settled(move |asked, outcome| match outcome {
                Ok(made) => {
                    self.note(asked, "");
                    self.undoable.set(Undoable((!made.is_undo && !made.changes.is_empty()).then(|| made.clone())));
                }
                Err(CallError::Unknown { .. }) => self.note(asked, " It is not known whether this went through."),
                Err(_) => {}
            })
    }

    /// An action whose failures show in a toast.
    pub fn quick_action(self) -> ChangeAction {
        self.action().on_error(move |error| self.failure.set(Some(error.to_string())))
    }

    pub fn send(self, action: ChangeAction, changes: Changes) {
        if !changes.changes.is_empty() {
            self.undoable.set(Undoable(None));
            self.failure.set(None);
            action.send(changes);
        }
    }

    fn note(self, changes: &Changes, doubt: &str) {
        let numbers: Vec<_> = changes.changes.iter().map(|change| format!("#{}", change.id)).collect();
        let Log(lines) = &mut *self.log.write();
        lines.push(format!("{} ({}){doubt}", quoted(&changes.summary()), numbers.join(" ")));
        lines.drain(..lines.len().saturating_sub(REMEMBERED));
        self.has_news.set(true);
    }
}

/// Shows the outcome of the last change.
#[component]
pub fn Outcome(triage: Triage) -> impl IntoView {
    let Triage { undoable, failure, .. } = triage;
    let undo = triage.quick_action();
    let summary =
        Bind::new(move || undoable.read().0.as_ref().map(Changes::summary), move |_| undoable.set(Undoable(None)));
    let send = move || {
        failure.set(None);
        undoable.get().0.into_iter().for_each(|made| undo.send(made.undone()));
    };
    view! {
        <Toast message=summary>
            <Button variant=Variant::Quiet busy=undo.pending() on_press=send>"Undo"</Button>
        </Toast>
        <Toast message=failure tone=Tone::Danger />
    }
}
