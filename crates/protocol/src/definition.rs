use crate::{Hints, Icon, JsonObject};

wire! {
    /// A tool as `tools/list` describes it.
    pub struct ToolDefinition {
        /// The name that clients call.
        pub name: String,
        /// The name that people see.
        pub title: Option<String>,
        /// What the tool does.
        pub description: Option<String>,
        /// The JSON Schema of its arguments.
        pub input_schema: JsonObject,
        /// The JSON Schema of its structured result.
        pub output_schema: Option<JsonObject>,
        /// What a call does to the world.
        pub annotations: Option<ToolAnnotations>,
        /// Pictures that stand for it.
        pub icons: Option<Vec<Icon>>,
        /// How it runs as a task.
        pub execution: Option<JsonObject>,
        /// Extension data. Its `ui` entry is a [`ToolMeta`](crate::ToolMeta).
        #[serde(rename = "_meta")]
        pub meta: Option<JsonObject>,
    }

    /// [`Hints`] as they travel.
    pub struct ToolAnnotations {
        /// The name that people see, for clients that predate `title` on the tool.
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
