//! The queue of writes. It decides when each is sent or retried, and what is known of its outcome.

use crate::cache::Cache;
use crate::request::{Millis, Patch, Request, Scope, WriteId};
use crate::retry::{Failure, backoff};

/// What kind of work a write is, which decides whom it waits for and whether it may be repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Work that is no business of the server's, or that is followed elsewhere. It waits for nothing and is not retried.
    Local,
    /// It changes nothing on the server. It waits for nothing, and is retried after any passing failure.
    Read,
    /// A write that changes nothing more when it is repeated. It is retried, unless the first attempt may still land.
    Idempotent,
    /// A write that is sent at most once.
    Once,
    /// It waits for earlier writes, but holds up no later ones.
    Upload,
    /// It waits for earlier writes, holds up no later ones, and changes nothing.
    Download,
    /// Like an upload, except that the next mounting finds it again once it has been sent.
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

/// Something that the user has asked the server to do.
pub struct Write<R: Request> {
    /// What the user is told that it was.
    pub name: String,
    /// What kind of work it is.
    pub operation: Operation,
    /// Writes of one lane are sent in order, each after the last has ended. With `None` it is sent at once.
    pub lane: Option<String>,
    /// How often it is retried, if its operation allows that.
    pub retries: u32,
    /// What is fetched again when it has ended, besides the tools that it patches.
    pub refreshes: Scope,
    /// Its optimistic updates.
    pub patches: Vec<Patch<R>>,
}

/// When the driver may send a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// At once. From then on it counts as sent.
    Now,
    /// At this time, when the pause before its retry is over.
    At(Millis),
    /// After an earlier write has ended.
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
    /// Its [name](Write::name).
    pub name: &'a str,
    /// Whether the server may have it.
    pub was_sent: bool,
}

/// The writes that have not ended, in the order in which the user made them.
///
/// The methods that take a [`WriteId`] panic if that write has ended, except [`withdraw`](Self::withdraw).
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
    /// Whether an attempt that has ended may have been carried out.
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

    /// Asks whether a write may be sent.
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

    /// Takes the result of an attempt. With `None` the write is to be retried, and waits for another turn.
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

    /// Ends a write that nobody waits for any longer. It gives `None` if the write has ended already.
    pub fn withdraw<R: Request>(&mut self, id: WriteId, cache: &mut Cache<R>, now: Millis) -> Option<Outcome> {
        let index = self.items.iter().position(|item| item.id == id)?;
        Some(self.end(index, false, cache, now))
    }

    /// What the driver must save, so that the next mounting can tell the user of it.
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
        // A refusal often means that someone else has changed the data, so it is fetched again then too.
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
