use std::fmt;
use std::ops::Range;

use js_sys::{Array, Uint8Array};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FilePropertyBag};

use crate::{json, words};

/// A file on the user's device, as a file input or a drop gives it. Its bytes are read only on demand.
#[derive(Clone)]
pub struct LocalFile(SendWrapper<File>);

/// A file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", words::FILE_UNREADABLE.fill(&[name]))]
#[non_exhaustive]
pub struct UnreadableFile {
    /// Its name.
    pub name: String,
}

/// The URI under which a host saves a file as `name`, for [`App::download_file`](crate::App::download_file).
pub fn file_uri(name: &str) -> String {
    format!("file:///{}", String::from(js_sys::encode_uri_component(name)))
}

impl LocalFile {
    /// A file that the widget has made.
    pub fn new(name: &str, mime_type: &str, bytes: &[u8]) -> Self {
        let options = FilePropertyBag::new();
        options.set_type(mime_type);
        let parts = Array::of1(&Uint8Array::from(bytes));
        File::new_with_u8_array_sequence_and_options(&parts, name, &options).unwrap_throw().into()
    }

    /// The files that a `drop` event brings.
    pub fn dropped(event: &web_sys::DragEvent) -> Vec<Self> {
        Self::all_in(&json::get(&json::get(event, "dataTransfer"), "files"))
    }

    /// The files of a `FileList`, such as the `files` of an `<input>`. Anything but an object has none.
    pub fn all_in(list: &JsValue) -> Vec<Self> {
        let files = if list.is_object() { Array::from(list) } else { Array::new() };
        files.iter().map(|file| file.unchecked_into::<File>().into()).collect()
    }

    /// Its name, without a folder.
    pub fn name(&self) -> String {
        self.0.name()
    }

    /// The format that the browser takes it for, by its name. It may be empty.
    pub fn mime_type(&self) -> String {
        self.0.type_()
    }

    /// Its length in bytes.
    pub fn size(&self) -> u64 {
        self.0.size() as u64
    }

    /// Reads all of it.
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

/// The browser's `File`.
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
