//! Read-only queries on a SQLite file.

use mcp_widget_protocol::{Hints, ModelReads, Tool, Value, Visibility};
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
    const MODEL_READS: ModelReads = ModelReads::TextAnd(&["names", "row_count", "is_cut"]);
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
    /// For each row its number, or with `texts` the position of its text. Null for no value, and for the rows below.
    #[serde(serialize_with = "without_zero_fractions")]
    #[schemars(with = "Vec<Option<f64>>")]
    pub values: Vec<Option<f64>>,
    /// In a column of text, each distinct one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub texts: Option<Vec<String>>,
    /// The rows of a column of numbers that hold text, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_texts: Vec<(u32, String)>,
    /// The rows, in order, whose number is in a column of text or is one that JSON would change.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_numbers: Vec<(u32, String)>,
}

/// One value of [`Cells`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry<'a> {
    /// No value.
    Null,
    /// A number.
    Number(f64),
    /// A number, as JavaScript writes one. An integer fits an `i64`.
    Numeral(&'a str),
    /// Text.
    Text(&'a str),
}

impl Cells {
    /// The value in a row.
    pub fn get(&self, row: usize) -> Entry<'_> {
        let entry = match (self.values[row], &self.texts) {
            (Some(number), None) => Some(Entry::Number(number)),
            (Some(position), Some(texts)) => texts.get(position as usize).map(|text| Entry::Text(text)),
            (None, _) => {
                find(&self.other_texts, row).map(Entry::Text).or(find(&self.other_numbers, row).map(Entry::Numeral))
            }
        };
        entry.unwrap_or(Entry::Null)
    }
}

fn find(others: &[(u32, String)], row: usize) -> Option<&str> {
    Some(&others[others.binary_search_by_key(&row, |(row, _)| *row as usize).ok()?].1)
}

/// Converts a number to JSON without a zero fraction: `5`, and not `5.0`.
pub fn compact(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 9e15 { (number as i64).into() } else { number.into() }
}

fn without_zero_fractions<S: Serializer>(values: &[Option<f64>], output: S) -> Result<S::Ok, S::Error> {
    output.collect_seq(values.iter().map(|value| value.map(compact)))
}
