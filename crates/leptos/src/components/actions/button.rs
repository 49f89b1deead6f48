use leptos::ev::MouseEvent;
use leptos::prelude::*;

use crate::Text;
use crate::components::icon::icon;
use crate::style::use_style;

/// How much a button stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// The one main action of a view.
    Primary,
    /// Any other action.
    #[default]
    Secondary,
    /// An action that should not draw the eye.
    Quiet,
    /// An action that destroys something.
    Danger,
}

/// A button. A double click acts once, and so do all clicks while it is busy.
#[component]
pub fn Button(
    /// What a press does.
    #[prop(into)]
    on_press: Callback<()>,
    /// How much it stands out.
    #[prop(optional)]
    variant: Variant,
    /// Shows a spinner and ignores presses. Pass the `pending()` of the request that it sends.
    #[prop(optional, into)]
    busy: Signal<bool>,
    /// Greys it out and ignores presses.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Its label.
    children: Children,
) -> impl IntoView {
    let press = move |click: MouseEvent| {
        if click.detail() <= 1 {
            on_press.run(());
        }
    };
    button(variant, None, busy, disabled, Box::new(press), children())
}

/// Quick presses each count, as when turning pages.
pub(crate) fn icon_button(
    path: impl Into<Text>,
    label: Text,
    disabled: Signal<bool>,
    press: impl Fn() + 'static,
) -> AnyView {
    button(Variant::Quiet, Some(label), false.into(), disabled, Box::new(move |_| press()), icon(path.into()))
}

fn button(
    variant: Variant,
    label: Option<Text>,
    busy: Signal<bool>,
    disabled: Signal<bool>,
    press: Box<dyn Fn(MouseEvent)>,
    content: AnyView,
) -> AnyView {
    use_style(include_str!("button.css"));
    let variant = match variant {
        Variant::Primary => "primary",
        Variant::Secondary => "secondary",
        Variant::Quiet => "quiet",
        Variant::Danger => "danger",
    };
    // With the `disabled` attribute, the button would lose the keyboard's focus.
    let is_off = move || busy.get() || disabled.get();
    view! {
        <button
            type="button"
            class="mw-button"
            data-variant=variant
            aria-label=label.map(Text::view)
            title=label.map(Text::view)
            aria-busy=move || busy.get().then_some("true")
            aria-disabled=move || is_off().then_some("true")
            on:click=move |click| if !untrack(is_off) { press(click) }
        >
            {content}
        </button>
    }
    .into_any()
}
