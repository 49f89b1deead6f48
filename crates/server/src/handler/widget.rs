use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::sync::OnceLock;

use axum::body::Bytes;
use mcp_widget_protocol::{Csp, Manifest, Resource, parts};
use sha2::{Digest, Sha256};

use crate::Error;

/// Embeds a widget that this package's `build.rs` builds with `mcp_widget_build::widgets`.
///
/// The argument is the name of the widget's package, and the result is a [`Widget`](crate::Widget). Write
/// `server.widget_tool(ShowChart, include_widget!("chart-widget"), show_chart)`.
#[macro_export]
macro_rules! include_widget {
    ($package:literal) => {
        $crate::Widget::from_html($crate::__built_file!($package, ".html"))
            .with_parts($crate::__built_file!($package, ".parts.json"))
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __built_file {
    ($package:literal, $extension:literal) => {
        include_str!(concat!(
            env!("MCP_WIDGET_PAGES", "`include_widget!` needs a build.rs that calls `mcp_widget_build::widgets`"),
            "/",
            $package,
            $extension
        ))
    };
}

/// A built widget: one HTML page that also carries its URI and settings.
///
/// Create one with [`include_widget!`](crate::include_widget) or [`from_html`](Self::from_html), and pass it to
/// [`Server::widget_tool`](crate::Server::widget_tool).
#[derive(Clone)]
pub struct Widget {
    html: Cow<'static, str>,
    parts: Cow<'static, str>,
}

impl Widget {
    /// Wraps HTML that `cargo mcp-widget build` wrote earlier. The HTML is checked when the server starts.
    pub fn from_html(html: impl Into<Cow<'static, str>>) -> Self {
        Self { html: html.into(), parts: Cow::Borrowed("") }
    }

    /// Adds the parts of a split widget: the text of the `.parts.json` file that the build wrote beside the HTML.
    #[must_use]
    pub fn with_parts(self, json: impl Into<Cow<'static, str>>) -> Self {
        Self { parts: json.into(), ..self }
    }

    fn read_parts(&self) -> Result<HashMap<String, String>, String> {
        let parts: HashMap<String, String> = match self.parts.trim_start_matches('\u{feff}') {
            "" => HashMap::new(),
            json => serde_json::from_str(json).map_err(|error| format!("its parts are not valid JSON: {error}"))?,
        };
        match parts::listed_in(&self.html).flatten().all(|name| parts.contains_key(name)) {
            true => Ok(parts),
            false => Err("it is split. Give `Widget::with_parts` the `.parts.json` file of the same build.".into()),
        }
    }

    pub(crate) fn open(self, tool: &str) -> Result<CheckedWidget, Error> {
        let Some(manifest) = Manifest::from_html(&self.html) else {
            return Err(Error::Setup(if self.html.is_empty() {
                format!("the widget of `{tool}` was not built. Unset MCP_WIDGET_SKIP and build again.")
            } else {
                format!("the widget of `{tool}` carries no settings. Build it with `cargo mcp-widget build`.")
            }));
        };
        if let Some(Err(problem)) = manifest.ui.csp.as_ref().map(Csp::check) {
            return Err(Error::Setup(format!("the widget of `{tool}`: {problem}")));
        }
        Ok(CheckedWidget {
            parts: self.read_parts().map_err(|problem| Error::Setup(format!("the widget of `{tool}`: {problem}")))?,
            entry: manifest.to_resource(&Sha256::digest(self.html.as_bytes()).into()),
            manifest,
            html: self.html,
            html_as_json: OnceLock::new(),
        })
    }
}

impl fmt::Debug for Widget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Widget").field("bytes", &self.html.len()).finish()
    }
}

/// A widget that has been checked.
pub(crate) struct CheckedWidget {
    pub html: Cow<'static, str>,
    /// Filled by the first read over HTTP.
    pub html_as_json: OnceLock<Bytes>,
    /// The parts of a split widget in base64, by name.
    pub parts: HashMap<String, String>,
    pub manifest: Manifest,
    pub entry: Resource,
}
