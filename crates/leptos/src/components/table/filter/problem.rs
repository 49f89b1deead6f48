use std::fmt;

use crate::words::{Word, use_word};

/// An error or a warning about a filter, which a [`Table`](crate::Table) shows beside its filter box.
///
/// Its `Display` text is [translated](crate::words).
#[derive(Clone, Debug, PartialEq)]
pub struct FilterProblem {
    word: Word,
    subjects: Vec<String>,
    is_refusal: bool,
}

impl FilterProblem {
    pub(super) fn refusal(word: Word, subjects: &[&str]) -> Self {
        Self { is_refusal: true, ..Self::note(word, subjects) }
    }

    pub(super) fn note(word: Word, subjects: &[&str]) -> Self {
        Self { word, subjects: subjects.iter().map(|&subject| subject.into()).collect(), is_refusal: false }
    }

    /// Returns whether the filter is invalid, and therefore matches no rows.
    pub fn is_refusal(&self) -> bool {
        self.is_refusal
    }
}

impl fmt::Display for FilterProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&use_word(self.word).fill(&self.subjects.iter().map(String::as_str).collect::<Vec<_>>()))
    }
}
