//! Says in words what a schema accepts.

use mcp_widget_protocol::Value;

use super::shape::Shape;

const MAX_NAMED: usize = 50;

/// Returns the words that follow "this must be". They mention `null` only when nothing else is allowed, because the
/// schema that clients see leaves it out.
pub(super) fn expected(shapes: &[Shape<'_>]) -> String {
    let mut choices = Vec::new();
    let mut phrases = Vec::new();
    for shape in shapes {
        match shape.choices() {
            Some(listed) => choices.extend(listed.iter().filter(|choice| !choice.is_null()).map(Value::to_string)),
            None => phrases.extend(types_in_words(shape)),
        }
    }
    match distinct(choices).as_slice() {
        [] => {}
        [only] => phrases.insert(0, only.clone()),
        many => phrases.insert(0, format!("one of {}", listed(many))),
    }
    if phrases.is_empty() { "null".into() } else { distinct(phrases).join(" or ") }
}

/// Lists the names in backticks, without duplicates.
pub(super) fn names<'a>(names: impl Iterator<Item = &'a str>) -> String {
    listed(&distinct(names.map(|name| format!("`{name}`")).collect()))
}

fn types_in_words(shape: &Shape<'_>) -> Vec<String> {
    if shape.keyword("type").is_none() {
        return vec!["any value".into()];
    }
    let number = if shape.has_type("number") { ("number", "a number") } else { ("integer", "an integer") };
    let types = [
        ("string", shape.keyword("format").map_or("a string".into(), |name| format!("a string in the format {name}"))),
        (number.0, format!("{}{}", number.1, range(shape))),
        ("boolean", "true or false".into()),
        ("array", "an array".into()),
        ("object", object(shape)),
    ];
    types.into_iter().filter(|(kind, _)| shape.has_type(kind)).map(|(_, words)| words).collect()
}

fn range(shape: &Shape<'_>) -> String {
    match (shape.keyword("minimum"), shape.keyword("maximum")) {
        (Some(least), Some(most)) => format!(" from {least} to {most}"),
        (Some(least), None) => format!(" of at least {least}"),
        (None, Some(most)) => format!(" of at most {most}"),
        (None, None) => String::new(),
    }
}

fn object(shape: &Shape<'_>) -> String {
    match names(shape.required()) {
        none if none.is_empty() => "an object".into(),
        required => format!("an object with {required}"),
    }
}

fn listed(texts: &[String]) -> String {
    match texts.split_at_checked(MAX_NAMED) {
        Some((first, others)) if !others.is_empty() => format!("{} and {} more", first.join(", "), others.len()),
        _ => texts.join(", "),
    }
}

fn distinct(mut texts: Vec<String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    texts.retain(|text| seen.insert(text.clone()));
    texts
}
