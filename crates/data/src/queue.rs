//! The queue of writes. It decides when each is sent or retried, and what is known of its outcome.

use crate::cache::Cache;
use crate::request::{Millis, Patch, Request, Scope, WriteId};
use crate::retry::{Failure, backoff};

/// The kind of a write, which decides what it waits for and whether it may be retried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Work that does not involve the server, or is tracked elsewhere. It waits for nothing and is not retried.
    Local,
    /// A call that changes nothing on the server. It waits for nothing, and is retried after any transient failure.
    Read,
    /// A write that is safe to repeat. It is retried, unless the first attempt may still land.
    Idempotent,
    /// A write that is sent at most once.
    Once,
    /// An upload, which waits for earlier writes but does not block later ones.
    Upload,
    /// A download, which waits for earlier writes, does not block later ones, and changes nothing.
    Download,
    /// A task, which is ordered like an upload. Once it has been sent, it survives a remount.
    Task,
}

impl Operation {
    fn is_ordered(self) -> bool {
        !matches!(self, Self::Local | Self::Read)
    }

    fn writes(self) -> bool {
        self.is_ordered() && self != Self::Download
    }
}

/// An action that the user has asked the server to perform, with its optimistic updates.
#[doc(alias = "mutation")]
pub struct Write<R: Request> {
    /// The name by which messages to the user refer to the write.
    pub name: String,
    /// The kind of write.
    pub operation: Operation,
    /// The write's lane. Writes in one lane are sent one at a time, in order. With `None` the write is sent at once.
    pub lane: Option<String>,
    /// How many times the write is retried, if its operation allows retries.
    pub retries: u32,
    /// The tools to invalidate when the write ends, in addition to those that it patches.
    pub refreshes: Scope,
    /// The write's optimistic updates.
    pub patches: Vec<Patch<R>>,
}

/// When the driver may send a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Send it now. From this point the write counts as sent.
    Now,
    /// Ask again at this time, when the backoff before the retry is over.
    At(Millis),
    /// Ask again after an earlier write has ended.
    AfterEarlier,
}

/// How a write has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The server has carried it out.
    Done,
    /// The server has not carried it out, and will not.
    NotDone,
    /// The server may have carried it out.
    Unknown,
}

/// A write that would be cut off if the widget were removed now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unfinished<'a> {
    /// The write's [name](Write::name).
    pub name: &'a str,
    /// Whether the server may have received the write.
    pub was_sent: bool,
}

/// The queue of unfinished writes, in the order in which the user made them.
///
/// The driver adds a write with [`push`](Self::push), sends it when [`take_turn`](Self::take_turn) allows, and reports
/// the result to [`finish`](Self::finish).
#[derive(Default)]
pub struct Queue {
    items: Vec<Item>,
    last_id: u32,
}

struct Item {
    id: WriteId,
    name: String,
    operation: Operation,
    lane: Option<String>,
    retries: u32,
    refreshes: Scope,
    failures: u32,
    retry_at: Millis,
    is_in_flight: bool,
    /// Whether the server may have carried out an earlier attempt.
    may_have_run: bool,
}

impl Queue {
    /// Adds a write, and shows its optimistic updates at once.
    pub fn push<R: Request>(&mut self, write: Write<R>, cache: &mut Cache<R>) -> WriteId {
        let Write { name, operation, lane, retries, mut refreshes, patches } = write;
        self.last_id += 1;
        let id = WriteId(self.last_id);
        for patch in patches {
            refreshes.add(patch.tool);
            cache.add_patch(id, patch);
        }
        self.items.push(Item {
            id,
            name,
            operation,
            lane: lane.filter(|_| operation.is_ordered()),
            retries,
            refreshes,
            failures: 0,
            retry_at: 0,
            is_in_flight: false,
            may_have_run: false,
        });
        id
    }

    /// Returns when a write may be sent, and marks it as sent if that is now.
    ///
    /// # Panics
    ///
    /// Panics if the write has ended.
    pub fn take_turn<R: Request>(&mut self, id: WriteId, cache: &mut Cache<R>, now: Millis) -> Turn {
        let index = self.index_of(id);
        let (earlier, rest) = self.items.split_at_mut(index);
        let item = &mut rest[0];
        if item.lane.is_some() && earlier.iter().any(|other| other.holds_lane() && other.lane == item.lane) {
            return Turn::AfterEarlier;
        }
        if item.retry_at > now {
            return Turn::At(item.retry_at);
        }
        item.is_in_flight = true;
        if item.operation != Operation::Idempotent {
            cache.freeze_patches(id);
        }
        Turn::Now
    }

    /// Records the result of an attempt, and returns the write's outcome. `None` means that it needs another turn.
    ///
    /// # Panics
    ///
    /// Panics if the write has ended.
    pub fn finish<R: Request>(
        &mut self,
        id: WriteId,
        result: Result<(), Failure>,
        cache: &mut Cache<R>,
        now: Millis,
    ) -> Option<Outcome> {
        let index = self.index_of(id);
        let Err(failure) = result else { return Some(self.end(index, true, cache, now)) };
        let item = &mut self.items[index];
        item.is_in_flight = false;
        item.may_have_run |= failure.may_have_run();
        if item.may_retry(failure) {
            item.failures += 1;
            item.retry_at = now + backoff(item.failures);
            return None;
        }
        Some(self.end(index, false, cache, now))
    }

    /// Ends a write that nobody is waiting for any longer. Returns `None` if it has already ended.
    pub fn withdraw<R: Request>(&mut self, id: WriteId, cache: &mut Cache<R>, now: Millis) -> Option<Outcome> {
        let index = self.items.iter().position(|item| item.id == id)?;
        Some(self.end(index, false, cache, now))
    }

    /// Returns the writes that a remount would cut off. The driver saves them, so that the next mount can tell the
    /// user.
    pub fn unfinished(&self) -> impl Iterator<Item = Unfinished<'_>> {
        self.items.iter().filter_map(|item| {
            let was_sent = item.is_in_flight || item.may_have_run;
            let is_lost_by_remount = match item.operation {
                Operation::Local | Operation::Read | Operation::Download => false,
                Operation::Task => !was_sent,
                _ => true,
            };
            is_lost_by_remount.then_some(Unfinished { name: &item.name, was_sent })
        })
    }

    fn end<R: Request>(&mut self, index: usize, is_done: bool, cache: &mut Cache<R>, now: Millis) -> Outcome {
        let item = self.items.remove(index);
        let outcome = if is_done {
            Outcome::Done
        } else if item.operation.writes() && (item.is_in_flight || item.may_have_run) {
            Outcome::Unknown
        } else {
            Outcome::NotDone
        };
        cache.end_write(item.id, outcome != Outcome::NotDone);
        // A refused write invalidates too, because a refusal often means that someone else has changed the data.
        match outcome {
            Outcome::Unknown => cache.recheck(&item.refreshes, now),
            _ => cache.invalidate(&item.refreshes),
        }
        outcome
    }

    fn index_of(&self, id: WriteId) -> usize {
        self.items.iter().position(|item| item.id == id).expect("the write has ended")
    }
}

impl Item {
    fn holds_lane(&self) -> bool {
        matches!(self.operation, Operation::Idempotent | Operation::Once)
    }

    fn may_retry(&self, failure: Failure) -> bool {
        let is_safe = match self.operation {
            Operation::Read => failure != Failure::Refused,
            // An unanswered attempt could land after its retry and after the next write, and silently undo that one.
            Operation::Idempotent => matches!(failure, Failure::Busy | Failure::Lost),
            _ => false,
        };
        is_safe && self.failures < self.retries
    }
}
