use leptos::prelude::*;

use crate::{Connection, DisplayMode, Host, HostContext, Theme, use_app, use_watch};

/// The host's name and capabilities. Take a missing capability as a hint: hosts handle more than they claim.
pub fn use_host() -> Signal<Host> {
    use_watch(use_app().host())
}

/// Where the link to the host stands.
pub fn use_connection() -> Signal<Connection> {
    use_watch(use_app().connection())
}

/// The host's whole context, with every change merged in.
pub fn use_host_context() -> Signal<HostContext> {
    use_watch(use_app().context())
}

/// The host's theme, if it has named one. CSS needs no hook: the page's variables follow the theme.
pub fn use_theme() -> Signal<Option<Theme>> {
    use_part(|context| context.theme)
}

/// How the host shows the widget.
pub fn use_display_mode() -> Signal<DisplayMode> {
    use_part(|context| context.display_mode.unwrap_or_default())
}

/// The user's language as a BCP 47 tag, if the host has named one.
pub fn use_locale() -> Signal<Option<String>> {
    use_part(|context| context.locale.as_ref().map(|locale| locale.replace('_', "-")))
}

/// The user's IANA time zone, if the host has named one.
pub fn use_time_zone() -> Signal<Option<String>> {
    use_part(|context| context.time_zone.clone())
}

/// False while the widget is scrolled out of view or its tab is hidden.
pub fn use_visible() -> Signal<bool> {
    use_watch(use_app().visible())
}

fn use_part<T: Clone + PartialEq + Send + Sync + 'static>(read: fn(&HostContext) -> T) -> Signal<T> {
    use_watch(use_app().context().map(read).distinct())
}
