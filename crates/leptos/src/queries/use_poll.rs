use std::time::Duration;

use leptos::prelude::*;
use mcp_widget::{Error, Tool};

use crate::host::{use_app, use_watch};

/// [Polls](crate::ToolQuery::poll) a tool with a fixed input, and returns a signal of the latest result.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::trips::*;
/// # fn view(booking: Booking) -> impl IntoView {
/// let status = use_poll(CheckBooking, booking, std::time::Duration::from_secs(5));
/// view! { {move || matches!(status.get(), Some(Ok(status)) if status.is_booked)} }
/// # }
/// ```
pub fn use_poll<T: Tool<Output: Clone + Send + Sync>>(
    tool: T,
    input: T::Input,
    pause: Duration,
) -> Signal<Option<Result<T::Output, Error>>> {
    use_watch(use_app().poll(tool, input, pause))
}
