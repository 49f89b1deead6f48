//! Makes Markdown emphasis work in Chinese, Japanese and Korean text.
//!
//! CommonMark treats `**` between punctuation and a letter as emphasis only next to a space, and these languages have
//! no spaces there. A filler character that counts as a letter is inserted on each side, and removed after parsing.

/// A Unicode noncharacter, which never occurs in real text.
const FILLER: char = '\u{fdd0}';

pub(super) fn with_fillers(text: &str) -> String {
    let mut filled = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(['*', '~']) {
        let (before, from_run) = rest.split_at(start);
        let after = from_run.trim_start_matches(['*', '~']);
        let run = &from_run[..from_run.len() - after.len()];
        filled += before;
        match before.chars().next_back().zip(after.chars().next()) {
            Some((left, right)) if needs_fillers(left, right) => filled += &format!("{FILLER}{run}{FILLER}"),
            _ => filled += run,
        }
        rest = after;
    }
    filled + rest
}

pub(super) fn without_fillers(text: &str) -> String {
    text.replace(FILLER, "")
}

fn needs_fillers(left: char, right: char) -> bool {
    let is_east_asian = |sign| matches!(sign, '\u{2e80}'..='\u{d7ff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..);
    let is_beside_space = left.is_whitespace() || right.is_whitespace();
    (is_east_asian(left) || is_east_asian(right)) && !is_beside_space && left != '\\'
}
