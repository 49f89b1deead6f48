//! The contract of a live document, which the model and the user edit together.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{ContentBlock, Empty, Value, decode};

/// State that the server keeps, and that the model and the user edit together. Put it in a crate that both the server
/// and the widget depend on. The SDK stores it, puts all edits in one order, and keeps every view up to date.
///
/// ```
/// use mcp_widget_protocol::Document;
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Clone, PartialEq, Serialize, Deserialize)]
/// pub struct Guests {
///     pub names: Vec<String>,
/// }
///
/// #[derive(Clone, Serialize, Deserialize)]
/// pub enum GuestEdit {
///     Invite(String),
///     Remove(String),
/// }
///
/// impl Document for Guests {
///     const KIND: &str = "guests";
///     type Edit = GuestEdit;
///
///     fn apply(&mut self, edit: &GuestEdit) -> Result<(), String> {
///         match edit {
///             GuestEdit::Invite(name) if self.names.contains(name) => return Err(format!("{name} is invited already.")),
///             GuestEdit::Invite(name) => self.names.push(name.clone()),
///             GuestEdit::Remove(name) => self.names.retain(|other| other != name),
///         }
///         Ok(())
///     }
///
///     fn describe(&self) -> String {
///         format!("Invited: {:?}", self.names)
///     }
/// }
/// ```
#[doc(alias = "sync", alias = "collaborative", alias = "realtime")]
pub trait Document: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// A short noun for this kind of document, such as `checklist`. It is part of each handle, and of the names of the
    /// two tools through which views follow and save it.
    const KIND: &'static str;

    /// Raise it when the shape of the document or of an edit changes, and write [`migrate`](Self::migrate).
    const VERSION: u32 = 1;

    /// One change. Let it name things by id, and not by position, since other edits may come before it.
    type Edit: Clone + Serialize + DeserializeOwned + Send + Sync + 'static;

    /// Carries out an edit, or refuses it with a reason that the model and the user can read. Whatever it has changed
    /// before it refuses is discarded.
    ///
    /// The server and each view run it, some more than once. So its result must depend only on the document and the
    /// edit, and not on a clock, on randomness or on the order of a `HashMap`.
    fn apply(&mut self, edit: &Self::Edit) -> Result<(), String>;

    /// The document as text for the model, with the ids that edits need.
    fn describe(&self) -> String;

    /// Converts a document that an earlier version has stored. With `None` it cannot be opened, and stays as it is.
    fn migrate(version: u32, stored: &Value) -> Option<Self> {
        let _ = (version, stored);
        None
    }

    /// Converts an edit that an earlier version has made, but has not yet folded into a stored document. By default it
    /// is decoded as an edit of this version.
    fn migrate_edit(version: u32, stored: &Value) -> Option<Self::Edit> {
        let _ = version;
        decode(stored).ok()
    }
}

/// The contract of something that the server asks an open view of a [`Document`] for, such as the user's selection.
pub trait ViewRequest: Copy + 'static {
    /// Tells it from the view's other requests.
    const NAME: &'static str;
    /// What the server sends.
    type Input: Serialize + DeserializeOwned + 'static;
    /// What the view answers.
    type Output: Serialize + DeserializeOwned + 'static;
}

/// Asks a view for a picture of what it shows.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "screenshot", alias = "snapshot")]
pub struct TakePicture;

impl ViewRequest for TakePicture {
    const NAME: &'static str = "picture";
    type Input = Empty;
    type Output = Png;
}

/// A picture that is small enough for a tool's result. It converts into an image block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Png {
    /// The file, in base64.
    pub base64: String,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl From<Png> for ContentBlock {
    fn from(picture: Png) -> Self {
        Self::image(picture.base64, "image/png")
    }
}
