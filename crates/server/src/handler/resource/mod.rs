mod template;

use mcp_widget_protocol::{Icon, ResourceContents, Value};
use serde_json::json;
pub(crate) use template::Template;

use crate::auth::access::Access;

/// The definition of an MCP resource: data that a client or a widget reads by its URI.
///
/// [`Server::resource`](crate::Server::resource) adds it to a server, and has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Resource {
    pub(crate) uri: String,
    name: String,
    title: Option<String>,
    description: Option<String>,
    mime_type: Option<String>,
    pub(crate) icons: Vec<Icon>,
    pub(crate) access: Access,
    pub(crate) has_raw_variables: bool,
}

impl Resource {
    /// Creates a resource with one URI, or with a URI template such as `tickets://ticket/{id}`.
    ///
    /// `{id}` matches text with no `/`, `?` or `#`, and `{+path}` matches text that may contain `/`. `name` identifies
    /// the resource to programs.
    ///
    /// Values are percent-decoded, and one that could lead out of a folder, such as `..`, is refused.
    pub fn new(uri: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            uri: uri.into(),
            name: name.into(),
            title: None,
            description: None,
            mime_type: None,
            icons: Vec::new(),
            access: Access::default(),
            has_raw_variables: false,
        }
    }

    /// Sets the display name.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Sets the description, which tells the model what the resource holds.
    pub fn description(mut self, description: impl Into<String>) -> Self {
        self.description = Some(description.into());
        self
    }

    /// Sets the MIME type. The default is `text/plain` for text, and `application/octet-stream` for bytes.
    pub fn mime_type(mut self, mime_type: impl Into<String>) -> Self {
        self.mime_type = Some(mime_type.into());
        self
    }

    /// Adds an icon, given as an `https:` or `data:` URL.
    pub fn icon(mut self, icon: impl Into<Icon>) -> Self {
        self.icons.push(icon.into());
        self
    }

    /// Requires the caller to have all of these scopes.
    pub fn scopes(mut self, scopes: &'static [&'static str]) -> Self {
        self.access.scopes = scopes;
        self
    }

    /// Requires the caller to have all of these roles.
    pub fn roles(mut self, roles: &'static [&'static str]) -> Self {
        self.access.roles = roles;
        self
    }

    /// Lets callers read the resource without logging in, on a server that has a login.
    pub fn public(mut self) -> Self {
        self.access.is_public = true;
        self
    }

    /// Lets the variables hold any text once they are decoded, `/` and `..` included. Use it for values that never
    /// become part of a path, such as search terms.
    pub fn raw_variables(mut self) -> Self {
        self.has_raw_variables = true;
        self
    }

    /// Returns the resource's entry in a list, with its URI under `uri_key`.
    pub(crate) fn describe(&self, uri_key: &str) -> Value {
        json!({
            uri_key: self.uri,
            "name": self.name,
            "title": self.title,
            "description": self.description,
            "mimeType": self.mime_type,
            "icons": (!self.icons.is_empty()).then_some(&self.icons),
        })
    }

    pub(crate) fn wrap(&self, uri: &str, Contents { body, mime_type }: Contents) -> ResourceContents {
        let mime_type = mime_type.as_deref().or(self.mime_type.as_deref());
        match body {
            Body::Text(text) => ResourceContents::text(uri, mime_type.unwrap_or("text/plain"), text),
            Body::Bytes(bytes) => ResourceContents::bytes(uri, mime_type.unwrap_or("application/octet-stream"), bytes),
        }
    }
}

/// The text or bytes that a resource's handler returns. `String` and `Vec<u8>` convert to it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Contents {
    body: Body,
    mime_type: Option<String>,
}

#[derive(Clone, Debug)]
enum Body {
    Text(String),
    Bytes(Vec<u8>),
}

impl Contents {
    /// Overrides the MIME type, for a template whose resources have different types.
    pub fn mime_type(mut self, mime_type: impl Into<String>) -> Self {
        self.mime_type = Some(mime_type.into());
        self
    }

    pub(crate) fn size(&self) -> usize {
        match &self.body {
            Body::Text(text) => text.len(),
            Body::Bytes(bytes) => bytes.len(),
        }
    }
}

impl From<String> for Contents {
    fn from(text: String) -> Self {
        Self { body: Body::Text(text), mime_type: None }
    }
}

impl From<Vec<u8>> for Contents {
    fn from(bytes: Vec<u8>) -> Self {
        Self { body: Body::Bytes(bytes), mime_type: None }
    }
}
