use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use futures_channel::oneshot;
use futures_util::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use mcp_widget::protocol::Progress;
use mcp_widget::{App, Call, Error};

use crate::{AppRef, use_app};

/// One kind of request to the host, with the state of the latest as signals. It is `Copy`.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::trips::*;
/// # fn view(trip: TripRequest, notice: RwSignal<Option<String>>) -> impl IntoView {
/// let book = use_call_tool(BookTrip)
///     .on_success(move |booking| notice.set(Some(format!("Booked as {}", booking.booking_id))))
///     .on_error(move |error| notice.set(Some(error.to_string())));
/// view! { <Button busy=book.pending() on_press=move || book.send(trip.clone())>"Book"</Button> }
/// # }
/// ```
pub struct HostAction<I, O> {
    pub(super) app: AppRef,
    steps: StoredValue<Rc<Steps<I, O>>, LocalStorage>,
    result: RwSignal<Option<Result<O, Error>>>,
    requests: Requests,
}

struct Steps<I, O> {
    start: Box<dyn Fn(I) -> Call<O>>,
    observers: RefCell<Vec<Observer<I, O>>>,
}

/// Called as each request starts. What it gives is called with the outcome, or is dropped if the request is cancelled.
type Observer<I, O> = Box<dyn Fn(&I) -> OnOutcome<O>>;
pub(super) type OnOutcome<O> = Box<dyn FnOnce(&Result<O, Error>)>;

#[derive(Clone, Copy)]
struct Requests {
    pending: RwSignal<bool>,
    progress: RwSignal<Option<Progress>>,
    log: StoredValue<Log>,
}

/// Requests are numbered, so that a late reply cannot overwrite a newer one.
#[derive(Default)]
struct Log {
    count: u32,
    /// The one whose state the signals show.
    latest: Option<u32>,
    /// Those of `send` that are under way.
    sent: Vec<u32>,
    replaceable: Option<CancelOnDrop>,
}

pub(crate) struct CancelOnDrop(pub AbortHandle);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// Wraps any [`Call`] as a [`HostAction`]. The other request hooks are made with it; use it to set a time-out.
///
/// ```no_run
/// # use mcp_widget_leptos::*;
/// let open = use_call(|app, url: String| app.open_link(url).timeout(std::time::Duration::from_secs(300)));
/// open.send("https://example.com");
/// ```
pub fn use_call<I: 'static, O: Send + Sync + 'static>(
    start: impl Fn(&App, I) -> Call<O> + 'static,
) -> HostAction<I, O> {
    let app = use_app();
    let steps = Steps { start: Box::new(move |input| start(&app, input)), observers: RefCell::default() };
    HostAction {
        app,
        steps: StoredValue::new_local(Rc::new(steps)),
        result: RwSignal::new(None),
        requests: Requests {
            pending: RwSignal::new(false),
            progress: RwSignal::new(None),
            log: StoredValue::default(),
        },
    }
}

impl<I: 'static, O: Send + Sync + 'static> HostAction<I, O> {
    /// Sends a request, which runs to its end even if another follows or the component is removed. Use it for writes.
    pub fn send(&self, input: impl Into<I>) {
        spawn_local(self.run(input.into(), self.requests.begin_sent(), None));
    }

    /// As [`send`](Self::send), and gives the outcome. The request is sent at once, and goes on if the future is dropped.
    pub fn send_async<V: Into<I>>(&self, input: V) -> impl Future<Output = Result<O, Error>> + use<I, O, V>
    where
        O: Clone,
    {
        let (sender, outcome) = oneshot::channel();
        let pass_on: OnOutcome<O> = Box::new(move |outcome| _ = sender.send(outcome.clone()));
        spawn_local(self.run(input.into(), self.requests.begin_sent(), Some(pass_on)));
        async { outcome.await.unwrap_or(Err(Error::Closed)) }
    }

    /// Sends a request that only matters while it is the latest, such as a search. It is cancelled by the next
    /// `replace`, by [`cancel`](Self::cancel), and when the component is removed.
    pub fn replace(&self, input: impl Into<I>) {
        let (work, cancel) = abortable(self.run(input.into(), self.requests.begin(), None));
        self.requests.log.try_update_value(|log| log.replaceable = Some(CancelOnDrop(cancel)));
        spawn_local(async { _ = work.await });
    }

    /// Cancels the request of [`replace`](Self::replace). One of [`send`](Self::send) cannot be taken back, so it stays
    /// pending, and its outcome is shown.
    pub fn cancel(&self) {
        self.requests.cancel();
    }

    /// Calls `handle` with the output of each request that succeeds while the component is shown, the latest or not.
    #[must_use]
    pub fn on_success(self, handle: impl Fn(&O) + 'static) -> Self {
        self.on_outcome(move |outcome| {
            if let Ok(output) = outcome {
                handle(output);
            }
        })
    }

    /// Calls `handle` with the error of each request that fails while the component is shown, the latest or not.
    #[must_use]
    pub fn on_error(self, handle: impl Fn(&Error) + 'static) -> Self {
        self.on_outcome(move |outcome| {
            if let Err(error) = outcome {
                handle(error);
            }
        })
    }

    /// True while the latest request awaits its reply.
    pub fn pending(&self) -> Signal<bool> {
        self.requests.pending.into()
    }

    /// The last progress that the latest request has reported.
    pub fn progress(&self) -> Signal<Option<Progress>> {
        self.requests.progress.into()
    }

    /// The latest outcome. It stays while the next request is under way.
    pub fn result(&self) -> Signal<Option<Result<O, Error>>> {
        self.result.into()
    }

    /// The latest outcome, if it is a failure and no request is under way. Reading it is tracked.
    pub fn error(&self) -> Option<Error> {
        match &*self.result.read() {
            Some(Err(error)) if !self.requests.pending.get() => Some(error.clone()),
            _ => None,
        }
    }

    fn on_outcome(self, handle: impl Fn(&Result<O, Error>) + 'static) -> Self {
        let (handle, result) = (Rc::new(handle), self.result);
        self.observe(Box::new(move |_| {
            let handle = handle.clone();
            Box::new(move |outcome| {
                // The signals that it uses are gone with the component.
                if !result.is_disposed() {
                    untrack(|| handle(outcome));
                }
            })
        }))
    }

    pub(super) fn observe(self, observer: Observer<I, O>) -> Self {
        self.steps.read_value().observers.borrow_mut().push(observer);
        self
    }

    fn run(&self, input: I, number: Option<u32>, last: Option<OnOutcome<O>>) -> impl Future<Output = ()> + use<I, O> {
        let Self { steps, result, requests, .. } = *self;
        let started = steps.try_get_value().map(|steps| {
            let mut waiting: Vec<_> = steps.observers.borrow().iter().map(|observe| observe(&input)).collect();
            waiting.extend(last);
            ((steps.start)(input), waiting)
        });
        async move {
            let Some((call, waiting)) = started else { return };
            let report = move |progress| {
                if requests.is_latest(number) {
                    requests.progress.try_set(Some(progress));
                }
            };
            let outcome = call.on_progress(report).await;
            for on_outcome in waiting {
                on_outcome(&outcome);
            }
            requests.log.try_update_value(|log| log.sent.retain(|&other| Some(other) != number));
            if requests.is_latest(number) {
                result.try_set(Some(outcome));
                requests.pending.try_set(false);
            }
        }
    }
}

impl Requests {
    /// `None` once the component is removed.
    fn begin(self) -> Option<u32> {
        let number = self.log.try_update_value(|log| {
            log.count = log.count.wrapping_add(1);
            log.count
        });
        self.show(number);
        number
    }

    fn begin_sent(self) -> Option<u32> {
        let number = self.begin();
        self.log.try_update_value(|log| log.sent.extend(number));
        number
    }

    fn cancel(self) {
        let still_under_way = self.log.try_update_value(|log| {
            log.replaceable = None;
            log.sent.last().copied()
        });
        if !self.is_latest(still_under_way.flatten()) {
            self.show(still_under_way.flatten());
        }
    }

    fn show(self, number: Option<u32>) {
        self.log.try_update_value(|log| log.latest = number);
        self.pending.try_set(number.is_some());
        self.progress.try_set(None);
    }

    fn is_latest(self, number: Option<u32>) -> bool {
        self.log.try_with_value(|log| log.latest == number) == Some(true)
    }
}

impl<I, O> Clone for HostAction<I, O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I, O> Copy for HostAction<I, O> {}

impl<I, O> fmt::Debug for HostAction<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HostAction").finish_non_exhaustive()
    }
}
