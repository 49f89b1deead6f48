use mcp_widget::{App, Call, Tool};

use super::failure_notice::use_failure_notice;
use crate::actions::{HostAction, WidgetAction};
use crate::host::use_app;

/// Calls a tool of the widget's server. Unless the tool's hints say that it only reads, each `send` is a write.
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
/// tells the user. So it does of a write that was under way when the host remounted the widget.
#[doc(alias = "use_mutation")]
pub fn use_call_tool<T: Tool<Output: Send + Sync>>(tool: T) -> HostAction<T::Input, T::Output> {
    use_failure_notice();
    WidgetAction::new(use_app().action(tool))
}

/// Like [`use_call_tool`], for any [`Call`] that you make yourself. Use it to set a time-out.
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
