use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::{Annotations, Icon, JsonObject};

wire! {
    /// A resource that a server lists or links to.
    pub struct Resource {
        /// Its address.
        pub uri: String,
        /// Its name for programs.
        pub name: String,
        /// Its name for people.
        pub title: Option<String>,
        /// What it holds.
        pub description: Option<String>,
        /// Its format.
        pub mime_type: Option<String>,
        /// Its length in bytes.
        pub size: Option<u64>,
        /// Pictures that stand for it.
        pub icons: Option<Vec<Icon>>,
        /// How it is meant to be used.
        pub annotations: Option<Annotations>,
        /// Extension data.
        #[serde(rename = "_meta")]
        pub meta: Option<JsonObject>,
    }

    /// What a resource holds: `text` or `blob`.
    pub struct ResourceContents {
        /// Its address.
        pub uri: String,
        /// Its format.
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
        /// Asks for the next page, if there is one.
        pub next_cursor: Option<String>,
    }
}

impl ResourceContents {
    /// A text resource. For a download, the last segment of `uri` names the file: `file:///report.csv`.
    pub fn text(uri: impl Into<String>, mime_type: impl Into<String>, text: impl Into<String>) -> Self {
        Self { uri: uri.into(), mime_type: Some(mime_type.into()), text: Some(text.into()), ..Self::default() }
    }

    /// A binary resource.
    pub fn bytes(uri: impl Into<String>, mime_type: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        Self::blob(uri, mime_type, BASE64_STANDARD.encode(bytes))
    }

    /// A binary resource, from its bytes in base64.
    pub fn blob(uri: impl Into<String>, mime_type: impl Into<String>, base64: impl Into<String>) -> Self {
        Self { uri: uri.into(), mime_type: Some(mime_type.into()), blob: Some(base64.into()), ..Self::default() }
    }
}
