//! A chart's values in words: a table for screen readers, and a note of those that are not drawn.

use super::data::{ChartData, ChartKind};
use super::labels::Labels;
use crate::components::parts::*;

/// The table's row limit. Later positions can still be reached with the arrow keys.
const MAX_ROWS: usize = 100;
const LISTED_UNDRAWN: usize = 5;

/// Creates a visually hidden table of every series, including those that the legend hides.
pub(super) fn data_table(label: Text, data: Cached<ChartData>, order: Cached<Vec<u32>>, labels: Labels) -> El {
    let range = use_word(words::RANGE);
    let table = el("table").redraw(move |table| {
        let data = data.read();
        let order = order.read();
        let mut caption = label.get();
        if order.len() > MAX_ROWS {
            let [first, last, all] = [1, MAX_ROWS, order.len()].map(|count| labels.format.count(count));
            caption = format!("{caption} ({})", range.fill(&[&first, &last, &all]));
        }
        let heading = |scope: &str, text: &str| el("th").attr("scope", scope).text(text);
        let names = data.series.iter().map(|series| heading("col", &series.name));
        let row = |&at: &u32| {
            let value = |series| el("td").text(&labels.value(data.point(series, at as usize)));
            let position = heading("row", &labels.position(&data, at as usize));
            el("tr").child(position).children((0..data.series.len()).map(value))
        };
        table
            .child(el("caption").text(&caption))
            .child(el("thead").child(el("tr").child(el("td")).children(names)))
            .child(el("tbody").children(order.iter().take(MAX_ROWS).map(row)))
    });
    div("mw-chart-table").flag("hidden", move || order.read().is_empty()).child(table)
}

pub(super) fn undrawn_note(data: Cached<ChartData>, kind: Signal<ChartKind>, labels: Labels) -> El {
    let word = use_word(words::NOT_DRAWN);
    let text = Cached::new(move || {
        let data = data.read();
        // A donut cannot draw negative values.
        let slices = data.series.first().filter(|_| kind.get() == ChartKind::Donut);
        let negative = slices.into_iter().flat_map(|series| &series.values).filter(|value| **value < 0.0);
        let values: Vec<_> = data.undrawn.iter().chain(negative).collect();
        let mut listed: Vec<_> = values.iter().take(LISTED_UNDRAWN).map(|&&value| labels.number(value)).collect();
        if values.len() > LISTED_UNDRAWN {
            listed.push(format!("… ({})", labels.format.count(values.len())));
        }
        (!listed.is_empty()).then(|| word.fill(&[&listed.join("; ")]))
    });
    el("small")
        .role("note")
        .flag("hidden", move || text.read().is_none())
        .bind_text_with(move || text.get().unwrap_or_default())
}
