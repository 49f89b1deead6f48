//! When a view next waits for changes. No host pushes to a view, so it keeps a call open, which the server answers as
//! soon as something happens.

use crate::request::Millis;
use crate::retry::{Failure, backoff};

/// How long the server may hold a call. Some hosts and proxies give up after 30 seconds.
pub const WAIT_MILLIS: Millis = 25_000;

const MINUTE: Millis = 60_000;
/// The model often goes on editing while the chat scrolls the view away.
const OUT_OF_VIEW_GRACE: Millis = 2 * MINUTE;
const IDLE_AFTER: Millis = 5 * MINUTE;
/// A request fails if it comes during a pause, and the model may well ask after a long talk about something else.
const IDLE_AFTER_IF_ASKED: Millis = 30 * MINUTE;
const LONGEST_IDLE_PAUSE: Millis = 30_000;
/// Keeps a view from spinning on a server that answers at once, as one does while it shuts down.
const SHORTEST_INTERVAL: Millis = 1000;
/// A host that adds this much to several calls in a row is taken to ask the user before each.
const APPROVAL_DELAY: Millis = 2000;
const FIRST_APPROVAL_PAUSE: Millis = 30_000;
const MAX_APPROVAL_DOUBLINGS: u32 = 4;

/// Decides when a view sends its next wait.
#[derive(Debug)]
pub struct Pace {
    last_activity: Millis,
    /// When the last wait ended, if it brought nothing.
    quiet_since: Option<Millis>,
    not_before: Millis,
    failures: u32,
    slow_calls: u32,
    is_declined: bool,
}

impl Pace {
    /// For a view that has just been mounted.
    pub fn new(now: Millis) -> Self {
        Self { last_activity: now, quiet_since: None, not_before: 0, failures: 0, slow_calls: 0, is_declined: false }
    }

    /// The user has edited or pointed at the view, or it has come into sight or left it.
    pub fn note_activity(&mut self, now: Millis) {
        self.last_activity = now;
    }

    /// A wait that was sent at `sent` has been answered, after the server had held it for `held`.
    pub fn note_reply(&mut self, sent: Millis, now: Millis, held: Millis, has_news: bool) {
        let is_slow = now.saturating_sub(sent + held) > APPROVAL_DELAY;
        self.slow_calls = if is_slow { self.slow_calls + 1 } else { 0 };
        self.failures = 0;
        self.quiet_since = (!has_news).then_some(now);
        if has_news {
            self.last_activity = now;
            self.not_before = 0;
        } else {
            self.not_before = (sent + SHORTEST_INTERVAL).max(now + self.approval_pause());
        }
    }

    /// A wait has failed.
    pub fn note_failure(&mut self, now: Millis, failure: Failure) {
        self.failures += 1;
        self.is_declined = failure == Failure::Refused;
        // A question that nobody answers ends as a time-out.
        self.slow_calls = if failure == Failure::Unanswered { self.slow_calls + 1 } else { 0 };
        self.not_before = now + backoff(self.failures).max(self.approval_pause());
    }

    /// Another call has got through, so a server that could not be reached is back.
    pub fn note_server_is_back(&mut self) {
        if self.failures > 0 && self.slow_calls == 0 {
            self.not_before = 0;
        }
    }

    /// The user waits for what the next call brings.
    pub fn hurry(&mut self) {
        self.not_before = 0;
        self.quiet_since = None;
    }

    /// Whether the last call has failed.
    pub fn has_failed(&self) -> bool {
        self.failures > 0
    }

    /// Whether the user should be told. One failure, as when a replica restarts, passes unnoticed.
    pub fn is_offline(&self) -> bool {
        self.is_declined || self.failures > 1
    }

    /// Whether the host or the user has refused the last call.
    pub fn is_declined(&self) -> bool {
        self.is_declined
    }

    /// The user has asked to try again.
    pub fn reset(&mut self, now: Millis) {
        *self = Self::new(now);
    }

    /// When the next wait is due. With `None`, it is not until the user comes back or asks to try again.
    pub fn next_wait(&self, now: Millis, is_visible: bool, answers_requests: bool) -> Option<Millis> {
        if self.is_declined || (!is_visible && now.saturating_sub(self.last_activity) > OUT_OF_VIEW_GRACE) {
            return None;
        }
        let idle_after = if answers_requests { IDLE_AFTER_IF_ASKED } else { IDLE_AFTER };
        let after_idle_pause = self.quiet_since.map_or(0, |since| {
            let idle = since.saturating_sub(self.last_activity);
            // It is a second for each minute without activity.
            if idle < idle_after { 0 } else { since + (idle / 60).min(LONGEST_IDLE_PAUSE) }
        });
        Some(self.not_before.max(after_idle_pause))
    }

    fn approval_pause(&self) -> Millis {
        let doublings = self.slow_calls.checked_sub(2);
        doublings.map_or(0, |doublings| FIRST_APPROVAL_PAUSE << doublings.min(MAX_APPROVAL_DOUBLINGS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Millis = 60 * MINUTE;

    /// How many waits a view sends in an hour in which nothing changes. `play` ends each, and gives the time by then.
    fn waits_in_an_hour(is_visible: bool, play: impl Fn(&mut Pace, Millis) -> Millis) -> u32 {
        let mut pace = Pace::new(0);
        let mut now = 0;
        let mut count = 0;
        while let Some(sent) =
            pace.next_wait(now, is_visible, false).map(|due| due.max(now)).filter(|sent| *sent < HOUR)
        {
            now = play(&mut pace, sent);
            count += 1;
        }
        count
    }

    fn answered(held: Millis, delay: Millis) -> impl Fn(&mut Pace, Millis) -> Millis {
        move |pace, sent| {
            pace.note_reply(sent, sent + held + delay, held, false);
            sent + held + delay
        }
    }

    fn failing(failure: Failure, delay: Millis) -> impl Fn(&mut Pace, Millis) -> Millis {
        move |pace, sent| {
            pace.note_failure(sent + delay, failure);
            sent + delay
        }
    }

    #[test]
    fn a_view_calls_less_when_it_is_idle_and_stops_when_it_is_out_of_view() {
        let without_pauses = (HOUR / WAIT_MILLIS) as u32;
        assert!(waits_in_an_hour(true, answered(WAIT_MILLIS, 50)) < without_pauses * 2 / 3);
        assert_eq!(waits_in_an_hour(false, answered(WAIT_MILLIS, 50)), 5);
    }

    #[test]
    fn a_host_that_asks_before_each_call_is_not_flooded() {
        assert!(waits_in_an_hour(true, answered(WAIT_MILLIS, 3000)) <= 12);
        assert!(waits_in_an_hour(true, failing(Failure::Unanswered, MINUTE)) <= 12);
        assert_eq!(waits_in_an_hour(true, failing(Failure::Refused, 3000)), 1);
    }

    #[test]
    fn a_server_that_fails_or_answers_at_once_is_not_flooded() {
        assert!(waits_in_an_hour(true, failing(Failure::Busy, 10)) < 125);
        assert!(waits_in_an_hour(true, answered(0, 10)) < 600);
    }

    #[test]
    fn a_view_that_answers_requests_stays_within_reach_for_longer() {
        let mut pace = Pace::new(0);
        let now = 20 * MINUTE;
        pace.note_reply(now - WAIT_MILLIS, now, WAIT_MILLIS, false);
        assert_eq!([true, false].map(|answers| pace.next_wait(now, true, answers)), [Some(now), Some(now + 20_000)]);
    }

    #[test]
    fn news_or_the_user_ends_a_pause() {
        let mut pace = Pace::new(0);
        pace.note_reply(HOUR, HOUR + WAIT_MILLIS, WAIT_MILLIS, false);
        let now = HOUR + WAIT_MILLIS + 1;
        assert!(pace.next_wait(now, true, false) > Some(now));
        pace.note_activity(now);
        assert!(pace.next_wait(now, true, false).is_some_and(|due| due <= now));
        pace.note_reply(now, now + 5, 0, true);
        assert_eq!(pace.next_wait(now + 5, false, false), Some(0));
    }
}
