use crate::{Hints, Icon, JsonObject};

wire! {
    /// A tool as `tools/list` describes it.
    pub struct ToolDefinition {
        /// The name that clients call.
        pub name: String,
        /// The display name.
        pub title: Option<String>,
        /// What the tool does.
        pub description: Option<String>,
        /// The JSON Schema of the tool's arguments.
        pub input_schema: JsonObject,
        /// The JSON Schema of the tool's structured result.
        pub output_schema: Option<JsonObject>,
        /// Hints about the side effects of a call.
        pub annotations: Option<ToolAnnotations>,
        /// The tool's icons.
        pub icons: Option<Vec<Icon>>,
        /// How the tool runs as a task.
        pub execution: Option<JsonObject>,
        /// Extension data. The `ui` entry is a [`ToolMeta`](crate::ToolMeta).
        #[serde(rename = "_meta")]
        pub meta: Option<JsonObject>,
    }

    /// The wire form of a tool's [`Hints`].
    pub struct ToolAnnotations {
        /// The display name, for clients that predate `title` on the tool.
        pub title: Option<String>,
        /// See [`Hints::read_only`].
        pub read_only_hint: Option<bool>,
        /// See [`Hints::destructive`].
        pub destructive_hint: Option<bool>,
        /// See [`Hints::idempotent`].
        pub idempotent_hint: Option<bool>,
        /// See [`Hints::open_world`].
        pub open_world_hint: Option<bool>,
    }
}

impl From<Hints> for ToolAnnotations {
    fn from(hints: Hints) -> Self {
        Self {
            title: None,
            read_only_hint: Some(hints.read_only),
            destructive_hint: Some(hints.destructive),
            idempotent_hint: Some(hints.idempotent),
            open_world_hint: Some(hints.open_world),
        }
    }
}
