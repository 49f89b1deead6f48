use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{JsonObject, ToolDefinition, Value};

wire! {
    /// The environment in which the host shows the widget, such as its theme, size and locale. Any field may be absent.
    #[doc(alias = "McpUiHostContext")]
    pub struct HostContext {
        /// The call that opened the widget.
        pub tool_info: Option<ToolInfo>,
        /// The colour theme.
        pub theme: Option<Theme>,
        /// The host's design tokens and fonts.
        pub styles: Option<HostStyles>,
        /// How the widget is shown now.
        pub display_mode: Option<DisplayMode>,
        /// The modes that the host can switch to.
        pub available_display_modes: Option<Vec<DisplayMode>>,
        /// The space that is available to the widget.
        pub container_dimensions: Option<ContainerDimensions>,
        /// The user's language and region, in BCP 47.
        pub locale: Option<String>,
        /// The user's IANA time zone.
        pub time_zone: Option<String>,
        /// A string that identifies the host.
        pub user_agent: Option<String>,
        /// The kind of device.
        pub platform: Option<Platform>,
        /// Whether the device supports touch and hover.
        pub device_capabilities: Option<DeviceCapabilities>,
        /// The edges that notches and the host's own controls cover.
        pub safe_area_insets: Option<SafeAreaInsets>,
        /// The state that the widget saved before it was last unmounted.
        pub view_state: Option<JsonObject>,
        /// The keys that this crate does not know, such as a host's own.
        #[serde(flatten)]
        pub other: JsonObject,
    }

    /// The call that opened the widget.
    pub struct ToolInfo {
        /// The JSON-RPC id of the call: a string or a number.
        pub id: Option<Value>,
        /// The tool that was called.
        pub tool: ToolDefinition,
    }

    /// The host's design tokens and fonts.
    pub struct HostStyles {
        /// CSS custom properties, such as `--color-text-primary`.
        pub variables: Option<BTreeMap<String, String>>,
        /// Style sheets.
        pub css: Option<HostCss>,
    }

    /// Style sheets from the host.
    pub struct HostCss {
        /// `@font-face` and `@import` rules.
        pub fonts: Option<String>,
    }

    /// The space that is available to a widget, in CSS pixels. Each axis is fixed, bounded or unlimited.
    pub struct ContainerDimensions {
        /// The height, if the host fixes it.
        pub height: Option<f64>,
        /// The maximum height, if the widget chooses its height.
        pub max_height: Option<f64>,
        /// The width, if the host fixes it.
        pub width: Option<f64>,
        /// The maximum width, if the widget chooses its width.
        pub max_width: Option<f64>,
    }

    /// The pointing abilities of the user's device.
    pub struct DeviceCapabilities {
        /// The screen responds to touch.
        pub touch: Option<bool>,
        /// The pointer can hover.
        pub hover: Option<bool>,
    }

    /// The edges of a widget that notches or the host's controls cover, in CSS pixels.
    pub struct SafeAreaInsets {
        /// The inset at the top.
        pub top: f64,
        /// The inset on the right.
        pub right: f64,
        /// The inset at the bottom.
        pub bottom: f64,
        /// The inset on the left.
        pub left: f64,
    }
}

/// A colour theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Theme {
    /// Dark on light.
    #[default]
    Light,
    /// Light on dark.
    Dark,
}

/// How a host shows a widget.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DisplayMode {
    /// In the flow of the conversation.
    #[default]
    Inline,
    /// Over the whole window.
    Fullscreen,
    /// Floating above the conversation.
    Pip,
}

impl DisplayMode {
    /// Every mode that this version knows.
    pub const ALL: &[Self] = &[Self::Inline, Self::Fullscreen, Self::Pip];
}

/// A kind of device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Platform {
    /// A browser.
    Web,
    /// A desktop program.
    Desktop,
    /// A phone or tablet app.
    Mobile,
}

impl HostContext {
    /// Applies a partial update from the host. A field that the update omits keeps its value.
    pub fn merge(&mut self, change: Self) {
        macro_rules! merge {
            ($($field:ident),*) => {
                let Self { styles, other, $($field),* } = change;
                self.other.extend(other);
                $(self.$field = $field.or(self.$field.take());)*
                if let Some(HostStyles { variables, css }) = styles {
                    let known = self.styles.get_or_insert_default();
                    known.variables = variables.or(known.variables.take());
                    known.css = css.or(known.css.take());
                }
            };
        }
        merge!(
            tool_info,
            theme,
            display_mode,
            available_display_modes,
            container_dimensions,
            locale,
            time_zone,
            user_agent,
            platform,
            device_capabilities,
            safe_area_insets,
            view_state
        );
    }

    /// Returns the tallest that the widget can be without scrolling, in CSS pixels, if the host limits its height.
    pub fn height_limit(&self) -> Option<f64> {
        let container = self.container_dimensions.as_ref()?;
        [container.height, container.max_height].into_iter().flatten().find(|&height| height > 0.0)
    }
}
