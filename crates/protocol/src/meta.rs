//! The two shapes of `_meta.ui`: on a tool, and on a widget's resource.

use serde::{Deserialize, Serialize};

use crate::{DisplayMode, Empty, Entrypoint, Visibility};

wire! {
    /// The `_meta.ui` object of a tool, which links the tool to its widget.
    pub struct ToolMeta {
        /// The URI of the widget that shows the tool's result.
        pub resource_uri: Option<String>,
        /// Who may call the tool. If this is absent, both the model and widgets may.
        pub visibility: Option<Vec<Caller>>,
        /// Places in the host's own UI from which the user can open the widget.
        pub entrypoints: Option<Vec<Entrypoint>>,
    }

    /// The `_meta.ui` object of a widget's resource, which says what the widget asks of the host.
    pub struct ResourceMeta {
        /// The origins that the widget may reach.
        pub csp: Option<Csp>,
        /// The browser features that the widget asks for.
        pub permissions: Option<Permissions>,
        /// A stable origin for the widget's frame. Each host has its own format.
        pub domain: Option<String>,
        /// Whether the host should draw a border and a background.
        pub prefers_border: Option<bool>,
        /// The display modes that the widget supports.
        pub available_display_modes: Option<Vec<DisplayMode>>,
        /// The display mode in which the widget should open.
        pub preferred_display_mode: Option<DisplayMode>,
    }

    /// The origins that a widget may reach, from which the host builds its Content Security Policy.
    pub struct Csp {
        /// The origins for `fetch` and WebSockets.
        pub connect_domains: Option<Vec<String>>,
        /// The origins for images, scripts, style sheets, fonts and media.
        pub resource_domains: Option<Vec<String>>,
        /// The origins for nested frames.
        pub frame_domains: Option<Vec<String>>,
        /// The origins for `<base href>`.
        pub base_uri_domains: Option<Vec<String>>,
    }

    /// Browser features that need the host's consent.
    pub struct Permissions {
        /// The camera.
        pub camera: Option<Empty>,
        /// The microphone.
        pub microphone: Option<Empty>,
        /// The user's position.
        pub geolocation: Option<Empty>,
        /// Writing to the clipboard.
        pub clipboard_write: Option<Empty>,
    }
}

/// A party that may call a tool: the model or a widget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Caller {
    /// The model.
    Model,
    /// A widget of the same server.
    App,
}

impl From<Visibility> for Vec<Caller> {
    fn from(visibility: Visibility) -> Self {
        match visibility {
            Visibility::ModelAndApp => vec![Caller::Model, Caller::App],
            Visibility::ModelOnly => vec![Caller::Model],
            Visibility::AppOnly => vec![Caller::App],
        }
    }
}

impl Csp {
    /// Checks that each entry is an origin. Hosts drop any other entry, or refuse the widget. The error names the fix.
    pub fn check(&self) -> Result<(), String> {
        let lists = [&self.connect_domains, &self.resource_domains, &self.frame_domains, &self.base_uri_domains];
        match lists.into_iter().flatten().flatten().find(|entry| !is_origin(entry)) {
            None => Ok(()),
            Some(entry) => Err(format!(
                "the CSP entry {entry:?} is not an origin. Write it as \"https://example.com\" or \
                 \"https://*.example.com:8443\", with no path."
            )),
        }
    }
}

fn is_origin(entry: &str) -> bool {
    let Some(("https" | "http" | "wss" | "ws", rest)) = entry.split_once("://") else { return false };
    let host = rest.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(rest, |(host, _)| host);
    let is_label =
        |label: &str| !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    host.strip_prefix("*.").unwrap_or(host).split('.').all(is_label)
}
