//! Syncs one document with the server, through a loop that long-polls for changes and a loop that saves edits.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use gloo_events::EventListener;
use gloo_utils::window;
use mcp_widget_data::document::{Pace, Replica, WAIT_MILLIS};
use mcp_widget_data::{Failure, Millis};
use mcp_widget_protocol::Document;
use mcp_widget_protocol::document_sync::{Request, Save, Update, Wait};
use wasm_bindgen_futures::spawn_local;

use super::answers::Answers;
use super::calls::{self, BrowserJson, classify, describe};
use super::saved::SavedDocument;
use super::state::{DocumentState, DocumentStatus};
use crate::error::Error;
use crate::failure::{TOO_LARGE, says};
use crate::random::random_id;
use crate::session::{Connection, Session};
use crate::time::{now, sleep, unless};
use crate::watch::Watch;

/// The copy in the view state may be outdated, so it is shown only if the server fails, or takes longer than this.
const COPY_DELAY: Duration = Duration::from_secs(1);

pub(super) struct Link<D: Document> {
    pub id: String,
    pub state: Watch<DocumentState<D>>,
    pub answers: Answers,
    /// The number of live handles. With none, the link only finishes saving.
    pub handles: Cell<usize>,
    session: Rc<Session>,
    replica: RefCell<Replica<D>>,
    saved: SavedDocument,
    waits: RefCell<Pace>,
    saves: RefCell<Pace>,
    last_error: RefCell<String>,
    /// Why the user's last edit was refused here, before it was sent.
    local_refusal: RefCell<Option<String>>,
    has_loaded: Cell<bool>,
    /// The replica's change count when `state` was last updated.
    shown_changes: Cell<u32>,
    /// Fires when a call may have become due.
    pulse: Event,
    /// Fires when the long poll in progress has outdated parameters.
    restart: Event,
}

struct Event(Watch<u32>);

impl Event {
    fn fire(&self) {
        self.0.set(self.0.get().wrapping_add(1));
    }

    fn next(&self) -> impl Future<Output = ()> + use<> {
        let seen = self.0.get();
        self.0.wait_for(move |&count| (count != seen).then_some(()))
    }
}

impl<D: Document> Link<D> {
    /// Starts the link. It lives as long as the page, so that edits outlast the component that made them.
    pub fn start(session: &Rc<Session>, id: &str) -> Rc<Self> {
        let link = Rc::new(Self {
            id: id.into(),
            state: Watch::new(DocumentState::default()),
            answers: Answers::default(),
            handles: Cell::new(0),
            session: session.clone(),
            replica: RefCell::new(Replica::new(id.into(), random_id()[..16].into())),
            saved: SavedDocument::new::<D>(session, id),
            waits: RefCell::new(Pace::new(now())),
            saves: RefCell::new(Pace::new(now())),
            last_error: RefCell::default(),
            local_refusal: RefCell::default(),
            has_loaded: Cell::new(false),
            shown_changes: Cell::new(0),
            pulse: Event(Watch::new(0)),
            restart: Event(Watch::new(0)),
        });
        link.restore();
        link.follow_page();
        spawn_local(link.clone().keep_waiting());
        spawn_local(link.clone().keep_saving());
        link
    }

    /// Runs a user's action on the replica. An error is shown as a refusal.
    pub fn act(&self, action: impl FnOnce(&mut Replica<D>) -> Result<(), String>) -> Result<(), String> {
        let outcome = action(&mut self.replica.borrow_mut());
        self.local_refusal.replace(outcome.clone().err());
        if self.saves.borrow().is_declined() {
            self.saves.borrow_mut().reset(now());
        }
        self.waits.borrow_mut().note_activity(now());
        self.publish();
        self.saved.flush();
        outcome
    }

    pub fn dismiss_refusal(&self) {
        self.replica.borrow_mut().dismiss_refusal();
        self.local_refusal.take();
        self.publish();
    }

    pub fn retry(&self) {
        self.waits.borrow_mut().reset(now());
        self.saves.borrow_mut().reset(now());
        self.publish();
    }

    /// Restarts the long poll, after the handles or the request handlers have changed.
    pub fn restart_wait(&self) {
        self.restart.fire();
        self.pulse.fire();
    }

    fn restore(self: &Rc<Self>) {
        let link = self.clone();
        let restore_history = move |value: &_| {
            if let Some(history) = link.saved.history.take(value) {
                link.replica.borrow_mut().restore_history(history);
                link.show();
            }
        };
        self.saved.history.watch().subscribe(restore_history).forget();
        let link = self.clone();
        let restore_unsaved = move |value: &_| {
            if let Some(unsaved) = link.saved.unsaved.take(value) {
                link.replica.borrow_mut().restore_unsaved::<BrowserJson>(unsaved);
                link.show();
            }
        };
        self.saved.unsaved.watch().subscribe(restore_unsaved).forget();
        let link = self.clone();
        spawn_local(async move {
            sleep(COPY_DELAY).await;
            link.restore_copy();
            link.show();
        });
    }

    fn restore_copy(&self) {
        if let Some(copy) = self.saved.copy.take(&self.saved.copy.watch().get()) {
            self.replica.borrow_mut().restore_confirmed(copy);
        }
    }

    fn follow_page(self: &Rc<Self>) {
        let link = self.clone();
        let note_activity = move || {
            link.waits.borrow_mut().note_activity(now());
            link.pulse.fire();
        };
        for event in ["pointerover", "focusin"] {
            let note_activity = note_activity.clone();
            EventListener::new(&window(), event, move |_| note_activity()).forget();
        }
        let on_connection = note_activity.clone();
        self.session.connection.on_change(move |_| on_connection()).forget();
        self.session.visible.on_change(move |_| note_activity()).forget();

        let link = self.clone();
        let finish_saving = move || {
            let link = link.clone();
            Box::pin(async move {
                while link.replica.borrow().next_save().is_some() && !link.saves.borrow().is_offline() {
                    link.pulse.next().await;
                }
            }) as _
        };
        self.session.teardown.add(Rc::new(finish_saving)).forget();
    }

    async fn keep_waiting(self: Rc<Self>) {
        loop {
            self.until(|| self.next_wait_time()).await;
            let mut wait = self.answers.complete(self.replica.borrow().next_wait());
            // After a failure, only a prompt reply can show that the server is back.
            let is_prompt = self.waits.borrow().has_failed() || calls::are_serial(&self.session);
            wait.wait_ms = if is_prompt { 0 } else { self.longest_wait() };
            let sent = now();
            let call = calls::wait(&self.session, D::KIND, &wait).into_future();
            // A request for a snapshot is never restarted, because the snapshot is needed whatever else has changed.
            let outcome = if wait.after.is_none() { Ok(call.await) } else { unless(self.restart.next(), call).await };
            match outcome {
                Ok(Ok(update)) => self.receive(update, sent),
                Ok(Err(error)) => self.fail(&self.waits, &error),
                Err(()) => continue,
            }
            self.publish();
        }
    }

    fn next_wait_time(&self) -> Option<Millis> {
        let replica = self.replica.borrow();
        let is_wanted = (self.handles.get() > 0 || replica.has_pending()) && replica.unavailable().is_none();
        // A view that has been mounted out of sight still loads.
        let is_visible = self.session.visible.get() || replica.is_loading();
        self.waits.borrow().next_wait(now(), is_visible, self.answers.any()).filter(|_| is_wanted)
    }

    fn longest_wait(&self) -> u32 {
        (self.session.options.request_timeout / 2).as_millis().min(WAIT_MILLIS.into()) as u32
    }

    fn receive(self: &Rc<Self>, mut update: Update, sent: Millis) {
        let held = std::mem::take(&mut update.waited_ms).into();
        let is_back = self.waits.borrow().has_failed();
        let has_news = is_back || update != Update::default();
        if calls::are_serial(&self.session) {
            self.waits.borrow_mut().note_short_poll(now(), has_news);
        } else {
            self.waits.borrow_mut().note_reply(sent, now(), held, has_news);
        }
        if is_back {
            self.saves.borrow_mut().note_server_is_back();
        }
        self.replica.borrow_mut().receive::<BrowserJson>(&update);
        if let Some(request) = update.request {
            self.answer(request);
        }
    }

    fn answer(self: &Rc<Self>, request: Request) {
        let answer = self.answers.answer(request);
        let link = self.clone();
        spawn_local(async move {
            // The replica may be reloading its snapshot, after an edit that it could not replay.
            while link.replica.borrow().is_loading() {
                link.pulse.next().await;
            }
            let answers = vec![answer.await];
            let wait = Wait { answers, ..link.replica.borrow().next_wait() };
            // If this call is lost, the server tells its caller that no view has answered.
            let _ = calls::wait(&link.session, D::KIND, &wait).await;
        });
    }

    async fn keep_saving(self: Rc<Self>) {
        loop {
            self.until(|| self.replica.borrow().next_save().and(self.saves.borrow().next_wait(now(), true, false)))
                .await;
            let Some(save) = self.replica.borrow().next_save() else { continue };
            match calls::save(&self.session, D::KIND, &save).await {
                Ok(update) => self.receive_saved(&save, &update),
                Err(error) if save.batches.len() == 1 && says(&error.to_string(), TOO_LARGE) => {
                    self.replica.borrow_mut().abandon(&save, crate::words::EDIT_TOO_LARGE.get().into());
                    self.saves.borrow_mut().note_failure(now(), Failure::Busy);
                }
                Err(error) => self.fail(&self.saves, &error),
            }
            self.publish();
        }
    }

    fn receive_saved(&self, save: &Save, update: &Update) {
        self.saves.borrow_mut().reset(now());
        self.waits.borrow_mut().note_server_is_back();
        let was_loading = self.replica.borrow().is_loading();
        self.replica.borrow_mut().receive_saved::<BrowserJson>(save, update);
        if !was_loading && self.replica.borrow().is_loading() {
            self.waits.borrow_mut().hurry();
            self.restart.fire();
        }
    }

    fn fail(&self, pace: &RefCell<Pace>, error: &Error) {
        // A host may keep using a frame after its teardown, so `Closed` must not delay the next call.
        if *error != Error::Closed {
            pace.borrow_mut().note_failure(now(), classify(error));
            self.last_error.replace(describe(error));
            self.restore_copy();
        }
    }

    /// Sleeps until the time that `due` returns. While `due` returns `None`, it sleeps until the next pulse.
    async fn until(&self, due: impl Fn() -> Option<Millis>) {
        loop {
            let is_open = matches!(self.session.connection.get(), Connection::Connected | Connection::Unanswered);
            match due().filter(|_| is_open).map(|time| time.saturating_sub(now())) {
                Some(0) => return,
                Some(delay) => _ = unless(self.pulse.next(), sleep(Duration::from_millis(delay))).await,
                None => self.pulse.next().await,
            }
        }
    }

    fn publish(&self) {
        self.saved.save(&self.replica.borrow());
        self.show();
    }

    fn show(&self) {
        let replica = self.replica.borrow();
        self.has_loaded.set(self.has_loaded.get() || !replica.is_loading());
        let mut document = self.state.with(|state| state.document.clone());
        if self.shown_changes.replace(replica.changes()) != replica.changes()
            && document.as_deref() != replica.document()
        {
            document = replica.document().cloned().map(Arc::new);
        }
        let history = replica.history();
        let status = self.status(&replica);
        let state = DocumentState { document, status, can_undo: history.can_undo(), can_redo: history.can_redo() };
        drop(replica);
        self.state.set_if_new(state);
        self.pulse.fire();
    }

    fn status(&self, replica: &Replica<D>) -> DocumentStatus {
        let is_offline =
            self.waits.borrow().is_offline() || (self.saves.borrow().is_offline() && replica.has_pending());
        match (replica.unavailable(), self.local_refusal.borrow().as_deref(), replica.refusal()) {
            (Some(reason), ..) => DocumentStatus::Unavailable(reason.into()),
            (_, Some(reason), _) => DocumentStatus::Refused(reason.into()),
            // The server's refusal stays until it is dismissed, and must not hide that edits are piling up.
            _ if is_offline => DocumentStatus::Offline(self.last_error.borrow().clone()),
            (.., Some(reason)) => DocumentStatus::Refused(reason.into()),
            _ if !self.has_loaded.get() => DocumentStatus::Loading,
            _ if replica.has_pending() => DocumentStatus::Saving,
            _ => DocumentStatus::Saved,
        }
    }
}
