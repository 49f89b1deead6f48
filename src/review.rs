//! The diff review's tool.

use mcp_widget_diff::Comparison;
use mcp_widget_server::{Context, Reply, ToolError};
use widget_contracts::review::{ChangeSize, Versions};

/// Room for two versions of 20,000 long lines.
pub const BODY_LIMIT: usize = 4 << 20;
const MAX_LINES: usize = 100_000;
const MAX_DIFF_BYTES: usize = 20_000;

pub async fn review(versions: Versions, context: Context) -> Result<Reply<ChangeSize>, ToolError> {
    let (size, text) = tokio::task::spawn_blocking(move || compare(&versions, || context.is_cancelled())).await??;
    Ok(Reply::new(size).text(text))
}

fn compare(versions: &Versions, should_stop: impl Fn() -> bool) -> Result<(ChangeSize, String), ToolError> {
    let Versions { before, after, .. } = versions;
    for (field, text) in [("before", before), ("after", after)] {
        if text.lines().nth(MAX_LINES).is_some() {
            return Err(ToolError::fields([(field, format!("has more than {MAX_LINES} lines. Send it in parts."))]));
        }
    }
    let Some(comparison) = Comparison::new_unless(before, after, should_stop) else {
        return Err(ToolError::new("The comparison was cancelled."));
    };
    let mut size = ChangeSize::default();
    for hunk in comparison.hunks() {
        size.added += hunk.after.len() as u32;
        size.removed += hunk.before.len() as u32;
    }
    if size == ChangeSize::default() {
        return Ok((size, "The two versions are the same.".into()));
    }

    let mut text = format!(
        "Lines added: {}. Lines removed: {}. Wait for the user's decision; if they see no widget, ask for it.",
        size.added, size.removed
    );
    let patch = comparison.to_patch(versions.file_name());
    match whole_sections(&patch) {
        "" => text += " The diff is too long to give here.",
        all if all.len() == patch.len() => text += &format!("\n\n{all}"),
        first => text += &format!(" The diff is too long, so this has only the first changes.\n\n{first}"),
    }
    Ok((size, text))
}

/// Truncates a patch to the size limit. It cuts between hunks, so that the patch still applies.
fn whole_sections(patch: &str) -> &str {
    if patch.len() <= MAX_DIFF_BYTES {
        return patch;
    }
    let ends = patch.match_indices("\n@@ ").skip(1).map(|(at, _)| at + 1);
    &patch[..ends.take_while(|&end| end <= MAX_DIFF_BYTES).last().unwrap_or_default()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(before: &str, after: &str) -> Result<String, String> {
        let versions = Versions { before: before.into(), after: after.into(), path: None };
        compare(&versions, || false).map(|(_, text)| text).map_err(|error| error.to_string())
    }

    #[test]
    fn the_text_has_the_diff_up_to_a_limit_that_it_names() {
        assert!(text("a\r\nb\r\n", "a\r\nc\r\n").unwrap().ends_with(" a\r\n-b\r\n+c\r\n"));
        assert!(text("a\n", "a").unwrap().starts_with("Lines added: 1. Lines removed: 1."));
        assert_eq!(text("a", "a").unwrap(), "The two versions are the same.");
        assert!(text("", &"é\n".repeat(20_000)).unwrap().ends_with("The diff is too long to give here."));
        assert!(text("", &"\n".repeat(MAX_LINES + 1)).unwrap_err().starts_with("`after`: has more than"));
    }
}
