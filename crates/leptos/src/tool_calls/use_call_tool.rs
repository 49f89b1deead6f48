use mcp_widget::{App, Call, Tool};

use super::failure_notice::use_failure_notice;
use crate::actions::{HostAction, WidgetAction};
use crate::host::use_app;

/// Returns an action that calls a tool on the widget's server.
///
/// Unless the tool's hints mark it as read-only, each `send` is a write.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::trips::*;
/// # fn view(trip: TripRequest) -> impl IntoView {
/// let book = use_call_tool(BookTrip);
/// view! { <Button busy=book.pending() on_press=move || book.send(trip.clone())>"Book"</Button> }
/// # }
/// ```
///
/// If a write fails and the widget reads neither the action's error nor its result, a notice at the end of the widget
/// tells the user. The notice also reports a write that was in progress when the host remounted the widget.
#[doc(alias = "callServerTool")]
#[doc(alias = "use_mutation")]
pub fn use_call_tool<T: Tool<Output: Send + Sync>>(tool: T) -> HostAction<T::Input, T::Output> {
    use_failure_notice();
    WidgetAction::new(use_app().action(tool))
}

/// Returns an action like that of [`use_call_tool`] for a [`Call`] that you build, such as one with a timeout.
///
/// ```no_run
/// # use mcp_widget_leptos::*;
/// let open = use_call(|app, url: String| app.open_link(url).timeout(std::time::Duration::from_secs(300)));
/// open.send("https://example.com");
/// ```
pub fn use_call<I: 'static, O: Send + Sync + 'static>(
    start: impl Fn(&App, I) -> Call<O> + 'static,
) -> HostAction<I, O> {
    use_failure_notice();
    WidgetAction::new(use_app().action_with(start))
}
