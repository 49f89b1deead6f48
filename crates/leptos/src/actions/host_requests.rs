//! Hooks for the requests that the host answers itself.

use mcp_widget::protocol::method::{ModelContext, Request};
use mcp_widget::protocol::sampling::{Completion, Prompt};
use mcp_widget::protocol::{ResourceContents, ResourcePage};
use mcp_widget::{App, Call, ContentBlock, DisplayMode};

use super::handle::{HostAction, WidgetAction};
use crate::host::use_app;

fn use_host_action<I: 'static, O: Send + Sync + 'static>(
    start: impl Fn(&App, I) -> Call<O> + 'static,
) -> HostAction<I, O> {
    WidgetAction::new(use_app().host_action(start))
}

/// Returns an action that adds a message from the user to the chat, to which the model replies.
///
/// Pass any text that the user did not write, such as a tool argument, through [`quoted`](crate::quoted).
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(seat: &str) -> impl IntoView {
/// use_send_message().send(format!("I choose the seat {}.", quoted(seat)));
/// # }
/// ```
#[doc(alias = "sendMessage", alias = "sendFollowUpMessage")]
pub fn use_send_message() -> HostAction<ContentBlock, ()> {
    use_host_action(App::send_message)
}

/// Returns an action that tells the model what the user sees, without asking for a reply.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// use_update_model_context().send("The cart holds two items.");
/// # }
/// ```
#[doc(alias = "updateModelContext")]
pub fn use_update_model_context() -> HostAction<ModelContext, ()> {
    use_host_action(App::update_model_context)
}

/// Returns an action that asks the host to open a URL.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// use_open_link().send("https://example.com");
/// # }
/// ```
#[doc(alias = "openLink")]
pub fn use_open_link() -> HostAction<String, ()> {
    use_host_action(App::open_link)
}

/// Returns an action that asks the host to save a file.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// use_download_file().send(protocol::ResourceContents::text(file_uri("note.txt"), "text/plain", "Hello"));
/// # }
/// ```
#[doc(alias = "downloadFile")]
pub fn use_download_file() -> HostAction<ContentBlock, ()> {
    use_host_action(App::download_file)
}

/// Returns an action that requests a display mode, such as fullscreen.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// use_request_display_mode().send(DisplayMode::Fullscreen);
/// # }
/// ```
#[doc(alias = "requestDisplayMode")]
pub fn use_request_display_mode() -> HostAction<DisplayMode, DisplayMode> {
    use_host_action(App::request_display_mode)
}

/// Returns an action that reads a resource of the widget's server.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let read = use_read_resource().on_success(|contents| leptos::logging::log!("{:?}", contents.first()));
/// read.send("file:///notes.txt");
/// # }
/// ```
#[doc(alias = "readServerResource")]
pub fn use_read_resource() -> HostAction<String, Vec<ResourceContents>> {
    use_host_action(App::read_resource)
}

/// Returns an action that lists a page of the server's resources. Its input is a cursor, or `None` for the first page.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let list = use_list_resources();
/// list.replace(None);
/// # }
/// ```
#[doc(alias = "listServerResources")]
pub fn use_list_resources() -> HostAction<Option<String>, ResourcePage> {
    use_host_action(App::list_resources)
}

/// Returns an action that asks the host's model for a completion, which MCP calls sampling.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(prompt: protocol::sampling::Prompt) -> impl IntoView {
/// let complete = use_create_message();
/// view! { <Button busy=complete.pending() on_press=move || complete.send(prompt.clone())>"Suggest"</Button> }
/// # }
/// ```
#[doc(alias = "sampling", alias = "createSamplingMessage")]
pub fn use_create_message() -> HostAction<Prompt, Completion> {
    use_host_action(|app, prompt| app.create_message(&prompt))
}

/// Returns an action that sends any request, such as one that a later version of the bridge adds.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// use_request(protocol::method::Ping).send(Empty {});
/// # }
/// ```
pub fn use_request<R: Request<Result: Send + Sync> + Copy + 'static>(method: R) -> HostAction<R::Params, R::Result> {
    use_host_action(move |app, params| app.request(method, &params))
}
