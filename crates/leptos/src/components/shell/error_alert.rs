use std::fmt::Display;

use super::alert::alert;
use crate::components::parts::*;

/// An alert that shows the error of a query or an action, and is hidden while there is none.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::trips::*;
/// # fn view() -> impl IntoView {
/// let book = use_call_tool(BookTrip);
/// view! { <ErrorAlert title="The trip was not booked" error=book.error() /> }
/// # }
/// ```
#[component(transparent)]
pub fn ErrorAlert<E: Display + Send + Sync + 'static>(
    /// The error to show, such as an action's `error()`.
    error: Signal<Option<E>>,
    /// A first line that names what has failed.
    #[prop(optional, into)]
    title: Option<Text>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    let text = Cached::new(move || error.read().as_ref().map(|error| words::describe(error)));
    alert(Tone::Danger, title)
        .flag("hidden", move || text.read().is_none())
        .bind_text_with(move || text.get().unwrap_or_default())
        .customize(class, node_ref)
}
