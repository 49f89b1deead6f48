/// Formats a number without localization. The browser does it, so that the widget does not link Rust's float
/// formatting.
pub(crate) fn plain(number: f64) -> String {
    js_sys::Number::from(number).to_string_with_radix(10).map(String::from).unwrap_or_default()
}

/// A locale's digits and number signs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Symbols {
    digits: [char; 10],
    decimal: char,
    group: char,
    minus: char,
}

impl Symbols {
    /// Reads the ten digits, followed by the decimal, group and minus signs.
    pub(super) fn new(all: &str) -> Self {
        let mut symbols = all.chars();
        let mut next = || symbols.next().unwrap_or(' ');
        Self { digits: std::array::from_fn(|_| next()), decimal: next(), group: next(), minus: next() }
    }

    pub fn groups_with_spaces(&self) -> bool {
        self.group.is_whitespace()
    }

    /// Localizes a plain number, keeping every digit and adding no grouping.
    pub fn write(&self, plain: &str) -> String {
        let localize = |sign: char| match sign {
            '.' => self.decimal,
            '-' => self.minus,
            _ => sign.to_digit(10).map_or(sign, |digit| self.digits[digit as usize]),
        };
        plain.replace("Infinity", "∞").chars().map(localize).collect()
    }

    /// Replaces the locale's digits and the wide forms that input methods give, and drops marks of direction. Unicode's
    /// own normalization would also turn `10²` into `102`.
    pub fn to_ascii(self, text: &str) -> String {
        let ascii = |sign: char| {
            let digit = |zero: char| char::from_digit(u32::from(sign) - u32::from(zero), 10);
            match sign {
                '\u{200e}' | '\u{200f}' | '\u{61c}' => None,
                '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(sign) - 0xfee0),
                '\u{660}'..='\u{669}' => digit('\u{660}'),
                '\u{6f0}'..='\u{6f9}' => digit('\u{6f0}'),
                '\u{2212}' => Some('-'),
                _ if sign.is_whitespace() => Some(' '),
                _ => Some(
                    self.digits.iter().zip('0'..='9').find(|(own, _)| **own == sign).map_or(sign, |(_, ascii)| ascii),
                ),
            }
        };
        text.chars().filter_map(ascii).collect()
    }

    /// Parses a localized number into plain digits. Digit groups must be complete and use the locale's separator, so
    /// that `1,5` is never read as 15, nor a French `1.500` as 1500.
    pub fn read(&self, text: &str) -> Option<String> {
        let text = self.to_ascii(text);
        let (sign, text) = text.trim().strip_prefix('-').map_or(("", text.trim()), |rest| ("-", rest));
        // In locales with the Arabic decimal separator, most keyboards type a point.
        let is_decimal = |sign| sign == self.decimal || (sign == '.' && self.decimal == '\u{66b}');
        let (whole, fraction) = text.split_once(is_decimal).unwrap_or((text, ""));
        let separator = whole.chars().find(|&sign| sign == self.group || matches!(sign, ' ' | '\'' | '\u{2019}'));
        let groups: Vec<_> = whole.split(|sign| Some(sign) == separator).collect();
        let is_grouped_well = match &groups[..] {
            [first, middle @ .., last] => {
                matches!(first.len(), 1..=3)
                    && !first.starts_with('0')
                    && middle.iter().all(|group| matches!(group.len(), 2 | 3))
                    && last.len() == 3
            }
            _ => true,
        };
        let whole = groups.concat();
        let digits = format!("{whole}{fraction}");
        let is_number = is_grouped_well && !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        is_number.then(|| format!("{sign}{whole}{}{fraction}", if fraction.is_empty() { "" } else { "." }))
    }
}

#[cfg(test)]
mod tests {
    use super::Symbols;

    #[test]
    fn a_number_is_read_by_its_locale_or_refused() {
        let [english, german, french] =
            [".,-", ",.-", ",\u{202f}-"].map(|signs| Symbols::new(&format!("0123456789{signs}")));
        for (text, symbols, plain) in [
            ("1,234.5", english, Some("1234.5")),
            ("12,34,567", english, Some("1234567")),
            ("1.234,5", german, Some("1234.5")),
            ("\u{2212}1 234,5", german, Some("-1234.5")),
            ("1\u{a0}500", french, Some("1500")),
            (".5", english, Some(".5")),
            ("1,5", english, None),
            ("1.5", german, None),
            ("0.125", german, None),
            ("1.500", french, None),
            ("1,234 567", english, None),
            ("10²", english, None),
            ("1e3", english, None),
            ("-", english, None),
            ("1.2.3", english, None),
        ] {
            assert_eq!(symbols.read(text).as_deref(), plain, "{text}");
        }
    }
}
