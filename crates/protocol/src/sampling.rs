//! Sampling, in which a widget asks the host's model for a completion.

use serde::{Serialize, Serializer};

use crate::wire::Loose;
use crate::{ContentBlock, JsonObject, Role, ToolDefinition, Value};

wire! {
    /// A request for a completion from the host's model.
    #[doc(alias("sampling", "CreateMessageRequest"))]
    pub struct Prompt {
        /// The conversation so far.
        pub messages: Vec<Message>,
        /// The longest answer, in tokens.
        pub max_tokens: u32,
        /// Instructions that the host may use, change or drop.
        pub system_prompt: Option<String>,
        /// How to choose the model.
        pub model_preferences: Option<ModelPreferences>,
        /// Which servers' context to include: `none`, `thisServer` or `allServers`.
        pub include_context: Option<String>,
        /// The sampling temperature.
        pub temperature: Option<f64>,
        /// Strings at which the model stops.
        pub stop_sequences: Option<Vec<String>>,
        /// Settings for the model's provider.
        pub metadata: Option<JsonObject>,
        /// Tools that the model may ask to use.
        pub tools: Option<Vec<ToolDefinition>>,
        /// Whether the model must use a tool.
        pub tool_choice: Option<ToolChoice>,
    }

    /// One turn of a conversation.
    pub struct Message {
        /// The speaker.
        pub role: Role,
        /// The content of the turn.
        pub content: Content,
    }

    /// Preferences that guide the host's choice of a model. Priorities run from 0 to 1.
    pub struct ModelPreferences {
        /// Models to prefer, best first.
        pub hints: Option<Vec<ModelHint>>,
        /// How much a low price matters.
        pub cost_priority: Option<f64>,
        /// How much a quick answer matters.
        pub speed_priority: Option<f64>,
        /// How much a good answer matters.
        pub intelligence_priority: Option<f64>,
    }

    /// A model to prefer.
    pub struct ModelHint {
        /// Part of the model's name.
        pub name: Option<String>,
    }

    /// Whether the model must use a tool.
    pub struct ToolChoice {
        /// `auto`, `required` or `none`.
        pub mode: Option<String>,
    }

    /// The model's answer.
    pub struct Completion {
        /// The speaker, which is normally the assistant.
        pub role: Role,
        /// What the model said.
        pub content: Content,
        /// The model that the host chose.
        pub model: String,
        /// Why the model stopped, such as `endTurn`, `maxTokens` or `toolUse`.
        pub stop_reason: Option<String>,
    }
}

impl Prompt {
    /// Creates a prompt with one question from the user.
    pub fn new(question: impl Into<ContentBlock>, max_tokens: u32) -> Self {
        Self { messages: vec![Message::new(Role::User, question)], max_tokens, ..Self::default() }
    }
}

impl Message {
    /// Creates a turn with one block of content.
    pub fn new(role: Role, block: impl Into<ContentBlock>) -> Self {
        Self { role, content: Content(vec![block.into()]) }
    }
}

/// The content blocks of one turn. A single block is sent without a list, since hosts without tool use reject lists.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Content(pub Vec<ContentBlock>);

impl Content {
    /// Returns the text blocks, joined by line breaks.
    pub fn text(&self) -> String {
        self.0.iter().filter_map(ContentBlock::as_text).collect::<Vec<_>>().join("\n")
    }
}

impl Serialize for Content {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match self.0.as_slice() {
            [only] => only.serialize(output),
            blocks => blocks.serialize(output),
        }
    }
}

impl Loose for Content {
    fn from_json(value: Value) -> Option<Self> {
        Vec::from_json(if value.is_array() { value } else { vec![value].into() }).map(Self)
    }
}

deserialize_loosely!(Content);
