//! Builds a tool's `_meta`: the keys of the specification, and the aliases that some hosts read instead.

use mcp_widget_protocol::{Caller, EntrypointKind, JsonObject, ToolMeta, Visibility, openai};
use serde_json::json;

use crate::handler::widget::CheckedWidget;

pub(crate) fn of_tool(
    visibility: Visibility,
    entrypoints: &[EntrypointKind],
    widget: Option<&CheckedWidget>,
) -> JsonObject {
    let callers = Vec::from(visibility);
    let mut ui = ToolMeta::default();
    ui.resource_uri = widget.map(|page| page.entry.uri.clone());
    ui.entrypoints = (!entrypoints.is_empty()).then(|| entrypoints.iter().map(|&kind| kind.into()).collect());
    ui.visibility = Some(callers.clone());

    let mut meta = JsonObject::new();
    meta.insert("openai/widgetAccessible".into(), callers.contains(&Caller::App).into());
    if !callers.contains(&Caller::Model) {
        meta.insert("openai/visibility".into(), "private".into());
    }
    if let Some(uri) = &ui.resource_uri {
        meta.insert("ui/resourceUri".into(), uri.as_str().into());
        meta.insert("openai/outputTemplate".into(), uri.as_str().into());
    }
    if let Some(entrypoints) = &ui.entrypoints {
        meta.insert(openai::UI_META.into(), json!({ "entrypoints": entrypoints }));
    }
    meta.insert("ui".into(), json!(ui));
    meta
}
