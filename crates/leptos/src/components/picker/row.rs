//! Keeps the element of one of a picker's rows up to date.

use crate::components::parts::*;

/// What the rows in view show. Each list has an entry for each row, from `first` on.
#[derive(PartialEq)]
pub(super) struct InView {
    pub first: usize,
    pub ticked: Vec<bool>,
    /// It is empty if the author draws the rows.
    pub lines: Vec<[String; 2]>,
    pub active: Option<usize>,
    pub total: String,
}

/// Two lines of text. Elements and unchanged text are reused, since anything new is laid out on each keystroke.
pub(super) struct TwoLines([(El, String); 2]);

impl TwoLines {
    pub fn new(content: El) -> Self {
        let label = el("bdi").class("mw-picker-label");
        let detail = el("bdi").class("mw-picker-detail");
        content.child(label.clone()).text(" ").child(detail.clone());
        Self([(label, String::new()), (detail, String::new())])
    }

    fn show(&mut self, texts: &[String; 2]) {
        for ((element, last), text) in self.0.iter_mut().zip(texts) {
            if last != text {
                element.node().set_text_content(Some(text));
                last.clone_from(text);
            }
        }
    }
}

pub(super) fn follow_row(option: El, row: usize, in_view: Cached<InView>, mut lines: Option<TwoLines>) {
    effect(move || {
        let in_view = in_view.read();
        // A row that has left the view is about to be removed.
        let Some(at) = row.checked_sub(in_view.first).filter(|&at| at < in_view.ticked.len()) else { return };
        let word = |is_on| Some(if is_on { "true" } else { "false" });
        option.set("aria-setsize", Some(&in_view.total));
        option.set("aria-selected", word(in_view.ticked[at]));
        option.set("data-active", word(in_view.active == Some(row)));
        if let Some(lines) = &mut lines {
            lines.show(&in_view.lines[at]);
        }
    });
}
