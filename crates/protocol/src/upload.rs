//! The contract of a tool that receives a file from a widget in parts.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::{Deserialize, Serialize};

use crate::{DecodeError, Empty};

/// The minimum size of every part but the last, in bytes. It is also the default if a step names no size.
pub const UPLOAD_PART_BYTES: u64 = 256 * 1024;

/// The part size that a widget tries first. In base64 it fits the 1 MiB that `mcp-widget-server` allows by default.
pub const LARGE_UPLOAD_PART_BYTES: u64 = 750_000;

/// The input of a tool that takes a file: one step of sending it. `M` says what the file is for.
///
/// ```
/// use mcp_widget_protocol::{Empty, Tool, UploadReceipt, UploadStep, Visibility};
///
/// pub struct ImportContacts;
///
/// impl Tool for ImportContacts {
///     const NAME: &str = "import_contacts";
///     const DESCRIPTION: &str = "Receive a file of contacts, in parts.";
///     const VISIBILITY: Visibility = Visibility::AppOnly;
///     type Input = UploadStep<Empty>;
///     type Output = UploadReceipt<Empty>;
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(description = "One step of sending a file."))]
#[non_exhaustive]
pub struct UploadStep<M = Empty> {
    /// Random text that is the same in all steps of one file.
    pub upload_id: String,
    /// What this step does.
    pub action: UploadAction,
    /// What the file is for.
    pub target: M,
    /// The file's name, without a folder.
    pub name: String,
    /// The format that the sender takes it for.
    #[serde(default)]
    pub mime_type: String,
    /// The whole file's length in bytes.
    pub size: u64,
    /// The bytes in each part but the last, at least 262,144.
    #[serde(default = "least_part_bytes")]
    pub part_bytes: u64,
    /// With `data`: which part it is, from 0.
    #[serde(default)]
    pub index: u32,
    /// A part's bytes in base64. The finish may bring the last part.
    #[serde(default)]
    pub data: String,
    /// In the finish: the whole file's SHA-256, in lower-case hexadecimal.
    #[serde(default)]
    pub sha256: String,
}

fn least_part_bytes() -> u64 {
    UPLOAD_PART_BYTES
}

/// What a step of an upload does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum UploadAction {
    /// It brings a part.
    Part,
    /// It asks the server to check the file, and keep it.
    Finish,
    /// It asks the server to drop the parts.
    Cancel,
}

/// The output of a tool that takes a file. `O` is what the server has made of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(description = "The answer to a step."))]
#[non_exhaustive]
pub struct UploadReceipt<O = Empty> {
    /// The step that was carried out.
    pub action: UploadAction,
    /// After the finish: what the server has made of the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<O>,
}

impl<M> UploadStep<M> {
    /// Creates a step whose other fields are empty or at their defaults.
    pub fn new(upload_id: String, action: UploadAction, target: M) -> Self {
        let [name, mime_type, data, sha256] = Default::default();
        Self {
            upload_id,
            action,
            target,
            name,
            mime_type,
            size: 0,
            part_bytes: UPLOAD_PART_BYTES,
            index: 0,
            data,
            sha256,
        }
    }

    /// Sets `index`, and sets `data` to `bytes` in base64.
    #[must_use]
    pub fn with_part(self, index: u32, bytes: &[u8]) -> Self {
        Self { index, data: BASE64_STANDARD.encode(bytes), ..self }
    }

    /// Sets `sha256` from the bytes of a digest.
    #[must_use]
    pub fn with_sha256(self, digest: &[u8]) -> Self {
        Self { sha256: hex(digest), ..self }
    }

    /// Returns the decoded `data`, or `None` if it is not base64.
    pub fn part(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(&self.data).ok()
    }

    /// Returns how many parts the file has. An empty file has one.
    pub fn part_count(&self) -> u32 {
        self.size.div_ceil(self.part_bytes.max(1)).clamp(1, u32::MAX.into()) as u32
    }
}

impl<O> UploadReceipt<O> {
    /// Creates the answer to a step. Only the answer to [`UploadAction::Finish`] has an output.
    pub fn new(action: UploadAction, output: Option<O>) -> Self {
        Self { action, output }
    }

    /// Returns the output of a finished upload, or an error if it is missing.
    pub fn into_output(self) -> Result<O, DecodeError> {
        self.output.ok_or_else(|| DecodeError { path: "output".into(), message: "it is missing".into() })
    }
}

/// Every widget links this crate, which therefore takes no dependency for one line.
pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
