//! Saves a document's unsaved edits, history and last known copy in the view state.
//!
//! Each part has its own slot, so that the unsaved edits, which are small, are kept even if the host has no room for
//! the rest.

use std::cell::Cell;
use std::rc::Rc;

use mcp_widget_data::document::Replica;
use mcp_widget_protocol::{Document, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::json::from_json;
use crate::session::{DynStore, Session};
use crate::view_state::store::Store;
use crate::watch::Watch;

/// A larger document or history is not kept, since it would be written out at each edit.
const MAX_OPTIONAL_BYTES: usize = 50_000;

pub(super) struct SavedDocument {
    pub unsaved: Slot,
    pub history: Slot,
    pub copy: Slot,
    /// The revision that was last put into `copy`.
    copied: Cell<Option<u64>>,
}

/// A view state slot that holds JSON text.
pub(super) struct Slot {
    store: Rc<Store>,
    key: String,
    /// Whether the slot has been written or restored since the mount. If so, there is nothing left to restore.
    is_written: Cell<bool>,
    is_too_large: Cell<bool>,
}

impl SavedDocument {
    pub fn new<D: Document>(session: &Rc<Session>, id: &str) -> Self {
        let slot = |part: &str| Slot {
            store: Store::of(session),
            key: format!("mcp-widget/document/{id}/{part}"),
            is_written: Cell::new(false),
            is_too_large: Cell::new(false),
        };
        let history = slot(&format!("history-{}", D::VERSION));
        Self { unsaved: slot("unsaved"), history, copy: slot("copy"), copied: Cell::new(None) }
    }

    /// Saves the replica, after an edit by the user or a reply from the server.
    pub fn save<D: Document>(&self, replica: &Replica<D>) {
        let unsaved = replica.unsaved();
        if unsaved.is_some() || self.unsaved.is_written.get() {
            // The edits are sent even if the view state has no room for them.
            self.unsaved.put(unsaved.as_ref().map(text_of));
        }
        let history = replica.history();
        if history.can_undo() || history.can_redo() || self.history.is_written.get() {
            self.history.put_if_small(history);
        }
        let confirmed = replica.confirmed().filter(|_| !replica.is_loading());
        if let Some(head) = confirmed.filter(|head| self.copied.replace(Some(head.revision)) != Some(head.revision))
            && !self.copy.is_too_large.get()
        {
            self.copy.put_if_small(head);
        }
    }

    /// Saves before it returns, since a host may remove the frame at any moment.
    pub fn flush(&self) {
        self.unsaved.store.flush();
    }
}

impl Slot {
    /// Fires when saved state may have been found.
    pub fn watch(&self) -> Watch<Value> {
        self.store.slot(self.key.clone())
    }

    /// Decodes the state that was saved before a remount. Only the first call returns it.
    pub fn take<T: DeserializeOwned>(&self, value: &Value) -> Option<T> {
        let text = value.as_str().filter(|_| !self.is_written.replace(true))?;
        from_json(text)
    }

    fn put(&self, text: Option<String>) -> bool {
        self.is_written.set(true);
        self.store.set(&self.key, text.into()).is_ok()
    }

    /// Saves a value, or clears the slot if the value is too large. The store would otherwise keep an outdated value.
    fn put_if_small(&self, value: &impl Serialize) {
        let text = text_of(value);
        let fits = text.len() <= MAX_OPTIONAL_BYTES && self.put(Some(text));
        self.is_too_large.set(!fits);
        if !fits {
            self.put(None);
        }
    }
}

fn text_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
