//! Checks that a host could really open a tool by each of its entrypoints.

use mcp_widget_protocol::{DisplayMode, EntrypointKind, Manifest};
use serde_json::json;

use crate::arguments::Schema;

/// The error continues "the tool `name`".
pub(super) fn check(entrypoints: &[EntrypointKind], has_widget: bool, schema: &Schema) -> Result<(), String> {
    if !entrypoints.is_empty() && !has_widget {
        return Err("has entrypoints, so it needs a widget. Add it with `widget_tool`.".into());
    }
    for (index, entrypoint) in entrypoints.iter().enumerate() {
        if entrypoints[..index].iter().any(|other| std::mem::discriminant(other) == std::mem::discriminant(entrypoint))
        {
            return Err(format!("has the entrypoint `{entrypoint:?}` after another of that kind. Join them."));
        }
        match entrypoint {
            EntrypointKind::File(extensions) => check_file(extensions, schema)?,
            _ if schema.check(&json!({})).is_ok() => {}
            _ => return Err(format!("has the entrypoint `{entrypoint:?}`, so it must work without arguments.")),
        }
    }
    Ok(())
}

fn check_file(extensions: &[&str], schema: &Schema) -> Result<(), String> {
    let is_extension = |text: &&str| {
        let is_plain = |character: char| !character.is_whitespace() && !",*/\\".contains(character);
        text.strip_prefix('.').is_some_and(|rest| !rest.is_empty() && rest.chars().all(is_plain))
    };
    let Some(extension) = extensions.first().filter(|_| extensions.iter().all(is_extension)) else {
        return Err(format!("opens files with the extensions {extensions:?}. Write them as `&[\".md\", \".txt\"]`."));
    };
    let input = json!({ "file": { "name": format!("file{extension}"), "resourceUri": "host-resource://file" } });
    schema.check(&input).map_err(|_| {
        "has a file entrypoint, so its input must be `FileInput`, or have a `file: Option<FileReference>` and no other \
         required field."
            .into()
    })
}

/// Returns a problem that completes a sentence that starts with "the tool `name`".
pub(super) fn problem_in_chatgpt(entrypoints: &[EntrypointKind], widget: &Manifest) -> Option<&'static str> {
    let modes = widget.ui.available_display_modes.as_ref()?;
    (!entrypoints.is_empty() && !modes.contains(&DisplayMode::Fullscreen))
        .then_some("has entrypoints, which ChatGPT opens in fullscreen. Add that mode to its widget's `display-modes`.")
}
