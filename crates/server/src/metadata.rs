//! The `_meta` of tools and resources: what the specification names, and the aliases that hosts read in its place.

use mcp_widget_protocol::{Caller, EntrypointKind, JsonObject, MIME_TYPE, Resource, ToolMeta, Visibility};
use serde_json::json;

use crate::widget::Page;

pub(crate) fn of_tool(visibility: Visibility, entrypoints: &[EntrypointKind], widget: Option<&Page>) -> JsonObject {
    let callers = Vec::from(visibility);
    let mut ui = ToolMeta::default();
    ui.resource_uri = widget.map(|page| page.versioned_uri.clone());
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
    meta.insert("ui".into(), json!(ui));
    meta
}

/// Hosts differ in whether they look at the list entry or at the read, so both carry this.
pub(crate) fn of_widget(page: &Page) -> JsonObject {
    let ui = &page.manifest.ui;
    let csp = ui.csp.clone().unwrap_or_default();
    let mut openai_csp = json!({
        "connect_domains": csp.connect_domains.unwrap_or_default(),
        "resource_domains": csp.resource_domains.unwrap_or_default(),
    });
    if let Some(domains) = csp.frame_domains {
        openai_csp["frame_domains"] = domains.into();
    }
    let entries = [
        ("ui", json!(ui)),
        ("openai/widgetCSP", openai_csp),
        ("openai/widgetDescription", json!(page.manifest.description)),
        // Claude's form of a domain has no scheme, and means nothing to ChatGPT.
        ("openai/widgetDomain", json!(ui.domain.as_ref().filter(|domain| domain.starts_with("https://")))),
        ("openai/widgetPrefersBorder", json!(ui.prefers_border)),
    ];
    entries.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.into(), value)).collect()
}

pub(crate) fn list_entry(page: &Page) -> Resource {
    let mut resource = Resource::default();
    resource.uri = page.versioned_uri.clone();
    resource.name = page.manifest.name.clone();
    resource.title = page.manifest.title.clone();
    resource.description = page.manifest.description.clone();
    resource.mime_type = Some(MIME_TYPE.into());
    resource.meta = Some(of_widget(page));
    resource
}
