//! Compares two texts line by line, in close to linear time.
//!
//! The crate compiles natively and for WebAssembly. A widget can therefore show a diff with `mcp-widget-leptos`, while
//! its server computes the same hunks for the model, or applies the ones that the user has accepted.
//!
//! ```
//! use mcp_widget_diff::{Choice, Comparison};
//!
//! let comparison = Comparison::new("a\nb\nc\n", "A\nb\nC\n");
//! assert_eq!(comparison.apply(&[Choice::Accepted, Choice::Rejected]), "A\nb\nc\n");
//!
//! let patch = comparison.to_patch("notes.txt");
//! assert!(patch.starts_with("--- a/notes.txt\n+++ b/notes.txt\n@@ -1,3 +1,3 @@\n-a\n+A\n"));
//! ```
//!
//! # A tour
//!
//! 1. [`Comparison`] compares two texts, and holds a [`Version`] of each.
//! 2. [`Comparison::hunks`] returns each run of changed lines as a [`Hunk`].
//! 3. [`Comparison::apply`] merges the hunks according to a [`Choice`] for each.
//! 4. [`Comparison::to_patch`] writes a unified diff, and [`changed_words`] finds the changes within a line.
//!
//! The crate has no Cargo features.

mod anchors;
mod comparison;
mod hunks;
mod patch;
mod words;

pub use comparison::{Choice, Comparison, Version};
pub use hunks::Hunk;
pub use words::changed_words;
