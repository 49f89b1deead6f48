//! The loading skeleton, which the page shows from its first paint until the view replaces it.

use std::num::NonZeroU32;
use std::path::PathBuf;

use mcp_widget_protocol::Sizing;
use mcp_widget_protocol::limits::FILL_HEIGHT;

use crate::error::{Error, Result};
use crate::system::files;

/// The skeleton must be small, because it is parsed before anything else on every mount.
const MAX_BYTES: usize = 16 * 1024;
/// The height of `ToolView`'s pending view, which the skeleton stands in for.
const DEFAULT_HEIGHT: u32 = 104;

pub(crate) struct Skeleton {
    /// The author's HTML, in place of grey lines.
    pub file: Option<PathBuf>,
    pub height: Option<NonZeroU32>,
}

impl Skeleton {
    pub fn to_html(&self, sizing: Sizing) -> Result<String> {
        let of_frame = match sizing {
            Sizing::Fixed(height) => Some(height),
            Sizing::Fill => Some(FILL_HEIGHT),
            _ => None,
        };
        let height = self.height.map(NonZeroU32::get).or(of_frame);
        let (height, contents) = match &self.file {
            Some(file) => (height, read(file)?),
            None => (height.or(Some(DEFAULT_HEIGHT)), r#"<div class="mcp-widget-lines"></div>"#.into()),
        };
        let size =
            height.map(|height| format!(r#" data-height="{height}" style="height:{height}px""#)).unwrap_or_default();
        Ok(format!(r#"<div id="mcp-widget-skeleton" inert{size}>{contents}</div>"#))
    }
}

fn read(file: &std::path::Path) -> Result<String> {
    let html = files::read_text(file)?.trim_start_matches('\u{feff}').trim().replace("\r\n", "\n");
    let refuse = |problem: &str| Err(Error::Settings(format!("the skeleton {} {problem}", file.display())));
    if html.len() > MAX_BYTES {
        return refuse(&format!("has more than {MAX_BYTES} bytes. Keep it to a few boxes."));
    }
    let lower_case = html.to_ascii_lowercase();
    // Each of these could swallow the rest of the page.
    let tags = ["<script", "<style", "<template", "<textarea", "<title", "<iframe", "<html", "<body", "<!"];
    if let Some(tag) = tags.iter().find(|tag| lower_case.contains(**tag)) {
        return refuse(&format!("has `{tag}`. Write only elements to show, and put their CSS in `styles`."));
    }
    if lower_case.matches("<div").count() != lower_case.matches("</div").count() {
        return refuse("must close each `<div>` that it opens, and no other.");
    }
    Ok(html)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn html_of(contents: &str) -> Result<String> {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("mon squelette é.html");
        std::fs::write(&file, contents).unwrap();
        Skeleton { file: Some(file), height: None }.to_html(Sizing::Content)
    }

    #[test]
    fn an_authors_skeleton_is_the_same_however_it_is_saved_and_cannot_swallow_the_page() {
        let expected = "<div id=\"mcp-widget-skeleton\" inert><div>\n</div></div>";
        assert_eq!(html_of("\u{feff}<div>\r\n</div>\r\n").unwrap(), expected);
        for wrong in ["<div>", "</div>", "<SCRIPT>", "<!-- open", &" x".repeat(MAX_BYTES)] {
            assert!(html_of(wrong).unwrap_err().to_string().contains("squelette"), "{wrong:.20}");
        }
    }

    #[test]
    fn it_is_as_tall_as_a_frame_of_a_fixed_height() {
        let html = Skeleton { file: None, height: None }.to_html(Sizing::Fixed(240)).unwrap();
        assert!(html.contains("height:240px"), "{html}");
    }
}
