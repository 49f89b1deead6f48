//! Tells the user of the writes whose failure the widget has not shown, and of those that a remount has cut off.

use mcp_widget::WriteFailure;

use crate::components::parts::*;
use crate::components::shell::alert;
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
            let notice = untrack(|| notice(app, &failures));
            let _ = app.root().append_child(notice.node());
            on_cleanup(move || notice.node().remove());
        }
    });
}

fn notice(app: AppRef, failures: &[WriteFailure]) -> El {
    use_style!("failure_notice.css");
    let lines: Vec<_> = failures.iter().map(|failure| format!("{}: {}", failure.name, failure.message)).collect();
    let dismiss = move || app.dismiss_write_failures(|_| true);
    div("mw-write-failures").child(alert(Tone::Warning, None).text(&lines.join("\n"))).child(single_icon_button(
        icon::CROSS,
        words::DISMISS.text(),
        false.into(),
        dismiss,
    ))
}
