//! The diff review's tool.

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};
use mcp_widget_server::{Context, Reply, ToolError};
use widget_contracts::review::{ChangeSize, Versions};

/// Room for two versions of 20,000 long lines.
pub const BODY_LIMIT: usize = 4 << 20;
const MAX_LINES: usize = 100_000;
const MAX_DIFF_BYTES: usize = 20_000;

pub async fn review(versions: Versions, _: Context) -> Result<Reply<ChangeSize>, ToolError> {
    let (size, text) = tokio::task::spawn_blocking(move || compare(&versions)).await??;
    Ok(Reply::new(size).text(text))
}

fn compare(Versions { before, after, .. }: &Versions) -> Result<(ChangeSize, String), ToolError> {
    for (field, text) in [("before", before), ("after", after)] {
        if text.lines().nth(MAX_LINES).is_some() {
            return Err(ToolError::fields([(field, format!("has more than {MAX_LINES} lines. Send it in parts."))]));
        }
    }
    let input = InternedInput::new(before.as_str(), after.as_str());
    let mut diff = Diff::compute(Algorithm::Histogram, &input);
    diff.postprocess_lines(&input);
    let size = ChangeSize { added: diff.count_additions(), removed: diff.count_removals() };
    if size == ChangeSize::default() {
        return Ok((size, "The two versions are the same.".into()));
    }

    let printer = BasicLineDiffPrinter(&input.interner);
    let mut unified = diff.unified_diff(&printer, UnifiedDiffConfig::default(), &input).to_string();
    if unified.len() > MAX_DIFF_BYTES {
        unified.truncate(unified[..unified.floor_char_boundary(MAX_DIFF_BYTES)].rfind('\n').unwrap_or_default());
        unified += "\n(The rest of the diff is left out.)";
    }
    let text = format!(
        "Lines added: {}. Lines removed: {}. Wait for the user's decision; if they see no widget, ask for it.\n\n{unified}",
        size.added, size.removed
    );
    Ok((size, text))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(before: &str, after: &str) -> Result<String, String> {
        let versions = Versions { before: before.into(), after: after.into(), path: None };
        compare(&versions).map(|(_, text)| text).map_err(|error| error.to_string())
    }

    #[test]
    fn the_text_has_the_diff_up_to_a_limit_that_it_names() {
        assert!(text("a\r\nb\r\n", "a\r\nc\r\n").unwrap().ends_with(" a\r\n-b\r\n+c\r\n"));
        assert!(text("a\n", "a").unwrap().starts_with("Lines added: 1. Lines removed: 1."));
        assert_eq!(text("a", "a").unwrap(), "The two versions are the same.");
        assert!(text("", &"é\n".repeat(20_000)).unwrap().ends_with("+é\n(The rest of the diff is left out.)"));
        assert!(text("", &"\n".repeat(MAX_LINES + 1)).unwrap_err().starts_with("`after`: has more than"));
    }
}
