//! Tracks the scroll position in a diff. Rows depend on the width, so the position is anchored in the texts.

use super::layout::Row;
use crate::components::parts::*;
use crate::components::rows::Rows;
use crate::view_state::use_saved_text;

/// A side, a line of it, and a byte of that line.
type Anchor = [usize; 3];

#[derive(Clone, Copy)]
pub(super) struct ScrollPosition {
    rows: Rows,
    laid_out: RwSignal<Vec<Row>>,
    unfolded: RwSignal<Vec<usize>>,
    /// The first visible code when the user last moved. A new layout does not change it, so the position cannot drift.
    anchor: RwSignal<Option<Anchor>>,
    /// The top row that was last set from the anchor. Any other top row means that the user has moved.
    placed_at: StoredValue<f64>,
}

impl ScrollPosition {
    pub fn new(name: &str, rows: Rows, laid_out: RwSignal<Vec<Row>>, unfolded: RwSignal<Vec<usize>>) -> Self {
        let place = Self { rows, laid_out, unfolded, anchor: RwSignal::new(None), placed_at: StoredValue::new(0.0) };
        let save = use_saved_text(name, move |text| {
            let numbers: Vec<usize> = text.split(' ').filter_map(|number| number.parse().ok()).collect();
            if let Some((anchor, hunks)) = numbers.split_first_chunk() {
                place.anchor.set(Some(*anchor));
                unfolded.set(hunks.into());
            }
        });
        effect(move || {
            let top = rows.top_row().get();
            if top != place.placed_at.get_value() {
                place.placed_at.set_value(top);
                untrack(|| place.anchor_in_view());
            }
        });
        effect(move || {
            if let Some(anchor) = place.anchor.get() {
                let numbers: Vec<_> = anchor.iter().chain(&*unfolded.read()).map(usize::to_string).collect();
                save(Some(&numbers.join(" ")));
            }
        });
        place
    }

    /// Shows the lines before a hunk. They take the hunk's place in the view, and do not push in above it.
    pub fn unfold(self, hunk: usize) {
        self.anchor.set(None);
        self.unfolded.write().push(hunk);
    }

    /// Scrolls back to the anchor after the rows have been laid out.
    pub fn follow_layout(self) {
        let Some(anchor) = self.anchor.get() else {
            if !self.unfolded.read().is_empty() {
                self.anchor_in_view();
            }
            return;
        };
        let row = row_of(&self.laid_out.read(), anchor);
        if let Some(row) = row {
            self.placed_at.set_value(row as f64);
            self.rows.top_row().set(row as f64);
        }
    }

    fn anchor_in_view(self) {
        let first = self.rows.range.read().start;
        let anchor = anchor_at(&self.laid_out.read(), first);
        self.anchor.set(anchor);
    }
}

/// Returns the first code from row `first` on, or else the last of all.
fn anchor_at(rows: &[Row], first: usize) -> Option<Anchor> {
    let anchor_of = |row: &Row| {
        let Row::Code { pieces, .. } = row else { return None };
        (0..2).find_map(|side| pieces[side].as_ref().map(|piece| [side, piece.line, piece.bytes.start]))
    };
    let (before, from) = rows.split_at(first.min(rows.len()));
    from.iter().chain(before.iter().rev()).find_map(anchor_of)
}

/// Returns the row that shows an anchor, or the heading directly above that.
fn row_of(rows: &[Row], [side, line, byte]: Anchor) -> Option<usize> {
    let row = rows.iter().rposition(|row| {
        let Row::Code { pieces, .. } = row else { return false };
        pieces.get(side).and_then(Option::as_ref).is_some_and(|piece| piece.line == line && piece.bytes.start <= byte)
    })?;
    Some(if matches!(rows[..row], [.., Row::Heading { .. }, Row::Blank]) { row - 2 } else { row })
}
