//! Schedules a view's long polls. No host pushes to a view, so the view keeps a call open, and the server answers it as
//! soon as something changes.

use crate::request::Millis;
use crate::retry::{Failure, backoff};

/// The longest that the server may hold a long poll. Some hosts and proxies give up after 30 seconds.
pub const WAIT_MILLIS: Millis = 25_000;

const MINUTE: Millis = 60_000;
/// How long a hidden view keeps polling. The model often goes on editing after the chat has scrolled the view away.
const OUT_OF_VIEW_GRACE: Millis = 2 * MINUTE;
const IDLE_AFTER: Millis = 5 * MINUTE;
/// A view that answers requests stays active longer. A request fails if it comes during a pause, and the model may ask
/// after a long conversation about something else.
const IDLE_AFTER_IF_ASKED: Millis = 30 * MINUTE;
const LONGEST_IDLE_PAUSE: Millis = 30_000;
/// Keeps a view from spinning on a server that answers at once, as one does while it shuts down.
const SHORTEST_INTERVAL: Millis = 1000;
/// The pause between polls that the server does not hold. Each one makes the host's chat look busy for a moment.
const SHORT_POLL_INTERVAL: Millis = 3000;
/// If a host adds this much delay to several calls in a row, it is assumed to ask the user to approve each one.
const APPROVAL_DELAY: Millis = 2000;
const FIRST_APPROVAL_PAUSE: Millis = 30_000;
const MAX_APPROVAL_DOUBLINGS: u32 = 4;

/// The schedule of a view's long polls, which slows down after failures and while the view is idle.
#[derive(Debug)]
pub struct Pace {
    last_activity: Millis,
    /// When the last poll ended, if it brought no changes.
    quiet_since: Option<Millis>,
    not_before: Millis,
    failures: u32,
    slow_calls: u32,
    is_declined: bool,
}

impl Pace {
    /// Creates the schedule of a view that has just been mounted.
    pub fn new(now: Millis) -> Self {
        Self { last_activity: now, quiet_since: None, not_before: 0, failures: 0, slow_calls: 0, is_declined: false }
    }

    /// Records that the user has edited or pointed at the view, or that its visibility has changed.
    pub fn note_activity(&mut self, now: Millis) {
        self.last_activity = now;
    }

    /// Records the answer to a poll that was sent at `sent`, and that the server held for `held`.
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

    /// Records the answer to a poll in a host that makes one call at a time, and so cannot keep one open.
    ///
    /// Such a call also waits for the model's turn to end, so a delay does not mean that the user was asked about it.
    pub fn note_short_poll(&mut self, now: Millis, has_news: bool) {
        self.note_reply(now, now, 0, has_news);
        if !has_news {
            self.not_before = now + SHORT_POLL_INTERVAL;
        }
    }

    /// Records that a poll has failed.
    pub fn note_failure(&mut self, now: Millis, failure: Failure) {
        self.failures += 1;
        self.is_declined = failure == Failure::Refused;
        // An approval prompt that nobody answers ends as a timeout.
        self.slow_calls = if failure == Failure::Unanswered { self.slow_calls + 1 } else { 0 };
        self.not_before = now + backoff(self.failures).max(self.approval_pause());
    }

    /// Records that another call has succeeded, so that polling resumes without the backoff.
    pub fn note_server_is_back(&mut self) {
        if self.failures > 0 && self.slow_calls == 0 {
            self.not_before = 0;
        }
    }

    /// Makes the next poll due at once, because the user is waiting for its result.
    pub fn hurry(&mut self) {
        self.not_before = 0;
        self.quiet_since = None;
    }

    /// Returns whether the last call failed.
    pub fn has_failed(&self) -> bool {
        self.failures > 0
    }

    /// Returns whether to tell the user that the view is offline. A single failure, as in a restart, is not reported.
    pub fn is_offline(&self) -> bool {
        self.is_declined || self.failures > 1
    }

    /// Returns whether the host or the user refused the last call.
    pub fn is_declined(&self) -> bool {
        self.is_declined
    }

    /// Starts the schedule again, for when the user asks to retry.
    pub fn reset(&mut self, now: Millis) {
        *self = Self::new(now);
    }

    /// Returns when the next poll is due, or `None` if polling stops until the user comes back or asks to retry.
    pub fn next_wait(&self, now: Millis, is_visible: bool, answers_requests: bool) -> Option<Millis> {
        if self.is_declined || (!is_visible && now.saturating_sub(self.last_activity) > OUT_OF_VIEW_GRACE) {
            return None;
        }
        let idle_after = if answers_requests { IDLE_AFTER_IF_ASKED } else { IDLE_AFTER };
        let after_idle_pause = self.quiet_since.map_or(0, |since| {
            let idle = since.saturating_sub(self.last_activity);
            // The pause is one second for each minute without activity.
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

    /// Counts a view's polls in an hour without changes. `play` ends each poll, and returns the time at its end.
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
    fn short_polls_keep_their_interval_however_long_the_model_takes() {
        let mut pace = Pace::new(0);
        for now in [20_000, 40_000, 60_000] {
            pace.note_short_poll(now, false);
            assert_eq!(pace.next_wait(now, true, false), Some(now + SHORT_POLL_INTERVAL));
        }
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
