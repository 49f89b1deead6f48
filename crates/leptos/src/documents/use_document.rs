use std::fmt::{self, Display};
use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use mcp_widget::protocol::ViewRequest;
use mcp_widget::{Document, DocumentState, DocumentStatus, LiveDocument};

use super::notice::show_status;
use crate::host::use_app;
use crate::reactive::{Cached, effect, hold};

/// Opens a live [`Document`] on the server, which the model and the user edit together.
///
/// `id` is the document's handle. It is text, or a signal of text that may be `None` until the handle is known.
///
/// The user's edits show immediately, and reach the server in order and exactly once. Unsent edits survive a remount.
/// If edits cannot be saved, or one is refused, a notice at the end of the widget says so.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
/// # struct Tally { count: i32 }
/// # impl Document for Tally {
/// #     const KIND: &str = "tally";
/// #     type Edit = i32;
/// #     fn apply(&mut self, step: &i32) -> Result<(), String> { self.count += step; Ok(()) }
/// #     fn describe(&self) -> String { self.count.to_string() }
/// # }
/// # fn view(id: String) -> impl IntoView {
/// let tally = use_document::<Tally>(id);
/// view! {
///     <p>{move || tally.get().map(|tally| tally.count)}</p>
///     <Button every_click=true on_press=move || tally.apply(1)>"Add one"</Button>
///     <Button disabled=Signal::derive(move || !tally.can_undo().get()) on_press=move || tally.undo()>"Undo"</Button>
/// }
/// # }
/// ```
#[doc(alias = "sync", alias = "collaborative", alias = "realtime")]
pub fn use_document<D: Document>(id: impl Into<MaybeProp<String>>) -> DocumentHandle<D> {
    let app = use_app();
    let id = id.into();
    let id = Cached::new(move || id.get());
    let live = RwSignal::new_local(None);
    let state = RwSignal::new(DocumentState::<D>::default());
    effect(move || {
        let opened = id.get().map(|id| app.document::<D>(&id));
        match &opened {
            Some(opened) => hold(opened.state().subscribe(move |now| _ = state.try_set(now.clone()))),
            None => state.set(DocumentState::default()),
        }
        live.set(opened);
    });

    let is_other = |old: Option<&Option<Arc<D>>>, new: Option<&Option<Arc<D>>>| {
        old.map(|it| it.as_ref().map(Arc::as_ptr)) != new.map(|it| it.as_ref().map(Arc::as_ptr))
    };
    let status = Cached::new(move || state.read().status.clone());
    let can_undo = Cached::new(move || state.read().can_undo);
    let can_redo = Cached::new(move || state.read().can_redo);
    let handle = DocumentHandle {
        live,
        document: Memo::new_with_compare(move |_| state.read().document.clone(), is_other),
        status: Signal::derive(move || status.get()),
        can_undo: Signal::derive(move || can_undo.get()),
        can_redo: Signal::derive(move || can_redo.get()),
        has_notice: RwSignal::new(true),
    };
    let is_loaded = Cached::new(move || state.read().document.is_some());
    effect(move || {
        let Some(status) = handle.has_notice.get().then(|| status.get()) else { return };
        let is_loaded = is_loaded.get();
        untrack(|| show_status(app, status, is_loaded, move || handle.retry(), move || handle.dismiss_refusal()));
    });
    handle
}

/// The handle that [`use_document`] returns, for reading and editing a live document. It is `Copy`.
pub struct DocumentHandle<D: Document> {
    live: RwSignal<Option<LiveDocument<D>>, LocalStorage>,
    document: Memo<Option<Arc<D>>>,
    status: Signal<DocumentStatus>,
    can_undo: Signal<bool>,
    can_redo: Signal<bool>,
    has_notice: RwSignal<bool>,
}

impl<D: Document> DocumentHandle<D> {
    /// Returns the document with the user's pending edits applied, or `None` until it has loaded. The read is tracked.
    pub fn get(self) -> Option<Arc<D>> {
        self.document.get()
    }

    /// Returns the document of [`get`](Self::get) as a signal.
    pub fn value(self) -> Signal<Option<Arc<D>>> {
        self.document.into()
    }

    /// Returns a signal of whether the user's edits are saved, pending, waiting for the server or refused.
    pub fn status(self) -> Signal<DocumentStatus> {
        self.status
    }

    /// Returns a signal of whether the user has a step of their own to undo.
    pub fn can_undo(self) -> Signal<bool> {
        self.can_undo
    }

    /// Returns a signal of whether the user has undone a step, and made none since.
    pub fn can_redo(self) -> Signal<bool> {
        self.can_redo
    }

    /// Applies an edit by the user, and sends it to the server.
    ///
    /// If [`Document::apply`] refuses the edit, nothing changes, and the status has the reason.
    pub fn apply(self, edit: D::Edit) {
        let _ = self.try_apply([edit]);
    }

    /// Applies several edits atomically, as one undo step.
    ///
    /// Returns the reason if they are refused, so that a form can keep its text.
    pub fn try_apply(self, edits: impl IntoIterator<Item = D::Edit>) -> Result<(), String> {
        self.live().ok_or(mcp_widget::protocol::messages::DOCUMENT_NOT_LOADED)?.apply_all(edits)
    }

    /// Undoes the user's latest step in this view, and keeps what the model or another view has done since.
    pub fn undo(self) {
        self.live().inspect(LiveDocument::undo);
    }

    /// Redoes the step that was undone last.
    pub fn redo(self) {
        self.live().inspect(LiveDocument::redo);
    }

    /// Tries to reach the server now.
    ///
    /// After the host or the user has refused a call, the view waits for this before it tries again.
    pub fn retry(self) {
        self.live().inspect(LiveDocument::retry);
    }

    /// Clears a [`Refused`](DocumentStatus::Refused) status.
    pub fn dismiss_refusal(self) {
        self.live().inspect(LiveDocument::dismiss_refusal);
    }

    /// Turns off the built-in notice, for a widget that shows the [status](Self::status) itself.
    #[must_use]
    pub fn without_notice(self) -> Self {
        self.has_notice.set(false);
        self
    }

    /// Answers one kind of request from the server while the current component is mounted.
    ///
    /// An `Err` reaches the server's handler as a failure.
    pub fn answer<R, F, E>(self, request: R, handler: impl Fn(R::Input) -> F + 'static)
    where
        R: ViewRequest,
        F: Future<Output = Result<R::Output, E>> + 'static,
        E: Display,
    {
        let handler = Rc::new(handler);
        effect(move || {
            let handler = handler.clone();
            hold(self.live.get().map(|live| live.answer(request, move |input| untrack(|| handler(input)))));
        });
    }

    fn live(self) -> Option<LiveDocument<D>> {
        self.live.try_get_untracked().flatten()
    }
}

impl<D: Document> Clone for DocumentHandle<D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D: Document> Copy for DocumentHandle<D> {}

impl<D: Document> fmt::Debug for DocumentHandle<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DocumentHandle").finish_non_exhaustive()
    }
}
