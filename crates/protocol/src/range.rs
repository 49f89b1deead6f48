//! The contract of a tool through which a widget reads any range of a large file.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::{Deserialize, Serialize};

use crate::Empty;

/// The longest range that one call may ask for, in bytes. In base64 it fits the
/// [payload budget](crate::limits::PAYLOAD_BUDGET).
pub const MAX_RANGE_BYTES: u64 = 64 << 10;

/// The input of a tool that reads ranges of a file. `M` says which file is meant.
///
/// ```
/// use mcp_widget_protocol::{Empty, FileRange, Hints, RangeRequest, Tool, Visibility};
///
/// pub struct ReadLog;
///
/// impl Tool for ReadLog {
///     const NAME: &str = "read_log";
///     const DESCRIPTION: &str = "Read a range of the log file.";
///     const VISIBILITY: Visibility = Visibility::AppOnly;
///     const HINTS: Hints = Hints::READ_ONLY;
///     type Input = RangeRequest<Empty>;
///     type Output = FileRange;
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(description = "A request for a range of a file.")
)]
#[non_exhaustive]
pub struct RangeRequest<M = Empty> {
    /// Which file is meant.
    pub target: M,
    /// How many bytes of the file come before the range.
    pub offset: u64,
    /// How many bytes to read. The reply has fewer only at the end of the file.
    #[cfg_attr(feature = "schema", schemars(range(max = MAX_RANGE_BYTES)))]
    pub length: u64,
}

/// The output of a tool that reads ranges of a file: the bytes of one range, and a description of the whole file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(description = "A range of a file."))]
#[non_exhaustive]
pub struct FileRange {
    /// The file's name, without a folder.
    pub name: String,
    /// The whole file's length in bytes.
    pub size: u64,
    /// Any text that changes whenever the file does, such as an ETag.
    pub version: String,
    /// The range's bytes in base64.
    pub data: String,
}

impl<M> RangeRequest<M> {
    /// Creates a request for `length` bytes of the file `target`, starting at `offset`.
    pub fn new(target: M, offset: u64, length: u64) -> Self {
        Self { target, offset, length }
    }
}

impl FileRange {
    /// Creates a reply that has `bytes` from the file with this name, size and version.
    pub fn new(name: impl Into<String>, size: u64, version: impl Into<String>, bytes: &[u8]) -> Self {
        Self { name: name.into(), size, version: version.into(), data: BASE64_STANDARD.encode(bytes) }
    }

    /// Returns the decoded `data`, or `None` if it is not base64.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(&self.data).ok()
    }
}
