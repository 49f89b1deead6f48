//! The row in which a hook tells the user of a problem, after all of the author's view.

use super::alert::alert;
use crate::components::parts::*;
use crate::host::AppRef;

/// Shows the notice until the current effect runs again, or its component is removed.
pub(crate) fn show_page_notice(app: AppRef, tone: Tone, title: Option<Text>, text: &str, control: Option<El>) {
    use_style!("page_notice.css");
    let notice = div("mw-page-notice").child(alert(tone, title).text(&words::translate(text))).children(control);
    let _ = app.root().append_child(notice.node());
    on_cleanup(move || notice.node().remove());
}
