use crate::{Csp, DisplayMode, Empty, Icon, JsonObject, Permissions};

wire! {
    /// The name and version of a host or widget.
    pub struct Implementation {
        /// Its name for programs.
        pub name: String,
        /// Its version.
        pub version: String,
        /// Its name for people.
        pub title: Option<String>,
        /// What it does.
        pub description: Option<String>,
        /// Its home page.
        pub website_url: Option<String>,
        /// Pictures that stand for it.
        pub icons: Option<Vec<Icon>>,
    }

    /// What a host says that it can do. Several hosts do more than they say, so treat this as a hint for the UI.
    pub struct HostCapabilities {
        /// Features outside the specification.
        pub experimental: Option<JsonObject>,
        /// It opens links.
        pub open_links: Option<Empty>,
        /// It saves files.
        pub download_file: Option<Empty>,
        /// It passes tool calls to the server.
        pub server_tools: Option<ListCapability>,
        /// It passes resource reads to the server.
        pub server_resources: Option<ListCapability>,
        /// It takes log messages.
        pub logging: Option<Empty>,
        /// What the frame was granted.
        pub sandbox: Option<SandboxCapability>,
        /// It passes context to the model.
        pub update_model_context: Option<Modalities>,
        /// It stores view state.
        pub view_state: Option<ViewStateCapability>,
        /// It posts messages to the conversation.
        pub message: Option<Modalities>,
        /// It lets the widget ask the model.
        pub sampling: Option<SamplingCapability>,
    }

    /// What a widget says that it can do.
    pub struct AppCapabilities {
        /// Features outside the specification.
        pub experimental: Option<JsonObject>,
        /// It offers tools of its own.
        pub tools: Option<ListCapability>,
        /// The modes in which it can be shown.
        pub available_display_modes: Option<Vec<DisplayMode>>,
    }

    /// A capability that comes with a list.
    pub struct ListCapability {
        /// Changes to the list are announced.
        pub list_changed: Option<bool>,
    }

    /// What the frame was granted.
    pub struct SandboxCapability {
        /// Browser features.
        pub permissions: Option<Permissions>,
        /// Origins.
        pub csp: Option<Csp>,
    }

    /// The kinds of content that a host takes.
    pub struct Modalities {
        /// Text.
        pub text: Option<Empty>,
        /// Images.
        pub image: Option<Empty>,
        /// Sounds.
        pub audio: Option<Empty>,
        /// Embedded resources.
        pub resource: Option<Empty>,
        /// Links to resources.
        pub resource_link: Option<Empty>,
        /// A JSON object.
        pub structured_content: Option<Empty>,
    }

    /// How a host stores view state.
    pub struct ViewStateCapability {
        /// The largest state, as UTF-8 JSON.
        pub max_bytes: Option<u32>,
        /// The state can be read but not changed, as in a shared conversation.
        pub read_only: Option<bool>,
    }

    /// How a host lets the widget ask the model.
    pub struct SamplingCapability {
        /// The model may be given tools.
        pub tools: Option<Empty>,
    }
}
