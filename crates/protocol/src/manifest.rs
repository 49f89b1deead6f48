use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{DisplayMode, JsonObject, MIME_TYPE, Resource, ResourceMeta, Value, openai};

wire! {
    /// A widget's settings. They are embedded in its HTML, where the server and the widget itself read them.
    pub struct Manifest {
        /// The package's name.
        pub name: String,
        /// The package's version.
        pub version: String,
        /// The widget's `ui://` address.
        pub uri: String,
        /// The widget's display name.
        pub title: Option<String>,
        /// A description of what the widget shows.
        pub description: Option<String>,
        /// How the widget chooses its height.
        pub sizing: Sizing,
        /// What the widget asks of the host, such as origins and permissions.
        pub ui: ResourceMeta,
    }
}

/// How a widget chooses its height while it is inline. In any other display mode it fills the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sizing {
    /// As tall as its content.
    #[default]
    Content,
    /// This many CSS pixels.
    Fixed(u32),
    /// The host's fixed height if it has one, and otherwise the most that it allows, up to 500 pixels.
    Fill,
}

const OPENING_TAG: &str = r#"<script type="application/json" id="mcp-widget-manifest">"#;
const CLOSING_TAG: &str = "</script>";

impl Manifest {
    /// Returns the inert `<script>` element that carries the manifest in a page.
    ///
    /// The element is ASCII, and is escaped so that no setting can close it early.
    pub fn to_html(&self) -> String {
        let mut html = String::from(OPENING_TAG);
        let mut settings = json!(self);
        // The page must not depend on whether another crate has turned on serde_json's `preserve_order`.
        settings.sort_all_objects();
        for unit in settings.to_string().encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte) if byte.is_ascii() && byte != b'<' => html.push(byte.into()),
                _ => html.push_str(&format!("\\u{unit:04x}")),
            }
        }
        html + CLOSING_TAG
    }

    /// Reads the manifest of a built widget. Returns `None` if `html` has none.
    pub fn from_html(html: &str) -> Option<Self> {
        let (_, rest) = html.split_once(OPENING_TAG)?;
        serde_json::from_str(rest.split_once(CLOSING_TAG)?.0).ok()
    }

    /// Returns the widget's entry in `resources/list`.
    ///
    /// Hosts cache a widget by its URI, so the URI ends in part of `sha256`, the hash of the HTML.
    pub fn to_resource(&self, sha256: &[u8; 32]) -> Resource {
        let hash = crate::upload::hex(&sha256[..8]);
        Resource {
            uri: format!("{}?v={hash}", self.uri),
            name: self.name.clone(),
            title: self.title.clone(),
            description: self.description.clone(),
            mime_type: Some(MIME_TYPE.into()),
            meta: Some(self.resource_meta()),
            ..Resource::default()
        }
    }

    /// Returns the keys of the specification, and the aliases that ChatGPT reads instead.
    fn resource_meta(&self) -> JsonObject {
        let mut ui = self.ui.clone();
        // A domain with `https://` is ChatGPT's form. Claude refuses a widget that has it under `ui`.
        let openai_domain = ui.domain.take_if(|domain| domain.starts_with("https://"));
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
            (openai::UI_META, openai_display_modes(&ui)),
            ("openai/widgetCSP", openai_csp),
            ("openai/widgetDescription", json!(self.description)),
            ("openai/widgetDomain", json!(openai_domain)),
            ("openai/widgetPrefersBorder", json!(ui.prefers_border)),
        ];
        entries.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.into(), value)).collect()
    }
}

/// ChatGPT has no picture-in-picture. It opens a widget that has both of its modes in fullscreen, unless one is preferred.
fn openai_display_modes(ui: &ResourceMeta) -> Value {
    let declared = ui.available_display_modes.as_deref().unwrap_or_default();
    let modes: Vec<_> =
        [DisplayMode::Inline, DisplayMode::Fullscreen].into_iter().filter(|it| declared.contains(it)).collect();
    match ui.preferred_display_mode.filter(|mode| modes.contains(mode)).or(modes.first().copied()) {
        Some(preferred) => json!({ "availableDisplayModes": modes, "preferredDisplayMode": preferred }),
        None => Value::Null,
    }
}
