use crate::{Csp, DisplayMode, Empty, Icon, JsonObject, Permissions};

wire! {
    /// The name and version of a host or widget.
    pub struct Implementation {
        /// The name that identifies it to programs.
        pub name: String,
        /// The version of the host or widget.
        pub version: String,
        /// The display name.
        pub title: Option<String>,
        /// A description of what it does.
        pub description: Option<String>,
        /// The URL of its home page.
        pub website_url: Option<String>,
        /// The icons that represent it.
        pub icons: Option<Vec<Icon>>,
    }

    /// The capabilities that a host declares. Several hosts do more than they declare, so treat them as hints for the
    /// UI.
    pub struct HostCapabilities {
        /// Features outside the specification.
        pub experimental: Option<JsonObject>,
        /// The host opens links.
        pub open_links: Option<Empty>,
        /// The host saves files.
        pub download_file: Option<Empty>,
        /// The host forwards tool calls to the server.
        pub server_tools: Option<ListCapability>,
        /// The host forwards resource reads to the server.
        pub server_resources: Option<ListCapability>,
        /// The host accepts log messages.
        pub logging: Option<Empty>,
        /// The permissions and origins that the frame was granted.
        pub sandbox: Option<SandboxCapability>,
        /// The host passes these kinds of context to the model.
        pub update_model_context: Option<Modalities>,
        /// The host stores view state.
        pub view_state: Option<ViewStateCapability>,
        /// The host posts these kinds of message to the conversation.
        pub message: Option<Modalities>,
        /// The host lets the widget ask the model for a completion.
        pub sampling: Option<SamplingCapability>,
    }

    /// The capabilities that a widget declares.
    pub struct AppCapabilities {
        /// Features outside the specification.
        pub experimental: Option<JsonObject>,
        /// The widget offers tools of its own.
        pub tools: Option<ListCapability>,
        /// The display modes that the widget supports.
        pub available_display_modes: Option<Vec<DisplayMode>>,
    }

    /// A capability that has a list of items, such as tools or resources.
    pub struct ListCapability {
        /// Changes to the list are announced.
        pub list_changed: Option<bool>,
    }

    /// The permissions and origins that a host has granted to a widget's frame.
    pub struct SandboxCapability {
        /// The browser features that the frame may use.
        pub permissions: Option<Permissions>,
        /// The origins that the frame may reach.
        pub csp: Option<Csp>,
    }

    /// The kinds of content that a host accepts.
    pub struct Modalities {
        /// Text.
        pub text: Option<Empty>,
        /// Images.
        pub image: Option<Empty>,
        /// Audio.
        pub audio: Option<Empty>,
        /// Embedded resources.
        pub resource: Option<Empty>,
        /// Links to resources.
        pub resource_link: Option<Empty>,
        /// A JSON object.
        pub structured_content: Option<Empty>,
    }

    /// The limits of a host's storage for view state.
    pub struct ViewStateCapability {
        /// The largest state, in bytes of UTF-8 JSON.
        pub max_bytes: Option<u32>,
        /// The state can be read but not changed, as in a shared conversation.
        pub read_only: Option<bool>,
    }

    /// The sampling features that a host supports.
    pub struct SamplingCapability {
        /// The model may be given tools.
        pub tools: Option<Empty>,
    }
}
