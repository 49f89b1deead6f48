use serde::{Deserialize, Serialize};

use crate::wire::Loose;
use crate::{JsonObject, Resource, ResourceContents, Theme, Value};

/// One piece of a message or a tool result. A `&str` or `String` converts into a text block.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ContentBlock {
    /// Text.
    Text(TextContent),
    /// An image.
    Image(MediaContent),
    /// An audio clip.
    Audio(MediaContent),
    /// A link to a resource.
    ResourceLink(Resource),
    /// A resource with its contents.
    Resource(EmbeddedResource),
    /// A block of any other type, as raw JSON. Sampling's `tool_use` and `tool_result` blocks use this.
    #[serde(untagged)]
    Other(JsonObject),
}

wire! {
    /// A block of text.
    pub struct TextContent {
        /// The text.
        pub text: String,
        /// How the block is meant to be used.
        pub annotations: Option<Annotations>,
        /// Extension data.
        #[serde(rename = "_meta")]
        pub meta: Option<JsonObject>,
    }

    /// An image or an audio clip.
    pub struct MediaContent {
        /// The bytes, in base64.
        pub data: String,
        /// The MIME type, such as `image/png`.
        pub mime_type: String,
        /// How the block is meant to be used.
        pub annotations: Option<Annotations>,
        /// Extension data.
        #[serde(rename = "_meta")]
        pub meta: Option<JsonObject>,
    }

    /// A resource carried inside a message.
    pub struct EmbeddedResource {
        /// The resource's URI and contents.
        pub resource: ResourceContents,
        /// How the block is meant to be used.
        pub annotations: Option<Annotations>,
        /// Extension data.
        #[serde(rename = "_meta")]
        pub meta: Option<JsonObject>,
    }

    /// Hints on how a block or a resource is meant to be used.
    pub struct Annotations {
        /// Who the content is for.
        pub audience: Option<Vec<Role>>,
        /// The content's importance, from 0 to 1.
        pub priority: Option<f64>,
        /// When the content last changed, in ISO 8601.
        pub last_modified: Option<String>,
    }

    /// An icon for a tool, a resource or a program.
    pub struct Icon {
        /// An `https:` or `data:` URL.
        pub src: String,
        /// The image's MIME type.
        pub mime_type: Option<String>,
        /// Sizes such as `48x48`, or `any`.
        pub sizes: Option<Vec<String>>,
        /// The theme that the icon was drawn for.
        pub theme: Option<Theme>,
    }
}

/// The speaker of a message in a conversation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// The person.
    #[default]
    User,
    /// The model.
    Assistant,
}

impl ContentBlock {
    /// Creates a text block.
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(TextContent { text: text.into(), ..Default::default() })
    }

    /// Creates an image block from bytes in base64.
    pub fn image(base64: impl Into<String>, mime_type: impl Into<String>) -> Self {
        Self::Image(MediaContent { data: base64.into(), mime_type: mime_type.into(), ..Default::default() })
    }

    /// Creates an audio block from bytes in base64.
    pub fn audio(base64: impl Into<String>, mime_type: impl Into<String>) -> Self {
        Self::Audio(MediaContent { data: base64.into(), mime_type: mime_type.into(), ..Default::default() })
    }

    /// Creates a link to a resource.
    pub fn link(uri: impl Into<String>, name: impl Into<String>) -> Self {
        Self::ResourceLink(Resource { uri: uri.into(), name: name.into(), ..Default::default() })
    }

    /// Returns the text, if this is a text block.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(block) => Some(&block.text),
            _ => None,
        }
    }
}

/// Creates an icon from its URL.
impl From<&str> for Icon {
    fn from(src: &str) -> Self {
        Self { src: src.into(), ..Self::default() }
    }
}

impl From<&str> for ContentBlock {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

impl From<String> for ContentBlock {
    fn from(text: String) -> Self {
        Self::text(text)
    }
}

impl From<ResourceContents> for ContentBlock {
    fn from(resource: ResourceContents) -> Self {
        Self::Resource(EmbeddedResource { resource, ..Default::default() })
    }
}

impl Loose for ContentBlock {
    fn from_json(block: Value) -> Option<Self> {
        match block["type"].as_str() {
            Some("text") => Loose::from_json(block).map(Self::Text),
            Some("image") => Loose::from_json(block).map(Self::Image),
            Some("audio") => Loose::from_json(block).map(Self::Audio),
            Some("resource_link") => Loose::from_json(block).map(Self::ResourceLink),
            Some("resource") => Loose::from_json(block).map(Self::Resource),
            _ => Loose::from_json(block).map(Self::Other),
        }
    }
}

deserialize_loosely!(ContentBlock);
