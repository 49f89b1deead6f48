use std::fmt;
use std::rc::Rc;

use futures_util::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use mcp_widget::protocol::Progress;
use mcp_widget::{App, Call, Error};

use crate::use_app;

/// One kind of request to the host, with the state of the latest as signals. It is `Copy`.
pub struct HostAction<I, O> {
    start: StoredValue<Rc<dyn Fn(I) -> Call<O>>, LocalStorage>,
    result: RwSignal<Option<Result<O, Error>>>,
    flight: Flight,
}

#[derive(Clone, Copy)]
struct Flight {
    pending: RwSignal<bool>,
    progress: RwSignal<Option<Progress>>,
    /// Counts the requests, so that a late reply cannot overwrite a newer one.
    latest: StoredValue<u32>,
    cancel: StoredValue<Option<CancelOnDrop>>,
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
    HostAction {
        start: StoredValue::new_local(Rc::new(move |input| start(&app, input))),
        result: RwSignal::new(None),
        flight: Flight {
            pending: RwSignal::new(false),
            progress: RwSignal::new(None),
            latest: StoredValue::new(0),
            cancel: StoredValue::new(None),
        },
    }
}

impl<I: 'static, O: Send + Sync + 'static> HostAction<I, O> {
    /// Sends a request, which runs to its end even if another follows or the component is removed.
    pub fn send(&self, input: impl Into<I>) {
        let work = self.run(input.into());
        spawn_local(async { _ = work.await });
    }

    /// Sends a request that only matters while it is the latest, such as a search. It is cancelled by the next
    /// `replace`, by [`cancel`](Self::cancel), and when the component is removed.
    pub fn replace(&self, input: impl Into<I>) {
        let (work, cancel) = abortable(self.run(input.into()));
        self.flight.cancel.try_set_value(Some(CancelOnDrop(cancel)));
        spawn_local(async { _ = work.await });
    }

    /// Cancels the request of [`replace`](Self::replace), and ignores the replies to all that are under way.
    pub fn cancel(&self) {
        self.flight.cancel.try_set_value(None);
        self.flight.begin(false);
    }

    /// True while the latest request awaits its reply.
    pub fn pending(&self) -> Signal<bool> {
        self.flight.pending.into()
    }

    /// The last progress that the latest request has reported.
    pub fn progress(&self) -> Signal<Option<Progress>> {
        self.flight.progress.into()
    }

    /// The latest outcome. It stays while the next request is under way.
    pub fn result(&self) -> Signal<Option<Result<O, Error>>> {
        self.result.into()
    }

    /// The latest outcome, if it is a failure and no request is under way. Reading it is tracked.
    pub fn error(&self) -> Option<Error> {
        self.result.with(|result| result.as_ref()?.as_ref().err().cloned()).filter(|_| !self.flight.pending.get())
    }

    fn run(&self, input: I) -> impl Future<Output = Option<()>> + use<I, O> {
        let Self { start, result, flight } = *self;
        let turn = flight.begin(true);
        let is_latest = move || flight.latest.try_get_value() == turn;
        let call = start.try_get_value().map(|start| start(input));
        async move {
            let report = move |progress| drop(is_latest().then(|| flight.progress.try_set(Some(progress))));
            let outcome = call?.on_progress(report).await;
            is_latest().then(|| {
                result.try_set(Some(outcome));
                flight.pending.try_set(false);
            })
        }
    }
}

impl Flight {
    fn begin(&self, pending: bool) -> Option<u32> {
        self.pending.try_set(pending);
        self.progress.try_set(None);
        self.latest.try_update_value(|latest| {
            *latest = latest.wrapping_add(1);
            *latest
        })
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
