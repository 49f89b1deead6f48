//! Cuts a filter's text into words.

const QUOTES: [(char, char); 7] =
    [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’'), ('„', '“'), ('«', '»')];
pub(super) const OPERATOR_SIGNS: [char; 8] = ['=', '<', '>', '≠', '≤', '≥', '!', ':'];
/// The operator signs that do not occur in ordinary text.
pub(super) const COMPARING_SIGNS: [char; 6] = ['=', '<', '>', '≠', '≤', '≥'];

pub(super) struct Token<'a> {
    pub text: String,
    pub is_quoted: bool,
    pub rest: &'a str,
}

/// Returns the first word of `text`. In brackets, a closing one ends it too.
pub(super) fn first_token(text: &str, is_in_brackets: bool) -> Token<'_> {
    let text = text.trim_start();
    quoted(text).unwrap_or_else(|| {
        let end = text.find(|sign: char| sign.is_whitespace() || (is_in_brackets && sign == ')')).unwrap_or(text.len());
        Token { text: text[..end].into(), is_quoted: false, rest: &text[end..] }
    })
}

/// Reads a quoted token. A quote inside a word, as in `'O'Brien'`, does not close it. An unclosed token takes the rest.
fn quoted(text: &str) -> Option<Token<'_>> {
    let (inside, close) = QUOTES.iter().find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)))?;
    let mut word = String::new();
    let mut signs = inside.chars();
    while let Some(sign) = signs.next() {
        let rest = signs.as_str();
        if sign == close && rest.starts_with(close) {
            signs.next();
        } else if sign == close && !rest.starts_with(char::is_alphanumeric) {
            return Some(Token { text: word, is_quoted: true, rest });
        }
        word.push(sign);
    }
    Some(Token { is_quoted: !word.is_empty(), text: word, rest: "" })
}
