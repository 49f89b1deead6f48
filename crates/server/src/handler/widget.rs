use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use axum::body::Bytes;
use mcp_widget_protocol::{Csp, Manifest, Resource};
use sha2::{Digest, Sha256};

use crate::Error;

/// Embeds a widget that this package's `build.rs` builds with `mcp_widget_build::widgets`.
///
/// The argument is the name of the widget's package, and the result is a [`Widget`](crate::Widget). Write
/// `server.widget_tool(ShowChart, include_widget!("chart-widget"), show_chart)`.
#[macro_export]
macro_rules! include_widget {
    ($package:literal) => {
        $crate::Widget::from_html(include_str!(concat!(
            env!("MCP_WIDGET_PAGES", "`include_widget!` needs a build.rs that calls `mcp_widget_build::widgets`"),
            "/",
            $package,
            ".html"
        )))
    };
}

/// A built widget: one HTML page that also carries its URI and settings.
///
/// Create one with [`include_widget!`](crate::include_widget) or [`from_html`](Self::from_html), and pass it to
/// [`Server::widget_tool`](crate::Server::widget_tool).
#[derive(Clone)]
pub struct Widget(Cow<'static, str>);

impl Widget {
    /// Wraps HTML that `cargo mcp-widget build` wrote earlier. The HTML is checked when the server starts.
    pub fn from_html(html: impl Into<Cow<'static, str>>) -> Self {
        Self(html.into())
    }

    pub(crate) fn open(self, tool: &str) -> Result<CheckedWidget, Error> {
        let Some(manifest) = Manifest::from_html(&self.0) else {
            return Err(Error::Setup(if self.0.is_empty() {
                format!("the widget of `{tool}` was not built. Unset MCP_WIDGET_SKIP and build again.")
            } else {
                format!("the widget of `{tool}` carries no settings. Build it with `cargo mcp-widget build`.")
            }));
        };
        if let Some(Err(problem)) = manifest.ui.csp.as_ref().map(Csp::check) {
            return Err(Error::Setup(format!("the widget of `{tool}`: {problem}")));
        }
        Ok(CheckedWidget {
            entry: manifest.to_resource(&Sha256::digest(self.0.as_bytes()).into()),
            manifest,
            html: self.0,
            html_as_json: OnceLock::new(),
        })
    }
}

impl fmt::Debug for Widget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Widget").field("bytes", &self.0.len()).finish()
    }
}

/// A widget that has been checked.
pub(crate) struct CheckedWidget {
    pub html: Cow<'static, str>,
    /// Filled by the first read over HTTP.
    pub html_as_json: OnceLock<Bytes>,
    pub manifest: Manifest,
    pub entry: Resource,
}
