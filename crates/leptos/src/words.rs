//! The words that components say, and a way to replace them.
//!
//! ```
//! use mcp_widget_leptos::words;
//!
//! # fn root_component() {
//! words::provide([(words::LOADING, "Chargement…"), (words::CANCELLED, "Annulé")]);
//! # }
//! ```

use std::sync::Arc;

use leptos::prelude::*;

use crate::Text;

/// One built-in word or phrase. Where it has `{}`, a replacement should too: a number or name goes there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word(&'static str);

macro_rules! words {
    ($($name:ident = $english:literal;)*) => {$(
        #[doc = concat!("`", $english, "`")]
        pub const $name: Word = Word($english);
    )*};
}

words! {
    LOADING = "Loading…";
    FAILED = "Something went wrong";
    CANCELLED = "Cancelled";
    UNREADABLE = "This result cannot be shown here";
    NO_HOST = "This widget runs inside a chat. No host has answered it.";
    NO_INPUT = "The result is not available. Ask again to see it.";
    NO_RESULT = "The result has not arrived. It will show here if it does.";
    SEARCH = "Search";
    SEARCHING = "Searching…";
    NO_MATCHES = "No matches";
    RANGE = "{}–{} of {}";
    ROW_COUNT = "{} in all";
    PREVIOUS = "Previous";
    NEXT = "Next";
    RETRY = "Try again";
    FULLSCREEN = "Full screen";
    EXIT_FULLSCREEN = "Exit full screen";
    PIP = "Picture in picture";
    EXIT_PIP = "Exit picture in picture";
    CANCEL = "Cancel";
    CLOSE = "Close";
    DISMISS = "Dismiss";
    UNSAVED_EDITS = "Your edits are not saved. Close again to discard them.";
    REMOVE = "Remove {}";
    LINK_REFUSED = "The host did not open {}";
    NOT_SENT = "This was not sent to the chat";
    COPY_MESSAGE = "Try again, or copy it there yourself:";
    MODEL_NOT_TOLD = "The model has not been told of this.";
    TELL_CHAT = "Tell the chat";
    OFFLINE = "Not connected. Your edits are kept, and will be saved.";
    EDIT_REFUSED = "That change was not made";
    SUBMIT = "Submit";
    REQUIRED = "Fill this in";
    NOT_A_NUMBER = "Enter a number, such as {}";
    NOT_WHOLE = "Enter a whole number";
    TOO_PRECISE = "Enter at most 15 digits";
    AT_LEAST = "Enter {} or more";
    AT_MOST = "Enter {} or less";
    NOT_A_DATE = "Enter a date, such as {}";
    DAY_PASSED = "This day has passed";
    CHOOSE_FILE = "Choose or drop a file";
    CHOOSE_FILES = "Choose or drop files";
    ONE_FILE = "Drop one file only.";
    WRONG_FILE_KIND = "{} was not added. The kinds allowed are {}.";
    FILE_TOO_LARGE = "{} was not added. The most allowed is {}.";
    YEAR = "YYYY";
    MONTH = "MM";
    DAY = "DD";
    FILTER = "Filter";
    FILTER_NO_COLUMN = "There is no column “{}”. To search for such text, put it in quotes.";
    FILTER_NO_NAME = "Put a column's name before “{}”.";
    FILTER_AMBIGUOUS = "Several columns are called “{}”.";
    FILTER_NO_OPERATOR = "“{}” is not an operator. Use =, !=, <, <=, >, >= or a colon.";
    FILTER_NOT_A_NUMBER = "“{}” is not a number, such as {}.";
    FILTER_NOT_A_DATE = "“{}” is not a date, such as {}.";
    FILTER_NULL_ORDER = "Compare null with = or !=.";
    FILTER_TOO_DEEP = "There are too many brackets.";
    FILTER_UNFINISHED = "Go on after “{}”.";
    FILTER_AS_TEXT = "“{}” is searched for as plain text.";
    FILTER_LOOSE_WORD = "“{}” is searched for in every column. Put a value of several words in quotes.";
    FILTER_LOOSE_VALUE = "“{}” is searched for in every column. To compare it, put a column's name before it.";
    FILTER_NO_SUCH_VALUE = "No row has “{}” as its {}.";
    FILTER_TEXT_LEFT_OUT = "Rows that have text as their {} are left out.";
    FILTER_BY_LETTER = "Only the text in {} is compared with “{}”, letter by letter.";
    SELECT_ALL = "Select all rows";
    SELECT_ROW = "Select row {}";
    SELECT_IN_VIEW = "Select the rows in view";
    SELECTED_COUNT = "{} selected";
    CLEAR_SELECTION = "Clear the selection";
    SELECTED_OUT_OF_VIEW = "{} selected, {} out of view";
    MISSING_ROWS = "The server left out some of these rows.";
    NO_ROWS = "No rows";
    NO_DATA = "No data";
    NOT_DRAWN = "Not drawn, having no place on the axes: {}";
    CHANGE = "Change {}";
    CHANGE_COUNT = "Changes: {}";
    NO_CHANGES = "No changes";
    PAGE = "Page {} of {}";
    SHOW_LINES = "Show {} unchanged lines";
    NO_NEWLINE = "No newline at the end";
    ACCEPT = "Accept";
    REJECT = "Reject";
    ZOOM_IN = "Zoom in";
    ZOOM_OUT = "Zoom out";
    NO_IMAGE = "The image could not be shown: {}";
    SLIDE = "{} of {}";
}

#[derive(Clone)]
struct Replacements(Arc<Vec<(Word, Text)>>);

/// Replaces words for the components below the current one. A replacement may be a closure that reads signals.
pub fn provide<S: Into<Text>>(replacements: impl IntoIterator<Item = (Word, S)>) {
    let mut all: Vec<_> = replacements.into_iter().map(|(word, text)| (word, text.into())).collect();
    all.extend(use_context::<Replacements>().iter().flat_map(|outer| outer.0.iter().copied()));
    provide_context(Replacements(Arc::new(all)));
}

/// A word as it reads at one place in the view.
#[derive(Clone, Copy)]
pub(crate) struct Phrase(Word, Option<Text>);

impl Word {
    pub(crate) fn here(self) -> Phrase {
        let replacement = |all: &Replacements| all.0.iter().find(|(word, _)| *word == self).map(|(_, text)| *text);
        Phrase(self, with_context(replacement).flatten())
    }

    pub(crate) fn text(self) -> Text {
        let phrase = self.here();
        Text::from(move || phrase.get())
    }
}

impl Phrase {
    pub(crate) fn get(self) -> String {
        self.1.map_or_else(|| self.0.0.into(), |text| text.get())
    }

    /// Puts `values` in place of the `{}`, in order.
    pub(crate) fn fill(self, values: &[&str]) -> String {
        let text = self.get();
        let mut parts = text.split("{}");
        let first = parts.next().unwrap_or_default().to_owned();
        parts
            .zip(values.iter().chain(std::iter::repeat(&"")))
            .fold(first, |filled, (part, value)| filled + value + part)
    }
}
