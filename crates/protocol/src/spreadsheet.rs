//! Guards an export against CSV injection, in which a spreadsheet runs a user's text as a formula.

/// Returns whether a spreadsheet would run `text` as a formula. Write a `'` before such text in a CSV file.
///
/// ```
/// use mcp_widget_protocol::spreadsheet::is_formula;
///
/// assert!(is_formula("=SUM(A1:A9)"));
/// assert!(!is_formula("-12.50"));
/// ```
#[doc(alias = "CSV")]
pub fn is_formula(text: &str) -> bool {
    let starts_as_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    starts_as_formula && !is_plain_number(text)
}

/// Whether `text` is a number such as `-12.50` or `+1e-3`, which a spreadsheet does not run.
fn is_plain_number(text: &str) -> bool {
    fn unsigned(text: &str) -> &str {
        text.strip_prefix(['+', '-']).unwrap_or(text)
    }
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    is_digits(&unsigned(digits).replacen('.', "", 1)) && is_digits(unsigned(exponent))
}
