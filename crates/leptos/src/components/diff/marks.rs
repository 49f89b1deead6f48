//! The words that differ between two lines.

use std::ops::Range;

use imara_diff::Algorithm;

use super::comparison::compare;

/// Longer lines, as of minified code, would be slow to compare again for each of their rows.
const MAX_LINE_BYTES: usize = 4000;

/// The bytes of `lines[side]` that the other line lacks. Lines that have little in common get no marks.
pub(super) fn changed_words(lines: [&str; 2], side: usize) -> Vec<Range<usize>> {
    if lines.iter().any(|line| line.len() > MAX_LINE_BYTES) {
        return Vec::new();
    }
    let words = lines.map(words);
    let offset = |word: usize| words[side][..word].iter().map(|word| word.len()).sum::<usize>();
    let hunks = compare(&words[0], &words[1], Algorithm::Myers).into_iter();
    let changed = hunks.map(|hunk| if side == 0 { hunk.before } else { hunk.after }).filter(|words| !words.is_empty());
    let marks: Vec<_> = changed.map(|words| offset(words.start)..offset(words.end)).collect();
    let marked: usize = marks.iter().map(Range::len).sum();
    if marked * 4 > lines[side].trim().len() * 3 && marked > 1 { Vec::new() } else { marks }
}

/// In scripts that are written without spaces, each character is a word.
fn words(line: &str) -> Vec<&str> {
    let is_letter = |sign: char| sign.is_ascii_alphanumeric() || matches!(sign, '_' | '\u{c0}'..'\u{e00}');
    let (mut words, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|sign| !is_letter(sign)).unwrap_or(rest.len()).max(first.len_utf8());
        words.push(&rest[..end]);
        rest = &rest[end..];
    }
    words
}

#[cfg(test)]
mod tests {
    use super::changed_words;

    #[test]
    fn whole_words_are_marked_unless_the_lines_are_unlike() {
        let marked = |lines: [&'static str; 2]| {
            changed_words(lines, 1).into_iter().map(|bytes| &lines[1][bytes]).collect::<Vec<_>>()
        };
        assert_eq!(marked(["let café = old(1);", "let café = newer(1, 2);"]), ["newer", ", 2"]);
        assert_eq!(marked(["one", "one\r"]), ["\r"]);
        assert!(marked(["something", "else entirely"]).is_empty());
    }
}
