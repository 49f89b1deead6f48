use std::fmt;
use std::ops::Range;

use js_sys::{Array, Promise, Uint8Array};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FilePropertyBag, HtmlElement};

use crate::{json, words};

/// A file on the user's device, from a file input or a drop. Its bytes are read only on demand.
///
/// ```no_run
/// # use mcp_widget::{LocalFile, UnreadableFile};
/// async fn on_drop(event: web_sys::DragEvent) -> Result<(), UnreadableFile> {
///     for file in LocalFile::dropped(&event) {
///         let bytes = file.bytes().await?;
///         log::info!("{} has {} bytes", file.name(), bytes.len());
///     }
///     Ok(())
/// }
/// ```
#[derive(Clone)]
pub struct LocalFile(SendWrapper<File>);

/// The error for a [`LocalFile`] that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", words::FILE_UNREADABLE.fill(&[name]))]
#[non_exhaustive]
pub struct UnreadableFile {
    /// The file's name.
    pub name: String,
}

/// Returns the URI that makes a host save a file as `name`, for [`App::download_file`](crate::App::download_file).
pub fn file_uri(name: &str) -> String {
    format!("file:///{}", String::from(js_sys::encode_uri_component(name)))
}

impl LocalFile {
    /// Creates a file from bytes in memory.
    pub fn new(name: &str, mime_type: &str, bytes: &[u8]) -> Self {
        let options = FilePropertyBag::new();
        options.set_type(mime_type);
        let parts = Array::of1(&Uint8Array::from(bytes));
        File::new_with_u8_array_sequence_and_options(&parts, name, &options).unwrap_throw().into()
    }

    /// Lets the user pick one file, and returns `None` if they pick none.
    ///
    /// `accept` lists extensions and MIME types, such as `.csv,text/plain`, or is empty. A browser shows its dialog only
    /// soon after a click or a key.
    pub fn pick(accept: &str) -> impl Future<Output = Option<Self>> + use<> {
        let input: HtmlElement = gloo_utils::document().create_element("input").unwrap_throw().unchecked_into();
        json::set(&input, "type", &"file".into());
        json::set(&input, "accept", &accept.into());
        let closed = JsFuture::from(Promise::new(&mut |resolve, _| {
            json::set(&input, "onchange", &resolve);
            json::set(&input, "oncancel", &resolve);
        }));
        input.click();
        async move {
            let _ = closed.await;
            Self::all_in(&json::get(&input, "files")).pop()
        }
    }

    /// Returns the files of a `drop` event.
    pub fn dropped(event: &web_sys::DragEvent) -> Vec<Self> {
        Self::all_in(&json::get(&json::get(event, "dataTransfer"), "files"))
    }

    /// Returns the files of a `FileList`, such as the `files` of an `<input>`.
    ///
    /// The result is empty if `list` is not an object.
    pub fn all_in(list: &JsValue) -> Vec<Self> {
        let files = if list.is_object() { Array::from(list) } else { Array::new() };
        files.iter().map(|file| file.unchecked_into::<File>().into()).collect()
    }

    /// Returns the file's name, without a folder.
    pub fn name(&self) -> String {
        self.0.name()
    }

    /// Returns the MIME type that the browser infers from the file's name. It may be empty.
    pub fn mime_type(&self) -> String {
        self.0.type_()
    }

    /// Returns the file's size in bytes.
    pub fn size(&self) -> u64 {
        self.0.size() as u64
    }

    /// Reads the whole file.
    pub async fn bytes(&self) -> Result<Vec<u8>, UnreadableFile> {
        self.read(0..self.size()).await
    }

    pub(crate) async fn read(&self, range: Range<u64>) -> Result<Vec<u8>, UnreadableFile> {
        let unreadable = |_| UnreadableFile { name: self.name() };
        let part = self.0.slice_with_f64_and_f64(range.start as f64, range.end as f64).map_err(unreadable)?;
        let buffer = JsFuture::from(part.array_buffer()).await.map_err(unreadable)?;
        Ok(Uint8Array::new(&buffer).to_vec())
    }
}

impl From<File> for LocalFile {
    fn from(file: File) -> Self {
        Self(SendWrapper::new(file))
    }
}

/// Borrows the browser's `File`.
impl AsRef<JsValue> for LocalFile {
    fn as_ref(&self) -> &JsValue {
        &self.0
    }
}

impl PartialEq for LocalFile {
    fn eq(&self, other: &Self) -> bool {
        *self.0 == *other.0
    }
}

impl fmt::Debug for LocalFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LocalFile").field(&self.name()).finish()
    }
}
