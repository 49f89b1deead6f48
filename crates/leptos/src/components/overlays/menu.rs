use std::iter::successors;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::modal::modal;
use crate::components::parts::*;
use crate::fold::fold;

#[derive(Clone, Copy)]
struct IsMenuOpen(RwSignal<bool>);

/// A button that opens a dropdown menu of [`MenuItem`]s.
///
/// The menu is never clipped by a table or a card. The arrow keys, Home, End and an item's first letter move the focus.
/// Escape, Tab and a press outside close the menu.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(edit: fn(), archive: fn()) -> impl IntoView {
/// view! {
///     <Menu label="Actions">
///         <MenuItem on_select=edit>"Edit"</MenuItem>
///         <MenuItem on_select=archive>"Archive"</MenuItem>
///     </Menu>
/// }
/// # }
/// ```
#[doc(alias = "dropdown")]
#[component(transparent)]
pub fn Menu(
    /// The button's text.
    #[prop(into)]
    label: Text,
    /// Shows three dots instead of the label, for example in a table row. Screen readers still get the label.
    #[prop(optional)]
    compact: bool,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<button>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The items, and any `<hr>` between them. They are created when the menu opens.
    children: ChildrenFn,
) -> impl IntoView {
    use_style!("menu.css");
    let open = RwSignal::new(false);
    let opener = if compact {
        single_icon_button(icon::MORE, label, false.into(), move || open.set(true))
    } else {
        let opener = button(el("button"), Variant::Secondary, false.into(), move || open.set(true));
        opener.bind_text(label).child(icon(icon::DOWN))
    };
    let opener = opener.attr("aria-haspopup", "menu").state("aria-expanded", move || open.get()).on(
        "keydown",
        move |event: &KeyboardEvent| {
            if event.key() == "ArrowDown" {
                event.prevent_default();
                open.set(true);
            }
        },
    );
    let content = move || {
        provide_context(IsMenuOpen(open));
        let list = div("mw-menu-items").role("menu").bind_attr_text("aria-label", label).view(children());
        let node = list.node().clone();
        list.on("keydown", move |event| on_key(event, &node, open))
    };
    let popup = modal(el("dialog"), open.into(), Some(opener.clone()), content).class("mw-menu-popup");
    // A click on the backdrop has the dialog as its target.
    let popup = popup.bind_attr_text("aria-label", label).on("click", move |click: &MouseEvent| {
        if click.target() == click.current_target() && click.detail() <= 1 {
            open.set(false);
        }
    });
    span("mw-menu").child(opener.clone()).child(popup).customize_around(&opener, class, node_ref)
}

fn on_key(event: &KeyboardEvent, list: &Element, open: RwSignal<bool>) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    let items: Vec<HtmlElement> = successors(list.first_element_child(), Element::next_element_sibling)
        .filter(|child| child.matches(".mw-menu-item:not([hidden])") == Ok(true))
        .map(JsCast::unchecked_into)
        .collect();
    let names: Vec<_> = items.iter().map(|item| fold(item.text_content().unwrap_or_default().trim())).collect();
    let current = items.iter().position(|item| event.target().as_ref() == Some(item)).unwrap_or_default();
    let key = event.key();
    if key == "Tab" {
        event.prevent_default();
        open.set(false);
    } else if let Some(target) = next_item(&key, current, &names) {
        event.prevent_default();
        let _ = items[target].focus();
    }
}

/// Returns where a key moves the focus to, among items with these folded names.
fn next_item(key: &str, current: usize, names: &[String]) -> Option<usize> {
    let count = names.len();
    let last = names.len().checked_sub(1)?;
    match key {
        "ArrowDown" => Some((current + 1) % count),
        "ArrowUp" => Some((current + last) % count),
        "Home" => Some(0),
        "End" => Some(last),
        _ if key.chars().count() == 1 => {
            let letter = fold(key);
            (1..=count).map(|step| (current + step) % count).find(|&at| names[at].starts_with(&letter))
        }
        _ => None,
    }
}

/// One item of a [`Menu`]. Choosing it closes the menu.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(delete: fn()) -> impl IntoView {
/// view! { <Menu label="Actions"><MenuItem on_select=delete tone=Tone::Danger>"Delete"</MenuItem></Menu> }
/// # }
/// ```
///
/// # Panics
///
/// Panics if it is not inside a [`Menu`].
#[component(transparent)]
pub fn MenuItem(
    /// Called when the item is chosen.
    #[prop(into)]
    on_select: Callback<()>,
    /// Makes the item a radio option, which shows a check mark while this is true.
    #[prop(optional, into)]
    checked: Option<Signal<bool>>,
    /// The item's colour, such as [`Tone::Danger`] for a destructive action.
    #[prop(optional)]
    tone: Option<Tone>,
    /// Disables the control, so that it is greyed out and ignores presses.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<button>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The item's label.
    children: Children,
) -> impl IntoView {
    let IsMenuOpen(open) = use_context().expect("a `MenuItem` must be inside a `Menu`");
    let select = move |click: &MouseEvent| {
        // The second click of a double click on the menu's button may land here.
        if !is_second_click(click) && !disabled.get() {
            open.set(false);
            on_select.run(());
        }
    };
    let item = el("button")
        .class("mw-menu-item")
        .attr("type", "button")
        .flag("aria-disabled", move || disabled.get())
        .on("click", select)
        .view(untrack(children));
    item.set("data-tone", tone.map(Tone::attribute));
    let item = match checked {
        Some(checked) => {
            item.role("menuitemradio").state("aria-checked", move || checked.get()).child(icon(icon::CHECK))
        }
        None => item.role("menuitem"),
    };
    item.customize(class, node_ref)
}

#[cfg(test)]
mod tests {
    use super::next_item;

    #[test]
    fn keys_go_round_and_a_letter_finds_the_next_item_that_starts_with_it() {
        let names = ["edit", "close", "copy"].map(String::from);
        assert_eq!(next_item("ArrowDown", 2, &names), Some(0));
        assert_eq!(next_item("ArrowUp", 0, &names), Some(2));
        assert_eq!(next_item("C", 1, &names), Some(2));
        assert_eq!(next_item("c", 2, &names), Some(1));
        assert_eq!(next_item(" ", 0, &names), None);
        assert_eq!(next_item("End", 0, &[]), None);
    }
}
