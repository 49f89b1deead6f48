use std::ops::Range;
use std::sync::Arc;

use imara_diff::{Algorithm, Diff, InternedInput};
use serde::{Deserialize, Serialize};

/// The changes between two texts, line by line. Line endings count. Clones share the texts.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(super) sides: Arc<[Side; 2]>,
    hunks: Arc<[Hunk]>,
}

/// One run of changed lines. Lines count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hunk {
    /// The lines that it removes.
    pub before: Range<usize>,
    /// The lines that it adds.
    pub after: Range<usize>,
}

/// What the user has said of a hunk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Choice {
    /// Nothing yet.
    #[default]
    Open,
    /// Make the change.
    Accepted,
    /// Keep the old lines.
    Rejected,
}

#[derive(Debug)]
pub(super) struct Side {
    text: String,
    /// Where each line starts, and where the last one ends.
    starts: Vec<usize>,
}

impl Side {
    fn new(text: String) -> Self {
        let mut starts = vec![0];
        for line in text.split_inclusive('\n') {
            starts.push(starts[starts.len() - 1] + line.len());
        }
        Self { text, starts }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// With their endings.
    pub fn lines(&self, lines: Range<usize>) -> &str {
        &self.text[self.starts[lines.start]..self.starts[lines.end]]
    }

    fn each_line(&self) -> Vec<&str> {
        (0..self.len()).map(|line| self.lines(line..line + 1)).collect()
    }
}

impl Comparison {
    /// Compares two texts.
    pub fn new(before: impl Into<String>, after: impl Into<String>) -> Self {
        let sides = [before.into(), after.into()].map(Side::new);
        let hunks = compare(&sides[0].each_line(), &sides[1].each_line(), Algorithm::Histogram).into();
        Self { sides: Arc::new(sides), hunks }
    }

    /// The changes, in order.
    pub fn hunks(&self) -> &[Hunk] {
        &self.hunks
    }

    /// The old text with the hunks that are accepted. `choices` has one for each hunk; a missing one is open.
    pub fn apply(&self, choices: &[Choice]) -> String {
        let ([before, after], mut text, mut done) = (&*self.sides, String::new(), 0);
        for (hunk, _) in self.hunks.iter().zip(choices).filter(|(_, choice)| **choice == Choice::Accepted) {
            text.extend([before.lines(done..hunk.before.start), after.lines(hunk.after.clone())]);
            done = hunk.before.end;
        }
        text + before.lines(done..before.len())
    }
}

pub(super) fn compare(before: &[&str], after: &[&str], algorithm: Algorithm) -> Vec<Hunk> {
    let mut input = InternedInput::default();
    input.update_before(before.iter().copied());
    input.update_after(after.iter().copied());
    let mut diff = Diff::compute(algorithm, &input);
    diff.postprocess_lines(&input);
    let widen = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks().map(|hunk| Hunk { before: widen(hunk.before), after: widen(hunk.after) }).collect()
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
            let (before, after) = (text(), text());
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
