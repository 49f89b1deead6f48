//! Reads, watches and writes the opened file through the host.
//!
//! One loop makes all requests, so a read never overtakes a write.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use mcp_widget_data::{DEFAULT_RETRIES, Failure, FileVersion, FileWrite, WorkingCopy, backoff};
use mcp_widget_protocol::method::{ReadResource, ReadResourceParams, Request};
use mcp_widget_protocol::openai::{RESOURCE, ResourceUpdated, Subscribe, WriteParams, WriteResource, WriteResult};
use mcp_widget_protocol::{FileReference, JsonObject, Value};
use serde_json::json;
use wasm_bindgen_futures::spawn_local;

use super::draft_store::{DraftStore, Lost};
use super::state::{FileState, FileStatus};
use crate::json::Json;
use crate::reply::check;
use crate::session::capability_in;
use crate::time::{sleep, unless};
use crate::{App, Call, Connection, Error, Watch, words};

pub(super) struct Link {
    pub state: Watch<FileState>,
    app: App,
    copy: RefCell<WorkingCopy>,
    drafts: DraftStore,
    is_writable: Cell<bool>,
    wanted: Watch<Wanted>,
    activity: RefCell<FileStatus>,
    has_save_failed: Cell<bool>,
    /// The edits from before a remount are gone, and the user has not reacted to the notice yet.
    has_lost_edits: Cell<bool>,
}

/// The work that the loop has yet to start.
#[derive(Clone, Copy, Default, PartialEq)]
struct Wanted {
    read: bool,
    save: bool,
}

impl Link {
    /// Starts the link. It lives as long as the page, so that edits outlast the component that made them.
    pub fn start(app: &App) -> Rc<Self> {
        let link = Rc::new(Self {
            state: Watch::new(FileState::default()),
            app: app.clone(),
            copy: RefCell::default(),
            drafts: DraftStore::new(app),
            is_writable: Cell::new(false),
            wanted: Watch::new(Wanted { read: true, save: false }),
            activity: RefCell::default(),
            has_save_failed: Cell::new(false),
            has_lost_edits: Cell::new(false),
        });
        spawn_local(link.clone().run());
        link
    }

    pub fn change(&self, change: impl FnOnce(&mut WorkingCopy)) {
        let before = self.copy.borrow().unsaved().cloned();
        change(&mut self.copy.borrow_mut());
        let unsaved = self.copy.borrow().unsaved().cloned();
        if unsaved != before {
            self.has_lost_edits.set(false);
            self.drafts.save(unsaved.as_ref());
        }
        // A failed save is no longer news once there is nothing left to save.
        if unsaved.is_none() && self.has_save_failed.take() {
            self.activity.replace(FileStatus::Ready);
        }
        self.show();
    }

    pub fn save(&self) {
        if self.copy.borrow().unsaved().is_some() {
            self.want(|wanted| wanted.save = true);
            self.has_save_failed.set(false);
            self.set_activity(FileStatus::Saving);
        }
    }

    pub fn retry(&self) {
        if self.has_lost_edits.take() {
            self.drafts.save(None);
        }
        if self.has_save_failed.get() { self.save() } else { self.want(|wanted| wanted.read = true) }
    }

    async fn run(self: Rc<Self>) {
        let Some(file) = self.reference().await else { return self.set_activity(FileStatus::NoFile) };
        self.state.set(FileState { name: file.name.clone(), ..FileState::default() });
        self.until_host_serves(&file).await;
        self.set_activity(FileStatus::Loading);
        // The file cannot be edited before its first read, so no new edit can replace the old draft.
        match self.drafts.load().await {
            Ok(None) => {}
            Ok(Some(draft)) => self.copy.borrow_mut().restore(draft),
            Err(Lost) => self.has_lost_edits.set(true),
        }
        self.watch(&file);
        loop {
            let wanted = self.wanted.wait_for(|&wanted| (wanted.read || wanted.save).then_some(wanted)).await;
            let outcome = if wanted.save { self.save_edits(&file).await } else { self.read(&file).await };
            match outcome {
                _ if self.wanted.get().save => {}
                Err(reason) => self.set_activity(FileStatus::Failed(reason)),
                Ok(()) if self.has_save_failed.get() => {}
                Ok(()) => self.set_activity(FileStatus::Ready),
            }
        }
    }

    async fn reference(&self) -> Option<FileReference> {
        let input = self.app.tool_input_untyped();
        let call_ended = self.app.0.tool.state.wait_for(|state| (!state.is_pending()).then_some(()));
        let _ = unless(call_ended, input.wait_for(Option::<JsonObject>::clone)).await;
        // Some hosts send only the result, and others send the input late.
        if input.with(Option::is_none) {
            self.set_activity(FileStatus::NoFile);
        }
        let input = input.wait_for(Option::<JsonObject>::clone).await;
        Json::from(input.get("file")?).decode().ok()
    }

    /// Any other host would pass the file's URI on to the server, which does not know it.
    async fn until_host_serves(&self, file: &FileReference) {
        let session = &self.app.0;
        let feature = |greeting: &Json| capability_in(greeting, "experimental")?.get(RESOURCE);
        session.connection.wait_for(|&state| (state != Connection::Connecting).then_some(())).await;
        if session.greeting.with(feature).is_none() {
            self.set_activity(FileStatus::Failed(words::NO_FILE_ACCESS.fill(&[&file.name])));
            // The reply to a handshake that has timed out may still come.
            session.greeting.wait_for(feature).await;
        }
    }

    fn watch(self: &Rc<Self>, file: &FileReference) {
        let link = self.clone();
        let uri = file.resource_uri.clone();
        let on_update = move |updated: ReadResourceParams| link.want(|wanted| wanted.read |= updated.uri == uri);
        self.app.on_notification(ResourceUpdated, on_update).forget();

        let mut params = ReadResourceParams::default();
        params.uri = file.resource_uri.clone();
        let subscription = self.app.request(Subscribe, &params);
        let link = self.clone();
        // The file may have changed between the first read and the start of the subscription.
        spawn_local(async move {
            if subscription.await.is_ok() {
                link.want(|wanted| wanted.read = true);
            }
        });
    }

    async fn read(&self, file: &FileReference) -> Result<(), String> {
        let mut failures = 0;
        loop {
            self.want(|wanted| wanted.read = false);
            match self.read_once(file).await {
                Ok(()) => return Ok(()),
                Err(error) if error.failure() == Failure::Refused || failures == DEFAULT_RETRIES => {
                    return Err(error.to_string());
                }
                Err(_) => failures += 1,
            }
            sleep(std::time::Duration::from_millis(backoff(failures))).await;
        }
    }

    async fn read_once(&self, file: &FileReference) -> Result<(), Error> {
        // As text, the host might change the file's encoding, byte order mark or line endings.
        let params = json!({ "uri": file.resource_uri, "_meta": { RESOURCE: { "representation": "blob" } } });
        let reply = Call::new(&self.app.0, ReadResource::METHOD, Ok(params), |_, reply| Ok(reply)).await?;
        check(&reply)?;
        let contents = reply.to_value()["contents"][0].take();
        let bytes = match (&contents["blob"], &contents["text"]) {
            (Value::String(blob), _) => BASE64_STANDARD.decode(blob).ok(),
            (_, text) => text.as_str().map(Vec::from),
        };
        let bytes = bytes.ok_or_else(|| Error::Refused { code: None, message: "it sent no contents".into() })?;
        let details = &contents["_meta"][RESOURCE];
        self.is_writable.set(details["writable"] == true);
        let version = FileVersion::new(bytes.into(), details["etag"].as_str().map(Into::into));
        self.change(|copy| copy.receive(version));
        Ok(())
    }

    async fn save_edits(&self, file: &FileReference) -> Result<(), String> {
        let outcome = self.write(file).await;
        // The user may have undone the edits while the write was on its way.
        let has_failed = outcome.is_err() && self.copy.borrow().unsaved().is_some();
        self.has_save_failed.set(has_failed);
        if has_failed { outcome } else { Ok(()) }
    }

    /// Writes the draft. After a conflict or a lost reply, a read tells whether there is still anything to write.
    async fn write(&self, file: &FileReference) -> Result<(), String> {
        self.want(|wanted| wanted.save = false);
        let mut failure = None;
        for attempt in 0..=DEFAULT_RETRIES {
            let may_be_stale = attempt > 0 || self.wanted.get().read || !self.is_writable.get();
            if may_be_stale || self.copy.borrow().needs_read_before_write() {
                self.read(file).await?;
            }
            // Without an ETag, the host would not refuse to overwrite a change that it has announced during the read.
            if self.wanted.get().read && self.copy.borrow().needs_read_before_write() {
                failure = Some(Error::Refused { code: None, message: "conflict".into() });
                continue;
            }
            if !self.is_writable.get() {
                return Err(words::FILE_READ_ONLY.fill(&[&file.name]));
            }
            let Some(write) = self.copy.borrow_mut().begin_write() else { return Ok(()) };
            match self.write_once(file, write).await {
                Ok(result) if result.outcome == "saved" => {
                    self.change(|copy| copy.note_saved(result.etag));
                    return Ok(());
                }
                Ok(result) => {
                    self.copy.borrow_mut().note_refused();
                    if let Some(limit) = result.max_bytes {
                        return Err(words::FILE_TOO_LARGE_TO_SAVE.fill(&[&file.name, &limit.to_string()]));
                    }
                    failure = Some(Error::Refused { code: None, message: result.outcome });
                }
                Err(error) if error.failure().may_have_run() => failure = Some(error),
                Err(error) => {
                    self.copy.borrow_mut().note_refused();
                    return Err(error.to_string());
                }
            }
        }
        self.want(|wanted| wanted.read = true);
        Err(failure.map(|error| error.to_string()).unwrap_or_default())
    }

    fn write_once(&self, file: &FileReference, FileWrite { bytes, if_match }: FileWrite) -> Call<WriteResult> {
        let mut params = WriteParams::default();
        params.uri = file.resource_uri.clone();
        params.if_match = if_match;
        params.blob = BASE64_STANDARD.encode(bytes);
        self.app.request(WriteResource, &params)
    }

    fn want(&self, change: impl FnOnce(&mut Wanted)) {
        let mut wanted = self.wanted.get();
        change(&mut wanted);
        self.wanted.set_if_new(wanted);
    }

    fn set_activity(&self, activity: FileStatus) {
        self.activity.replace(activity);
        self.show();
    }

    fn show(&self) {
        let copy = self.copy.borrow();
        let has_conflict = copy.has_conflict();
        let status = match self.activity.borrow().clone() {
            _ if has_conflict => FileStatus::Conflict,
            FileStatus::Ready if self.has_lost_edits.get() => FileStatus::Failed(words::EDITS_LOST.get().into()),
            activity => activity,
        };
        let state = FileState {
            name: self.state.with(|state| state.name.clone()),
            bytes: copy.contents().cloned(),
            theirs: copy.stored().filter(|_| has_conflict).cloned(),
            is_writable: self.is_writable.get(),
            is_edited: copy.unsaved().is_some(),
            status,
        };
        drop(copy);
        self.state.set_if_new(state);
    }
}
