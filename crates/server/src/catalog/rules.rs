//! Validation that tools, prompts and resources share. Each error continues a sentence that names the item.

use mcp_widget_protocol::{Icon, JsonObject};

use crate::arguments::{Schema, UnknownFields};

/// The longest name that Claude accepts.
const MAX_NAME_LENGTH: usize = 64;
pub(super) const ADDED_TWICE: &str = "is added twice. Remove one, or give it another name.";

pub(super) fn check_name(name: &str) -> Result<(), String> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
    if name.is_empty() || name.len() > MAX_NAME_LENGTH || !name.bytes().all(is_allowed) {
        return Err(format!("needs another name: 1 to {MAX_NAME_LENGTH} ASCII letters, digits, `_`, `-` or `.`."));
    }
    Ok(())
}

pub(crate) fn check_icons(icons: &[Icon]) -> Result<(), String> {
    match icons.iter().find(|icon| !["https://", "data:image/"].iter().any(|start| icon.src.starts_with(start))) {
        Some(icon) => Err(format!("needs an https: or data:image/ URL as its icon, and not {:.80}.", icon.src)),
        None => Ok(()),
    }
}

pub(super) fn is_object(schema: &JsonObject) -> bool {
    schema.get("type").is_some_and(|kind| kind == "object")
}

pub(super) fn compile(input: &JsonObject, unknown_fields: UnknownFields) -> Result<Schema, String> {
    if !is_object(input) {
        return Err("needs a struct or a map as its input. Use `Empty` for no fields.".into());
    }
    Schema::new(input, unknown_fields).map_err(|cause| format!("needs a valid schema for its input: {cause}"))
}
