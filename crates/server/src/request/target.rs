/// What a request asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub method: Method,
    /// A tool's or a prompt's name, or a resource's URI. For a task's methods it is empty.
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    CallTool,
    GetPrompt,
    ReadResource,
    Complete,
    GetTask,
    UpdateTask,
    CancelTask,
}

impl Method {
    pub fn of(self, name: impl Into<String>) -> Target {
        Target { method: self, name: name.into() }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::CallTool => "tools/call",
            Self::GetPrompt => "prompts/get",
            Self::ReadResource => "resources/read",
            Self::Complete => "completion/complete",
            Self::GetTask => "tasks/get",
            Self::UpdateTask => "tasks/update",
            Self::CancelTask => "tasks/cancel",
        }
    }

    /// Returns the word for the target in error messages.
    pub fn noun(self) -> &'static str {
        match self {
            Self::CallTool => "tool",
            Self::GetPrompt => "prompt",
            Self::ReadResource => "resource",
            Self::Complete => "completion",
            Self::GetTask | Self::UpdateTask | Self::CancelTask => "task",
        }
    }
}
