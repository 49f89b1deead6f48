//! The contract of a live document, which the model and the user edit together.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{ContentBlock, Empty, Value, decode};

/// The contract of a live document: state on the server that the model and the user edit together.
///
/// Put it in a crate that both the server and the widget depend on. The SDK stores the document, puts all edits in one
/// order, and keeps every view up to date.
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
///             GuestEdit::Invite(name) if self.names.contains(name) => return Err(format!("{name} is on the list.")),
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
    /// A short noun for this kind of document, such as `checklist`.
    ///
    /// It is part of each handle, and of the names of the two tools through which views follow and save the document.
    const KIND: &'static str;

    /// The version of the stored format.
    ///
    /// Raise it when the shape of the document or of an edit changes, and implement [`migrate`](Self::migrate).
    const VERSION: u32 = 1;

    /// One change to the document. Refer to items by id and not by position, since other edits may be applied first.
    type Edit: Clone + Serialize + DeserializeOwned + Send + Sync + 'static;

    /// Applies an edit, or refuses it with a reason that the model and the user can read.
    ///
    /// Any changes made before a refusal are discarded.
    ///
    /// The server and every view run this, sometimes more than once for one edit. It must therefore be deterministic,
    /// and not depend on a clock, on randomness or on the order of a `HashMap`.
    fn apply(&mut self, edit: &Self::Edit) -> Result<(), String>;

    /// Describes the document as text for the model, including the ids that edits need.
    fn describe(&self) -> String;

    /// Converts a document that an earlier version stored.
    ///
    /// If this returns `None`, as it does by default, the document cannot be opened and stays as it was stored.
    fn migrate(version: u32, stored: &Value) -> Option<Self> {
        let _ = (version, stored);
        None
    }

    /// Converts an edit that an earlier version logged, and that is not yet part of a stored snapshot.
    ///
    /// By default the edit is decoded as an edit of this version.
    fn migrate_edit(version: u32, stored: &Value) -> Option<Self::Edit> {
        let _ = version;
        decode(stored).ok()
    }
}

/// The contract of a request from the server to an open view of a [`Document`], such as for the user's selection.
///
/// ```
/// use mcp_widget_protocol::{Empty, ViewRequest};
///
/// #[derive(Clone, Copy)]
/// pub struct GetSelection;
///
/// impl ViewRequest for GetSelection {
///     const NAME: &str = "selection";
///     type Input = Empty;
///     type Output = Vec<u32>;
/// }
/// ```
pub trait ViewRequest: Copy + 'static {
    /// The name that distinguishes this request from the view's others.
    const NAME: &'static str;
    /// What the server sends.
    type Input: Serialize + DeserializeOwned + 'static;
    /// What the view answers.
    type Output: Serialize + DeserializeOwned + 'static;
}

/// The [`ViewRequest`] for a picture of what a view shows.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "screenshot", alias = "snapshot")]
pub struct TakePicture;

impl ViewRequest for TakePicture {
    const NAME: &'static str = "picture";
    type Input = Empty;
    type Output = Png;
}

/// A PNG image that is small enough for a tool's result. It converts into an image block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Png {
    /// The file, in base64.
    pub base64: String,
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
}

impl From<Png> for ContentBlock {
    fn from(picture: Png) -> Self {
        Self::image(picture.base64, "image/png")
    }
}
