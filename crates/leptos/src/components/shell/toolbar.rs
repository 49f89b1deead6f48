use crate::components::parts::*;
use crate::{DisplayMode, use_app, use_display_mode, use_display_mode_available};

/// A wrapping row of controls, with optional buttons for the display modes.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(refresh: fn()) -> impl IntoView {
/// view! { <Toolbar fullscreen=true><Button on_press=refresh>"Refresh"</Button></Toolbar> }
/// # }
/// ```
#[component(transparent)]
pub fn Toolbar(
    /// Ends the row with a button that enters and leaves full screen, if the host offers that mode.
    #[prop(optional)]
    fullscreen: bool,
    /// Adds a button that toggles picture-in-picture, if the host offers that mode.
    #[prop(optional)]
    pip: bool,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The controls.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    use_style!("toolbar.css");
    let toolbar = div("mw-toolbar").optional_view(children.map(untrack));
    let pip = pip.then(|| mode_toggle(DisplayMode::Pip, [words::PIP, words::EXIT_PIP], [icon::PIP, icon::EXIT_PIP]));
    let fullscreen = fullscreen.then(|| {
        let icons = [icon::FULLSCREEN, icon::EXIT_FULLSCREEN];
        mode_toggle(DisplayMode::Fullscreen, [words::FULLSCREEN, words::EXIT_FULLSCREEN], icons)
    });
    toolbar.children(pip).children(fullscreen).customize(class, node_ref)
}

/// Creates a button that toggles a display mode. Each array has the value for entering the mode, and then for leaving
/// it.
fn mode_toggle(target: DisplayMode, labels: [words::Word; 2], icons: [&'static str; 2]) -> El {
    let app = use_app();
    let mode = use_display_mode();
    let is_offered = use_display_mode_available(target);
    let is_on = move || mode.get() == target;
    let labels = labels.map(use_word);
    let label = Text::from(move || labels[usize::from(is_on())].get());
    let toggle = move || {
        // The host's context shows the outcome, so this needs no action.
        let request = app.request_display_mode(if is_on() { DisplayMode::Inline } else { target });
        wasm_bindgen_futures::spawn_local(async { _ = request.await });
    };
    icon_button(icons[0], label, false.into(), toggle)
        .flag("hidden", move || !is_offered.get())
        .redraw(move |button| button.child(icon(icons[usize::from(is_on())])))
}
