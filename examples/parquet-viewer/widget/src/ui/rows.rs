//! The table of rows.
//!
//! It scrolls by whole rows, and keeps the first as an integer. egui's own scrolling counts pixels in an `f32`, which
//! cannot tell rows apart past the first million.

use std::ops::Range;

use egui::{Align2, Color32, FontId, Key, Modifiers, Rect, ScrollArea, Sense, Slider, TextEdit, Ui, pos2, vec2};

use super::source::Table;
use crate::file::{Cell, Column, Kind};

const ROW_HEIGHT: f32 = 22.0;
const PADDING: f32 = 8.0;
const SLIDER_WIDTH: f32 = 26.0;
/// Cells are loaded in aligned runs of this many rows.
const RUN_ROWS: u64 = 256;

#[derive(Default)]
pub struct Rows {
    typed_row: String,
    /// The part of the wheel's movement that has not made a whole row yet.
    scrolled: f32,
}

pub struct InView {
    pub rows: Range<u64>,
    pub columns: Vec<usize>,
}

/// Returns a cell, or `None` while it is loading or if it has failed.
pub fn cell_at(table: &Table, column: usize, row: u64) -> Option<Cell> {
    let start = row - row % RUN_ROWS;
    let cells = table.cells(column, start..table.file.row_count.min(start + RUN_ROWS))?.ok()?;
    cells.get((row - start) as usize).cloned()
}

impl Rows {
    pub fn show(&mut self, ui: &mut Ui, table: &Table, first: &mut u64) -> Option<InView> {
        let count = table.file.row_count;
        if count == 0 {
            ui.label(mcp_widget::words::NO_ROWS.get());
            return None;
        }
        self.go_to_row(ui, count, first);
        let area = ui.available_rect_before_wrap();
        // One row is the header, and the horizontal scroll bar may cover the last.
        let page = ((area.height() / ROW_HEIGHT - 1.5) as u64).clamp(1, count);
        let last = count - page;
        *first = self.scroll(ui, area, (*first).min(last), page, last);

        let rows = *first..*first + page;
        let (numbers, rest) =
            area.split_left_right_at_x(area.left() + 2.0 * PADDING + 8.0 * count.to_string().len() as f32);
        let (grid, slider) = rest.split_left_right_at_x(rest.right() - SLIDER_WIDTH);
        for (at, row) in rows.clone().enumerate() {
            let line = line_of(area.with_max_x(grid.right()), at + 1);
            if row % 2 == 0 {
                ui.painter().rect_filled(line, 0.0, ui.visuals().faint_bg_color);
            }
            paint_text(ui, line_of(numbers, at + 1), &(row + 1).to_string(), true, ui.visuals().weak_text_color());
        }
        let columns =
            ui.scope_builder(egui::UiBuilder::new().max_rect(grid), |ui| show_columns(ui, table, &rows)).inner;
        if last > 0 {
            ui.spacing_mut().slider_width = slider.height();
            ui.put(slider, Slider::new(first, last..=0).vertical().show_value(false).smart_aim(false));
        }
        Some(InView { rows, columns })
    }

    fn go_to_row(&mut self, ui: &mut Ui, count: u64, first: &mut u64) {
        ui.horizontal(|ui| {
            let field = ui.add(TextEdit::singleline(&mut self.typed_row).hint_text("Go to row").desired_width(110.0));
            let row = self.typed_row.trim().parse().ok().filter(|row| (1..=count).contains(row));
            match row {
                Some(row)
                    if field.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)) =>
                {
                    *first = row - 1;
                    self.typed_row.clear();
                }
                None if !self.typed_row.is_empty() => {
                    ui.colored_label(ui.visuals().error_fg_color, format!("Enter a number from 1 to {count}."));
                }
                _ => {}
            }
        });
    }

    /// Returns the first row after the keys and the wheel. At either end the wheel is left to the chat.
    fn scroll(&mut self, ui: &Ui, area: Rect, first: u64, page: u64, last: u64) -> u64 {
        let is_hovered = ui.rect_contains_pointer(area);
        let takes_keys = !ui.egui_wants_keyboard_input();
        let page = page as i64;
        let keys = [
            (Key::ArrowUp, -1),
            (Key::ArrowDown, 1),
            (Key::PageUp, -page),
            (Key::PageDown, page),
            (Key::Home, i64::MIN),
            (Key::End, i64::MAX),
        ];
        let step = ui.input_mut(|input| {
            let wheel = input.smooth_scroll_delta.y;
            if is_hovered && ((wheel > 0.0 && first > 0) || (wheel < 0.0 && first < last)) {
                input.smooth_scroll_delta.y = 0.0;
                self.scrolled -= wheel / ROW_HEIGHT;
            }
            let pressed = keys.into_iter().find(|(key, _)| takes_keys && input.consume_key(Modifiers::NONE, *key));
            pressed.map_or(self.scrolled as i64, |(_, step)| step)
        });
        self.scrolled = self.scrolled.fract();
        first.saturating_add_signed(step).min(last)
    }
}

/// Paints the columns that are in view, and returns them.
fn show_columns(ui: &mut Ui, table: &Table, rows: &Range<u64>) -> Vec<usize> {
    let columns = &table.file.columns;
    // A bar that floats is hidden, and nothing would show that there are more columns.
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    let painted = ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        let (whole, _) =
            ui.allocate_exact_size(vec2(columns.iter().map(width_of).sum(), ui.available_height()), Sense::hover());
        let mut left = whole.left();
        let mut in_view = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            let rect = Rect::from_min_size(pos2(left, whole.top()), vec2(width_of(column), whole.height()));
            left = rect.right();
            if ui.clip_rect().intersects(rect.shrink(PADDING)) {
                paint_column(ui, rect, table, index, rows.clone());
                in_view.push(index);
            }
        }
        in_view
    });
    painted.inner
}

fn paint_column(ui: &Ui, rect: Rect, table: &Table, index: usize, rows: Range<u64>) {
    let column = &table.file.columns[index];
    let is_number = column.kind.is_number() && !column.is_list;
    let visuals = ui.visuals();
    paint_text(ui, line_of(rect, 0), &column.name, is_number, visuals.hyperlink_color);
    for (at, row) in rows.enumerate() {
        let line = line_of(rect, at + 1);
        match cell_at(table, index, row) {
            Some(Cell { text: Some(text), .. }) => paint_text(ui, line, &text, is_number, visuals.text_color()),
            Some(_) => paint_text(ui, line, "null", is_number, visuals.weak_text_color()),
            None => paint_text(ui, line, "…", is_number, visuals.weak_text_color()),
        }
    }
}

/// A text that does not fit ends in an ellipsis, so that a number that is cut off cannot pass for a whole one.
fn paint_text(ui: &Ui, cell: Rect, text: &str, is_right_aligned: bool, color: Color32) {
    let room = cell.shrink2(vec2(PADDING, 0.0));
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), FontId::proportional(13.0), color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(room.width());
    let galley = ui.painter().layout_job(job);
    let align = if is_right_aligned { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
    ui.painter().galley(align.align_size_within_rect(galley.size(), room).min, galley, color);
}

fn line_of(rect: Rect, line: usize) -> Rect {
    Rect::from_min_size(pos2(rect.left(), rect.top() + line as f32 * ROW_HEIGHT), vec2(rect.width(), ROW_HEIGHT))
}

fn width_of(column: &Column) -> f32 {
    let characters = match column.kind {
        _ if column.is_list => 24,
        Kind::Bool => 5,
        Kind::Date | Kind::Integer { bits: ..=32, .. } => 11,
        Kind::Decimal { precision, .. } => precision.clamp(1, 76) as usize + 2,
        Kind::Timestamp { .. } => 29,
        _ => 20,
    };
    2.0 * PADDING + 7.5 * characters.max(column.name.chars().count().min(30)) as f32
}
