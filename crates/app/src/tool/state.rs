use crate::Error;

/// The state of the tool call that opened the widget. See [`App::tool`](crate::App::tool).
///
/// The state never goes backwards, whatever the order of the host's notifications.
///
/// ```
/// # use mcp_widget::ToolState;
/// fn caption(state: &ToolState<u32>) -> String {
///     match state {
///         ToolState::Ready(count) => format!("{count} orders"),
///         ToolState::Failed(error) => error.to_string(),
///         _ if state.is_pending() => "Loading…".into(),
///         _ => "No result".into(),
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ToolState<T> {
    /// The host has sent nothing about the call yet.
    Waiting,
    /// The model is writing the arguments.
    Streaming,
    /// The arguments are complete, and the tool is running.
    Running,
    /// The tool has finished with this output.
    Ready(T),
    /// The tool failed ([`Error::Tool`]), or its result does not match the contract ([`Error::Decode`]).
    ///
    /// [`Error::Refused`] means that the host refused the handshake and sent no call. A call that arrives later
    /// replaces this state.
    Failed(Error),
    /// The call was cancelled, with the reason if the host gave one. A result that arrives later replaces this state.
    Cancelled(Option<String>),
    /// The widget timed out waiting for the host. Anything that arrives later replaces this state.
    Unavailable(Silence),
}

/// The reason for [`ToolState::Unavailable`]: what the widget was waiting for when it timed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Silence {
    /// No host answers. The page may have been opened on its own.
    NoHost,
    /// The host has sent nothing about the call, as happens when an old chat is opened again.
    NoInput,
    /// The call started, but its result has not come.
    NoResult,
}

impl<T> ToolState<T> {
    /// Returns the output, if it is ready.
    pub fn ready(&self) -> Option<&T> {
        match self {
            Self::Ready(output) => Some(output),
            _ => None,
        }
    }

    /// Returns true while waiting, streaming or running.
    pub fn is_pending(&self) -> bool {
        matches!(self, Self::Waiting | Self::Streaming | Self::Running)
    }

    /// Converts the output of a `Ready` state, and leaves any other state as it is.
    pub fn map<U>(&self, convert: impl FnOnce(&T) -> U) -> ToolState<U> {
        self.and_then(|output| Ok(convert(output)))
    }

    pub(crate) fn and_then<U>(&self, convert: impl FnOnce(&T) -> Result<U, Error>) -> ToolState<U> {
        match self {
            Self::Waiting => ToolState::Waiting,
            Self::Streaming => ToolState::Streaming,
            Self::Running => ToolState::Running,
            Self::Ready(output) => convert(output).map_or_else(ToolState::Failed, ToolState::Ready),
            Self::Failed(error) => ToolState::Failed(error.clone()),
            Self::Cancelled(reason) => ToolState::Cancelled(reason.clone()),
            Self::Unavailable(silence) => ToolState::Unavailable(*silence),
        }
    }
}
