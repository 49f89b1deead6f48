//! Asking the host's model for a completion.

use serde::{Serialize, Serializer};

use crate::wire::Loose;
use crate::{ContentBlock, JsonObject, Role, ToolDefinition, Value};

wire! {
    /// A question to the model.
    pub struct Prompt {
        /// The conversation so far.
        pub messages: Vec<Message>,
        /// The longest answer, in tokens.
        pub max_tokens: u32,
        /// Instructions that the host may use, change or drop.
        pub system_prompt: Option<String>,
        /// How to choose the model.
        pub model_preferences: Option<ModelPreferences>,
        /// `none`, `thisServer` or `allServers`.
        pub include_context: Option<String>,
        /// How freely the model samples.
        pub temperature: Option<f64>,
        /// Text at which the answer ends.
        pub stop_sequences: Option<Vec<String>>,
        /// Settings for the model's provider.
        pub metadata: Option<JsonObject>,
        /// Tools that the model may ask to use.
        pub tools: Option<Vec<ToolDefinition>>,
        /// Whether it must use one.
        pub tool_choice: Option<ToolChoice>,
    }

    /// One turn of a conversation.
    pub struct Message {
        /// Who spoke.
        pub role: Role,
        /// What they said.
        pub content: Content,
    }

    /// How to choose a model. Priorities run from 0 to 1.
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
        /// Part of its name.
        pub name: Option<String>,
    }

    /// Whether the model must use a tool.
    pub struct ToolChoice {
        /// `auto`, `required` or `none`.
        pub mode: Option<String>,
    }

    /// The model's answer.
    pub struct Completion {
        /// Who spoke.
        pub role: Role,
        /// What the model said.
        pub content: Content,
        /// The model that the host chose.
        pub model: String,
        /// Why it stopped, such as `endTurn`, `maxTokens` or `toolUse`.
        pub stop_reason: Option<String>,
    }
}

impl Prompt {
    /// A conversation of one question from the user.
    pub fn new(question: impl Into<ContentBlock>, max_tokens: u32) -> Self {
        Self { messages: vec![Message::new(Role::User, question)], max_tokens, ..Self::default() }
    }
}

impl Message {
    /// A turn of one block.
    pub fn new(role: Role, block: impl Into<ContentBlock>) -> Self {
        Self { role, content: Content(vec![block.into()]) }
    }
}

/// The blocks of one turn. A single block travels bare, since hosts without tool use accept no list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Content(pub Vec<ContentBlock>);

impl Content {
    /// The text blocks, one to a line.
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
