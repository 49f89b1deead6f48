//! Names a chart's series, and turns them off and on.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::drawing::coloured;
use crate::components::parts::*;
use crate::view_state::keep_text;

/// The legend's limit. A donut with more slices lists only the first ones.
const MAX_ENTRIES: usize = 60;

#[derive(Clone, Copy)]
pub(super) struct Legend {
    names: Cached<Vec<String>>,
    /// The hidden series, by name, because names survive a change of the data.
    hidden_names: RwSignal<Vec<String>>,
}

impl Legend {
    pub fn new(chart_label: &str, names: Cached<Vec<String>>) -> Self {
        let hidden_names = RwSignal::<Vec<String>>::default();
        let as_text = move || hidden_names.read().iter().map(|name| name.clone() + "\0").collect();
        let restore = move |text: String| hidden_names.set(text.split_terminator('\0').map(Into::into).collect());
        keep_text(&["chart legend ", chart_label].concat(), String::new(), as_text, restore);
        Self { names, hidden_names }
    }

    /// Returns the indices of the hidden entries. A lone entry is never hidden, since it has no legend to show it
    /// again.
    pub fn hidden(self) -> Vec<usize> {
        let names = self.names.read();
        let hidden = self.hidden_names.read();
        (0..names.len()).filter(|&at| names.len() > 1 && hidden.contains(&names[at])).collect()
    }

    /// Creates the legend as one Tab stop, inside which the arrow keys move.
    pub fn view(self, is_line: impl Fn(usize) -> bool + Copy + Send + Sync + 'static) -> El {
        let current = RwSignal::new(0);
        let entry = move |(at, name): (usize, &String)| {
            let own = Stored::new(name.clone());
            let is_on = move || !self.hidden_names.read().contains(&own.read());
            let toggle = move || match is_on() {
                true => self.hidden_names.write().push(own.get()),
                false => self.hidden_names.write().retain(|name| *name != *own.read()),
            };
            let is_stop = move || current.get().min(self.names.read().len().saturating_sub(1)) == at;
            coloured(el("button"), at)
                .attr("type", "button")
                .state("aria-pressed", is_on)
                .flag("data-line", move || is_line(at))
                .bind_attr("tabindex", move || Some(if is_stop() { "0" } else { "-1" }.into()))
                .listen("focus", move || current.set(at))
                .listen("click", toggle)
                .child(el("bdi").text(name))
        };
        let legend = div("mw-chart-legend");
        let entries = legend.node().children();
        let on_key = move |event: &KeyboardEvent| {
            let Some(step) = arrow_step(&event.key()) else { return };
            let next = (current.get() as isize + step).rem_euclid(entries.length().max(1) as isize);
            if let Some(entry) = entries.item(next as u32) {
                event.prevent_default();
                let _ = entry.unchecked_into::<HtmlElement>().focus();
            }
        };
        legend
            .role("toolbar")
            .bind_attr_text("aria-label", words::LEGEND.into())
            .flag("hidden", move || self.names.read().len() < 2)
            .on("keydown", on_key)
            .redraw(move |legend| legend.children(self.names.read().iter().take(MAX_ENTRIES).enumerate().map(entry)))
    }
}
