//! Converts a server's names into Rust identifiers.

use std::collections::{HashMap, HashSet};

use heck::{ToSnakeCase, ToUpperCamelCase};

/// Names are truncated, because a nested type's name includes the names of all the types around it.
const MAX_NAME_BYTES: usize = 100;

const SYMBOLS: &[(char, &str)] = &[
    ('<', "less"),
    ('>', "greater"),
    ('=', "equal"),
    ('!', "not"),
    ('+', "plus"),
    ('-', "minus"),
    ('*', "star"),
    ('/', "slash"),
    ('%', "percent"),
];

pub fn type_name(text: &str) -> String {
    words(text).to_upper_camel_case()
}

pub fn field_name(text: &str) -> String {
    let name = words(text).to_snake_case();
    // syn does not know the edition, so it accepts the keyword `gen` as an identifier.
    let is_keyword = name == "gen" || syn::parse_str::<syn::Ident>(&name).is_err();
    if is_keyword { name + "_" } else { name }
}

/// Transliterates `text` into ASCII words, of which the first starts with a letter.
fn words(text: &str) -> String {
    let mut ascii = deunicode::deunicode_with_tofu(text, " ");
    ascii.truncate(MAX_NAME_BYTES);
    let (symbols, rest) = ascii.split_at(ascii.find(|c: char| c.is_ascii_alphanumeric()).unwrap_or(ascii.len()));
    // Leading symbols are spelled out, because nothing else distinguishes `<` from `>`, or `-date` from `date`.
    let spelled = symbols.chars().filter_map(|symbol| SYMBOLS.iter().find(|(known, _)| *known == symbol));
    let words = spelled.map(|(_, word)| *word).chain([rest]).collect::<Vec<_>>().join(" ");
    match words.chars().next() {
        None => "unnamed".into(),
        Some(first) if first.is_ascii_digit() => format!("n{words}"),
        Some(_) => words,
    }
}

/// A namespace, in which each name is unique.
pub struct Scope {
    taken: HashSet<String>,
    last_numbers: HashMap<String, usize>,
}

impl Scope {
    pub fn without(reserved: &[&str]) -> Self {
        Self { taken: reserved.iter().map(|&name| name.into()).collect(), last_numbers: HashMap::new() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    /// Reserves `wanted`, and appends a number if that name is already taken.
    pub fn take(&mut self, wanted: &str) -> String {
        let separator = if wanted.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        let number = self.last_numbers.entry(wanted.into()).or_insert(1);
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            *number += 1;
            name = format!("{wanted}{separator}{number}");
        }
        name
    }

    /// Reserves a name for each of `texts`. The names do not depend on the order of `texts`. In a collision, a text
    /// that needs no conversion keeps its name.
    pub fn take_all(&mut self, texts: &[&str], convert: fn(&str) -> String) -> Vec<String> {
        let mut names: Vec<_> = texts.iter().map(|text| convert(text)).collect();
        let mut order: Vec<_> = (0..texts.len()).collect();
        order.sort_by_key(|&index| (names[index] != texts[index], texts[index]));
        for index in order {
            names[index] = self.take(&names[index]);
        }
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_gives_a_name_that_rust_takes() {
        let fields = ["type", "gen", "self", "2fa", "größe", "", "_", "-date", "$ref"].map(field_name);
        assert_eq!(fields, ["type_", "gen_", "self_", "n2fa", "grosse", "unnamed", "unnamed", "minus_date", "ref_"]);
        assert_eq!(["<=", "get-time", "3d"].map(type_name), ["LessEqual", "GetTime", "N3d"]);
    }

    #[test]
    fn names_that_collide_are_numbered() {
        let names = Scope::without(&[]).take_all(&["userId", "user_id2", "user_id", "user-id"], field_name);
        assert_eq!(names, ["user_id4", "user_id2", "user_id", "user_id3"]);
    }
}
