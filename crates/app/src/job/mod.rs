//! Runs a job in the first of its places that can take it.

mod page;
mod server;
mod slices;
mod tasks;
mod worker;

use std::fmt;
use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use mcp_widget_job::internal::Execution;
use mcp_widget_job::{Job, JobError, Place};

use crate::App;

/// Takes the share of the work that is done.
type OnProgress = Rc<dyn Fn(f64)>;

impl App {
    /// Runs heavy work without freezing the widget.
    pub fn job<J: Job>(&self, _job: J, input: J::Input) -> JobCall<J> {
        JobCall::new(self, input)
    }
}

/// A job with its input. Awaiting it starts it, and dropping the future cancels it.
#[must_use = "a job is not started until it is awaited"]
pub struct JobCall<J: Job> {
    app: App,
    input: J::Input,
    places: Vec<Place>,
    on_progress: OnProgress,
    on_place: Box<dyn Fn(Place)>,
}

impl<J: Job> JobCall<J> {
    pub(crate) fn new(app: &App, input: J::Input) -> Self {
        let places = J::PLACES.to_vec();
        Self { app: app.clone(), input, places, on_progress: Rc::new(|_| ()), on_place: Box::new(|_| ()) }
    }

    /// Rules out one of the job's [`PLACES`](Job::PLACES).
    pub fn without(mut self, place: Place) -> Self {
        self.places.retain(|allowed| *allowed != place);
        self
    }

    /// Calls `report` now and then with the share that is done, from 0 to 1. It starts again in each place.
    pub fn on_progress(self, report: impl Fn(f64) + 'static) -> Self {
        Self { on_progress: Rc::new(report), ..self }
    }

    /// Calls `report` with each place in which the job is started. If the server does not answer, the page follows.
    pub fn on_place(self, report: impl Fn(Place) + 'static) -> Self {
        Self { on_place: Box::new(report), ..self }
    }

    async fn run(self) -> Result<J::Output, JobError> {
        let Self { app, input, places, on_progress, on_place } = self;
        let mut obstacles = Vec::new();
        if places.contains(&Place::Worker) {
            if worker::is_available().await {
                on_place(Place::Worker);
                return worker::run::<J>(input, on_progress).await;
            }
            obstacles.push("This chat app allows no worker.".into());
        }
        if places.contains(&Place::Server) {
            match server::run::<J>(&app, &input, on_progress.clone(), || on_place(Place::Server)).await {
                Ok(outcome) => return outcome,
                Err(obstacle) => obstacles.push(obstacle),
            }
        }
        if places.contains(&Place::Page) {
            on_place(Place::Page);
            return page::run(Execution::new::<J>(input), on_progress).await;
        }
        obstacles.push("The work may not be done in the page.".into());
        Err(JobError::Unavailable(obstacles.join(" ")))
    }
}

impl<J: Job> IntoFuture for JobCall<J> {
    type Output = Result<J::Output, JobError>;
    type IntoFuture = LocalBoxFuture<'static, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(self.run())
    }
}

impl<J: Job> fmt::Debug for JobCall<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JobCall").field("job", &J::NAME).field("places", &self.places).finish_non_exhaustive()
    }
}
