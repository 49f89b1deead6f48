use leptos::prelude::*;

use crate::components::actions::icon_button;
use crate::components::icon;
use crate::style::use_style;
use crate::{DisplayMode, Text, use_app, use_display_mode, use_request_display_mode, use_watch, words};

/// A row of controls that wraps.
#[component]
pub fn Toolbar(
    /// Ends the row with a button that enters and leaves full screen, if the host may offer that mode.
    #[prop(optional)]
    fullscreen: bool,
    /// The controls.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    use_style(include_str!("toolbar.css"));
    view! { <div class="mw-toolbar">{children.map(|children| children())} {fullscreen.then(fullscreen_toggle)}</div> }
        .into_any()
}

fn fullscreen_toggle() -> AnyView {
    let (mode, request) = (use_display_mode(), use_request_display_mode());
    let is_offered = use_app().context().map(|context| {
        context.available_display_modes.as_ref().is_none_or(|modes| modes.contains(&DisplayMode::Fullscreen))
    });
    let is_offered = use_watch(is_offered.distinct());
    let is_full = move || mode.get() == DisplayMode::Fullscreen;
    let (enter, exit) = (words::FULLSCREEN.here(), words::EXIT_FULLSCREEN.here());
    let label = Text::from(move || if is_full() { exit.get() } else { enter.get() });
    let toggle = move || request.send(if untrack(is_full) { DisplayMode::Inline } else { DisplayMode::Fullscreen });
    let path = move || if is_full() { icon::EXIT_FULLSCREEN } else { icon::FULLSCREEN };
    let button = move || icon_button(path, label, false.into(), toggle);
    (move || is_offered.get().then(button)).into_any()
}
