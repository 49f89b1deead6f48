//! Runs a job from one checkpoint to the next, in any place.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll};

use crate::{Job, JobContext, JobError};

/// A job in progress. Dropping it cancels the job.
pub struct Execution<T> {
    work: Pin<Box<dyn Future<Output = Result<T, JobError>>>>,
    job: JobContext,
}

/// The point at which a job has paused or ended.
#[derive(Debug, PartialEq)]
pub enum Step<T> {
    /// The job is at a checkpoint, with this fraction done. The fraction never decreases.
    Checkpoint(f64),
    /// The job has ended with this outcome.
    End(Result<T, JobError>),
}

impl<T> Execution<T> {
    /// Prepares a job. None of its code runs before the first step.
    pub fn new<J: Job<Output = T>>(input: J::Input) -> Self {
        let job = JobContext::default();
        let given = job.clone();
        Self { work: Box::pin(async move { J::run(input, given).await }), job }
    }

    /// Polls for the next step. It is pending only while the job awaits something other than a checkpoint.
    pub fn poll_step(&mut self, task: &mut Context<'_>) -> Poll<Step<T>> {
        let state = &self.job.state;
        match self.work.as_mut().poll(task) {
            Poll::Ready(outcome) => Poll::Ready(Step::End(outcome)),
            Poll::Pending if state.is_at_checkpoint.take() => Poll::Ready(Step::Checkpoint(state.done.get())),
            Poll::Pending => Poll::Pending,
        }
    }

    /// Runs to the next checkpoint, or to the end.
    pub async fn step(&mut self) -> Step<T> {
        poll_fn(|task| self.poll_step(task)).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Stages;

    impl Job for Stages {
        const NAME: &str = "stages";
        type Input = ();
        type Output = u8;

        async fn run((): (), job: JobContext) -> Result<u8, JobError> {
            for done in [0.5, 0.25, f64::NAN, 7.0] {
                job.stage(0.0, 0.5).checkpoint(done).await;
            }
            job.stage(0.5, 1.0).stage(0.5, 1.0).checkpoint(0.5).await;
            Ok(9)
        }
    }

    #[test]
    fn progress_counts_within_its_stage_and_never_falls() {
        let mut execution = Execution::new::<Stages>(());
        for done in [0.25, 0.25, 0.25, 0.5, 0.875] {
            assert_eq!(pollster::block_on(execution.step()), Step::Checkpoint(done));
        }
        assert_eq!(pollster::block_on(execution.step()), Step::End(Ok(9)));
    }
}
