//! The tools that a server lists.

use anyhow::{Context, bail, ensure};
use mcp_widget_protocol::task::{CANCEL_TASK_TOOL, GET_TASK_TOOL, LONG_RUNNING_META};
use mcp_widget_protocol::{Visibility, decode};
use serde::Deserialize;
use serde_json::Value;

use crate::node;

const MAX_LIST_BYTES: usize = 16 << 20;
const MAX_TOOLS: usize = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Tools(Vec<Value>),
    Unreachable(String),
}

/// Unlike `ToolDefinition`, it refuses a field that does not fit, which would otherwise read as absent.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedTool {
    pub name: String,
    pub title: Option<String>,
    pub description: Option<String>,
    pub input_schema: Value,
    pub output_schema: Option<Value>,
    pub annotations: Option<Annotations>,
    execution: Option<Value>,
    #[serde(rename = "_meta")]
    meta: Option<Value>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Annotations {
    pub title: Option<String>,
    pub read_only_hint: Option<bool>,
    pub destructive_hint: Option<bool>,
    pub idempotent_hint: Option<bool>,
    pub open_world_hint: Option<bool>,
}

impl ListedTool {
    /// By our own mark, or by that of MCP's tasks.
    pub fn is_long_running(&self) -> bool {
        let task_support = self.execution.as_ref().and_then(|execution| execution["taskSupport"].as_str());
        matches!(task_support, Some("optional" | "required"))
            || self.meta.as_ref().is_some_and(|meta| meta[LONG_RUNNING_META] == true)
    }

    pub fn visibility(&self) -> anyhow::Result<Visibility> {
        let listed = self.meta.as_ref().map_or(&Value::Null, |meta| &meta["ui"]["visibility"]);
        if listed.is_null() {
            return Ok(Visibility::ModelAndApp);
        }
        let has = |caller: &str| listed.as_array().is_some_and(|callers| callers.iter().any(|other| other == caller));
        match (has("model"), has("app")) {
            (true, true) => Ok(Visibility::ModelAndApp),
            (true, false) => Ok(Visibility::ModelOnly),
            (false, true) => Ok(Visibility::AppOnly),
            (false, false) => bail!("its `_meta.ui.visibility` is {listed}. Make it a list with \"model\" or \"app\""),
        }
    }
}

/// Returns the tools sorted by name, so that the server's order does not matter. `advice` ends the error for a server
/// that cannot be reached.
pub async fn fetch(address: &Value, advice: &str) -> anyhow::Result<Vec<ListedTool>> {
    let output = node::run("tools.js", address, "listing the tools broke off with the error above").await?;
    ensure!(output.len() <= MAX_LIST_BYTES, "the server's list of tools is over the limit of 16 MiB");
    let reply = serde_json::from_slice(&output)
        .context("the server's list of tools nests over 128 levels deep, or has a name that is not Unicode")?;
    let mut listed = match reply {
        Reply::Tools(listed) => listed,
        Reply::Unreachable(reason) => {
            bail!("cannot list the server's tools: {reason}. {advice}")
        }
    };
    let hint = if address["url"].is_string() { ". If it shows them only after a login, give --header" } else { "" };
    ensure!(!listed.is_empty(), "the server lists no tools{hint}");
    ensure!(listed.len() <= MAX_TOOLS, "the server lists {} tools, and the limit is {MAX_TOOLS}", listed.len());

    let mut tools = Vec::new();
    for tool in &mut listed {
        // The order of a schema's keys must not show as drift.
        tool.sort_all_objects();
        let tool = &*tool;
        let advice = || format!("the tool {} is not as MCP describes one. Correct the server", tool["name"]);
        tools.push(decode::<ListedTool>(tool).with_context(advice)?);
    }
    // `use_task` calls these by itself.
    tools.retain(|tool| ![GET_TASK_TOOL, CANCEL_TASK_TOOL].contains(&&*tool.name));
    tools.sort_by(|one, other| one.name.cmp(&other.name));
    if let Some(pair) = tools.windows(2).find(|pair| pair[0].name == pair[1].name) {
        bail!("the server lists two tools named `{}`. Rename one", pair[0].name.escape_debug());
    }
    Ok(tools)
}
