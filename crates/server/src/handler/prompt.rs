use mcp_widget_protocol::{ContentBlock, Icon, Role, Value};
use serde_json::json;

use crate::auth::access::Access;

/// A message that the user picks from the host's menu. See [`Server::prompt`](crate::Server::prompt).
#[derive(Clone, Debug)]
#[must_use]
pub struct Prompt {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) title: Option<String>,
    pub(crate) icons: Vec<Icon>,
    pub(crate) access: Access,
}

impl Prompt {
    /// Hosts often make a slash command of `name`, and show `description` beside it.
    pub fn new(name: impl Into<String>, description: impl Into<String>) -> Self {
        let name = name.into();
        let description = description.into();
        Self { name, description, title: None, icons: Vec::new(), access: Access::default() }
    }

    /// The name that people see.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Adds a picture, by an `https:` or `data:` URL.
    pub fn icon(mut self, icon: impl Into<Icon>) -> Self {
        self.icons.push(icon.into());
        self
    }

    /// The scopes that a caller must have, all of them.
    pub fn scopes(mut self, scopes: &'static [&'static str]) -> Self {
        self.access.scopes = scopes;
        self
    }

    /// The roles that a caller must have, all of them.
    pub fn roles(mut self, roles: &'static [&'static str]) -> Self {
        self.access.roles = roles;
        self
    }

    /// Lets anyone get it, on a server that has a login.
    pub fn public(mut self) -> Self {
        self.access.is_public = true;
        self
    }

    /// As `prompts/list` has it. `schema` is that of its arguments.
    pub(crate) fn describe(&self, schema: &Value) -> Value {
        let argument = |(name, field): (&String, &Value)| json!({ "name": name, "description": field["description"], "required": is_required(schema, name) });
        let arguments: Vec<_> = schema["properties"].as_object().into_iter().flatten().map(argument).collect();
        let icons = (!self.icons.is_empty()).then_some(&self.icons);
        json!({ "name": self.name, "title": self.title, "description": self.description, "icons": icons, "arguments": arguments })
    }
}

pub(crate) fn is_required(schema: &Value, name: &str) -> bool {
    schema["required"].as_array().is_some_and(|required| required.iter().any(|field| field == name))
}

/// What a prompt puts into the conversation. A `String` converts to one message of the user's.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Messages(Vec<(Role, ContentBlock)>);

impl Messages {
    /// None so far.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a message of the user's: text, an image, a sound, a resource or a link.
    pub fn user(mut self, content: impl Into<ContentBlock>) -> Self {
        self.0.push((Role::User, content.into()));
        self
    }

    /// Adds a message of the model's.
    pub fn assistant(mut self, content: impl Into<ContentBlock>) -> Self {
        self.0.push((Role::Assistant, content.into()));
        self
    }

    /// Each message, with who says it.
    pub fn as_slice(&self) -> &[(Role, ContentBlock)] {
        &self.0
    }

    pub(crate) fn to_json(&self) -> Value {
        self.0.iter().map(|(role, content)| json!({ "role": role, "content": content })).collect()
    }
}

impl From<String> for Messages {
    fn from(text: String) -> Self {
        Self::new().user(text)
    }
}
