use std::cell::RefCell;
use std::fmt::{self, Display};
use std::rc::Rc;

use mcp_widget_protocol::{Document, ViewRequest};

use super::link::Link;
use super::state::DocumentState;
use crate::app::App;
use crate::registry::Subscription;
use crate::watch::Watch;

/// A view of a server's [`Document`], kept up to date for as long as any clone of the handle lives.
///
/// The user's edits show immediately, and reach the server in order and exactly once. Unsent edits survive a remount.
///
/// ```no_run
/// # use mcp_widget::{App, Document};
/// # fn draw<D>(_: &D) {}
/// fn open<D: Document>(app: &App, id: &str, edit: D::Edit) {
///     let live = app.document::<D>(id);
///     let _drawing = live.state().subscribe(|state| state.document.iter().for_each(|document| draw(document)));
///     if let Err(reason) = live.apply(edit) {
///         log::warn!("{reason}");
///     }
/// }
/// ```
pub struct LiveDocument<D: Document>(Rc<Link<D>>);

struct Links<D: Document>(RefCell<Vec<Rc<Link<D>>>>);

impl App {
    /// Opens the live document whose handle is `id`. The server must serve documents of type `D`.
    pub fn document<D: Document>(&self, id: &str) -> LiveDocument<D> {
        let links = self.0.extension(|| Rc::new(Links::<D>(RefCell::default())));
        let found = links.0.borrow().iter().find(|link| link.id == id).cloned();
        LiveDocument::new(found.unwrap_or_else(|| {
            let link = Link::start(&self.0, id);
            links.0.borrow_mut().push(link.clone());
            link
        }))
    }
}

impl<D: Document> LiveDocument<D> {
    fn new(link: Rc<Link<D>>) -> Self {
        if link.handles.replace(link.handles.get() + 1) == 0 {
            link.restart_wait();
        }
        Self(link)
    }

    /// Returns a watch of the document and its sync status.
    pub fn state(&self) -> Watch<DocumentState<D>> {
        self.0.state.clone()
    }

    /// Applies an edit by the user, and sends it to the server.
    ///
    /// If [`Document::apply`] refuses the edit, nothing changes. The reason is returned, and also appears in the
    /// status.
    pub fn apply(&self, edit: D::Edit) -> Result<(), String> {
        self.apply_all([edit])
    }

    /// Applies several edits atomically, as one undo step.
    pub fn apply_all(&self, edits: impl IntoIterator<Item = D::Edit>) -> Result<(), String> {
        let edits = Vec::from_iter(edits);
        self.0.act(|replica| replica.apply(edits))
    }

    /// Undoes the user's latest step in this view, and keeps what the model or another view has done since.
    ///
    /// The undo is refused if a later edit depends on that step.
    pub fn undo(&self) {
        let _ = self.0.act(|replica| {
            replica.undo();
            Ok(())
        });
    }

    /// Redoes the step that was undone last.
    pub fn redo(&self) {
        let _ = self.0.act(|replica| {
            replica.redo();
            Ok(())
        });
    }

    /// Tries to reach the server now.
    ///
    /// After the host or the user has refused a call, the view waits for this before it tries again.
    pub fn retry(&self) {
        self.0.retry();
    }

    /// Clears a [`Refused`](crate::DocumentStatus::Refused) status.
    pub fn dismiss_refusal(&self) {
        self.0.dismiss_refusal();
    }

    /// Answers one kind of request from the server for as long as the subscription lives.
    ///
    /// An `Err` reaches the server's handler as a failure.
    pub fn answer<R, F, E>(&self, _request: R, handler: impl Fn(R::Input) -> F + 'static) -> Subscription
    where
        R: ViewRequest,
        F: Future<Output = Result<R::Output, E>> + 'static,
        E: Display,
    {
        let subscription = self.0.answers.add::<R, F, E>(handler);
        self.0.restart_wait();
        subscription
    }
}

impl<D: Document> Clone for LiveDocument<D> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<D: Document> Drop for LiveDocument<D> {
    fn drop(&mut self) {
        if self.0.handles.replace(self.0.handles.get() - 1) == 1 {
            self.0.restart_wait();
        }
    }
}

impl<D: Document> fmt::Debug for LiveDocument<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = self.0.state.with(|state| state.status.clone());
        f.debug_struct("LiveDocument").field("status", &status).finish_non_exhaustive()
    }
}
