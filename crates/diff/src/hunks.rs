//! Finds the changes between two sequences. imara-diff takes quadratic time on some inputs, so it is run on pieces.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

use crate::anchors::anchors;

/// The most items of each sequence in one piece.
const PIECE: usize = 1000;

/// One run of changed lines. Lines count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hunk {
    /// The lines of the old text that the hunk removes.
    pub before: Range<usize>,
    /// The lines of the new text that the hunk adds.
    pub after: Range<usize>,
}

/// A position in each sequence.
type Place = [usize; 2];

/// Returns `None` if `should_stop` returns true. It is called before each piece.
pub(crate) fn find(items: [&[&str]; 2], algorithm: Algorithm, should_stop: &dyn Fn() -> bool) -> Option<Vec<Hunk>> {
    let mut search = Search { items, algorithm, should_stop, hunks: Vec::new() };
    let mut start = [0, 0];
    let end = items.map(<[_]>::len);
    let mut cuts = if fits(start, end) { Vec::new() } else { anchors(&search.intern(start, end)) };
    cuts.push(end);
    for (at, &cut) in cuts.iter().enumerate() {
        if !cuts.get(at + 1).is_some_and(|&next| fits(start, next)) {
            search.compare(start, cut)?;
            start = cut;
        }
    }
    Some(search.hunks)
}

fn fits(start: Place, end: Place) -> bool {
    end[0] - start[0] <= PIECE && end[1] - start[1] <= PIECE
}

struct Search<'a> {
    items: [&'a [&'a str]; 2],
    algorithm: Algorithm,
    should_stop: &'a dyn Fn() -> bool,
    hunks: Vec<Hunk>,
}

impl<'a> Search<'a> {
    /// Compares the stretch between two anchors, with a sliding window if it is long. The window reports more changes
    /// than necessary only where half a piece was added or removed at once.
    fn compare(&mut self, mut start: Place, mut end: Place) -> Option<()> {
        let [before, after] = self.items;
        while !fits(start, end) && end[0] > start[0] && end[1] > start[1] && before[end[0] - 1] == after[end[1] - 1] {
            end = end.map(|position| position - 1);
        }
        while start != end {
            if (self.should_stop)() {
                return None;
            }
            let window_end = [0, 1].map(|side| end[side].min(start[side] + PIECE));
            let mut next = window_end;
            for hunk in self.compare_piece(start, window_end) {
                // A hunk in the second half of the window may change once more text is in view, so it is redone.
                let is_far = (hunk.before.start - start[0]).max(hunk.after.start - start[1]) >= PIECE / 2;
                if is_far && window_end != end {
                    next = [hunk.before.start, hunk.after.start];
                    break;
                }
                self.add(hunk);
            }
            start = next;
        }
        Some(())
    }

    fn compare_piece(&self, start: Place, end: Place) -> Vec<Hunk> {
        let input = self.intern(start, end);
        let mut diff = Diff::compute(self.algorithm, &input);
        diff.postprocess_lines(&input);
        let shift = |range: Range<u32>, by: usize| by + range.start as usize..by + range.end as usize;
        diff.hunks()
            .map(|hunk| Hunk { before: shift(hunk.before, start[0]), after: shift(hunk.after, start[1]) })
            .collect()
    }

    fn intern(&self, start: Place, end: Place) -> InternedInput<&'a str> {
        let mut input = InternedInput::default();
        input.update_before(self.items[0][start[0]..end[0]].iter().copied());
        input.update_after(self.items[1][start[1]..end[1]].iter().copied());
        input
    }

    fn add(&mut self, hunk: Hunk) {
        match self.hunks.last_mut().filter(|last| last.before.end == hunk.before.start) {
            Some(last) => (last.before.end, last.after.end) = (hunk.before.end, hunk.after.end),
            None => self.hunks.push(hunk),
        }
    }
}
