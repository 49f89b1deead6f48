//! The interface: a header, and one of three tabs.

mod context;
mod place;
mod plot;
mod rows;
mod schema;
mod source;

use egui::{RichText, Ui};
use mcp_widget::{DisplayMode, Saved, ToolState, Watch, words};
use mcp_widget_egui::{Surface, View};
use parquet_viewer_contract::{FileName, ViewParquet};
use wasm_bindgen_futures::spawn_local;

use self::place::{Place, Tab};
use self::source::{Opening, Source, Table};

pub struct Viewer {
    surface: Surface,
    tool: Watch<ToolState<FileName>>,
    source: Source,
    /// The place in the server's file, which a remount shows again.
    saved: Saved<Place>,
    place: Watch<Place>,
    can_enlarge: Watch<bool>,
    rows: rows::Rows,
}

impl Viewer {
    pub fn new(surface: &Surface) -> Self {
        let app = surface.app();
        let saved = app.view_state::<Place>();
        Self {
            surface: surface.clone(),
            tool: surface.follow(app.tool(ViewParquet)),
            source: Source::new(surface),
            place: surface.follow(saved.watch()),
            saved,
            can_enlarge: surface.follow(app.is_display_mode_available(DisplayMode::Fullscreen)),
            rows: rows::Rows::default(),
        }
    }

    fn buttons(&self, ui: &mut Ui) {
        if ui.button("Open a file…").clicked() {
            self.source.pick();
        }
        let app = self.surface.app();
        let (label, mode) = match app.context().get().display_mode {
            Some(DisplayMode::Fullscreen) => (words::EXIT_FULLSCREEN, DisplayMode::Inline),
            _ => (words::FULLSCREEN, DisplayMode::Fullscreen),
        };
        if self.can_enlarge.get() && ui.button(label.get()).clicked() {
            let request = app.request_display_mode(mode);
            spawn_local(async { _ = request.await });
        }
    }

    fn show_table(&mut self, ui: &mut Ui, table: &Table) {
        let before = if table.is_local { table.place.get() } else { self.place.get() };
        let mut place = before;
        let file = &table.file;
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(file.reader.name()).size(16.0));
            let megabytes = |bytes: u64| bytes as f64 / 1e6;
            let read = megabytes(file.reader.bytes_fetched());
            ui.weak(format!("{} rows, {:.1} MB, {read:.1} MB read", file.row_count, megabytes(file.reader.size())));
        });
        ui.horizontal_wrapped(|ui| {
            for (tab, label) in [(Tab::Rows, "Rows"), (Tab::Schema, "Schema"), (Tab::Plot, "Plot")] {
                ui.selectable_value(&mut place.tab, tab, label);
            }
            self.buttons(ui);
        });
        if let Some(failure) = table.failure()
            && show_failure(ui, &failure)
        {
            self.source.reopen();
        }
        let description = match place.tab {
            Tab::Rows => self.rows.show(ui, table, &mut place.row).and_then(|view| context::of_rows(table, &view)),
            Tab::Schema => {
                schema::show(ui, file);
                Some(context::of_schema(table))
            }
            Tab::Plot => plot::show(ui, table, &mut place).map(|plotted| context::of_plot(table, &plotted)),
        };
        let is_empty = table.file.row_count == 0;
        let description = match table.failure() {
            Some(_) => Some(context::UNREADABLE.into()),
            None => description.or_else(|| is_empty.then(|| context::of_schema(table))),
        };
        description.inspect(|text| self.surface.set_model_context(text));
        if place != before {
            table.place.set(place);
            // A picked file is gone after a remount, and the server's file comes back.
            if !table.is_local {
                let _ = self.saved.set(&place);
            }
            ui.request_repaint();
        }
    }

    fn show_tool_state(&self, ui: &mut Ui) {
        self.tool.with(|state| match state {
            ToolState::Ready(file) => self.source.open_remote(file.clone()),
            ToolState::Failed(error) => _ = ui.colored_label(ui.visuals().error_fg_color, error.to_string()),
            _ if state.is_pending() => _ = ui.label(words::LOADING.get()),
            _ => _ = ui.label(words::NO_INPUT.get()),
        });
    }
}

impl View for Viewer {
    fn ui(&mut self, ui: &mut Ui) {
        if let Some(file) = self.surface.take_dropped_files().pop() {
            self.source.open_local(file);
        }
        match self.source.state() {
            Opening::Ready(table) => return self.show_table(ui, &table),
            Opening::Nothing => self.show_tool_state(ui),
            Opening::Pending => _ = ui.label(words::LOADING.get()),
            Opening::Failed(failure) => {
                self.surface.set_model_context(context::UNREADABLE);
                if show_failure(ui, &failure) {
                    self.source.reopen();
                }
            }
        }
        ui.horizontal_wrapped(|ui| self.buttons(ui));
    }
}

/// Returns whether the user wants to try again.
fn show_failure(ui: &mut Ui, failure: &str) -> bool {
    ui.colored_label(ui.visuals().error_fg_color, failure);
    ui.button(words::RETRY.get()).clicked()
}
