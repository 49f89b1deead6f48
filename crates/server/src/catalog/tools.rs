//! Validates the tools that were added to a server, builds their definitions, and adds the built-in task tools.

use std::sync::Arc;

use mcp_widget_protocol::task::{CANCEL_TASK_TOOL, GET_TASK_TOOL, LONG_RUNNING_META};
use mcp_widget_protocol::{
    EntrypointKind, Hints, Icon, JsonObject, ModelReads, Tool, ToolDefinition, Value, Visibility, input_schema, openai,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::rules::{ADDED_TWICE, check_icons, check_name, compile, is_object};
use crate::arguments::{Schema, UnknownFields};
use crate::auth::access::Access;
use crate::catalog::compatibility;
use crate::catalog::entrypoints;
use crate::catalog::metadata;
use crate::catalog::widgets::WidgetResources;
use crate::handler::audience::Audience;
use crate::handler::function::Erased;
use crate::settings::Settings;
use crate::{Empty, Error, Reply, Widget};

/// The `_meta` key from which ChatGPT learns which tools need a login.
const SECURITY_SCHEMES: &str = "securitySchemes";

/// A tool as it was added.
pub(crate) struct Registration {
    pub definition: ToolDefinition,
    /// The schema that arguments are validated against. It is more lenient than the one that clients see.
    accepted_input: JsonObject,
    unknown_fields: UnknownFields,
    visibility: Visibility,
    entrypoints: &'static [EntrypointKind],
    pub access: Access,
    audience: Audience,
    is_long_running: bool,
    widget: Option<Widget>,
    work: ToolWork,
}

pub(crate) enum ToolWork {
    Handler(Erased<Reply<Value>>),
    GetTask,
    CancelTask,
}

/// An addition to a tool's entry in `tools/list`.
pub(crate) enum Extra {
    Icon(Icon),
    Meta(String, Value),
}

pub(crate) struct ToolEntry {
    pub definition: ToolDefinition,
    pub schema: Schema,
    pub access: Access,
    pub audience: Audience,
    pub is_long_running: bool,
    /// The URI of the tool's widget, without its hash.
    pub page: Option<String>,
    pub work: ToolWork,
}

impl ToolEntry {
    /// Whether the server's author added the tool, as opposed to it being a built-in task tool.
    pub fn is_authors(&self) -> bool {
        matches!(self.work, ToolWork::Handler(_))
    }
}

impl Registration {
    pub fn of<T: Tool<Input: JsonSchema, Output: JsonSchema>>(widget: Option<Widget>, work: ToolWork) -> Self {
        Self {
            definition: ToolDefinition::of::<T>(),
            accepted_input: input_schema::<T::Input>(),
            unknown_fields: if T::IGNORES_UNKNOWN_ARGUMENTS { UnknownFields::Ignored } else { UnknownFields::Refused },
            visibility: T::VISIBILITY,
            entrypoints: T::ENTRYPOINTS,
            access: Access::of::<T>(),
            audience: Audience::of::<T>(widget.is_some()),
            is_long_running: T::LONG_RUNNING,
            widget,
            work,
        }
    }

    /// Validates the tool and compiles its input schema. Also narrows the output schema to what the model reads.
    fn check(&mut self) -> Result<Schema, String> {
        let ToolDefinition { name, input_schema, output_schema, .. } = &self.definition;
        check_name(name)?;
        if !is_object(input_schema) || !output_schema.as_ref().is_none_or(is_object) {
            return Err("needs a struct or a map as its input and as its output. Use `Empty` for no fields.".into());
        }
        self.access.validate()?;
        self.audience.narrow(&mut self.definition.output_schema)?;
        let schema = compile(&self.accepted_input, self.unknown_fields)?;
        entrypoints::check(self.entrypoints, self.widget.is_some(), &schema)?;
        Ok(schema)
    }
}

pub(super) fn open(
    mut added: Vec<Registration>,
    mut extras: Vec<(&'static str, Extra)>,
    pages: &mut WidgetResources,
    settings: &Settings,
) -> Result<Vec<Arc<ToolEntry>>, Error> {
    added.extend(task_tools(&added));
    let mut entries: Vec<Arc<ToolEntry>> = Vec::new();
    for mut tool in added {
        let name = tool.definition.name.clone();
        let wrong = |problem| Error::Setup(format!("the tool `{name}` {problem}"));
        if entries.iter().any(|other| other.definition.name == name) {
            return Err(wrong(ADDED_TWICE.into()));
        }
        let schema = tool.check().map_err(wrong)?;
        for problem in compatibility::problems(&tool.definition) {
            compatibility::warn(&format!("the tool `{name}` {problem}"));
        }

        let Registration { mut definition, access, audience, is_long_running, widget, work, .. } = tool;
        let page = widget.map(|widget| pages.add(&name, widget)).transpose()?;
        if let Some(problem) = page.and_then(|page| entrypoints::problem_in_chatgpt(tool.entrypoints, &page.manifest)) {
            compatibility::warn(&format!("the tool `{name}` {problem}"));
        }
        let mut meta = metadata::of_tool(tool.visibility, tool.entrypoints, page);
        if is_long_running {
            meta.insert(LONG_RUNNING_META.into(), true.into());
        }
        for (_, extra) in extras.extract_if(.., |(owner, _)| *owner == name) {
            add_extra(&mut definition, &mut meta, extra).map_err(wrong)?;
        }
        if let Some(scopes) = settings.oauth_scopes(access.scopes) {
            meta.entry(SECURITY_SCHEMES).or_insert(security_schemes(access.is_public, &scopes));
        }
        definition.meta = Some(meta);
        let page = page.map(|page| page.manifest.uri.clone());
        entries.push(Arc::new(ToolEntry { definition, schema, access, audience, is_long_running, page, work }));
    }
    match extras.first() {
        Some((name, _)) => Err(Error::Setup(format!("the tool `{name}` has an icon or `_meta`, but was not added."))),
        None => Ok(entries),
    }
}

fn add_extra(definition: &mut ToolDefinition, meta: &mut JsonObject, extra: Extra) -> Result<(), String> {
    match extra {
        Extra::Icon(icon) => {
            check_icons(std::slice::from_ref(&icon))?;
            definition.icons.get_or_insert_default().push(icon);
        }
        // ChatGPT reads more than the entrypoints from this object.
        Extra::Meta(key, Value::Object(more))
            if key == openai::UI_META && meta.get(&key).is_some_and(Value::is_object) =>
        {
            more.into_iter().for_each(|(field, value)| meta[&key][field] = value);
        }
        Extra::Meta(key, _) if meta.contains_key(&key) => {
            return Err(format!("has `{key}` in its `_meta` already, from its contract, its widget or `tool_meta`."));
        }
        Extra::Meta(key, value) => _ = meta.insert(key, value),
    }
    Ok(())
}

fn security_schemes(is_public: bool, scopes: &[String]) -> Value {
    let login = json!({ "type": "oauth2", "scopes": scopes });
    if is_public { json!([{ "type": "noauth" }, login]) } else { json!([login]) }
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct TaskQuery {
    /// The widget's name for the task.
    id: String,
    /// Whether to put the task's question to the user, if it has one.
    #[serde(default)]
    ask: bool,
}

struct GetTask;

impl Tool for GetTask {
    const NAME: &str = GET_TASK_TOOL;
    const TITLE: Option<&str> = Some("Check on a task");
    const DESCRIPTION: &str = "For widgets only: tell how far a task that a widget has started has come.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::READ_ONLY;
    const MODEL_READS: ModelReads = ModelReads::Text;
    type Input = TaskQuery;
    type Output = Empty;
}

struct CancelTask;

impl Tool for CancelTask {
    const NAME: &str = CANCEL_TASK_TOOL;
    const TITLE: Option<&str> = Some("Cancel a task");
    const DESCRIPTION: &str = "For widgets only: cancel a task that a widget has started.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::ADDITIVE.idempotent();
    const MODEL_READS: ModelReads = ModelReads::Text;
    type Input = TaskQuery;
    type Output = Empty;
}

/// Returns the tools with which a widget polls and cancels a task, if any tool runs as a task.
fn task_tools(added: &[Registration]) -> Vec<Registration> {
    if !added.iter().any(|tool| tool.is_long_running) {
        return Vec::new();
    }
    let is_public = added.iter().any(|tool| tool.is_long_running && tool.access.is_public);
    let tools = [
        Registration::of::<GetTask>(None, ToolWork::GetTask),
        Registration::of::<CancelTask>(None, ToolWork::CancelTask),
    ];
    tools.map(|tool| Registration { access: Access { is_public, ..Access::default() }, ..tool }).into()
}
