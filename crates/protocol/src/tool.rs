use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{EntrypointKind, ModelReads};

/// The contract of one tool: its name, description, options, and input and output types.
///
/// Put it in a crate that both the server and the widget depend on, so that renaming a field breaks the build of both.
///
/// ```
/// use mcp_widget_protocol::{Hints, Tool};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Serialize, Deserialize)]
/// pub struct Place {
///     pub city: String,
/// }
///
/// #[derive(Serialize, Deserialize)]
/// pub struct Forecast {
///     pub celsius: f64,
/// }
///
/// pub struct GetForecast;
///
/// impl Tool for GetForecast {
///     const NAME: &str = "get_forecast";
///     const DESCRIPTION: &str = "Show tomorrow's weather in a city.";
///     const HINTS: Hints = Hints::READ_ONLY;
///     type Input = Place;
///     type Output = Forecast;
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tool contract",
    note = "implement `Tool` for it, in a crate that the server and the widget share"
)]
pub trait Tool: 'static {
    /// The name that clients call.
    const NAME: &'static str;
    /// The description that tells the model what the tool does and when to use it.
    const DESCRIPTION: &'static str;
    /// The display name.
    const TITLE: Option<&'static str> = None;
    /// Who may call the tool.
    const VISIBILITY: Visibility = Visibility::ModelAndApp;
    /// The side effects of a call, from which hosts decide whether to ask the user first.
    const HINTS: Hints = Hints::UNKNOWN;
    /// Where in the host's own UI the user can open the tool's widget: the sidebar, a thread or a file.
    const ENTRYPOINTS: &'static [EntrypointKind] = &[];
    /// The scopes that a caller needs. All of them are required.
    const SCOPES: &'static [&'static str] = &[];
    /// The roles that a caller needs. All of them are required.
    ///
    /// A scope is what the user lets a client do, and a role is what the user is allowed to do.
    const ROLES: &'static [&'static str] = &[];
    /// Whether the tool can be called without logging in, on a server that has a login.
    const PUBLIC: bool = false;
    /// Whether a call may take minutes. It then runs as a task where it can, and a widget follows it with `use_task`.
    const LONG_RUNNING: bool = false;
    /// The parts of a result that the model reads. The rest is only for the widget.
    const MODEL_READS: ModelReads = ModelReads::Output;
    /// Whether the server ignores arguments that the input type does not have.
    ///
    /// By default it refuses the call and lists the valid fields, since a misspelt filter would otherwise match
    /// everything.
    const IGNORES_UNKNOWN_ARGUMENTS: bool = false;
    /// The arguments. They must encode as a JSON object; use [`Empty`](crate::Empty) for none.
    type Input: Serialize + DeserializeOwned + 'static;
    /// The structured result. It must encode as a JSON object.
    type Output: Serialize + DeserializeOwned + 'static;
}

/// The callers to which a host offers a tool. This is not access control, since any MCP client can call any tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Visibility {
    /// The model and the server's widgets.
    ModelAndApp,
    /// The model alone.
    ModelOnly,
    /// The server's widgets alone; hosts hide the tool from the model.
    AppOnly,
}

/// Hints about the side effects of a tool call. Hosts use them to decide whether to ask the user first.
///
/// ```
/// use mcp_widget_protocol::Hints;
///
/// const SEARCH_THE_WEB: Hints = Hints::READ_ONLY.open_world();
/// const SET_STATUS: Hints = Hints::DESTRUCTIVE.idempotent();
/// ```
#[doc(alias = "annotations")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// The call changes nothing.
    pub read_only: bool,
    /// The call may overwrite or delete.
    pub destructive: bool,
    /// Repeating the call has no further effect.
    pub idempotent: bool,
    /// The call reaches beyond the server's own data, for example to the web.
    pub open_world: bool,
}

impl Hints {
    /// MCP's cautious defaults: the call may do anything, anywhere.
    pub const UNKNOWN: Self = Self::DESTRUCTIVE.open_world();
    /// The call changes nothing.
    pub const READ_ONLY: Self = Self { read_only: true, destructive: false, idempotent: true, open_world: false };
    /// The call adds data and destroys none.
    pub const ADDITIVE: Self = Self { read_only: false, destructive: false, idempotent: false, open_world: false };
    /// The call may overwrite or delete.
    pub const DESTRUCTIVE: Self = Self { destructive: true, ..Self::ADDITIVE };

    /// Marks the call as idempotent: repeating it has no further effect.
    pub const fn idempotent(self) -> Self {
        Self { idempotent: true, ..self }
    }

    /// Marks the call as reaching beyond the server's own data.
    pub const fn open_world(self) -> Self {
        Self { open_world: true, ..self }
    }
}
