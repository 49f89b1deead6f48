//! The host between widget and server, which delays, reorders, refuses and loses messages.

use fastrand::Rng;
use mcp_widget_data::{Failure, FetchId, Millis, WriteId};

use crate::server::{Change, List, Read, Server};

/// When the widget stops waiting for a reply.
const TIMEOUT: Millis = 5_000;

#[derive(Clone, Debug)]
pub enum Call {
    Read(FetchId, Read),
    Write(WriteId, Change),
}

#[derive(Debug)]
pub struct Reply {
    pub mounting: u32,
    pub call: Call,
    pub outcome: Result<List, Failure>,
}

enum Event {
    /// A call reaches the server. With a failure, its reply is lost. With no `replier`, nobody waits for it.
    Arrival {
        call: Call,
        replier: Option<(u32, Option<Failure>)>,
    },
    Reply(Reply),
}

pub struct Network {
    rng: Rng,
    pub is_reliable: bool,
    events: Vec<(Millis, Event)>,
}

impl Network {
    pub fn new(rng: Rng) -> Self {
        Self { rng, is_reliable: false, events: Vec::new() }
    }

    pub fn send(&mut self, mounting: u32, call: Call, now: Millis) {
        let soon = now + self.delay();
        let failure = |failure| Event::Reply(Reply { mounting, call: call.clone(), outcome: Err(failure) });
        let arrival = |replier| Event::Arrival { call: call.clone(), replier };
        let fate = if self.is_reliable { u8::MAX } else { self.rng.u8(..20) };
        match fate {
            0 => self.events.push((soon, failure(Failure::Refused))),
            1 => self.events.push((soon, failure(Failure::Busy))),
            2 => self.events.push((soon, failure(Failure::Lost))),
            3 => self.events.push((soon, arrival(Some((mounting, Some(Failure::Lost)))))),
            4 => {
                // The call may reach the server well after the widget has given up on it.
                let late = now + self.rng.u64(..TIMEOUT + 9_000);
                self.events.extend([(late, arrival(None)), (now + TIMEOUT, failure(Failure::Unanswered))]);
            }
            _ => self.events.push((soon, arrival(Some((mounting, None))))),
        }
    }

    pub fn next_time(&self) -> Option<Millis> {
        self.events.iter().map(|(time, _)| *time).min()
    }

    /// Whether a write is on its way that no widget will hear of, and may land after `time`.
    pub fn has_write_after(&self, time: Millis) -> bool {
        let is_write = |event: &Event| matches!(event, Event::Arrival { call: Call::Write(..), .. });
        self.events.iter().any(|(due, event)| *due >= time && is_write(event))
    }

    /// Lets one event happen that is due, and gives it if it is a reply.
    pub fn deliver(&mut self, server: &mut Server, now: Millis) -> Option<Reply> {
        let index = self.events.iter().position(|(time, _)| *time <= now)?;
        let (call, replier) = match self.events.swap_remove(index).1 {
            Event::Reply(reply) => return Some(reply),
            Event::Arrival { call, replier } => (call, replier),
        };
        let output = match &call {
            Call::Read(_, read) => server.read(read),
            Call::Write(_, change) => {
                server.write(*change);
                List::default()
            }
        };
        let (mounting, failure) = replier?;
        let reply = Reply { mounting, call, outcome: failure.map_or(Ok(output), Err) };
        let due = now + self.delay();
        self.events.push((due, Event::Reply(reply)));
        None
    }

    fn delay(&mut self) -> Millis {
        if self.rng.u8(..5) == 0 { self.rng.u64(..1_500) } else { self.rng.u64(..60) }
    }
}
