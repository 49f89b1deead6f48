//! The words that differ between two lines.

use std::ops::Range;

use imara_diff::Algorithm;

use crate::hunks;

/// Returns the byte ranges of the words that differ between two lines, for highlighting.
///
/// There is one list for each line. A line that has little in common with the other gets an empty list.
///
/// ```
/// let [before, after] = mcp_widget_diff::changed_words(["the red car", "the blue car"]);
/// assert_eq!(before[0], 4..7);
/// assert_eq!(after[0], 4..8);
/// ```
pub fn changed_words(lines: [&str; 2]) -> [Vec<Range<usize>>; 2] {
    let words = lines.map(words);
    let hunks = hunks::find([&words[0], &words[1]], Algorithm::Myers, &|| false).unwrap_or_default();
    [0, 1].map(|side| {
        let mut starts = vec![0];
        for word in &words[side] {
            starts.push(starts[starts.len() - 1] + word.len());
        }
        let changed = hunks.iter().map(|hunk| [&hunk.before, &hunk.after][side]).filter(|words| !words.is_empty());
        let marks: Vec<_> = changed.map(|words| starts[words.start]..starts[words.end]).collect();
        let marked: usize = marks.iter().map(Range::len).sum();
        if marked * 4 > lines[side].trim().len() * 3 && marked > 1 { Vec::new() } else { marks }
    })
}

/// In scripts that are written without spaces, each character is a word.
fn words(line: &str) -> Vec<&str> {
    let is_letter = |sign: char| sign.is_ascii_alphanumeric() || matches!(sign, '_' | '\u{c0}'..'\u{e00}');
    let mut words = Vec::new();
    let mut rest = line;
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
            changed_words(lines)[1].iter().map(|bytes| &lines[1][bytes.clone()]).collect::<Vec<_>>()
        };
        assert_eq!(marked(["let café = old(1);", "let café = newer(1, 2);"]), ["newer", ", 2"]);
        assert_eq!(marked(["one", "one\r"]), ["\r"]);
        assert!(marked(["something", "else entirely"]).is_empty());
    }
}
