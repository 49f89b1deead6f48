//! A plot of one column of numbers, from the first row that the table shows.

use std::ops::Range;

use egui::{ComboBox, Ui};
use egui_plot::{Line, Plot};
use mcp_widget::words;

use super::place::Place;
use super::source::Table;

/// Plotting a whole column would read it whole.
const PLOTTED_ROWS: u64 = 2000;

pub struct Plotted {
    pub column: usize,
    pub rows: Range<u64>,
    /// The least and the greatest value, if there is any.
    pub bounds: Option<(f64, f64)>,
}

pub fn show(ui: &mut Ui, table: &Table, place: &mut Place) -> Option<Plotted> {
    let columns = &table.file.columns;
    let numbers: Vec<_> =
        (0..columns.len()).filter(|&at| columns[at].kind.is_number() && !columns[at].is_list).collect();
    let Some(column) = place.plotted_column.filter(|chosen| numbers.contains(chosen)).or(numbers.first().copied())
    else {
        ui.label("No column has numbers.");
        return None;
    };
    let end = table.file.row_count.min(place.row.saturating_add(PLOTTED_ROWS));
    let rows = end.saturating_sub(PLOTTED_ROWS)..end;
    ui.horizontal_wrapped(|ui| {
        ComboBox::from_id_salt("column").selected_text(&columns[column].name).show_ui(ui, |ui| {
            for &other in &numbers {
                ui.selectable_value(&mut place.plotted_column, Some(other), &columns[other].name);
            }
        });
        ui.weak(format!("Rows {} to {}", end.min(rows.start + 1), rows.end));
    });
    let Some(cells) = table.cells(column, rows.clone()) else {
        ui.label(words::LOADING.get());
        return None;
    };
    let cells = cells.ok()?;
    let points = rows.clone().zip(&*cells).filter_map(|(row, cell)| Some([(row + 1) as f64, cell.number?]));
    let points: Vec<_> = points.filter(|[_, value]| value.is_finite()).collect();
    let values = || points.iter().map(|[_, value]| *value);
    let bounds = values().reduce(f64::min).zip(values().reduce(f64::max));
    if points.len() < cells.len() {
        ui.weak(format!("{} values are null or not finite, and are left out.", cells.len() - points.len()));
    }
    let line = Line::new(&columns[column].name, points).color(ui.visuals().hyperlink_color);
    // The wheel stays with the chat. The plot zooms with Ctrl, and pans with a drag.
    Plot::new((column, rows.start)).allow_scroll(false).show(ui, |plot| plot.line(line));
    Some(Plotted { column, rows, bounds })
}
