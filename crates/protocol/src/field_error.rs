use std::fmt;

use crate::ToolResult;
use crate::wire::Loose;

/// The key in a failed result's `_meta` that holds a list of [`FieldError`].
pub const FIELD_ERRORS_META: &str = "mcp-widget/fields";

wire! {
    /// A validation error in one of a tool's arguments. It displays as its line in the result's text.
    pub struct FieldError {
        /// The field, such as `title` or `lines[2].count`. It is empty for the arguments as a whole.
        pub path: String,
        /// What is wrong with the field.
        pub message: String,
    }
}

impl FieldError {
    /// Creates an error for the field at `path`.
    pub fn new(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into() }
    }

    /// Returns whether the error is in the field at `path`, or in a field nested inside it.
    pub fn is_within(&self, path: &str) -> bool {
        let rest = self.path.strip_prefix(path);
        !path.is_empty() && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }

    /// Parses one line of a result's text. The line may start with a prefix and a colon from the server's framework.
    pub fn from_line(line: &str) -> Option<Self> {
        let from_path = line.strip_prefix('`').or_else(|| Some(line.split_once(": `")?.1))?;
        let (path, message) = from_path.split_once("`: ").filter(|(path, _)| !path.contains('`'))?;
        Some(Self::new(path, message))
    }
}

impl fmt::Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "" => f.write_str(&self.message),
            path => write!(f, "`{path}`: {}", self.message),
        }
    }
}

impl ToolResult {
    /// Returns the validation errors of a failed call.
    ///
    /// They are parsed from the result's text if the server sent no list in `_meta`, or the host dropped it.
    pub fn field_errors(&self) -> Vec<FieldError> {
        let listed = self.meta.as_ref().and_then(|meta| meta.get(FIELD_ERRORS_META)).cloned();
        match listed.and_then(Loose::from_json) {
            Some(errors) => errors,
            None => self.text().lines().filter_map(FieldError::from_line).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::decode;

    #[test]
    fn the_list_is_read_in_place_of_the_text_and_the_text_without_it() {
        let content = json!([{ "type": "text", "text": "Sorry.\n`a.b[1]`: One\nTwo" }]);
        let meta = json!({ FIELD_ERRORS_META: [{ "path": "a.b[1]", "message": "One\nTwo" }] });
        let errors = |result| decode::<ToolResult>(&result).unwrap().field_errors();
        assert_eq!(errors(json!({ "content": content, "_meta": meta })), [FieldError::new("a.b[1]", "One\nTwo")]);
        assert_eq!(errors(json!({ "content": content })), [FieldError::new("a.b[1]", "One")]);
    }

    #[test]
    fn a_line_is_read_behind_a_prefix_and_prose_with_code_in_it_is_not() {
        let expected = Some(FieldError::new("amount", "Use `.`: not a comma"));
        assert_eq!(FieldError::from_line("Error executing tool pay: `amount`: Use `.`: not a comma"), expected);
        assert_eq!(FieldError::from_line("Failed: `a` is not `b`: sorry"), None);
    }

    #[test]
    fn a_path_is_within_its_parents_and_not_within_a_name_that_starts_alike() {
        let error = FieldError::new("lines[10].count", "");
        let paths = ["lines", "lines[10]", "lines[10].count", "line", "lines[1", "count", ""];
        assert_eq!(paths.map(|path| error.is_within(path)), [true, true, true, false, false, false, false]);
    }
}
