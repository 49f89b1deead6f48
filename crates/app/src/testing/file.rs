//! A file that the mock host opens the widget with.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use mcp_widget_protocol::Value;
use mcp_widget_protocol::method::{Notification, ReadResource, ToolInput};
use mcp_widget_protocol::openai::{RESOURCE, ResourceUpdated, Subscribe, WriteResource};
use serde_json::json;

use super::{Answer, MockHost};

const URI: &str = "host-resource://opened";

/// A file in the mock host, from [`MockHost::file`]. It is served as OpenAI's specification describes.
#[derive(Clone)]
pub struct MockFile {
    host: MockHost,
    name: String,
    stored: Rc<Stored>,
}

#[derive(Default)]
struct Stored {
    bytes: RefCell<Vec<u8>>,
    revision: Cell<u32>,
    is_read_only: Cell<bool>,
}

impl MockHost {
    /// Gives the host a file to open the widget with. Call this before connecting, and [`MockFile::open`] after.
    pub fn file(&self, name: &str, contents: impl Into<Vec<u8>>) -> MockFile {
        let stored = Rc::new(Stored { bytes: RefCell::new(contents.into()), ..Stored::default() });
        self.set_capabilities(|host| _ = host.experimental.get_or_insert_default().insert(RESOURCE.into(), json!({})));
        let reader = stored.clone();
        self.on(ReadResource, move |_| Answer::Result(reader.read()));
        let writer = stored.clone();
        self.on(WriteResource, move |params| Answer::Result(writer.write(&params)));
        self.on(Subscribe, |_| Answer::Result(json!({})));
        MockFile { host: self.clone(), name: name.into(), stored }
    }
}

impl MockFile {
    /// Sends the tool's input that names this file. Send the tool's result yourself.
    pub fn open(&self) {
        let file = json!({ "name": self.name, "resourceUri": URI });
        self.host.notify_untyped(ToolInput::METHOD, json!({ "arguments": { "file": file } }));
    }

    /// Returns what the file holds now.
    pub fn contents(&self) -> Vec<u8> {
        self.stored.bytes.borrow().clone()
    }

    /// Changes the file as another program would, and notifies the widget.
    pub fn change(&self, contents: impl Into<Vec<u8>>) {
        self.change_unnoticed(contents);
        self.host.notify_untyped(ResourceUpdated::METHOD, json!({ "uri": URI }));
    }

    /// Changes the file without notifying the widget, which then finds out only when it saves.
    pub fn change_unnoticed(&self, contents: impl Into<Vec<u8>>) {
        self.stored.replace(contents.into());
    }

    /// Makes the next reads say that the file cannot be saved.
    pub fn make_read_only(&self) {
        self.stored.is_read_only.set(true);
    }
}

impl Stored {
    fn etag(&self) -> String {
        format!("version-{}", self.revision.get())
    }

    fn replace(&self, bytes: Vec<u8>) {
        self.bytes.replace(bytes);
        self.revision.set(self.revision.get() + 1);
    }

    fn read(&self) -> Value {
        let details = json!({ "etag": self.etag(), "writable": !self.is_read_only.get() });
        let blob = BASE64_STANDARD.encode(&*self.bytes.borrow());
        json!({ "contents": [{ "uri": URI, "blob": blob, "_meta": { RESOURCE: details } }] })
    }

    fn write(&self, params: &Value) -> Value {
        if params["ifMatch"].as_str().is_some_and(|etag| etag != self.etag()) {
            return json!({ "outcome": "conflict", "etag": self.etag() });
        }
        let blob = params["blob"].as_str().and_then(|blob| BASE64_STANDARD.decode(blob).ok());
        let text = params["text"].as_str().map(Vec::from);
        self.replace(blob.or(text).expect("a write has text, or a blob in base64"));
        json!({ "outcome": "saved", "etag": self.etag() })
    }
}

impl fmt::Debug for MockFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MockFile").field("name", &self.name).finish_non_exhaustive()
    }
}
