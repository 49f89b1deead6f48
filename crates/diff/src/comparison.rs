use std::ops::Range;
use std::sync::Arc;

use imara_diff::Algorithm;
use serde::{Deserialize, Serialize};

use crate::hunks::{self, Hunk};

/// The line-by-line differences between two texts.
///
/// A change of line ending counts as a change. Clones share the texts. The [crate's page](crate) has an example.
#[doc(alias = "diff")]
#[derive(Clone, Debug)]
pub struct Comparison {
    versions: Arc<[Version; 2]>,
    hunks: Arc<[Hunk]>,
}

/// The user's decision about a hunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Choice {
    /// The user has not decided. The old lines are kept.
    #[default]
    Open,
    /// Make the change.
    Accepted,
    /// Keep the old lines.
    Rejected,
}

/// One of the two texts of a [`Comparison`].
#[derive(Debug)]
pub struct Version {
    text: String,
    /// Where each line starts, and where the last one ends.
    starts: Vec<usize>,
}

impl Version {
    fn new(text: String) -> Self {
        let mut starts = vec![0];
        for line in text.split_inclusive('\n') {
            starts.push(starts[starts.len() - 1] + line.len());
        }
        Self { text, starts }
    }

    /// Returns the number of lines.
    pub fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Returns the text of a range of lines, with their line endings. Lines count from 0.
    ///
    /// # Panics
    ///
    /// Panics if the range ends past the last line, or starts after its own end.
    pub fn lines(&self, lines: Range<usize>) -> &str {
        &self.text[self.starts[lines.start]..self.starts[lines.end]]
    }

    fn each_line(&self) -> Vec<&str> {
        (0..self.line_count()).map(|line| self.lines(line..line + 1)).collect()
    }
}

impl Comparison {
    /// Compares two texts, in time that is roughly proportional to their length.
    pub fn new(before: impl Into<String>, after: impl Into<String>) -> Self {
        Self::new_unless(before, after, || false).expect("nothing stops it")
    }

    /// Compares two texts, but returns `None` as soon as `should_stop` returns true.
    ///
    /// `should_stop` is called about every thousand lines.
    pub fn new_unless(
        before: impl Into<String>,
        after: impl Into<String>,
        should_stop: impl Fn() -> bool,
    ) -> Option<Self> {
        let versions = [before.into(), after.into()].map(Version::new);
        let [before, after] = versions.each_ref().map(Version::each_line);
        let hunks = hunks::find([&before, &after], Algorithm::Histogram, &should_stop)?.into();
        Some(Self { versions: Arc::new(versions), hunks })
    }

    /// Returns the old text and the new text.
    pub fn versions(&self) -> &[Version; 2] {
        &self.versions
    }

    /// Returns the hunks, in order.
    pub fn hunks(&self) -> &[Hunk] {
        &self.hunks
    }

    /// Returns the old text with the accepted hunks applied.
    ///
    /// `choices` has one entry for each hunk. A missing entry counts as [`Choice::Open`].
    pub fn apply(&self, choices: &[Choice]) -> String {
        let ([before, after], mut text, mut done) = (self.versions(), String::new(), 0);
        for (hunk, _) in self.hunks.iter().zip(choices).filter(|(_, choice)| **choice == Choice::Accepted) {
            text.extend([before.lines(done..hunk.before.start), after.lines(hunk.after.clone())]);
            done = hunk.before.end;
        }
        text + before.lines(done..before.line_count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accepting_all_gives_the_new_text_and_none_the_old_whatever_the_line_endings() {
        let mut seed = 7u32;
        let mut text = || {
            let mut next = |bound: u32| {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                ((seed >> 16) % bound) as usize
            };
            (0..next(30)).map(|_| ["a\n", "b\r\n", "\n", "é", "\r", "\u{feff}", "c\n"][next(7)]).collect::<String>()
        };
        for _ in 0..2000 {
            let before = text();
            let after = text();
            let comparison = Comparison::new(&before, &after);
            let all = |choice| comparison.apply(&vec![choice; comparison.hunks().len()]);
            assert_eq!((all(Choice::Rejected), all(Choice::Accepted)), (before, after));
        }
    }

    #[test]
    fn each_hunk_is_chosen_by_itself() {
        let comparison = Comparison::new("a\r\nb\r\nc", "A\r\nb\r\nc\r\n");
        assert_eq!(comparison.apply(&[Choice::Accepted]), "A\r\nb\r\nc");
        assert_eq!(comparison.apply(&[Choice::Rejected, Choice::Accepted]), "a\r\nb\r\nc\r\n");
    }
}
