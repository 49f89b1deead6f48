//! The tools of the Parquet viewer.

use mcp_widget_protocol::{FileRange, Hints, RangeRequest, Tool, Visibility};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Opens the viewer.
pub struct ViewParquet;

impl Tool for ViewParquet {
    const NAME: &str = "view_parquet";
    const TITLE: Option<&str> = Some("View a Parquet file");
    const DESCRIPTION: &str = "Show the schema and the rows of a Parquet file. The user can scroll and plot it.";
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = FileName;
    type Output = FileName;
}

/// Gives the viewer the bytes that it asks for.
pub struct ReadParquet;

impl Tool for ReadParquet {
    const NAME: &str = "read_parquet";
    const TITLE: Option<&str> = Some("Read a Parquet file");
    const DESCRIPTION: &str = "Read a range of the bytes of a Parquet file.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = RangeRequest<FileName>;
    type Output = FileRange;
}

/// A file in the server's folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FileName {
    /// The file's name, without a folder.
    #[schemars(example = &"trips.parquet")]
    pub name: String,
}
