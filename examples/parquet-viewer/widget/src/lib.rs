//! A viewer of Parquet files of any size, which reads only the pages that are in view.

mod file;
mod ui;

mcp_widget_egui::widget!(ui::Viewer::new);
