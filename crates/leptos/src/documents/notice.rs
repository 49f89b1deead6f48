//! Tells the user when edits are not being saved, or one was refused.

use mcp_widget::DocumentStatus;

use crate::components::parts::*;
use crate::components::shell::show_page_notice;
use crate::host::AppRef;

pub(super) fn show_status(
    app: AppRef,
    status: DocumentStatus,
    is_loaded: bool,
    retry: impl Fn() + 'static,
    dismiss: impl Fn() + 'static,
) {
    match status {
        DocumentStatus::Offline(reason) => {
            let retry =
                button(el("button"), Variant::Secondary, false.into(), retry).bind_text(Text::from(words::RETRY));
            // Without a document there are no edits to make promises about.
            let title = is_loaded.then(|| Text::from(words::OFFLINE));
            show_page_notice(app, Tone::Warning, title, &reason, Some(retry));
        }
        DocumentStatus::Refused(reason) => {
            let dismiss = single_icon_button(icon::CROSS, Text::from(words::DISMISS), false.into(), dismiss);
            show_page_notice(app, Tone::Warning, Some(Text::from(words::EDIT_REFUSED)), &reason, Some(dismiss));
        }
        DocumentStatus::Unavailable(reason) => show_page_notice(app, Tone::Danger, None, &reason, None),
        _ => {}
    }
}
