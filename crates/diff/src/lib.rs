//! Compares two texts. `mcp-widget-leptos` shows a [`Comparison`], and a server can make the same one for the model.
//!
//! ```
//! use mcp_widget_diff::{Choice, Comparison};
//!
//! let comparison = Comparison::new("a\nb\nc\n", "A\nb\nC\n");
//! assert_eq!(comparison.apply(&[Choice::Accepted, Choice::Rejected]), "A\nb\nc\n");
//! assert!(comparison.to_patch("notes.txt").starts_with("--- a/notes.txt\n+++ b/notes.txt\n@@ -1,3 +1,3 @@\n-a\n+A\n"));
//! ```

mod anchors;
mod comparison;
mod hunks;
mod patch;
mod words;

pub use comparison::{Choice, Comparison, Version};
pub use hunks::Hunk;
pub use words::changed_words;
