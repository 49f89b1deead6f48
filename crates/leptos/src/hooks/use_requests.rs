//! A [`HostAction`] for each request that a widget can make.

use mcp_widget::protocol::method::{ModelContext, Request};
use mcp_widget::protocol::sampling::{Completion, Prompt};
use mcp_widget::protocol::{ResourceContents, ResourcePage};

use crate::{App, ContentBlock, DisplayMode, HostAction, Tool, use_call};

/// Calls a tool of the widget's server.
pub fn use_call_tool<T: Tool<Output: Send + Sync>>(_tool: T) -> HostAction<T::Input, T::Output> {
    use_call(|app, input| app.call_tool::<T>(&input))
}

/// Adds a message from the user to the chat, to which the model replies.
pub fn use_send_message() -> HostAction<ContentBlock, ()> {
    use_call(App::send_message)
}

/// Tells the model what the user sees, without asking for a reply.
pub fn use_update_model_context() -> HostAction<ModelContext, ()> {
    use_call(App::update_model_context)
}

/// Asks the host to open a URL.
pub fn use_open_link() -> HostAction<String, ()> {
    use_call(App::open_link)
}

/// Asks the host to save a file.
pub fn use_download_file() -> HostAction<ContentBlock, ()> {
    use_call(App::download_file)
}

/// Asks for a display mode.
pub fn use_request_display_mode() -> HostAction<DisplayMode, DisplayMode> {
    use_call(App::request_display_mode)
}

/// Reads a resource of the widget's server.
pub fn use_read_resource() -> HostAction<String, Vec<ResourceContents>> {
    use_call(App::read_resource)
}

/// Lists the page of the server's resources that a cursor names, or the first.
pub fn use_list_resources() -> HostAction<Option<String>, ResourcePage> {
    use_call(App::list_resources)
}

/// Asks the host's model for a completion.
pub fn use_create_message() -> HostAction<Prompt, Completion> {
    use_call(|app, prompt| app.create_message(&prompt))
}

/// Sends any request, such as one that a later version of the bridge adds.
pub fn use_request<R: Request<Result: Send + Sync> + Copy + 'static>(method: R) -> HostAction<R::Params, R::Result> {
    use_call(move |app, params| app.request(method, &params))
}
