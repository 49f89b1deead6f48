use mcp_widget_protocol::{ContentBlock, Icon, Role, Value};
use serde_json::json;

use crate::auth::access::Access;

/// The definition of an MCP prompt: a message template that the user picks from the host's menu.
///
/// [`Server::prompt`](crate::Server::prompt) adds it to a server, and has an example.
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
    /// Creates a prompt. Hosts often turn `name` into a slash command, and show `description` beside it.
    pub fn new(name: impl Into<String>, description: impl Into<String>) -> Self {
        let name = name.into();
        let description = description.into();
        Self { name, description, title: None, icons: Vec::new(), access: Access::default() }
    }

    /// Sets the display name.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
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

    /// Lets callers get the prompt without logging in, on a server that has a login.
    pub fn public(mut self) -> Self {
        self.access.is_public = true;
        self
    }

    /// Returns the prompt's entry in `prompts/list`. `schema` describes its arguments.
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

/// The messages that a prompt adds to the conversation. A `String` converts to a single user message.
///
/// ```
/// use mcp_widget_server::Messages;
///
/// let messages = Messages::new().user("Quiz me on French verbs.").assistant("Which tense?");
/// assert_eq!(messages.as_slice().len(), 2);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Messages(Vec<(Role, ContentBlock)>);

impl Messages {
    /// Creates an empty list of messages.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a user message: text, an image, audio, a resource or a link.
    pub fn user(mut self, content: impl Into<ContentBlock>) -> Self {
        self.0.push((Role::User, content.into()));
        self
    }

    /// Adds an assistant message.
    pub fn assistant(mut self, content: impl Into<ContentBlock>) -> Self {
        self.0.push((Role::Assistant, content.into()));
        self
    }

    /// Returns the messages, each with its role.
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
