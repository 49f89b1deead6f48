//! Ranks texts against what the user has typed. Both are [folded](crate::fold) first.

use std::sync::{Mutex, PoisonError};

/// The base scores for each kind of match. Each is higher than any score of the kinds after it.
const AT_START: u32 = 4 << 16;
const AT_WORD_START: u32 = 3 << 16;
const INSIDE_WORD: u32 = 2 << 16;

/// The characters of one text, as bit sets of [`bit_of`].
#[derive(Clone, Copy, Default)]
struct CharacterSets {
    all: u32,
    first: u32,
    word_starts: u32,
}

#[derive(Default)]
pub(super) struct Index {
    /// The texts, one per line.
    lines: String,
    /// Where each line starts.
    starts: Vec<usize>,
    letters: Vec<CharacterSets>,
    /// The last query and its matches. A query that extends it can match no others.
    last: Mutex<(String, Vec<usize>)>,
}

// These are plain loops, because a size-optimized build does not inline iterator steps.
impl Index {
    /// Appends a text to the input of [`new`](Self::new). Joining the texts lets one call to the browser fold them all.
    pub fn add_line(lines: &mut Vec<u8>, parts: [&str; 2]) {
        let mut at = lines.len();
        for part in parts {
            lines.extend_from_slice(part.as_bytes());
            lines.push(b'\n');
        }
        let line = &mut lines[..];
        while at < line.len() - 1 {
            if line[at] == b'\n' {
                line[at] = b' ';
            }
            at += 1;
        }
    }

    pub fn new(lines: String) -> Self {
        let mut starts = Vec::new();
        let mut letters = Vec::new();
        let mut seen = CharacterSets::default();
        let mut end = 0;
        let mut before = b'\n';
        let mut start = 0;
        for &byte in lines.as_bytes() {
            end += 1;
            if byte == b'\n' {
                starts.push(std::mem::replace(&mut start, end));
                letters.push(std::mem::take(&mut seen));
            } else {
                let bit = bit_of(byte);
                seen.all |= bit;
                seen.first |= if before == b'\n' { bit } else { 0 };
                seen.word_starts |= if parts_words(before) { bit } else { 0 };
            }
            before = byte;
        }
        Self { lines, starts, letters, last: Mutex::default() }
    }

    /// Adds the texts of `other` after its own.
    pub fn append(&mut self, other: &Self) {
        let first = self.starts.len();
        let offset = self.lines.len();
        self.lines.push_str(&other.lines);
        self.letters.extend_from_slice(&other.letters);
        self.starts.extend_from_slice(&other.starts);
        for start in &mut self.starts[first..] {
            *start += offset;
        }
        self.last = Mutex::default();
    }

    /// Returns the indices of the texts that match every word of the query, best first. Ties keep their order.
    pub fn rank(&self, query: &str) -> Vec<usize> {
        let (last_query, matches) = &mut *self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let is_narrowing = !last_query.is_empty() && query.starts_with(&**last_query);
        if !is_narrowing {
            *matches = vec![0; self.letters.len()];
        }
        query.clone_into(last_query);

        let words: Vec<_> = query.split_ascii_whitespace().collect();
        let needed = words.iter().flat_map(|word| word.bytes()).fold(0, |all, byte| all | bit_of(byte));
        let lines = self.lines.as_bytes();
        let starts = &self.starts[..];
        let letters = &self.letters[..];
        let words = &words[..];
        // There are few distinct scores, so bucketing by score is far quicker than sorting.
        let mut by_score = vec![(0, Vec::new())];
        let mut place = 0;
        let slots = &mut matches[..];
        let mut read = 0;
        let mut kept = 0;
        'texts: while read < slots.len() {
            let at = if is_narrowing { slots[read] } else { read };
            read += 1;
            let known = letters[at];
            if known.all & needed != needed {
                continue;
            }
            let mut total = 0u32;
            for word in words {
                let points = match *word.as_bytes() {
                    // A single letter matches the most texts, and can be scored from the bit sets alone.
                    [letter @ b'a'..=b'z'] if known.first & bit_of(letter) != 0 => AT_START,
                    [letter @ b'a'..=b'z'] if known.word_starts & bit_of(letter) != 0 => AT_WORD_START,
                    [b'a'..=b'z'] => INSIDE_WORD,
                    _ => match score(lines, starts[at], word) {
                        Some(points) => points,
                        None => continue 'texts,
                    },
                };
                total = total.saturating_add(points);
            }
            if by_score[place].0 != total {
                place = by_score.binary_search_by(|(other, _)| total.cmp(other)).unwrap_or_else(|place| {
                    by_score.insert(place, (total, Vec::new()));
                    place
                });
            }
            by_score[place].1.push(at);
            slots[kept] = at;
            kept += 1;
        }
        matches.truncate(kept);
        let mut ranked = Vec::with_capacity(kept);
        by_score.iter().for_each(|(_, same)| ranked.extend_from_slice(same));
        ranked
    }
}

/// Returns a byte's bit. Each ASCII letter has its own, and all other bytes share the rest.
#[inline(always)]
fn bit_of(byte: u8) -> u32 {
    1 << if byte.is_ascii_lowercase() { byte - b'a' } else { 26 + byte % 6 }
}

#[inline(always)]
fn parts_words(byte: u8) -> bool {
    byte.is_ascii() && !byte.is_ascii_alphanumeric()
}

/// Returns how well the line that starts at `line` matches.
fn score(lines: &[u8], line: usize, word: &str) -> Option<u32> {
    let needle = word.as_bytes();
    let mut is_inside = false;
    let mut is_scattered = false;
    let mut start = line;
    while lines[start] != b'\n' {
        if lines[start] == needle[0] {
            // Letters that are strewn over several words match almost anything, so this stops at a space.
            let mut found = 1;
            let mut end = start + 1;
            while found < needle.len() && lines[end] != b' ' && lines[end] != b'\n' {
                found += usize::from(lines[end] == needle[found]);
                end += 1;
            }
            match (found == needle.len(), end - start == found) {
                (false, _) => {}
                (true, false) => is_scattered = true,
                _ if start == line => return Some(AT_START),
                _ if parts_words(lines[start - 1]) => {
                    return Some(AT_WORD_START);
                }
                _ => is_inside = true,
            }
        }
        start += 1;
    }
    match (is_inside, is_scattered) {
        (true, _) => Some(INSIDE_WORD),
        (_, true) => {
            let parts = str::from_utf8(&lines[line..start]).ok()?.split(' ');
            parts.filter_map(|part| scattered_score(part, word)).max()
        }
        _ => None,
    }
}

/// Scores `word` as a subsequence of `part`. A match from the first letter ranks highest, and then the one that skips
/// the fewest letters. A fuzzy-matching crate would link Unicode case tables, which folded text does not need.
fn scattered_score(part: &str, word: &str) -> Option<u32> {
    const FROM_FIRST_LETTER: u32 = 1 << 15;
    let score_from = |start: usize| {
        let mut letters = part[start..].chars();
        let mut left_out = 0;
        for wanted in word.chars() {
            left_out += letters.position(|letter| letter == wanted)? as u32;
        }
        Some((FROM_FIRST_LETTER - 1).saturating_sub(left_out) + if start == 0 { FROM_FIRST_LETTER } else { 0 })
    };
    let first = word.chars().next()?;
    part.char_indices().filter(|&(_, letter)| letter == first).filter_map(|(start, _)| score_from(start)).max()
}

#[cfg(test)]
mod tests {
    const NAMES: [&str; 5] = ["joanna berg", "ann lee", "mary ann doe", "aaron nunn", "bob"];

    fn index_of(texts: &[&str]) -> super::Index {
        let mut index = super::Index::default();
        for slice in texts.chunks(2) {
            let mut lines = Vec::new();
            slice.iter().for_each(|text| super::Index::add_line(&mut lines, [text, ""]));
            index.append(&super::Index::new(String::from_utf8(lines).unwrap()));
        }
        index
    }

    fn index() -> super::Index {
        index_of(&NAMES)
    }

    fn ranked(query: &str) -> Vec<&'static str> {
        index().rank(query).into_iter().map(|at| NAMES[at]).collect()
    }

    #[test]
    fn a_text_may_be_empty_or_have_several_lines() {
        let index = index_of(&["", "ab\ncd", "cd\n", "\n"]);
        assert_eq!([index.rank("cd"), index.rank("bc"), index.rank("")], [vec![2, 1], vec![], vec![0, 1, 2, 3]]);
    }

    #[test]
    fn what_was_typed_before_changes_no_answer() {
        let used = index();
        for query in ["a", "an", "ann", "ann ", "ann d", "ann", "b", "bg", "bo", "", "j", "jn", "jna"] {
            assert_eq!(used.rank(query), index().rank(query), "{query}");
        }
    }

    #[test]
    fn a_start_beats_a_word_start_which_beats_the_inside_of_a_word() {
        assert_eq!(ranked("ann"), ["ann lee", "mary ann doe", "joanna berg"]);
        assert_eq!(ranked("a"), ["ann lee", "aaron nunn", "mary ann doe", "joanna berg"]);
        assert_eq!(ranked("b"), ["bob", "joanna berg"]);
    }

    #[test]
    fn words_match_in_any_order_and_with_letters_left_out() {
        assert_eq!(ranked("berg jna"), ["joanna berg"]);
        assert_eq!(ranked("  ").len(), 5);
        assert_eq!(ranked("bobb"), [""; 0]);
        assert_eq!(index_of(&["amelia", "marcela", "mila"]).rank("mla"), [2, 1, 0]);
        // The bytes of this letter are among those of the other two.
        assert_eq!(index_of(&["\u{430}\u{44f}"]).rank("\u{40f}"), [0; 0]);
    }
}
