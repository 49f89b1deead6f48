//! Turns a server's descriptions into doc comments that rustdoc will not run and the compiler will not reject.

use syn::{Attribute, parse_quote};

pub fn doc_comments(paragraphs: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Attribute> {
    let blocks = paragraphs.into_iter().map(|text| inert(text.as_ref())).filter(|block| !block.is_empty());
    let text = blocks.collect::<Vec<_>>().join("\n\n");
    let lines = text.lines().map(|line| format!(" {line}").trim_end().to_owned());
    lines.map(|line| parse_quote!(#[doc = #line])).collect()
}

/// Keeps plain prose as it is. Text that Markdown might read as code, a link or HTML goes into a fenced text block.
fn inert(text: &str) -> String {
    let text = visible(text.replace("\r\n", "\n").trim());
    if text.lines().all(is_plain) {
        return text;
    }
    let most_backticks = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(most_backticks.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

fn is_plain(line: &str) -> bool {
    let starts_no_block = line.chars().next().is_none_or(char::is_alphabetic);
    starts_no_block && !line.contains(['[', '<', '\\', '*']) && !line.contains("://")
}

/// Escapes the characters that would end a comment's line, or change the text direction of the code around it.
fn visible(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let is_layout = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match character {
            '\n' | '\r' => shown.push('\n'),
            '\t' => shown.push_str("    "),
            _ if is_layout || character.is_control() => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn only_what_markdown_would_act_on_is_fenced() {
        assert_eq!(inert("Who to greet.\r\n\r\nIn `full`. "), "Who to greet.\n\nIn `full`.");
        assert_eq!(inert("Run:\n\n\tpanic!()"), "```text\nRun:\n\n    panic!()\n```");
        assert_eq!(inert("````\npanic!()\n````"), "`````text\n````\npanic!()\n````\n`````");
        assert_eq!(inert("a\u{202e}b"), "```text\na\\u{202e}b\n```");
    }
}
