//! Hooks that stay active while their component is mounted.

use leptos::prelude::*;
use mcp_widget::protocol::method::Notification;

use crate::reactive::hold;
use crate::{DeepLink, use_app, use_watch};

/// Returns a signal that turns true once another instance of the widget shows `topic` with a greater `order`.
///
/// See [`App::superseded`](crate::App::superseded).
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(revision: f64) -> impl IntoView {
/// let is_old = use_superseded("cart", revision);
/// view! { <Show when=move || is_old.get()>"A newer cart is further down."</Show> }
/// # }
/// ```
pub fn use_superseded(topic: &str, order: f64) -> Signal<bool> {
    use_watch(use_app().superseded(topic, order))
}

/// Runs `handler` when the host is about to remove the widget. Many hosts give no such warning.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let app = use_app();
/// use_teardown(move || async move { _ = app.update_model_context("The user has closed the cart.").await });
/// # }
/// ```
#[doc(alias = "onteardown")]
pub fn use_teardown<F: Future<Output = ()> + 'static>(handler: impl Fn() -> F + 'static) {
    hold(use_app().on_teardown(handler));
}

/// Calls `navigate` once for each deep link. See [`App::on_deep_link`](crate::App::on_deep_link).
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(page: RwSignal<Option<String>>) -> impl IntoView {
/// on_deep_link(move |link| page.set(link.segments().pop()));
/// # }
/// ```
pub fn on_deep_link(navigate: impl Fn(&DeepLink) + 'static) {
    hold(use_app().on_deep_link(navigate));
}

/// Calls `handler` with each notification of one method. See [`App::on_notification`](crate::App::on_notification).
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// on_notification(protocol::method::ToolListChanged, |_| leptos::logging::log!("The server has new tools."));
/// # }
/// ```
#[doc(alias = "setNotificationHandler")]
pub fn on_notification<N: Notification>(method: N, handler: impl Fn(N::Params) + 'static) {
    hold(use_app().on_notification(method, handler));
}

/// Offers a tool to the model while the component is mounted. See [`App::offer`](crate::App::offer).
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::contacts::*;
/// # fn view(page: ContactPage) -> impl IntoView {
/// use_offer(SearchContacts, move |_| std::future::ready(Ok::<_, String>(page.clone())));
/// # }
/// ```
#[doc(alias = "oncalltool", alias = "registerTool", alias = "WebMCP")]
#[cfg(feature = "tools")]
pub fn use_offer<T, F, R, E>(tool: T, handler: impl Fn(T::Input) -> F + 'static)
where
    T: mcp_widget::Tool<Input: schemars::JsonSchema, Output: schemars::JsonSchema>,
    F: Future<Output = Result<R, E>> + 'static,
    R: Into<mcp_widget::OfferReply<T::Output>>,
    E: std::fmt::Display,
{
    hold(use_app().offer(tool, handler));
}
