//! One mounting of a widget: the cache and the queue, driven as `App` drives them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use mcp_widget_data::*;

use crate::network::{Call, Network, Reply};
use crate::server::{Change, List, Read, next_page, tool_name};

/// Of the widget's queries, one is plain, one is debounced, one is paged and one polls.
pub const QUERIES: usize = 4;
pub const PAGED: usize = 2;
const POLL: Millis = 20_000;
const POLLING: usize = 3;

/// What a data layer can get wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    NoInvalidation,
    NoQueue,
    LostReplyIsRefusal,
    RetriesEveryWrite,
    RemountResends,
    RemountForgetsWrites,
}

/// What the user, and through the widget the model, is told of a change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report {
    pub number: u32,
    pub outcome: Outcome,
}

pub struct Widget {
    pub mounting: u32,
    mistake: Option<Mistake>,
    pub cache: Cache<Read>,
    queue: Queue,
    pub queries: [QueryId; QUERIES],
    /// The list that each query shows. It is view state.
    pub lists: [Option<usize>; QUERIES],
    /// The changes that have not ended, each with whether it is in flight.
    pub writes: Vec<(WriteId, Change, bool)>,
    pub wake_at: Option<Millis>,
}

impl Widget {
    pub fn new(mounting: u32, mistake: Option<Mistake>) -> Self {
        let mut cache = Cache::default();
        let queries = std::array::from_fn(|index| cache.add_query(tool_name(index == PAGED)));
        cache.options(queries[1]).debounce = 150;
        cache.options(queries[PAGED]).next_page = Some(Box::new(|_, read, page| next_page(read, page)));
        cache.options(queries[POLLING]).poll = Some(POLL);
        let queue = Queue::default();
        Self { mounting, mistake, cache, queue, queries, lists: [None; QUERIES], writes: Vec::new(), wake_at: None }
    }

    /// Only the view state reaches the next mounting: each query's list, and the queue's unfinished writes.
    pub fn remount(&self, reports: &mut Vec<Report>, now: Millis) -> Self {
        let mut next = Self::new(self.mounting + 1, self.mistake);
        for (query, list) in self.lists.into_iter().enumerate() {
            next.show(query, list, now);
        }
        match self.mistake {
            Some(Mistake::RemountResends) => self.writes.iter().for_each(|(_, change, _)| next.write(*change, false)),
            Some(Mistake::RemountForgetsWrites) => {}
            _ => reports.extend(self.queue.unfinished().map(|write| Report {
                number: write.name.parse().unwrap(),
                outcome: if write.was_sent { Outcome::Unknown } else { Outcome::NotDone },
            })),
        }
        if self.queue.unfinished().next().is_some() {
            next.cache.recheck(&Scope::All, now);
        }
        next
    }

    pub fn show(&mut self, query: usize, list: Option<usize>, now: Millis) {
        self.lists[query] = list;
        self.cache.set_request(self.queries[query], self.first_read(query), now);
    }

    pub fn first_read(&self, query: usize) -> Option<Read> {
        Some(Read { list: self.lists[query]?, offset: 0, is_paged: query == PAGED })
    }

    pub fn snapshot(&mut self, query: usize) -> Snapshot<Read> {
        self.cache.snapshot(self.queries[query])
    }

    pub fn write(&mut self, change: Change, is_optimistic: bool) {
        let apply = move |read: &Read, list: &List| {
            let mut list = (read.list == change.list).then(|| list.clone())?;
            change.apply_to(&mut list);
            Some(Rc::new(list))
        };
        let patch = Patch { tool: tool_name(false), apply: Box::new(apply) };
        let may_repeat = change.is_idempotent || self.mistake == Some(Mistake::RetriesEveryWrite);
        let write = Write {
            name: change.number.to_string(),
            operation: if may_repeat { Operation::Idempotent } else { Operation::Once },
            lane: (self.mistake != Some(Mistake::NoQueue)).then(String::new),
            retries: DEFAULT_RETRIES,
            refreshes: if self.mistake == Some(Mistake::NoInvalidation) { Scope::NONE } else { Scope::All },
            patches: is_optimistic.then_some(patch).into_iter().collect(),
        };
        let id = self.queue.push(write, &mut self.cache);
        self.writes.push((id, change, false));
    }

    /// Takes back the last change, if it has not been sent.
    pub fn cancel(&mut self, now: Millis) -> Option<Report> {
        self.queue.unfinished().last().filter(|write| !write.was_sent)?;
        let (id, change, _) = self.writes.pop()?;
        Some(Report { number: change.number, outcome: self.queue.withdraw(id, &mut self.cache, now)? })
    }

    /// Sends all that is due.
    pub fn drive(&mut self, network: &mut Network, now: Millis) {
        let mut retry_times = Vec::new();
        for (id, change, is_in_flight) in self.writes.iter_mut().filter(|(.., is_in_flight)| !is_in_flight) {
            match self.queue.take_turn(*id, &mut self.cache, now) {
                Turn::Now => {
                    *is_in_flight = true;
                    network.send(self.mounting, Call::Write(*id, *change), now);
                }
                Turn::At(time) => retry_times.push(time),
                Turn::AfterEarlier => {}
            }
        }
        let step = self.cache.step(now);
        for fetch in step.fetches {
            network.send(self.mounting, Call::Read(fetch.id, Read::clone(&fetch.request)), now);
        }
        self.wake_at = retry_times.into_iter().chain(step.wake_at).min();
    }

    pub fn receive(&mut self, reply: Reply, now: Millis) -> Option<Report> {
        if reply.mounting != self.mounting {
            return None;
        }
        let (id, change) = match reply.call {
            Call::Write(id, change) => (id, change),
            Call::Read(id, _) => {
                self.cache.receive(id, reply.outcome.map(fetched).map_err(|failure| ((), failure)), now);
                return None;
            }
        };
        let blames_host = self.mistake == Some(Mistake::LostReplyIsRefusal);
        let result = reply.outcome.map(drop).map_err(|failure| if blames_host { Failure::Refused } else { failure });
        let index = self.writes.iter().position(|(other, ..)| *other == id).unwrap();
        self.writes[index].2 = false;
        let outcome = self.queue.finish(id, result, &mut self.cache, now)?;
        self.writes.remove(index);
        Some(Report { number: change.number, outcome })
    }
}

fn fetched(list: List) -> Fetched<Read> {
    let mut hasher = DefaultHasher::new();
    list.hash(&mut hasher);
    Fetched { fingerprint: hasher.finish(), output: Rc::new(list) }
}
