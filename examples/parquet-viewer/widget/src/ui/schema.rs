//! The list of columns.

use egui::{Grid, ScrollArea, Ui};

use crate::file::{Column, ParquetFile};

pub fn show(ui: &mut Ui, file: &ParquetFile) {
    ui.weak(format!("{} columns in {} row groups", file.columns.len(), file.group_count()));
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        Grid::new("schema").striped(true).show(ui, |ui| {
            for heading in ["Column", "Type", "Nulls", "Compression"] {
                ui.colored_label(ui.visuals().hyperlink_color, heading);
            }
            ui.end_row();
            for column in &file.columns {
                ui.label(&column.name);
                ui.label(type_of(column));
                ui.label(if column.is_nullable { "allowed" } else { "never" });
                ui.label(&column.codec);
                ui.end_row();
            }
        });
    });
}

pub fn type_of(column: &Column) -> String {
    format!("{}{}", if column.is_list { "list of " } else { "" }, column.kind)
}
