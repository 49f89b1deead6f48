use leptos::prelude::*;

use crate::{Connection, DeepLink, DisplayMode, Host, HostContext, Theme, use_app, use_watch};

/// Returns a signal of the host's name and capabilities.
///
/// Treat a missing capability as a hint, because hosts support more than they declare.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let host = use_host();
/// view! { <Show when=move || host.read().capabilities.download_file.is_some()>"You can save this."</Show> }
/// # }
/// ```
#[doc(alias = "getHostCapabilities", alias = "getHostVersion")]
pub fn use_host() -> Signal<Host> {
    use_watch(use_app().host())
}

/// Returns a signal of the connection's state.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let connection = use_connection();
/// view! { <Show when=move || connection.get() == Connection::Closed>"This widget has been closed."</Show> }
/// # }
/// ```
pub fn use_connection() -> Signal<Connection> {
    use_watch(use_app().connection())
}

/// Returns a signal of the host's whole context, with every change merged in.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let context = use_host_context();
/// view! { {move || context.read().user_agent.clone()} }
/// # }
/// ```
#[doc(alias = "getHostContext", alias = "onhostcontextchanged")]
pub fn use_host_context() -> Signal<HostContext> {
    use_watch(use_app().context())
}

/// Returns a signal of the host's theme, if it has named one.
///
/// CSS does not need this hook, because the page's variables follow the theme.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let theme = use_theme();
/// let logo = move || if theme.get() == Some(Theme::Dark) { "light.svg" } else { "dark.svg" };
/// # }
/// ```
#[doc(alias = "dark mode")]
pub fn use_theme() -> Signal<Option<Theme>> {
    use_part(|context| context.theme)
}

/// Returns a signal of the display mode: inline, fullscreen or picture-in-picture.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let mode = use_display_mode();
/// view! { <Show when=move || mode.get() == DisplayMode::Fullscreen>"The details"</Show> }
/// # }
/// ```
pub fn use_display_mode() -> Signal<DisplayMode> {
    use_part(|context| context.display_mode.unwrap_or_default())
}

/// Returns a signal of whether the host offers a display mode, and the widget's settings allow it.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let can_expand = use_display_mode_available(DisplayMode::Fullscreen);
/// view! { <Show when=move || can_expand.get()>"The rest is in fullscreen."</Show> }
/// # }
/// ```
#[doc(alias = "availableDisplayModes")]
pub fn use_display_mode_available(mode: DisplayMode) -> Signal<bool> {
    use_watch(use_app().is_display_mode_available(mode))
}

/// Returns a signal of the deep link that opened the widget, or that the user has followed since.
///
/// To navigate, use [`on_deep_link`](crate::on_deep_link), which does not follow a link again after a remount.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let link = use_deep_link();
/// let highlighted = move || link.get()?.parameter("highlight");
/// # }
/// ```
pub fn use_deep_link() -> Signal<Option<DeepLink>> {
    use_watch(use_app().deep_link())
}

/// Returns a signal that turns false once a call has shown that the host does not let widgets call tools.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let has_server = use_has_server();
/// view! { <Show when=move || !has_server.get()>"Ask in the chat for more."</Show> }
/// # }
/// ```
pub fn use_has_server() -> Signal<bool> {
    use_watch(use_app().has_server())
}

/// Returns a signal of the user's language as a BCP 47 tag, if the host has named one.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let locale = use_locale();
/// let is_french = move || locale.get().is_some_and(|tag| tag.starts_with("fr"));
/// # }
/// ```
pub fn use_locale() -> Signal<Option<String>> {
    use_part(|context| context.locale.as_ref().map(|locale| locale.replace('_', "-")))
}

/// Returns a signal of the user's IANA time zone, if the host has named one.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let zone = use_time_zone();
/// view! { "Times are in " {move || zone.get()} }
/// # }
/// ```
pub fn use_time_zone() -> Signal<Option<String>> {
    use_part(|context| context.time_zone.clone())
}

/// Returns a signal that is false while the widget is scrolled out of view or its tab is hidden.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let visible = use_visible();
/// view! { <div class:paused=move || !visible.get() /> }
/// # }
/// ```
pub fn use_visible() -> Signal<bool> {
    use_watch(use_app().visible())
}

fn use_part<T: Clone + PartialEq + Send + Sync + 'static>(read: fn(&HostContext) -> T) -> Signal<T> {
    use_watch(use_app().context().map(read).distinct())
}
