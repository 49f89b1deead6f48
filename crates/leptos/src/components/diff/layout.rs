//! Lays a comparison out as rows of equal height, so that only the visible rows have to be drawn.

use std::ops::Range;

use mcp_widget_diff::Comparison;

const CONTEXT: usize = 3;
/// A heading takes the height of two rows.
const HEADING_ROWS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Row {
    /// A hunk's heading, with the number of folded lines before it. One more heading follows the last hunk.
    Heading { hunk: usize, folded: usize },
    /// The second half of a heading, or the unused end of a page.
    Blank,
    /// What is shown of the old and the new text. `hunk` is `None` for a line that is unchanged.
    Code { hunk: Option<usize>, pieces: [Option<Piece>; 2] },
    /// The line above is the last of its text, and has no ending.
    NoNewline,
}

/// As much of a line as fits in a row.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Piece {
    pub line: usize,
    pub bytes: Range<usize>,
    /// The line of the other text that this one replaces or is replaced by.
    pub partner: Option<usize>,
}

pub(super) struct Layout<'a> {
    pub comparison: &'a Comparison,
    pub is_split: bool,
    /// How many characters fit in one row.
    pub columns: usize,
    /// The hunks before which the user has unfolded the lines.
    pub unfolded: &'a [usize],
    pub page_rows: Option<usize>,
}

/// A line without its ending. The CR of a CRLF is kept where it is what differs from the line's `partner`.
pub(super) fn shown(comparison: &Comparison, side: usize, line: usize, partner: Option<usize>) -> &str {
    let whole = |side: usize, line: usize| comparison.versions()[side].lines(line..line + 1);
    let is_bare_lf = |text: &str| text.ends_with('\n') && !text.ends_with("\r\n");
    let text = whole(side, line);
    let ending = if partner.is_some_and(|partner| is_bare_lf(whole(1 - side, partner))) { "\n" } else { "\r\n" };
    text.strip_suffix(ending).or_else(|| text.strip_suffix('\n')).unwrap_or(text)
}

impl Layout<'_> {
    pub fn rows(&self) -> Vec<Row> {
        let hunks = self.comparison.hunks();
        let mut rows = Vec::new();
        let ends = [0, 1].map(|side| self.comparison.versions()[side].line_count());
        // The lines up to these have been laid out or folded.
        let mut done = [0, 0];
        for (index, hunk) in hunks.iter().enumerate() {
            let gap = hunk.before.start - done[0];
            let folded = self.unfold(&mut rows, index, done, gap.saturating_sub(CONTEXT));
            let lead = gap.min(CONTEXT);
            let mut body = Vec::new();
            self.unchanged(&mut body, [hunk.before.start - lead, hunk.after.start - lead], lead);
            self.changed(&mut body, index, [hunk.before.clone(), hunk.after.clone()]);
            let next_gap = hunks.get(index + 1).map(|next| next.before.start - hunk.before.end);
            let trail = next_gap.map_or(ends[0] - hunk.before.end, |gap| gap.div_ceil(2)).min(CONTEXT);
            self.unchanged(&mut body, [hunk.before.end, hunk.after.end], trail);
            done = [hunk.before.end + trail, hunk.after.end + trail];
            self.section(&mut rows, index, folded, body);
        }
        if !hunks.is_empty() {
            match self.unfold(&mut rows, hunks.len(), done, ends[0] - done[0]) {
                0 => {}
                folded => self.section(&mut rows, hunks.len(), folded, Vec::new()),
            }
        }
        rows
    }

    /// Adds the `count` lines before a hunk's context if they are unfolded. Returns the number of lines left folded.
    fn unfold(&self, rows: &mut Vec<Row>, hunk: usize, start: [usize; 2], count: usize) -> usize {
        if count > 1 && !self.unfolded.contains(&hunk) {
            return count;
        }
        self.unchanged(rows, start, count);
        0
    }

    /// Adds a hunk. With paging, a hunk that does not fit starts a new page, and its heading repeats on each page.
    fn section(&self, rows: &mut Vec<Row>, hunk: usize, mut folded: usize, body: Vec<Row>) {
        if let Some(page) = self.page_rows.filter(|page| rows.len() % page + HEADING_ROWS + body.len() > *page) {
            rows.resize(rows.len().next_multiple_of(page), Row::Blank);
        }
        rows.extend([Row::Heading { hunk, folded: std::mem::take(&mut folded) }, Row::Blank]);
        for row in body {
            if self.page_rows.is_some_and(|page| rows.len().is_multiple_of(page)) {
                rows.extend([Row::Heading { hunk, folded }, Row::Blank]);
            }
            rows.push(row);
        }
    }

    fn unchanged(&self, rows: &mut Vec<Row>, start: [usize; 2], count: usize) {
        for offset in 0..count {
            self.line(rows, None, start.map(|line| Some((line + offset, None))));
        }
    }

    fn changed(&self, rows: &mut Vec<Row>, hunk: usize, lines: [Range<usize>; 2]) {
        let nth = |side: usize, offset| lines[side].clone().nth(offset);
        let with_partner = |side, offset| nth(side, offset).map(|line| (line, nth(1 - side, offset)));
        if self.is_split {
            let count = lines[0].len().max(lines[1].len());
            (0..count).for_each(|at| self.line(rows, Some(hunk), [with_partner(0, at), with_partner(1, at)]));
        } else {
            (0..lines[0].len()).for_each(|at| self.line(rows, Some(hunk), [with_partner(0, at), None]));
            (0..lines[1].len()).for_each(|at| self.line(rows, Some(hunk), [None, with_partner(1, at)]));
        }
    }

    fn line(&self, rows: &mut Vec<Row>, hunk: Option<usize>, lines: [Option<(usize, Option<usize>)>; 2]) {
        let first = rows.len();
        let mut lacks_ending = false;
        for (side, (line, partner)) in lines.into_iter().enumerate().filter_map(|(side, line)| Some((side, line?))) {
            lacks_ending |= !self.comparison.versions()[side].lines(line..line + 1).ends_with('\n');
            for (at, bytes) in (first..).zip(wrap(shown(self.comparison, side, line, partner), self.columns)) {
                rows.resize(rows.len().max(at + 1), Row::Code { hunk, pieces: [None, None] });
                if let Row::Code { pieces, .. } = &mut rows[at] {
                    pieces[side] = Some(Piece { line, bytes, partner });
                }
            }
        }
        rows.extend((lacks_ending && hunk.is_some()).then_some(Row::NoNewline));
    }
}

/// Cuts a line into pieces of at most `columns` cells, after a space where there is one nearby.
fn wrap(line: &str, columns: usize) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut used = 0;
    let mut after_space = None;
    for (at, character) in line.char_indices() {
        let cells = match character {
            '\t' => 4,
            '\u{300}'..='\u{36f}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' => 0,
            '\u{1f000}'.. => 3,
            '\0'..' ' | '\u{1100}'.. => 2,
            _ => 1,
        };
        if used + cells > columns && used > 0 {
            let (end, cells_cut) = after_space.take().filter(|(_, cells)| *cells > columns / 2).unwrap_or((at, used));
            pieces.push(start..end);
            (start, used) = (end, used - cells_cut);
        }
        used += cells;
        if character == ' ' {
            after_space = Some((at + 1, used));
        }
    }
    pieces.push(start..line.len());
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sketch(comparison: &Comparison, unfolded: &[usize], page_rows: Option<usize>) -> String {
        let rows = Layout { comparison, is_split: false, columns: 80, unfolded, page_rows }.rows();
        let sign = |row: &Row| match row {
            Row::Heading { folded, .. } => format!("@{folded}"),
            Row::Blank => "_".into(),
            Row::NoNewline => "\\".into(),
            Row::Code { pieces: [None, _], .. } => "+".into(),
            Row::Code { pieces: [_, None], .. } => "-".into(),
            Row::Code { .. } => ".".into(),
        };
        rows.iter().map(sign).collect()
    }

    #[test]
    fn far_lines_are_folded_and_each_page_names_its_hunk() {
        let before: String = (0..30).map(|line| format!("{line}\n")).collect();
        let comparison =
            Comparison::new(&before, before.replace("10\n", "x\n").replace("12\n", "").replace("29\n", "29"));
        assert_eq!(sketch(&comparison, &[], None), "@7_...-+.@0_-...@10_...-+\\");
        assert_eq!(sketch(&comparison, &[0], None), ".......@0_...-+.@0_-...@10_...-+\\");
        assert_eq!(sketch(&comparison, &[], Some(7)), "@7_...-+@0_.____@0_-..._@10_...-+@0_\\");
    }

    #[test]
    fn wrapping_loses_nothing() {
        let line = "let café = \"你好世界\";\tnext(e\u{301}, 👋) and so on";
        for columns in 1..40 {
            assert_eq!(wrap(line, columns).into_iter().map(|bytes| &line[bytes]).collect::<String>(), line);
        }
        assert_eq!(wrap("aaaa bbbb", 6), [0..5, 5..9]);
    }
}
