//! Ranks texts against what the user has typed. Both are [folded](crate::fold) first.

use std::sync::{Mutex, PoisonError};

use code_fuzzy_match::FuzzyMatcher;

/// Each is above any score of the kinds after it.
const AT_START: u32 = 4 << 16;
const AT_WORD_START: u32 = 3 << 16;
const INSIDE_WORD: u32 = 2 << 16;

pub(super) struct Index {
    texts: Vec<String>,
    letters: Vec<u32>,
    /// The last query and its matches. A query that extends it can match no others.
    last: Mutex<(String, Vec<usize>)>,
}

impl Index {
    pub fn new(texts: Vec<String>) -> Self {
        Self { letters: texts.iter().map(|text| letters_of(text)).collect(), texts, last: Mutex::default() }
    }

    /// The positions of the texts that match every word of the query, the best first and ties in their own order.
    pub fn rank(&self, query: &str) -> Vec<usize> {
        let (last_query, matches) = &mut *self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if last_query.is_empty() || !query.starts_with(&**last_query) {
            *matches = (0..self.texts.len()).collect();
        }
        query.clone_into(last_query);

        let words: Vec<_> = query.split_ascii_whitespace().collect();
        let (needed, mut fuzzy) = (words.iter().fold(0, |all, word| all | letters_of(word)), FuzzyMatcher::new());
        // There are few distinct scores, so filing by score is far quicker than sorting.
        let mut by_score: Vec<(u32, Vec<usize>)> = Vec::new();
        matches.retain(|&at| {
            let add = |sum: u32, word: &&str| Some(sum.saturating_add(score(&mut fuzzy, &self.texts[at], word)?));
            let total = (self.letters[at] & needed == needed).then(|| words.iter().try_fold(0, add));
            let Some(Some(total)) = total else { return false };
            match by_score.binary_search_by(|(other, _)| total.cmp(other)) {
                Ok(place) => by_score[place].1.push(at),
                Err(place) => by_score.insert(place, (total, vec![at])),
            }
            true
        });
        let mut ranked = Vec::with_capacity(matches.len());
        by_score.iter().for_each(|(_, same)| ranked.extend_from_slice(same));
        ranked
    }
}

/// A bit for each byte, which other bytes share.
fn letters_of(text: &str) -> u32 {
    text.bytes().fold(0, |letters, byte| letters | 1 << (byte % 32))
}

fn score(fuzzy: &mut FuzzyMatcher, text: &str, word: &str) -> Option<u32> {
    let (haystack, needle) = (text.as_bytes(), word.as_bytes());
    let (first, mut is_inside, mut is_scattered) = (*needle.first()?, false, false);
    for start in 0..haystack.len() {
        if haystack[start] != first {
            continue;
        }
        // Letters that are strewn over several words match almost anything, so this stops at a space.
        let (mut found, mut end) = (1, start + 1);
        while found < needle.len() && end < haystack.len() && haystack[end] != b' ' {
            found += usize::from(haystack[end] == needle[found]);
            end += 1;
        }
        match (found == needle.len(), end - start == found) {
            (false, _) => {}
            (true, false) => is_scattered = true,
            _ if start == 0 => return Some(AT_START),
            _ if haystack[start - 1].is_ascii() && !haystack[start - 1].is_ascii_alphanumeric() => {
                return Some(AT_WORD_START);
            }
            _ => is_inside = true,
        }
    }
    match (is_inside, is_scattered) {
        (true, _) => Some(INSIDE_WORD),
        (_, true) => Some(text.split(' ').filter_map(|part| fuzzy.fuzzy_match(part, word)).max()?.min(0xffff) as u32),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    const NAMES: [&str; 5] = ["joanna berg", "ann lee", "mary ann doe", "aaron nunn", "bob"];

    fn index() -> super::Index {
        super::Index::new(NAMES.map(String::from).into())
    }

    fn ranked(query: &str) -> Vec<&'static str> {
        index().rank(query).into_iter().map(|at| NAMES[at]).collect()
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
    }

    #[test]
    fn words_match_in_any_order_and_with_letters_left_out() {
        assert_eq!(ranked("berg jna"), ["joanna berg"]);
        assert_eq!(ranked("  ").len(), 5);
        assert_eq!(ranked("bobb"), [""; 0]);
    }
}
