use leptos::prelude::*;
use mcp_widget::action::Jobs;
use mcp_widget::{Job, Place};

use super::handle::WidgetAction;
use crate::host::{use_app, use_watch};

/// An action that runs one kind of job, one at a time.
pub type JobAction<J> = WidgetAction<Jobs<J>>;

/// Runs heavy work without freezing the widget: in a worker, on the server or in the page. It is cancelled when the
/// component is removed.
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
pub fn use_job<J: Job<Output: Send + Sync>>(job: J) -> JobAction<J> {
    WidgetAction::new(use_app().job_action(job))
}

impl<J: Job<Output: Send + Sync>> JobAction<J> {
    /// Starts the job, in place of one that runs or waits.
    pub fn start(&self, input: J::Input) {
        self.with(|action| action.start(input));
    }

    /// Starts the job once the one that runs has ended, in place of one that waits. A preview that follows a slider
    /// then shows results all along, and ends with the latest.
    pub fn start_next(&self, input: J::Input) {
        self.with(|action| action.start_next(input));
    }

    /// Rules out one of the job's [`PLACES`](Job::PLACES).
    #[must_use]
    pub fn without(self, place: Place) -> Self {
        self.configure(|action| action.without(place))
    }

    /// Where the latest job was started.
    pub fn place(&self) -> Signal<Option<Place>> {
        self.with(|action| use_watch(action.place())).unwrap_or_default()
    }
}
