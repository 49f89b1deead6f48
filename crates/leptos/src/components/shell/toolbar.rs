use crate::components::parts::*;
use crate::{DisplayMode, use_app, use_display_mode, use_request_display_mode, use_watch};

/// A row of controls that wraps.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(refresh: fn()) -> impl IntoView {
/// view! { <Toolbar fullscreen=true><Button on_press=refresh>"Refresh"</Button></Toolbar> }
/// # }
/// ```
#[component(transparent)]
pub fn Toolbar(
    /// Ends the row with a button that enters and leaves full screen, if the host may offer that mode.
    #[prop(optional)]
    fullscreen: bool,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<div>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The controls.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    use_style(include_str!("toolbar.css"));
    let toolbar = div("mw-toolbar").optional_view(children.map(untrack));
    toolbar.children(fullscreen.then(fullscreen_toggle)).customize(class, node_ref)
}

fn fullscreen_toggle() -> El {
    let (mode, request) = (use_display_mode(), use_request_display_mode());
    let is_offered = use_app().context().map(|context| {
        context.available_display_modes.as_ref().is_none_or(|modes| modes.contains(&DisplayMode::Fullscreen))
    });
    let is_offered = use_watch(is_offered.distinct());
    let is_full = move || mode.get() == DisplayMode::Fullscreen;
    let (enter, exit) = (words::FULLSCREEN.here(), words::EXIT_FULLSCREEN.here());
    let label = Text::from(move || if is_full() { exit.get() } else { enter.get() });
    let toggle = move || request.send(if is_full() { DisplayMode::Inline } else { DisplayMode::Fullscreen });
    icon_button(icon::FULLSCREEN, label, false.into(), toggle)
        .flag("hidden", move || !is_offered.get())
        .redraw(move |button| button.child(icon(if is_full() { icon::EXIT_FULLSCREEN } else { icon::FULLSCREEN })))
}
