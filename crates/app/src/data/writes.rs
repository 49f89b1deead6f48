//! Drives the write queue, and records failed and unfinished writes in the view state.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use mcp_widget_data::{Failure, Outcome, Queue, Scope, Turn, Write, WriteId};
use mcp_widget_protocol::Value;

use super::read::Read;
use super::reads::Reads;
use crate::app::App;
use crate::error::Error;
use crate::session::{Connection, DynStore, Session};
use crate::time::{now, sleep};
use crate::view_state::store::Store;
use crate::watch::Watch;
use crate::words;

/// The view state slot, which holds a list of `[name, message]`. Arguments are left out, because they may be secret.
const SLOT: &str = "mcp-widget/writes";
const MAX_FAILURES: usize = 20;

/// A write that failed or was interrupted by a remount, and that the user has not been told about.
///
/// See [`App::write_failures`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WriteFailure {
    /// The title of the tool, or the name of the file.
    pub name: String,
    /// What is known about the outcome, in words suitable for the user.
    pub message: String,
}

impl App {
    /// Returns a watch of the failed writes that the user has not been told about.
    ///
    /// The list has the writes that were in progress when the host remounted the widget, and those whose failure no
    /// [action](crate::Action) handled. They are kept until they are dismissed. The Leptos hooks show them in a notice.
    pub fn write_failures(&self) -> Watch<Vec<WriteFailure>> {
        Writes::of(&self.0).failures.clone()
    }

    /// Removes the [failures](Self::write_failures) for which `is_dismissed` returns true.
    pub fn dismiss_write_failures(&self, is_dismissed: impl Fn(&WriteFailure) -> bool) {
        let writes = Writes::of(&self.0);
        let mut failures = writes.failures.get();
        failures.retain(|failure| !is_dismissed(failure));
        writes.failures.set_if_new(failures);
        writes.save();
    }
}

pub(crate) struct Writes {
    reads: Rc<Reads>,
    store: Rc<Store>,
    connection: Watch<Connection>,
    queue: RefCell<Queue>,
    /// Counts the writes that have ended, for those that wait for their turn.
    ended: Watch<u32>,
    failures: Watch<Vec<WriteFailure>>,
    /// The list that was last saved or restored. It is `None` until either has happened.
    saved: RefCell<Option<Vec<WriteFailure>>>,
}

impl Writes {
    pub fn of(session: &Rc<Session>) -> Rc<Self> {
        session.extension(|| {
            let writes = Rc::new(Self {
                reads: Reads::of(session),
                store: Store::of(session),
                connection: session.connection.clone(),
                queue: RefCell::default(),
                ended: Watch::new(0),
                failures: Watch::new(Vec::new()),
                saved: RefCell::new(None),
            });
            let restorer = writes.clone();
            writes.store.slot(SLOT.into()).subscribe(move |slot| restorer.restore(slot)).forget();
            writes
        })
    }

    pub fn push(self: &Rc<Self>, write: Write<Read>) -> Ticket {
        let id = self.queue.borrow_mut().push(write, &mut self.reads.edit());
        // Readers see the optimistic updates before `send` returns.
        self.reads.changes.set(());
        Ticket { writes: self.clone(), id, has_ended: Cell::new(false) }
    }

    pub fn report(&self, name: String, message: String) {
        let mut failures = self.failures.get();
        if failures.len() >= MAX_FAILURES {
            failures.remove(0);
        }
        failures.push(WriteFailure { name, message });
        self.failures.set(failures);
        self.save();
    }

    /// Restores the failures from before a remount. If the slot exists, the widget has made writes, so the result that
    /// the host replays is outdated.
    fn restore(&self, slot: &Value) {
        let Some(list) = slot.as_array().filter(|_| self.saved.borrow().is_none()) else { return };
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let found: Vec<_> = list.iter().map(|it| WriteFailure { name: text(&it[0]), message: text(&it[1]) }).collect();
        if found.is_empty() {
            self.reads.edit().invalidate(&Scope::All);
        } else {
            self.reads.edit().recheck(&Scope::All, now());
        }
        self.saved.replace(Some(found.clone()));
        self.failures.set(found);
    }

    /// Saves the failures that must be reported after a remount if the widget is removed now.
    fn save(&self) {
        // A teardown fails every call, but the user never sees that. The remounted widget must find the writes as they
        // were before it.
        if self.connection.get() == Connection::Closed {
            return;
        }
        let mut failures = self.failures.get();
        for write in self.queue.borrow().unfinished() {
            let unknown = Error::Unknown { reason: words::INTERRUPTED.get().into() };
            let message = if write.was_sent { unknown.to_string() } else { words::NEVER_SENT.get().into() };
            failures.push(WriteFailure { name: write.name.into(), message });
        }
        if self.saved.borrow().as_deref().unwrap_or_default() == failures {
            return;
        }
        self.saved.replace(Some(failures.clone()));
        let list = failures.into_iter().map(|it| Value::Array(vec![it.name.into(), it.message.into()]));
        // The write goes ahead even if the view state has no room for this record.
        let _ = self.store.set(SLOT, Value::Array(list.collect()));
        self.store.flush();
    }

    fn note_end(&self) {
        self.save();
        self.ended.set(self.ended.get().wrapping_add(1));
        self.reads.changes.set(());
    }
}

/// A write's place in the queue. Dropping it withdraws the write.
pub(crate) struct Ticket {
    writes: Rc<Writes>,
    id: WriteId,
    has_ended: Cell<bool>,
}

impl Ticket {
    /// Asks the queue when this write may be sent. After [`Turn::Now`], the view state records the write as sent.
    pub fn take_turn(&self) -> Turn {
        let turn = self.writes.queue.borrow_mut().take_turn(self.id, &mut self.writes.reads.edit(), now());
        self.writes.save();
        turn
    }

    pub async fn wait_for_turn(&self) {
        loop {
            match self.take_turn() {
                Turn::Now => return,
                Turn::At(time) => sleep(Duration::from_millis(time.saturating_sub(now()))).await,
                Turn::AfterEarlier => {
                    let ended = self.writes.ended.get();
                    self.writes.ended.wait_for(move |&count| (count != ended).then_some(())).await;
                }
            }
        }
    }

    /// Records the result of an attempt. Returns `None` if the write must be retried.
    pub fn finish(&self, result: Result<(), Failure>) -> Option<Outcome> {
        let outcome = self.writes.queue.borrow_mut().finish(self.id, result, &mut self.writes.reads.edit(), now())?;
        self.has_ended.set(true);
        self.writes.note_end();
        Some(outcome)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if !self.has_ended.get() {
            self.writes.queue.borrow_mut().withdraw(self.id, &mut self.writes.reads.edit(), now());
            self.writes.note_end();
        }
    }
}
