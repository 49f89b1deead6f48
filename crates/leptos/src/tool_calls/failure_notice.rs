//! Shows a notice for failed writes that the widget has not handled, and for writes that a remount interrupted.

use mcp_widget::WriteFailure;

use crate::components::parts::*;
use crate::components::shell::show_page_notice;
use crate::host::{AppRef, use_app, use_watch};

/// The notice belongs to the whole widget, since it must outlast the component whose write has failed.
struct Notice;

pub(super) fn use_failure_notice() {
    let app = use_app();
    app.shared(|| {
        app.at_root(|| follow_failures(app));
        Notice
    });
}

fn follow_failures(app: AppRef) {
    let failures = use_watch(app.write_failures());
    effect(move || {
        let failures = failures.get();
        if !failures.is_empty() {
            untrack(|| show(app, &failures));
        }
    });
}

fn show(app: AppRef, failures: &[WriteFailure]) {
    let lines: Vec<_> = failures.iter().map(|failure| format!("{}: {}", failure.name, failure.message)).collect();
    let dismiss = move || app.dismiss_write_failures(|_| true);
    let dismiss = single_icon_button(icon::CROSS, Text::from(words::DISMISS), false.into(), dismiss);
    show_page_notice(app, Tone::Warning, None, &lines.join("\n"), Some(dismiss));
}
