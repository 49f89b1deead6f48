//! Adds to a `Cargo.toml`, and keeps its comments, layout and line endings.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use toml_edit::{Array, DocumentMut, Item, RawString, Table, TableLike, Value};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Manifest {
    file: PathBuf,
    original: String,
    document: DocumentMut,
}

impl Manifest {
    pub fn read(file: &Path) -> anyhow::Result<Self> {
        Self::parse(file, fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?)
    }

    fn parse(file: &Path, original: String) -> anyhow::Result<Self> {
        let plain = original.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n");
        let document = plain.parse().with_context(|| format!("{} is not TOML", file.display()))?;
        Ok(Self { file: file.into(), original, document })
    }

    pub fn has(&self, table: &[&str], key: &str) -> bool {
        table.iter().chain([&key]).try_fold(self.document.as_item(), |item, key| item.get(key)).is_some()
    }

    /// Sets `key` to the TOML `value`, unless the table has that key.
    pub fn add(&mut self, table: &[&str], key: &str, value: &str) -> anyhow::Result<()> {
        let value: Value = value.parse()?;
        self.table(table)?.entry(key).or_insert(Item::Value(value));
        Ok(())
    }

    /// Adds `folder` to the workspace's members, unless a `*` pattern already covers it.
    pub fn add_member(&mut self, folder: &str) -> anyhow::Result<()> {
        let members = self.table(&["workspace"])?.entry("members").or_insert(toml_edit::value(Array::new()));
        let members = members.as_array_mut().context("`workspace.members` is not a list")?;
        let pattern = folder.rsplit_once('/').map_or("*".into(), |(parent, _)| format!("{parent}/*"));
        if !members.iter().any(|member| member.as_str().is_some_and(|member| member == folder || member == pattern)) {
            push_in_style(members, folder);
        }
        Ok(())
    }

    pub fn save(&self) -> anyhow::Result<()> {
        self.write(&self.text())
    }

    pub fn restore(&self) -> anyhow::Result<()> {
        if fs::read_to_string(&self.file).is_ok_and(|text| text == self.original) {
            return Ok(());
        }
        self.write(&self.original)
    }

    fn write(&self, text: &str) -> anyhow::Result<()> {
        fs::write(&self.file, text).with_context(|| format!("cannot write {}", self.file.display()))
    }

    fn text(&self) -> String {
        let mark = if self.original.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        let ending = if self.original.contains("\r\n") { "\r\n" } else { "\n" };
        format!("{mark}{}", self.document).replace('\n', ending)
    }

    /// Returns the table at `path`, and creates any part of it that is missing.
    fn table(&mut self, path: &[&str]) -> anyhow::Result<&mut dyn TableLike> {
        let mut table: &mut dyn TableLike = self.document.as_table_mut();
        for key in path {
            let mut missing = Table::new();
            missing.set_implicit(true);
            let item = table.entry(key).or_insert(Item::Table(missing));
            table = item.as_table_like_mut().with_context(|| format!("`{key}` in Cargo.toml is not a table"))?;
        }
        Ok(table)
    }
}

/// Appends to an array in its own style. In a multi-line array the new entry gets its own line, and each comment stays
/// with its entry.
fn push_in_style(list: &mut Array, text: &str) {
    let raw = |space: Option<&RawString>| space.and_then(RawString::as_str).unwrap_or_default().to_owned();
    let indent_of = |entry: &Value| raw(entry.decor().prefix()).rsplit_once('\n').map(|(_, indent)| indent.to_owned());
    let indent = list.iter().find_map(indent_of);

    // Collects the whitespace and comments between the last entry and the closing bracket.
    let mut ending = String::new();
    if let Some(last) = list.iter_mut().last() {
        ending = raw(last.decor().suffix());
        last.decor_mut().set_suffix("");
    }
    ending += &raw(Some(list.trailing()));

    let (comments, closing) = ending.split_at(ending.rfind('\n').unwrap_or(0));
    let prefix = match indent {
        Some(indent) => format!("{comments}\n{indent}"),
        None if !comments.is_empty() => format!("{comments}\n    "),
        None if list.is_empty() => String::new(),
        None => " ".into(),
    };
    list.push_formatted(Value::from(text).decorated(prefix, ""));
    list.set_trailing(closing);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_member(text: &str, folder: &str) -> String {
        let mut manifest = Manifest::parse("Cargo.toml".as_ref(), text.into()).unwrap();
        manifest.add_member(folder).unwrap();
        manifest.text()
    }

    #[test]
    fn a_member_is_listed_as_the_others_are() {
        for (before, after) in [
            ("[]", r#"["new"]"#),
            (r#"[ "a", "b" ] # all"#, r#"[ "a", "b", "new" ] # all"#),
            ("[\n\t\"a\", # first\n]", "[\n\t\"a\", # first\n\t\"new\",\n]"),
            ("[\n  \"a\" # no comma\n  # \"b\",\n]", "[\n  \"a\", # no comma\n  # \"b\",\n  \"new\"\n]"),
            ("[ # none yet\n]", "[ # none yet\n    \"new\"\n]"),
            (r#"["*"]"#, r#"["*"]"#),
        ] {
            let manifest = |members| format!("[workspace]\nmembers = {members}\n");
            assert_eq!(with_member(&manifest(before), "new"), manifest(after));
        }
    }

    #[test]
    fn a_byte_order_mark_and_crlf_stay() {
        assert_eq!(
            with_member("\u{feff}# Mine\r\n[package]\r\nname  =  'é'\r\n", "new"),
            "\u{feff}# Mine\r\n[package]\r\nname  =  'é'\r\n\r\n[workspace]\r\nmembers = [\"new\"]\r\n"
        );
    }
}
