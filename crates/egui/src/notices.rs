//! Tells the user of a write or a request that has failed, above the view.

use egui::Ui;
use mcp_widget::{WriteFailure, words};

use crate::Surface;

pub(crate) fn show(ui: &mut Ui, surface: &Surface, failures: &[WriteFailure]) {
    let failures = failures.iter().map(|failure| format!("{}: {}", failure.name, failure.message));
    let lines: Vec<_> = failures.chain(surface.0.refusal.borrow().clone()).collect();
    // The scope takes one automatic id whether or not it has a notice, so the view's controls keep theirs.
    ui.scope(|ui| {
        if lines.is_empty() {
            return;
        }
        ui.colored_label(ui.visuals().warn_fg_color, lines.join("\n"));
        if ui.button(words::DISMISS.get()).clicked() {
            surface.0.refusal.take();
            surface.app().dismiss_write_failures(|_| true);
        }
        ui.separator();
    });
}
