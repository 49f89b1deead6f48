use std::cell::Cell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

/// The handle with which a running job reports progress and yields.
///
/// The default context reports to nobody, and is meant for tests. The [crate's page](crate) has an example.
#[derive(Clone, Debug)]
pub struct JobContext {
    pub(crate) state: Rc<State>,
    /// The range of the whole job's progress that this context covers.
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
    /// Reports the fraction of the work that is `done`, from 0 to 1, and yields.
    ///
    /// At a checkpoint the page can draw, and a job that has been cancelled is dropped.
    #[doc(alias = "progress")]
    pub async fn checkpoint(&self, done: f64) {
        let state = &self.state;
        // `max` ignores a NaN, such as the result of 0 ÷ 0.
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

    /// Returns a context for one stage of the job, whose progress from 0 to 1 maps to `start` to `end` of this one.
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
