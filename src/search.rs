//! Searches a column for words, ignoring case and accents.

use mcp_widget_server::ToolError;

const MAX_FILTER_LENGTH: usize = 200;

/// Transliterates `text` to lower-case ASCII.
pub fn fold(text: &str) -> String {
    deunicode::deunicode(text).to_ascii_lowercase().replace('\0', "")
}

/// The words of a filter, folded, and escaped for `LIKE … ESCAPE '!'`.
pub fn words_of(filter: &str) -> Result<Vec<String>, ToolError> {
    if filter.chars().count() > MAX_FILTER_LENGTH {
        return Err(ToolError::fields([("filter", format!("must have at most {MAX_FILTER_LENGTH} characters"))]));
    }
    let escape = |word: &str| word.replace('!', "!!").replace('%', "!%").replace('_', "!_");
    Ok(fold(filter).split_whitespace().map(escape).collect())
}
