use std::cell::Cell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

/// What a job is given beside its input. The default one reports to nobody, and is for tests.
#[derive(Clone, Debug)]
pub struct JobContext {
    pub(crate) state: Rc<State>,
    /// The stretch of the whole job's progress that this context reports on.
    start: f64,
    length: f64,
}

#[derive(Debug, Default)]
pub(crate) struct State {
    pub done: Cell<f64>,
    pub is_at_checkpoint: Cell<bool>,
}

impl Default for JobContext {
    fn default() -> Self {
        Self { state: Rc::default(), start: 0.0, length: 1.0 }
    }
}

impl JobContext {
    /// Reports the share of the work that is `done`, from 0 to 1. Here the page may draw, and a job that has been
    /// cancelled is dropped.
    pub async fn checkpoint(&self, done: f64) {
        let state = &self.state;
        // `max` passes over a NaN, as of 0 ÷ 0.
        state.done.set(state.done.get().max(self.of_whole(done)));
        let mut has_paused = false;
        poll_fn(|task| {
            if has_paused {
                return Poll::Ready(());
            }
            has_paused = true;
            state.is_at_checkpoint.set(true);
            task.waker().wake_by_ref();
            Poll::Pending
        })
        .await;
    }

    /// The context of one stage, whose progress from 0 to 1 counts as this one's from `start` to `end`.
    #[must_use]
    pub fn stage(&self, start: f64, end: f64) -> Self {
        let start = self.of_whole(start);
        let end = self.of_whole(end);
        Self { state: self.state.clone(), start, length: end - start }
    }

    fn of_whole(&self, share: f64) -> f64 {
        self.start + self.length * share.clamp(0.0, 1.0)
    }
}
