//! How a locale writes amounts of one currency.

use wasm_bindgen::prelude::*;

use super::Locale;
use super::numbers::Symbols;

#[wasm_bindgen(module = "/js/intl.js")]
extern "C" {
    #[wasm_bindgen(js_name = moneyNotation)]
    fn money_notation(locale: Option<&str>, currency: &str) -> Vec<String>;
}

pub(crate) struct MoneyNotation {
    /// Austria and Switzerland write money with other signs than plain numbers.
    symbols: Symbols,
    /// The currency's code and symbols, the longest first.
    names: Vec<String>,
    /// How many decimal places the currency has.
    pub decimals: u32,
}

impl MoneyNotation {
    pub fn new(locale: &Locale, currency: &str) -> Self {
        let mut parts = money_notation(locale.tag(), currency).into_iter();
        let symbols = Symbols::new(&parts.next().unwrap_or_default());
        let decimals = parts.next().and_then(|count| count.parse().ok()).unwrap_or_default();
        Self { symbols, names: parts.map(|name| symbols.to_ascii(&name)).collect(), decimals }
    }

    /// Parses an amount into plain digits. The currency may be omitted, but must not be a different one.
    pub fn read(&self, text: &str) -> Option<String> {
        let text = self.symbols.to_ascii(text);
        let text = text.trim();
        let (sign, unsigned) = text.strip_prefix('-').map_or(("", text), |rest| ("-", rest.trim_start()));
        let without = |name: &String| unsigned.strip_prefix(name).or_else(|| unsigned.strip_suffix(name));
        let number = self.names.iter().find_map(without).unwrap_or(unsigned);
        self.symbols.read(&[sign, number.trim()].concat())
    }
}
