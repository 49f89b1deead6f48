//! The subset of RFC 6570 URI templates that can be matched against a URI unambiguously: `{name}` and `{+name}`.

use std::path::{Component, Path};

use mcp_widget_protocol::{FieldError, JsonObject};
use percent_encoding::percent_decode_str;

const SEPARATORS: [char; 2] = ['/', '\\'];

pub(crate) struct Template {
    start: String,
    variables: Vec<Variable>,
}

struct Variable {
    name: String,
    takes_slashes: bool,
    /// The text up to the next variable.
    after: String,
}

impl Template {
    /// Parses a template. The error continues "the resource `uri`".
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut pieces = text.split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        let is_scheme = |scheme: &str| {
            scheme.starts_with(|first: char| first.is_ascii_alphabetic())
                && scheme.chars().all(|letter| letter.is_ascii_alphanumeric() || "+-.".contains(letter))
        };
        if !start.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme))
            || !text.bytes().all(|byte| byte.is_ascii_graphic())
        {
            return Err("needs a URI with a scheme, such as notes://today, and with spaces and accents as %XX.".into());
        }
        let variables: Option<Vec<_>> = pieces.map(Variable::parse).collect();
        let Some(variables) = variables.filter(|_| !start.contains('}')) else {
            return Err("may have only `{name}` and `{+name}` in its URI.".into());
        };
        for (at, variable) in variables.iter().enumerate().skip(1) {
            if variables[at - 1].after.is_empty() {
                return Err("needs some text between each two variables of its URI.".into());
            }
            if variables[..at].iter().any(|earlier| earlier.name == variable.name) {
                return Err(format!("has `{}` twice in its URI. Give each variable its own name.", variable.name));
            }
        }
        Ok(Self { start, variables })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().map(|variable| variable.name.as_str())
    }

    pub fn has_variables(&self) -> bool {
        !self.variables.is_empty()
    }

    /// Returns the decoded value of each variable, if `uri` matches. All but the last take the shortest match.
    pub fn read(&self, uri: &str) -> Option<JsonObject> {
        let mut rest = uri.strip_prefix(&self.start)?;
        let mut values = JsonObject::new();
        for (at, Variable { name, takes_slashes, after }) in self.variables.iter().enumerate() {
            let is_last = at + 1 == self.variables.len();
            let value;
            (value, rest) = if is_last { (rest.strip_suffix(after)?, "") } else { rest.split_once(after)? };
            if value.is_empty() || value.contains(['?', '#']) || (value.contains('/') && !takes_slashes) {
                return None;
            }
            values.insert(name.clone(), percent_decode_str(value).decode_utf8().ok()?.into());
        }
        rest.is_empty().then_some(values)
    }

    /// Prevents path traversal, by refusing a decoded value that would leave the folder to which a handler joins it.
    pub fn check_paths(&self, values: &JsonObject) -> Result<(), FieldError> {
        for Variable { name, takes_slashes, .. } in &self.variables {
            let value = values[name].as_str().unwrap_or_default();
            let has_drive = matches!(Path::new(value).components().next(), Some(Component::Prefix(_)));
            let has_odd_segment = value.split(SEPARATORS).any(|segment| matches!(segment, "." | ".."));
            let is_relative = !(has_drive || has_odd_segment || value.starts_with(SEPARATORS) || value.contains('\0'));
            if *takes_slashes && !is_relative {
                return Err(FieldError::new(name, "this must be a relative path, with no `.` or `..` segment"));
            }
            if !takes_slashes && (!is_relative || value.contains(SEPARATORS)) {
                return Err(FieldError::new(
                    name,
                    "this must be a name with no slash or backslash, and not `.` or `..`",
                ));
            }
        }
        Ok(())
    }
}

impl Variable {
    /// Parses the text that follows a `{`.
    fn parse(text: &str) -> Option<Self> {
        let (expression, after) = text.split_once('}')?;
        let name = expression.strip_prefix('+').unwrap_or(expression);
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let takes_slashes = name != expression;
        (is_name && !after.contains('}')).then(|| Self { name: name.into(), takes_slashes, after: after.into() })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_uri_gives_its_decoded_values_or_does_not_fit() {
        let read = |template, uri| json!(Template::parse(template).unwrap().read(uri));
        assert_eq!(read("a://{x}/b/{y}.md", "a://Zo%C3%AB/b/1.md.md"), json!({ "x": "Zoë", "y": "1.md" }));
        assert_eq!(read("a://{+path}/raw", "a://b/raw/c/raw"), json!({ "path": "b/raw/c" }));
        assert_eq!(read("a://b", "a://b"), json!({}));
        for uri in ["a://", "a://b/c", "a://b?c", "a://%FF", "b://c"] {
            assert!(read("a://{x}", uri).is_null(), "{uri}");
        }
        assert!(read("a://b", "a://bc").is_null());
    }

    #[test]
    fn what_cannot_be_read_back_is_refused() {
        for template in ["notes", "{x}:a", "a://b c", "a://{x}{y}", "a://{x}/{x}", "a://{?q}", "a://{x", "a://x}"] {
            assert!(Template::parse(template).is_err(), "{template}");
        }
    }
}
