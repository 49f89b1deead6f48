use crate::components::parts::*;

/// The visual emphasis of a [`Button`].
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

/// A button with a busy state.
///
/// It ignores clicks while it is busy. A double click acts once, unless `every_click` is set.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let ask = use_send_message();
/// view! { <Button variant=Variant::Primary busy=ask.pending() on_press=move || ask.send("Why?")>"Ask"</Button> }
/// # }
/// ```
#[component(transparent)]
pub fn Button(
    /// Called when the button is pressed.
    #[prop(into)]
    on_press: Callback<()>,
    /// The button's visual emphasis.
    #[prop(optional)]
    variant: Variant,
    /// Shows a spinner and ignores presses. Pass the `pending()` of the request that it sends.
    #[prop(optional, into)]
    busy: Signal<bool>,
    /// Disables the control, so that it is greyed out and ignores presses.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Acts on each of several quick clicks, as a counter's button should.
    #[prop(optional)]
    every_click: bool,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<button>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The button's label.
    children: Children,
) -> impl IntoView {
    let press: Press = if every_click { Box::new(move |_| on_press.run(())) } else { once(move || on_press.run(())) };
    control(el("button"), variant, busy, disabled, press).view(untrack(children)).customize(class, node_ref)
}

/// Makes `element` a button.
pub(crate) fn button(element: El, variant: Variant, busy: Signal<bool>, press: impl Fn() + 'static) -> El {
    control(element, variant, busy, false.into(), once(press))
}

/// Creates an icon button that acts on every click, as a pager's buttons should.
pub(crate) fn icon_button(path: &str, label: Text, disabled: Signal<bool>, press: impl Fn() + 'static) -> El {
    icon_control(path, label, disabled, Box::new(move |_| press()))
}

/// Creates an icon button on which a double click acts once.
pub(crate) fn single_icon_button(path: &str, label: Text, disabled: Signal<bool>, press: impl Fn() + 'static) -> El {
    icon_control(path, label, disabled, once(press))
}

fn icon_control(path: &str, label: Text, disabled: Signal<bool>, press: Press) -> El {
    control(el("button"), Variant::Quiet, false.into(), disabled, press)
        .attr("data-icon", "")
        .bind(move |button| {
            let label = label.get();
            button.set("aria-label", Some(&label));
            button.set("title", Some(&label));
        })
        .child(icon(path))
}

type Press = Box<dyn Fn(&MouseEvent)>;

fn once(press: impl Fn() + 'static) -> Press {
    Box::new(move |click| {
        if !is_second_click(click) {
            press();
        }
    })
}

fn control(element: El, variant: Variant, busy: Signal<bool>, disabled: Signal<bool>, press: Press) -> El {
    use_style!("button.css");
    let variant = match variant {
        Variant::Primary => "primary",
        Variant::Secondary => "secondary",
        Variant::Quiet => "quiet",
        Variant::Danger => "danger",
    };
    // This uses `aria-disabled`, because the `disabled` attribute would make the button lose the keyboard focus.
    let is_off = move || busy.get() || disabled.get();
    element
        .attr("type", "button")
        .class("mw-button")
        .attr("data-variant", variant)
        .bind(move |button| {
            let is_busy = busy.get();
            button.set("aria-busy", is_busy.then_some("true"));
            button.set("aria-disabled", (is_busy || disabled.get()).then_some("true"));
        })
        .on("click", move |click| {
            if !is_off() {
                press(click);
            }
        })
}
