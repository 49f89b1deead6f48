//! Read-only queries on a SQLite file.

use mcp_widget_protocol::{Hints, Tool, Value, Visibility};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

/// Runs a query and opens the explorer.
pub struct ExploreData;

impl Tool for ExploreData {
    const NAME: &str = "explore_data";
    const TITLE: Option<&str> = Some("Explore data");
    const DESCRIPTION: &str = "Run one SQLite SELECT, and let the user filter, sort, group, chart and export its rows. \
                               Also gives the first rows as text. `SELECT sql FROM sqlite_schema` lists the tables.";
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = Query;
    type Output = QueryResult;
}

/// Fetches the pages after the first.
pub struct FetchRows;

impl Tool for FetchRows {
    const NAME: &str = "fetch_rows";
    const TITLE: Option<&str> = Some("Fetch rows");
    const DESCRIPTION: &str = "Fetch one page of the rows that `explore_data` found.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = Cursor;
    type Output = Page;
}

/// A query.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Query {
    /// One SELECT statement.
    #[schemars(example = &"SELECT * FROM orders")]
    pub sql: String,
}

/// What a query found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct QueryResult {
    /// The names of the columns.
    pub names: Vec<String>,
    /// The number of rows on all pages.
    pub row_count: u32,
    /// Whether the query has more rows than the server's limit, which are left out.
    pub is_cut: bool,
    /// The first rows.
    pub first: Vec<Cells>,
    /// The number of pages, with the first.
    pub page_count: u32,
    /// How to fetch the second page.
    pub next: Cursor,
}

/// One page of one result. It holds all that any replica of the server needs to find it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Cursor {
    /// The query.
    pub sql: String,
    /// A hash of its rows, so that the pages of different results are never mixed.
    pub fingerprint: String,
    /// The page's position, from 0.
    pub page: u32,
}

/// Some rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Page {
    /// Their cells, column by column.
    pub columns: Vec<Cells>,
}

/// One column of one page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Cells {
    /// For each row its number, or with `texts` the position of its text.
    #[serde(serialize_with = "without_zero_fractions")]
    #[schemars(with = "Vec<Option<f64>>")]
    pub values: Vec<Option<f64>>,
    /// In a column of text, each distinct one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub texts: Option<Vec<String>>,
}

impl Cells {
    /// The text that one of `values` stands for.
    pub fn text(&self, value: Option<f64>) -> Option<&str> {
        self.texts.as_ref()?.get(value? as usize).map(String::as_str)
    }
}

/// A number as it travels: `5`, and not `5.0`.
pub fn compact(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 9e15 { (number as i64).into() } else { number.into() }
}

fn without_zero_fractions<S: Serializer>(values: &[Option<f64>], output: S) -> Result<S::Ok, S::Error> {
    output.collect_seq(values.iter().map(|value| value.map(compact)))
}
