//! The contract of a tool that sends a file to a widget in parts.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::{Deserialize, Serialize};

use crate::Empty;

/// The largest part of a download, in bytes. In base64 it fits the [payload budget](crate::limits::PAYLOAD_BUDGET).
pub const DOWNLOAD_PART_BYTES: u64 = 90_000;

/// The input of a tool that gives a file: a request for one part of it. `M` says which file is meant.
///
/// ```
/// use mcp_widget_protocol::{DownloadPart, DownloadStep, Empty, Hints, Tool, Visibility};
///
/// pub struct ExportContacts;
///
/// impl Tool for ExportContacts {
///     const NAME: &str = "export_contacts";
///     const DESCRIPTION: &str = "Give a file of all contacts, in parts.";
///     const VISIBILITY: Visibility = Visibility::AppOnly;
///     const HINTS: Hints = Hints::READ_ONLY;
///     type Input = DownloadStep<Empty>;
///     type Output = DownloadPart;
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(description = "A request for a part of a file."))]
#[non_exhaustive]
pub struct DownloadStep<M = Empty> {
    /// Random text that is the same in all steps of one download.
    pub download_id: String,
    /// Which file is meant.
    pub target: M,
    /// How many bytes of the file come before the part.
    pub offset: u64,
    /// The most bytes that the part may have.
    #[serde(default = "most_part_bytes")]
    pub part_bytes: u64,
    /// After the first step: the checksum that its answer gave.
    #[serde(default)]
    pub sha256: String,
}

fn most_part_bytes() -> u64 {
    DOWNLOAD_PART_BYTES
}

/// The output of a tool that gives a file: one part, and what is known of the whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(description = "A part of a file."))]
#[non_exhaustive]
pub struct DownloadPart {
    /// The file's name, without a folder.
    pub name: String,
    /// Its format.
    pub mime_type: String,
    /// The whole file's length in bytes.
    pub size: u64,
    /// The whole file's SHA-256, in lower-case hexadecimal.
    pub sha256: String,
    /// The part's bytes in base64.
    pub data: String,
}

impl<M> DownloadStep<M> {
    /// Creates the first step of a download.
    pub fn new(download_id: String, target: M) -> Self {
        Self { download_id, target, offset: 0, part_bytes: DOWNLOAD_PART_BYTES, sha256: String::new() }
    }
}

impl DownloadPart {
    /// Creates a part with no data yet, for a file with this name, MIME type, size and SHA-256 digest.
    pub fn new(name: String, mime_type: String, size: u64, digest: &[u8]) -> Self {
        Self { name, mime_type, size, sha256: crate::upload::hex(digest), data: String::new() }
    }

    /// Sets `data` to `bytes` in base64.
    #[must_use]
    pub fn with_bytes(self, bytes: &[u8]) -> Self {
        Self { data: BASE64_STANDARD.encode(bytes), ..self }
    }

    /// Returns the decoded `data`, or `None` if it is not base64.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(&self.data).ok()
    }

    /// Returns whether `digest` is the file's SHA-256.
    pub fn has_digest(&self, digest: &[u8]) -> bool {
        self.sha256 == crate::upload::hex(digest)
    }
}
