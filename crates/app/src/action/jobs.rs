//! Actions that run jobs.

use std::cell::RefCell;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use mcp_widget_data::{Failure, Operation};
use mcp_widget_job::{Job, JobError, Place};

use super::handle::{Action, Kind};
use super::run::{ActionError, Run, Work, erase};
use crate::app::App;
use crate::job::JobCall;
use crate::watch::Watch;

/// The [`Kind`] of an action that runs a job. Only one run is active at a time.
pub struct Jobs<J> {
    place: Watch<Option<Place>>,
    ruled_out: RefCell<Vec<Place>>,
    job: PhantomData<fn() -> J>,
}

impl<J: Job> Kind for Jobs<J> {
    type Input = J::Input;
    type Output = J::Output;
    type Error = JobError;
}

impl ActionError for JobError {
    fn failure(&self) -> Failure {
        Failure::Refused
    }
}

impl App {
    /// Creates an action that runs a [job](Self::job).
    pub fn job_action<J: Job>(&self, _job: J) -> Action<Jobs<J>> {
        Action::new(self, Jobs { place: Watch::new(None), ruled_out: RefCell::default(), job: PhantomData })
    }
}

impl<J: Job> Action<Jobs<J>> {
    /// Starts the job, and cancels any run that is active or waiting.
    pub fn start(&self, input: J::Input) {
        let plan = self.engine.plan(&input);
        self.engine.start(self.work(input), plan);
    }

    /// Starts the job after the active run has ended, replacing any run that is already waiting.
    ///
    /// Use this for a preview that follows a slider: it shows results during the drag, and ends on the latest input.
    pub fn start_next(&self, input: J::Input) {
        if self.engine.is_pending() {
            let plan = self.engine.plan(&input);
            self.engine.next.set(Some((self.work(input), plan)));
        } else {
            self.start(input);
        }
    }

    /// Excludes one of the job's [`PLACES`](Job::PLACES), so that the job never runs there.
    pub fn without(&self, place: Place) {
        self.kind.ruled_out.borrow_mut().push(place);
    }

    /// Returns a watch of the place where the latest run was started.
    pub fn place(&self) -> Watch<Option<Place>> {
        self.kind.place.clone()
    }

    fn work(&self, input: J::Input) -> Work<JobError> {
        let call = JobCall::<J>::new(&self.engine.app, input);
        let mut call = Some(self.kind.ruled_out.borrow().iter().copied().fold(call, JobCall::without));
        let latest_place = self.kind.place.clone();
        let attempt = move |run: Rc<Run>| -> futures_util::future::LocalBoxFuture<'static, _> {
            let call = call.take();
            let latest_place = latest_place.clone();
            let restarted = run.clone();
            let on_place = move |place| {
                restarted.report_share(0.0, 1.0);
                latest_place.set(Some(place));
            };
            run.report_share(0.0, 1.0);
            Box::pin(async {
                erase(call?.on_place(on_place).on_progress(move |done| run.report_share(done, 1.0)).await)
            })
        };
        Work {
            name: J::NAME.into(),
            operation: Operation::Local,
            is_write: false,
            can_interrupt: true,
            is_replaceable: true,
            attempt: Box::new(attempt),
        }
    }
}

impl<J: Job> fmt::Debug for Jobs<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Jobs").field(&J::NAME).finish()
    }
}
