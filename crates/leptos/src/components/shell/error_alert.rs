use std::fmt::Display;

use super::alert::alert;
use crate::components::parts::*;

/// Shows the error of a query or an action while there is one, and nothing otherwise.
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
    /// The error.
    error: Signal<Option<E>>,
    /// A first line that names what has failed.
    #[prop(optional, into)]
    title: Option<Text>,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<div>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    let text = Cached::new(move || error.read().as_ref().map(|error| words::describe(error)));
    alert(Tone::Danger, title)
        .flag("hidden", move || text.read().is_none())
        .bind_text_with(move || text.get().unwrap_or_default())
        .customize(class, node_ref)
}
