use std::fmt::Write;

use mcp_widget::protocol::spreadsheet;

use super::{Cell, Dataset};

impl Dataset {
    /// Exports the headings and `rows` as CSV.
    ///
    /// The text starts with a byte order mark, so that Excel reads it as UTF-8. Text that a spreadsheet would run as a
    /// formula is prefixed with `'`. Empty text is `""`. Null is an empty field, or `""` if there is only one column,
    /// since readers skip an empty line.
    #[doc(alias = "CSV", alias = "export")]
    pub fn to_csv(&self, rows: &[u32]) -> String {
        let mut csv = String::from('\u{feff}');
        write_line(&mut csv, &mut self.columns().iter().map(|column| Cell::Text(column.name())));
        for &row in rows {
            write_line(&mut csv, &mut self.columns().iter().map(|column| column.get(row)));
        }
        csv
    }
}

fn write_line(csv: &mut String, cells: &mut dyn Iterator<Item = Cell<'_>>) {
    let start = csv.len();
    for (at, cell) in cells.enumerate() {
        if at > 0 {
            csv.push(',');
        }
        match cell {
            Cell::Text(text) => write_text(csv, text),
            other => _ = write!(csv, "{other}"),
        }
    }
    if csv.len() == start {
        csv.push_str("\"\"");
    }
    csv.push_str("\r\n");
}

fn write_text(csv: &mut String, text: &str) {
    let is_formula = spreadsheet::is_formula(text);
    // Spreadsheets in some locales split at semicolons or tabs.
    if is_formula || text.is_empty() || text.contains([',', ';', '\t', '"', '\r', '\n']) {
        csv.extend(["\"", if is_formula { "'" } else { "" }, &text.replace('"', "\"\""), "\""]);
    } else {
        csv.push_str(text);
    }
}
