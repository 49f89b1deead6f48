//! The review of a change to a text.

use mcp_widget_protocol::{Hints, ModelReads, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Opens the review.
pub struct ReviewDiff;

impl Tool for ReviewDiff {
    const NAME: &str = "review_diff";
    const TITLE: Option<&str> = Some("Review changes");
    const DESCRIPTION: &str = "Let the user accept or reject each change between two versions of a text. Their \
                               decision arrives as a message. Also gives the changes as a unified diff.";
    const HINTS: Hints = Hints::READ_ONLY;
    const MODEL_READS: ModelReads = ModelReads::TextAnd(&["added", "removed"]);
    type Input = Versions;
    type Output = ChangeSize;
}

/// Two versions of one text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Versions {
    /// The whole text as it is.
    #[schemars(example = &"fn total(prices: &[u32]) -> u32 {\n    let mut sum = 0;\n    for price in prices {\n        sum += price;\n    }\n    sum\n}\n")]
    pub before: String,
    /// The whole text as it would be.
    #[schemars(example = &"fn total(prices: &[u64]) -> u64 {\n    let mut sum = 0;\n    for price in prices {\n        sum += price;\n    }\n    sum + SHIPPING\n}\n")]
    pub after: String,
    /// The file's name, to show to the user. No file is read or written.
    #[schemars(example = &"src/cart.rs")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
}

impl Versions {
    /// Returns the file name to use in a diff of the two versions.
    pub fn file_name(&self) -> &str {
        self.path.as_deref().filter(|path| !path.is_empty()).unwrap_or("text")
    }
}

/// How much has changed. The texts are not sent back: the widget reads them from the call's arguments.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ChangeSize {
    /// The number of lines that are added.
    pub added: u32,
    /// The number of lines that are removed.
    pub removed: u32,
}
