use super::field::report_edit;
use crate::components::parts::*;

/// Creates a chip for each value of `control`, with a button that removes it.
pub(super) fn chips(
    control: &El,
    names: impl Fn() -> Vec<String> + Send + Sync + 'static,
    remove: impl Fn(usize) + Copy + 'static,
    disabled: Signal<bool>,
) -> El {
    use_style!("chips.css");
    let control = Stored::new(control.clone());
    let names = Cached::new(names);
    let word = use_word(words::REMOVE);
    let chip = move |(at, name): (usize, &String)| {
        let named = name.clone();
        let press = move || {
            // The focus moves first, because this button is about to be removed.
            control.read().focus();
            remove(at);
            report_edit(&control.read());
        };
        // The second click of a double click would land on the next value.
        let button = single_icon_button(icon::CROSS, Text::from(move || word.fill(&[&named])), disabled, press);
        el("li").class("mw-chip").child(el("bdi").attr("title", name).text(name)).child(button)
    };
    el("ul").class("mw-chips").redraw(move |list| list.children(names.read().iter().enumerate().map(chip)))
}
