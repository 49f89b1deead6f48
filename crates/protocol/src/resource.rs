use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::{Annotations, Icon, JsonObject};

wire! {
    /// A resource that a server lists or links to.
    pub struct Resource {
        /// The resource's URI.
        pub uri: String,
        /// The name that identifies the resource to programs.
        pub name: String,
        /// The display name.
        pub title: Option<String>,
        /// A description of what the resource holds.
        pub description: Option<String>,
        /// The MIME type.
        pub mime_type: Option<String>,
        /// The size in bytes.
        pub size: Option<u64>,
        /// The resource's icons.
        pub icons: Option<Vec<Icon>>,
        /// How the resource is meant to be used.
        pub annotations: Option<Annotations>,
        /// Extension data.
        #[serde(rename = "_meta")]
        pub meta: Option<JsonObject>,
    }

    /// The contents of a resource, as either `text` or `blob`.
    pub struct ResourceContents {
        /// The resource's URI.
        pub uri: String,
        /// The MIME type.
        pub mime_type: Option<String>,
        /// The contents, if they are text.
        pub text: Option<String>,
        /// The contents in base64, if they are binary.
        pub blob: Option<String>,
        /// Extension data.
        #[serde(rename = "_meta")]
        pub meta: Option<JsonObject>,
    }

    /// One page of a server's resources.
    pub struct ResourcePage {
        /// The resources.
        pub resources: Vec<Resource>,
        /// The cursor of the next page, if there is one.
        pub next_cursor: Option<String>,
    }
}

impl ResourceContents {
    /// Creates text contents. For a download, the last segment of `uri` names the file, as in `file:///report.csv`.
    pub fn text(uri: impl Into<String>, mime_type: impl Into<String>, text: impl Into<String>) -> Self {
        Self { uri: uri.into(), mime_type: Some(mime_type.into()), text: Some(text.into()), ..Self::default() }
    }

    /// Creates binary contents from bytes.
    pub fn bytes(uri: impl Into<String>, mime_type: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        Self::blob(uri, mime_type, BASE64_STANDARD.encode(bytes))
    }

    /// Creates binary contents from bytes that are already in base64.
    pub fn blob(uri: impl Into<String>, mime_type: impl Into<String>, base64: impl Into<String>) -> Self {
        Self { uri: uri.into(), mime_type: Some(mime_type.into()), blob: Some(base64.into()), ..Self::default() }
    }
}
