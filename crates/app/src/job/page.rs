//! Runs a job between the page's other tasks.

use mcp_widget_job::JobError;
use mcp_widget_job::internal::Execution;

use super::{OnProgress, slices};
use crate::next_task;

pub(super) async fn run<T>(execution: Execution<T>, on_progress: OnProgress) -> Result<T, JobError> {
    next_task().await;
    let between = async |done| {
        on_progress(done);
        next_task().await;
    };
    let outcome = slices::run(execution, between).await;
    // Yielding again gives the widget's handling of the outcome its own browser task.
    next_task().await;
    outcome
}
