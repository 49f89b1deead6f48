use leptos::prelude::*;
use mcp_widget::action::Jobs;
use mcp_widget::{Job, Place};

use super::handle::WidgetAction;
use crate::host::{use_app, use_watch};

/// The action that [`use_job`] returns. Only one run is active at a time.
pub type JobAction<J> = WidgetAction<Jobs<J>>;

/// Returns an action that runs heavy work without freezing the widget.
///
/// The job runs in a web worker, on the server or in slices on the page. It is cancelled when the component is removed.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use mcp_widget_job::JobContext;
/// # struct CountPrimes;
/// # impl Job for CountPrimes {
/// #     const NAME: &str = "count_primes"; type Input = u32; type Output = u32;
/// #     async fn run(limit: u32, _: JobContext) -> Result<u32, JobError> { Ok(limit) }
/// # }
/// # fn view() -> impl IntoView {
/// let primes = use_job(CountPrimes);
/// view! {
///     <Button on_press=move || primes.start(50_000_000)>"Count"</Button>
///     <Show when=move || primes.pending().get()>
///         <Progress label="Counting" value=primes.fraction() />
///         <Button on_press=move || primes.cancel()>"Cancel"</Button>
///     </Show>
///     {primes.output()}
/// }
/// # }
/// ```
#[doc(alias = "web worker", alias = "background")]
pub fn use_job<J: Job<Output: Send + Sync>>(job: J) -> JobAction<J> {
    WidgetAction::new(use_app().job_action(job))
}

impl<J: Job<Output: Send + Sync>> JobAction<J> {
    /// Starts the job, and cancels any run that is active or waiting.
    pub fn start(&self, input: J::Input) {
        self.with(|action| action.start(input));
    }

    /// Starts the job after the active run has ended, replacing any run that is already waiting.
    ///
    /// Use this for a preview that follows a slider: it shows results during the drag, and ends on the latest input.
    pub fn start_next(&self, input: J::Input) {
        self.with(|action| action.start_next(input));
    }

    /// Excludes one of the job's [`PLACES`](Job::PLACES), so that the job never runs there.
    #[must_use]
    pub fn without(self, place: Place) -> Self {
        self.configure(|action| action.without(place))
    }

    /// Returns a signal of the place where the latest run was started.
    pub fn place(&self) -> Signal<Option<Place>> {
        self.with(|action| use_watch(action.place())).unwrap_or_default()
    }
}
