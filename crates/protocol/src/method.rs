//! The bridge's JSON-RPC methods: a marker type for each, with its parameters and result.
//!
//! To use a method that is not here, implement [`Request`] for a type of your own.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::*;

/// A JSON-RPC method that gets a response.
pub trait Request {
    /// The method's name on the wire.
    const METHOD: &'static str;
    /// The request's parameters.
    type Params: Serialize + DeserializeOwned;
    /// The result in the response.
    type Result: Serialize + DeserializeOwned + 'static;
}

/// A JSON-RPC method that gets no response.
pub trait Notification {
    /// The method's name on the wire.
    const METHOD: &'static str;
    /// The notification's parameters.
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
    /// To the host: confirms that the widget has received the answer to [`Initialize`].
    Initialized = "ui/notifications/initialized" (Empty);
    /// To the host: posts a message as the user.
    SendMessage = "ui/message" (MessageParams) -> Empty;
    /// To the host: replaces what the model knows of the widget.
    UpdateModelContext = "ui/update-model-context" (ModelContext) -> Empty;
    /// To the host: opens a URL.
    OpenLink = "ui/open-link" (OpenLinkParams) -> Empty;
    /// To the host: saves files.
    DownloadFile = "ui/download-file" (DownloadParams) -> Empty;
    /// To the host: asks for a display mode. The result has the mode that was granted.
    RequestDisplayMode = "ui/request-display-mode" (DisplayModeChoice) -> DisplayModeChoice;
    /// To the host: replaces the saved view state.
    SetViewState = "ui/set-view-state" (ViewStateParams) -> Empty;
    /// To the host: reads one of the server's resources.
    ReadResource = "resources/read" (ReadResourceParams) -> ReadResourceResult;
    /// To the host: lists the server's resources.
    ListResources = "resources/list" (PageParams) -> ResourcePage;
    /// To the host: asks the model for a completion (sampling).
    CreateMessage = "sampling/createMessage" (sampling::Prompt) -> sampling::Completion;
    /// To the host: sends a log message.
    Log = "notifications/message" (LogParams);
    /// To the host: reports the size that the widget wants.
    SizeChanged = "ui/notifications/size-changed" (Size);
    /// To the host: asks for the widget to be closed.
    RequestTeardown = "ui/notifications/request-teardown" (Empty);
    /// To the widget: delivers the tool's complete arguments.
    #[doc(alias = "ontoolinput")]
    ToolInput = "ui/notifications/tool-input" (ToolArguments);
    /// To the widget: delivers the arguments that the model has written so far.
    #[doc(alias = "ontoolinputpartial")]
    ToolInputPartial = "ui/notifications/tool-input-partial" (ToolArguments);
    /// To the widget: delivers the tool's result.
    #[doc(alias = "ontoolresult")]
    ToolFinished = "ui/notifications/tool-result" (ToolResult);
    /// To the widget: the tool was cancelled.
    #[doc(alias = "ontoolcancelled")]
    ToolCancelled = "ui/notifications/tool-cancelled" (Cancellation);
    /// To the widget: delivers the fields of the host context that have changed.
    #[doc(alias = "onhostcontextchanged")]
    HostContextChanged = "ui/notifications/host-context-changed" (HostContext);
    /// To the widget: the frame is about to be removed.
    #[doc(alias = "onteardown")]
    Teardown = "ui/resource-teardown" (Empty) -> Empty;
    /// Both ways: calls a tool of the server, or one that the widget offers.
    #[doc(alias = "callServerTool")]
    CallTool = "tools/call" (CallToolParams) -> ToolResult;
    /// Both ways: lists tools.
    ListTools = "tools/list" (PageParams) -> ToolPage;
    /// Both ways: the list of tools changed.
    ToolListChanged = "notifications/tools/list_changed" (Empty);
    /// Both ways: checks that the other side is there.
    Ping = "ping" (Empty) -> Empty;
    /// Both ways: reports the progress of a request.
    RequestProgressed = "notifications/progress" (Progress);
    /// Both ways: the answer to a request is no longer wanted.
    RequestCancelled = "notifications/cancelled" (Cancellation);
}

wire! {
    /// Parameters of [`Initialize`].
    pub struct InitializeParams {
        /// The widget's name and version.
        pub app_info: Implementation,
        /// The widget's capabilities.
        pub app_capabilities: AppCapabilities,
        /// The bridge version that the widget speaks.
        pub protocol_version: String,
    }

    /// Result of [`Initialize`].
    pub struct InitializeResult {
        /// The bridge version that the host speaks.
        pub protocol_version: String,
        /// The host's name and version.
        pub host_info: Implementation,
        /// The host's capabilities.
        pub host_capabilities: HostCapabilities,
        /// The environment in which the host shows the widget.
        pub host_context: HostContext,
    }

    /// Parameters of [`SendMessage`].
    pub struct MessageParams {
        /// The speaker, which is always the user.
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
        /// The URL to open.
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
        /// The resource's URI.
        pub uri: String,
    }

    /// Result of [`ReadResource`].
    pub struct ReadResourceResult {
        /// What the resource holds.
        pub contents: Vec<ResourceContents>,
    }

    /// Parameters of [`ListResources`] and [`ListTools`].
    pub struct PageParams {
        /// The `next_cursor` of the previous page.
        pub cursor: Option<String>,
    }

    /// Result of [`ListTools`].
    pub struct ToolPage {
        /// The tools.
        pub tools: Vec<ToolDefinition>,
        /// The cursor of the next page, if there is one.
        pub next_cursor: Option<String>,
    }

    /// Parameters of [`Log`].
    pub struct LogParams {
        /// The severity.
        pub level: LogLevel,
        /// The name of the part of the widget that logs the message.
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
        /// The reason for the cancellation.
        pub reason: Option<String>,
    }

    /// Parameters of [`CallTool`].
    pub struct CallToolParams {
        /// The tool's name.
        pub name: String,
        /// The tool's arguments.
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
