//! The bridge's JSON-RPC methods: a marker type for each, with its parameters and result.
//!
//! To use a method that is not here, implement [`Request`] for a type of your own.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::*;

/// A method that is answered.
pub trait Request {
    /// Its name on the wire.
    const METHOD: &'static str;
    /// What is sent.
    type Params: Serialize + DeserializeOwned;
    /// What comes back.
    type Result: Serialize + DeserializeOwned + 'static;
}

/// A method that is not answered.
pub trait Notification {
    /// Its name on the wire.
    const METHOD: &'static str;
    /// What is sent.
    type Params: Serialize + DeserializeOwned;
}

macro_rules! methods {
    ($($(#[$doc:meta])* $name:ident = $method:literal ($params:ty) $(-> $result:ty)?;)*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug)]
            pub struct $name;
            methods!(@implement $name $method $params $(, $result)?);
        )*

        /// The name of every method in this module.
        pub const ALL: &[&str] = &[$($method),*];
    };
    (@implement $name:ident $method:literal $params:ty, $result:ty) => {
        impl Request for $name {
            const METHOD: &'static str = $method;
            type Params = $params;
            type Result = $result;
        }
    };
    (@implement $name:ident $method:literal $params:ty) => {
        impl Notification for $name {
            const METHOD: &'static str = $method;
            type Params = $params;
        }
    };
}

methods! {
    /// To the host: opens the session.
    Initialize = "ui/initialize" (InitializeParams) -> InitializeResult;
    /// To the host: the widget has the answer to [`Initialize`].
    Initialized = "ui/notifications/initialized" (Empty);
    /// To the host: posts a message as the user.
    SendMessage = "ui/message" (MessageParams) -> Empty;
    /// To the host: replaces what the model knows of the widget.
    UpdateModelContext = "ui/update-model-context" (ModelContext) -> Empty;
    /// To the host: opens a URL.
    OpenLink = "ui/open-link" (OpenLinkParams) -> Empty;
    /// To the host: saves files.
    DownloadFile = "ui/download-file" (DownloadParams) -> Empty;
    /// To the host: asks for a display mode, and learns the one granted.
    RequestDisplayMode = "ui/request-display-mode" (DisplayModeChoice) -> DisplayModeChoice;
    /// To the host: replaces the saved view state.
    SetViewState = "ui/set-view-state" (ViewStateParams) -> Empty;
    /// To the host: reads one of the server's resources.
    ReadResource = "resources/read" (ReadResourceParams) -> ReadResourceResult;
    /// To the host: lists the server's resources.
    ListResources = "resources/list" (PageParams) -> ResourcePage;
    /// To the host: asks the model.
    CreateMessage = "sampling/createMessage" (sampling::Prompt) -> sampling::Completion;
    /// To the host: a log message.
    Log = "notifications/message" (LogParams);
    /// To the host: the size that the widget wants.
    SizeChanged = "ui/notifications/size-changed" (Size);
    /// To the host: the widget would like to be closed.
    RequestTeardown = "ui/notifications/request-teardown" (Empty);
    /// To the widget: the tool's arguments.
    ToolInput = "ui/notifications/tool-input" (ToolArguments);
    /// To the widget: the arguments as far as the model has written them.
    ToolInputPartial = "ui/notifications/tool-input-partial" (ToolArguments);
    /// To the widget: the tool's result.
    ToolFinished = "ui/notifications/tool-result" (ToolResult);
    /// To the widget: the tool was cancelled.
    ToolCancelled = "ui/notifications/tool-cancelled" (Cancellation);
    /// To the widget: the fields of the context that changed.
    HostContextChanged = "ui/notifications/host-context-changed" (HostContext);
    /// To the widget: the frame is about to be removed.
    Teardown = "ui/resource-teardown" (Empty) -> Empty;
    /// Both ways: calls a tool of the server, or one that the widget offers.
    CallTool = "tools/call" (CallToolParams) -> ToolResult;
    /// Both ways: lists tools.
    ListTools = "tools/list" (PageParams) -> ToolPage;
    /// Both ways: the list of tools changed.
    ToolListChanged = "notifications/tools/list_changed" (Empty);
    /// Both ways: checks that the other side is there.
    Ping = "ping" (Empty) -> Empty;
    /// Both ways: a request has come further.
    RequestProgressed = "notifications/progress" (Progress);
    /// Both ways: the answer to a request is no longer wanted.
    RequestCancelled = "notifications/cancelled" (Cancellation);
}

wire! {
    /// Parameters of [`Initialize`].
    pub struct InitializeParams {
        /// The widget's name and version.
        pub app_info: Implementation,
        /// What it can do.
        pub app_capabilities: AppCapabilities,
        /// The bridge version that it speaks.
        pub protocol_version: String,
    }

    /// Result of [`Initialize`].
    pub struct InitializeResult {
        /// The bridge version that the host speaks.
        pub protocol_version: String,
        /// The host's name and version.
        pub host_info: Implementation,
        /// What it can do.
        pub host_capabilities: HostCapabilities,
        /// Where and how it shows the widget.
        pub host_context: HostContext,
    }

    /// Parameters of [`SendMessage`].
    pub struct MessageParams {
        /// Always the user.
        pub role: Role,
        /// The message.
        pub content: Vec<ContentBlock>,
    }

    /// Parameters of [`UpdateModelContext`]. A `&str` or `String` converts into one.
    pub struct ModelContext {
        /// What the model should know, as blocks.
        pub content: Option<Vec<ContentBlock>>,
        /// What the model should know, as data.
        pub structured_content: Option<JsonObject>,
    }

    /// Parameters of [`OpenLink`].
    pub struct OpenLinkParams {
        /// The address.
        pub url: String,
    }

    /// Parameters of [`DownloadFile`].
    pub struct DownloadParams {
        /// Embedded resources or links to resources.
        pub contents: Vec<ContentBlock>,
    }

    /// Parameters and result of [`RequestDisplayMode`].
    pub struct DisplayModeChoice {
        /// The mode.
        pub mode: DisplayMode,
    }

    /// Parameters of [`SetViewState`].
    pub struct ViewStateParams {
        /// An object, or `null` to clear the state.
        pub state: Value,
    }

    /// Parameters of [`ReadResource`].
    pub struct ReadResourceParams {
        /// The resource's address.
        pub uri: String,
    }

    /// Result of [`ReadResource`].
    pub struct ReadResourceResult {
        /// What the resource holds.
        pub contents: Vec<ResourceContents>,
    }

    /// Parameters of [`ListResources`] and [`ListTools`].
    pub struct PageParams {
        /// The `next_cursor` of the page before.
        pub cursor: Option<String>,
    }

    /// Result of [`ListTools`].
    pub struct ToolPage {
        /// The tools.
        pub tools: Vec<ToolDefinition>,
        /// Asks for the next page, if there is one.
        pub next_cursor: Option<String>,
    }

    /// Parameters of [`Log`].
    pub struct LogParams {
        /// The severity.
        pub level: LogLevel,
        /// The part of the widget that speaks.
        pub logger: Option<String>,
        /// The message: a string, or any JSON.
        pub data: Value,
    }

    /// Parameters of [`SizeChanged`], in CSS pixels.
    pub struct Size {
        /// The width.
        pub width: Option<f64>,
        /// The height.
        pub height: Option<f64>,
    }

    /// Parameters of [`ToolInput`] and [`ToolInputPartial`].
    pub struct ToolArguments {
        /// The arguments.
        pub arguments: Option<JsonObject>,
    }

    /// Parameters of [`ToolCancelled`] and [`RequestCancelled`].
    pub struct Cancellation {
        /// The id of the request, for [`RequestCancelled`].
        pub request_id: Option<Value>,
        /// Why.
        pub reason: Option<String>,
    }

    /// Parameters of [`CallTool`].
    pub struct CallToolParams {
        /// The tool's name.
        pub name: String,
        /// Its arguments.
        pub arguments: Option<JsonObject>,
    }
}

impl ModelContext {
    /// Adds an image. Some hosts pass only text on to the model, so describe it too.
    #[must_use]
    pub fn with_image(mut self, bytes: impl AsRef<[u8]>, mime_type: impl Into<String>) -> Self {
        self.content.get_or_insert_default().push(ContentBlock::image(BASE64_STANDARD.encode(bytes), mime_type));
        self
    }
}

impl From<String> for ModelContext {
    fn from(text: String) -> Self {
        Self { content: Some(vec![text.into()]), structured_content: None }
    }
}

impl From<&str> for ModelContext {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
