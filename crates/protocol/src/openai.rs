//! The keys and methods of OpenAI's MCP extensions: github.com/openai/mcp-extensions, `docs/spec.md`.

use crate::Empty;
use crate::method::{Notification, ReadResourceParams, Request};

/// The `_meta` key of a tool's entrypoints, and of a resource's display modes.
pub const UI_META: &str = "openai/ui";

/// The key of the deep link in the host's context.
pub const DEEP_LINK: &str = "openai/deepLink";

/// The experimental capability of a host that serves an opened file, and the `_meta` key of that file's details.
pub const RESOURCE: &str = "openai/resource";

/// To the host: replaces the contents of the opened file.
#[derive(Clone, Copy, Debug)]
pub struct WriteResource;

impl Request for WriteResource {
    const METHOD: &'static str = "openai/resources/write";
    type Params = WriteParams;
    type Result = WriteResult;
}

/// To the host: asks for a [`ResourceUpdated`] after each change of the opened file.
#[derive(Clone, Copy, Debug)]
pub struct Subscribe;

impl Request for Subscribe {
    const METHOD: &'static str = "resources/subscribe";
    type Params = ReadResourceParams;
    type Result = Empty;
}

/// To the widget: the opened file has changed.
#[derive(Clone, Copy, Debug)]
pub struct ResourceUpdated;

impl Notification for ResourceUpdated {
    const METHOD: &'static str = "notifications/resources/updated";
    type Params = ReadResourceParams;
}

wire! {
    /// Parameters of [`WriteResource`].
    pub struct WriteParams {
        /// The file's URI.
        pub uri: String,
        /// The ETag that the file must still have.
        pub if_match: Option<String>,
        /// The new contents, in base64.
        pub blob: String,
    }

    /// Result of [`WriteResource`].
    pub struct WriteResult {
        /// `saved`, `conflict` or `too-large`.
        pub outcome: String,
        /// The ETag that the file has now.
        pub etag: Option<String>,
        /// The host's limit, if the contents were too large.
        pub max_bytes: Option<u64>,
    }
}
