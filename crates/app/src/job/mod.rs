//! Runs a job in the first available place: a worker, the server or the page.

mod page;
mod server;
mod slices;
mod worker;

use std::fmt;
use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use mcp_widget_job::internal::Execution;
use mcp_widget_job::{Job, JobError, Place};

use crate::App;

/// Receives the fraction of the work that is done.
type OnProgress = Rc<dyn Fn(f64)>;

impl App {
    /// Runs heavy work without freezing the widget: in a web worker, on the server, or in slices on the page.
    ///
    /// ```no_run
    /// # use mcp_widget::{App, Job, JobError};
    /// async fn run<J: Job>(app: &App, job: J, input: J::Input) -> Result<J::Output, JobError> {
    ///     app.job(job, input).on_progress(|done| log::info!("{:.0}%", done * 100.0)).await
    /// }
    /// ```
    #[doc(alias = "web worker", alias = "background")]
    pub fn job<J: Job>(&self, _job: J, input: J::Input) -> JobCall<J> {
        JobCall::new(self, input)
    }
}

/// A job with its input, from [`App::job`]. Awaiting it starts the job, and dropping the future cancels it.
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

    /// Excludes one of the job's [`PLACES`](Job::PLACES), so that the job never runs there.
    pub fn without(mut self, place: Place) -> Self {
        self.places.retain(|allowed| *allowed != place);
        self
    }

    /// Calls `report` periodically with the fraction that is done, from 0 to 1. Progress restarts in each place.
    pub fn on_progress(self, report: impl Fn(f64) + 'static) -> Self {
        Self { on_progress: Rc::new(report), ..self }
    }

    /// Calls `report` with each place in which the job is started.
    ///
    /// If the server does not run the job, the page is tried next.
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
