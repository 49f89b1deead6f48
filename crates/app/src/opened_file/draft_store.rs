//! Keeps the unsaved edits of the opened file across a remount.
//!
//! A record is the hash of the draft's base, followed by the draft. A small one is in the view state, in base64. A large
//! one is in the browser's storage, after a random stamp. The view state then holds the stamp, which tells the latest
//! record from an older one.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use mcp_widget_data::Draft;
use mcp_widget_protocol::Value;

use crate::time::{sleep, spawn_until_dropped};
use crate::view_state::Store;
use crate::{App, Subscription};

const KEY: &str = "mcp-widget/file";
/// Leaves half of the usual 64 KiB to the widget's other view state.
const LARGEST_IN_VIEW_STATE: usize = 24 * 1024;
/// A large draft is not encrypted and written for each key that the user presses.
const PAUSE: Duration = Duration::from_millis(300);

/// The edits were too large for the view state, and the browser has not kept them.
pub(super) struct Lost;

pub(super) struct DraftStore {
    app: App,
    /// The large record that the browser's storage does not have yet.
    unwritten: Rc<Cell<Option<Vec<u8>>>>,
    writing: Cell<Option<Subscription>>,
}

impl DraftStore {
    pub fn new(app: &App) -> Self {
        let unwritten = Rc::<Cell<_>>::default();
        let store = Self { app: app.clone(), unwritten: unwritten.clone(), writing: Cell::new(None) };
        let writer = app.clone();
        app.on_teardown(move || write(writer.clone(), unwritten.take())).forget();
        store
    }

    pub fn save(&self, draft: Option<&Draft>) {
        let store = Store::of(&self.app.0);
        self.writing.take();
        self.unwritten.take();
        let Some(Draft { base, bytes }) = draft else { return drop(store.set(KEY, Value::Null)) };
        let record = [&base[..], bytes].concat();
        if record.len() <= LARGEST_IN_VIEW_STATE && store.set(KEY, BASE64_STANDARD.encode(&record).into()).is_ok() {
            return;
        }
        let stamp = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
        let _ = store.set(KEY, stamp.into());
        self.unwritten.set(Some([&stamp.to_le_bytes()[..], &record].concat()));
        let app = self.app.clone();
        let unwritten = self.unwritten.clone();
        self.writing.set(Some(spawn_until_dropped(async move {
            sleep(PAUSE).await;
            write(app, unwritten.take()).await;
        })));
    }

    pub async fn load(&self) -> Result<Option<Draft>, Lost> {
        let store = Store::of(&self.app.0);
        store.until_loaded().await;
        let record = match store.slot(KEY.into()).get() {
            Value::Null => return Ok(None),
            Value::String(text) => BASE64_STANDARD.decode(text).ok(),
            stamp => self.large_record(&stamp).await,
        };
        let (base, bytes) = record.as_deref().and_then(<[u8]>::split_first_chunk).ok_or(Lost)?;
        Ok(Some(Draft { base: *base, bytes: bytes.into() }))
    }

    async fn large_record(&self, stamp: &Value) -> Option<Vec<u8>> {
        let saved = self.app.saved_bytes(KEY).await?;
        let (saved_stamp, record) = saved.split_first_chunk()?;
        (*stamp == u32::from_le_bytes(*saved_stamp)).then(|| record.into())
    }
}

async fn write(app: App, record: Option<Vec<u8>>) {
    if let Some(record) = record {
        app.save_bytes(KEY, &record).await;
    }
}
