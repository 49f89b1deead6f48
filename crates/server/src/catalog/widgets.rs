//! Serves widgets as MCP resources.

use axum::body::Bytes;
use mcp_widget_protocol::{MIME_TYPE, parts};
use rmcp::ErrorData;
use rmcp::model::{ListResourcesResult, ReadResourceResult, Resource, ResourceContents};
use serde_json::json;

use crate::catalog::compatibility;
use crate::handler::widget::CheckedWidget;
use crate::util::hash::short_hash;
use crate::util::wire::convert;
use crate::{Error, Widget};

/// How long a client may cache the lists, and so keep using the tools and widgets of the previous deployment.
pub(crate) const LIST_TTL_MS: u64 = 60_000;
const HASHED_TTL_MS: u64 = 30 * 24 * 3_600_000;
/// The user reads this in a page that the host has kept from an earlier build.
const OUTDATED_PART: &str = "The server has a newer version of this widget. Ask for it again in the chat.";

#[derive(Default)]
pub(crate) struct WidgetResources {
    listed: Vec<(CheckedWidget, Resource)>,
    public_url: Option<String>,
}

impl WidgetResources {
    pub fn new(public_url: Option<String>) -> Self {
        Self { listed: Vec::new(), public_url }
    }

    /// Adds the widget of `tool`, unless another tool has already added it.
    pub fn add(&mut self, tool: &str, widget: Widget) -> Result<&CheckedWidget, Error> {
        let mut page = widget.open(tool)?;
        let known = self.listed.iter().position(|(known, _)| known.manifest.uri == page.manifest.uri);
        let Some(at) = known else {
            self.add_claude_domain(&mut page);
            let unfit = |error| Error::Setup(format!("the widget of `{tool}` cannot be described in MCP: {error}"));
            let entry = convert(&page.entry).map_err(unfit)?;
            self.listed.push((page, entry));
            return Ok(&self.listed[self.listed.len() - 1].0);
        };
        match &self.listed[at].0 {
            known if known.entry.uri == page.entry.uri => Ok(known),
            known => Err(Error::Setup(format!(
                "the widgets `{}` and `{}` both have the URI {}. Change the `uri` setting of one.",
                known.manifest.name, page.manifest.name, page.manifest.uri
            ))),
        }
    }

    /// Claude accepts only the domain that it derives from the server's URL: see Doist/todoist-mcp, issue 432. Without
    /// a domain, it chooses the widget's origin itself.
    fn add_claude_domain(&self, page: &mut CheckedWidget) {
        let Some(meta) = page.entry.meta.as_mut().filter(|meta| meta.contains_key("openai/widgetDomain")) else {
            return;
        };
        match &self.public_url {
            Some(url) => meta["ui"]["domain"] = format!("{}.claudemcpcontent.com", short_hash(url)).into(),
            None => compatibility::warn(&format!(
                "only ChatGPT gets the `domain` of the widget `{}`. Set `Server::public_url` to give Claude one.",
                page.manifest.name
            )),
        }
    }

    pub fn list(&self) -> ListResourcesResult {
        ListResourcesResult::with_all_items(self.listed.iter().map(|(_, entry)| entry.clone()).collect())
            .with_ttl_ms(LIST_TTL_MS)
    }

    /// Returns `uri` without its hash, if it is the URI of a widget.
    pub fn plain_uri(&self, uri: &str) -> Option<&str> {
        self.find(uri).map(|(page, _)| page.manifest.uri.as_str())
    }

    /// Old chats refer to old hashes, so a URI with any hash finds the current page.
    fn find(&self, uri: &str) -> Option<&(CheckedWidget, Resource)> {
        let plain = uri.split_once('?').map_or(uri, |(plain, _)| plain);
        self.listed.iter().find(|(page, _)| page.manifest.uri == plain)
    }

    /// Reads a widget, or a part of one. Clients may cache the result only if the URI has the current hash.
    pub fn read(&self, uri: &str) -> Result<ReadResourceResult, ErrorData> {
        let missing = || ErrorData::resource_not_found("Resource not found", Some(json!({ "uri": uri })));
        let (page, entry) = self.find(uri).ok_or_else(missing)?;
        let Some(name) = parts::requested_by(uri) else { return Ok(result(entry, uri, &page.html)) };
        let blob = page.parts.get(name).ok_or_else(|| ErrorData::resource_not_found(OUTDATED_PART, None))?;
        let contents = ResourceContents::blob(blob, uri).with_mime_type(parts::MIME_TYPE);
        Ok(ReadResourceResult::new(vec![contents]).with_ttl_ms(HASHED_TTL_MS))
    }

    /// Returns the result of [`read`](Self::read) with an empty text, and the HTML as a JSON string.
    pub fn read_apart(&self, uri: &str) -> Option<(ReadResourceResult, Bytes)> {
        let (page, entry) = self.find(uri)?;
        let html = page.html_as_json.get_or_init(|| json!(page.html).to_string().into());
        Some((result(entry, uri, ""), html.clone()))
    }
}

fn result(entry: &Resource, uri: &str, html: &str) -> ReadResourceResult {
    // The reply repeats the requested URI, because hosts compare the two. Some hosts read `_meta` only here.
    let contents =
        ResourceContents::text(html, uri).with_mime_type(MIME_TYPE).with_meta(entry.meta.clone().unwrap_or_default());
    ReadResourceResult::new(vec![contents]).with_ttl_ms(if uri == entry.uri { HASHED_TTL_MS } else { 0 })
}
