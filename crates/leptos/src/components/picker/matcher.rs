//! Ranks texts against what the user has typed. Both are [folded](crate::fold) first.

use std::cmp::Reverse;

use code_fuzzy_match::FuzzyMatcher;

/// Each is above any score of the kinds after it.
const AT_START: u32 = 4 << 16;
const AT_WORD_START: u32 = 3 << 16;
const INSIDE_WORD: u32 = 2 << 16;

/// The indices of the texts that match every word of the query, the best first and ties in their own order.
pub(super) fn rank(texts: &[String], query: &str) -> Vec<usize> {
    let words: Vec<_> = query.split_ascii_whitespace().collect();
    let mut fuzzy = FuzzyMatcher::new();
    let mut score =
        |text: &str| words.iter().try_fold(0u32, |sum, word| Some(sum.saturating_add(score(&mut fuzzy, text, word)?)));
    let mut found: Vec<_> =
        texts.iter().enumerate().filter_map(|(at, text)| Some((Reverse(score(text)?), at))).collect();
    found.sort_unstable();
    found.into_iter().map(|(_, at)| at).collect()
}

fn score(fuzzy: &mut FuzzyMatcher, text: &str, word: &str) -> Option<u32> {
    // Most texts fail this, and it is far cheaper than what follows.
    let mut rest = text.bytes();
    if !word.bytes().all(|wanted| rest.any(|byte| byte == wanted)) {
        return None;
    }
    let (haystack, needle) = (text.as_bytes(), word.as_bytes());
    let places =
        haystack.windows(needle.len()).enumerate().filter(|(_, window)| window[0] == needle[0] && *window == needle);
    let whole = places.map(|(at, _)| match at.checked_sub(1).map(|before| haystack[before]) {
        None => AT_START,
        Some(before) if before.is_ascii() && !before.is_ascii_alphanumeric() => AT_WORD_START,
        Some(_) => INSIDE_WORD,
    });
    // Letters that are strewn over several words match almost anything.
    let scattered = || Some(text.split(' ').filter_map(|part| fuzzy.fuzzy_match(part, word)).max()?.min(0xffff) as u32);
    whole.max().or_else(scattered)
}

#[cfg(test)]
mod tests {
    fn ranked(query: &str) -> Vec<&'static str> {
        let names = ["joanna berg", "ann lee", "mary ann doe", "aaron nunn", "bob"];
        super::rank(&names.map(String::from), query).into_iter().map(|at| names[at]).collect()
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
