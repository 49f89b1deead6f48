//! Tells the user of a conflict or a failure of the opened file, and offers the ways on.

use mcp_widget::{FileStatus, OpenedFile};

use crate::components::parts::*;
use crate::components::shell::show_page_notice;
use crate::host::AppRef;

pub(super) fn show_status(app: AppRef, file: &OpenedFile, status: FileStatus) {
    let choice = |label: words::Word, choose: fn(&OpenedFile)| {
        let file = file.clone();
        button(el("button"), Variant::Secondary, false.into(), move || choose(&file)).bind_text(Text::from(label))
    };
    let state = file.state().get();
    match status {
        FileStatus::Conflict => {
            let text = words::FILE_CONFLICT.fill(&[&state.name]);
            let choices = div("mw-page-notice-choices")
                .child(choice(words::DISCARD_EDITS, OpenedFile::discard_edits))
                .child(choice(words::OVERWRITE, OpenedFile::overwrite));
            show_page_notice(app, Tone::Warning, None, &text, Some(choices));
        }
        FileStatus::Failed(reason) => {
            let title = state.is_edited.then(|| Text::from(words::EDITS_NOT_SAVED));
            show_page_notice(app, Tone::Danger, title, &reason, Some(choice(words::RETRY, OpenedFile::retry)));
        }
        _ => {}
    }
}
