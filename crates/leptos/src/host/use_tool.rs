use std::sync::Arc;

use leptos::prelude::*;
use mcp_widget::protocol::JsonObject;

use crate::{Tool, ToolResult, ToolState, use_app, use_watch};

/// Returns a signal of the state of the tool call that opened the widget, with its typed output.
///
/// [`ToolView`](crate::ToolView) has a view for each state.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::contacts::*;
/// # fn view() -> impl IntoView {
/// let state = use_tool(PickContact);
/// view! { <Show when=move || state.read().is_pending()>"Looking…"</Show> }
/// # }
/// ```
#[doc(alias = "ontoolresult", alias = "ontoolcancelled", alias = "toolOutput")]
pub fn use_tool<T: Tool<Output: Clone + Send + Sync>>(tool: T) -> Signal<ToolState<T::Output>> {
    use_watch(use_app().tool(tool))
}

/// Returns a signal of the opening tool call with its whole result, for a tool that has no contract.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let state = use_tool_untyped();
/// view! { {move || if let ToolState::Ready(result) = state.get() { result.text() } else { String::new() }} }
/// # }
/// ```
pub fn use_tool_untyped() -> Signal<ToolState<Arc<ToolResult>>> {
    use_watch(use_app().tool_untyped())
}

/// Returns a signal of the call's complete arguments. It is `None` until they arrive, or if they do not match `T`.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::trips::*;
/// # fn view() -> impl IntoView {
/// let input = use_tool_input(PlanTrip);
/// view! { {move || input.get().map(|idea| idea.destination)} }
/// # }
/// ```
#[doc(alias = "ontoolinput")]
pub fn use_tool_input<T: Tool<Input: Clone + Send + Sync>>(tool: T) -> Signal<Option<T::Input>> {
    use_watch(use_app().tool_input(tool))
}

/// Returns a signal of the untyped arguments while the model streams them, and then of the complete arguments.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let input = use_partial_input();
/// view! { {move || input.read().get("title").and_then(|title| title.as_str()).map(String::from)} }
/// # }
/// ```
#[doc(alias = "ontoolinputpartial")]
pub fn use_partial_input() -> Signal<JsonObject> {
    use_watch(use_app().partial_input())
}

/// Returns a signal of the call's typed arguments, as far as the model has finished writing them.
///
/// A list grows by whole items, so a keyed `<For>` draws each item once. See
/// [`App::streamed_input`](crate::App::streamed_input).
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
/// # struct Recipe { steps: Vec<String> }
/// # struct ShowRecipe;
/// # impl Tool for ShowRecipe {
/// #     const NAME: &str = "show_recipe";
/// #     const DESCRIPTION: &str = "";
/// #     type Input = Recipe;
/// #     type Output = Empty;
/// # }
/// # fn view() -> impl IntoView {
/// let recipe = use_streamed_input(ShowRecipe);
/// view! { <For each=move || recipe.get().steps key=String::clone let:step><p>{step}</p></For> }
/// # }
/// ```
pub fn use_streamed_input<T: Tool<Input: Clone + Default + Send + Sync>>(tool: T) -> Signal<T::Input> {
    use_watch(use_app().streamed_input(tool))
}

/// Returns a signal of whether the tool `T` opened the widget, for a widget that serves several tools.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::trips::*;
/// # fn view() -> impl IntoView {
/// let is_booking = use_is_tool(BookTrip);
/// view! { <Show when=move || is_booking.get() fallback=|| "Your plan">"Your booking"</Show> }
/// # }
/// ```
pub fn use_is_tool<T: Tool>(tool: T) -> Signal<bool> {
    use_watch(use_app().is_tool(tool))
}
