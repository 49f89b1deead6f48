use super::field::{Field, Notation, bound, notated};
use crate::Format;
use crate::components::parts::*;
use crate::format::plain;
use crate::words::Phrase;

/// A field for a number, written as the host's locale writes them.
#[component]
pub fn NumberField(
    /// What it asks for.
    #[prop(into)]
    label: Text,
    /// The number. It is `None` while the field is empty or wrong.
    #[prop(into)]
    value: Bind<Option<f64>>,
    /// The argument whose errors it shows. See [`Form`](crate::Form).
    #[prop(optional)]
    name: &'static str,
    /// A line of help under it.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// The least that it takes.
    #[prop(default = f64::MIN)]
    min: f64,
    /// The most that it takes.
    #[prop(default = f64::MAX)]
    max: f64,
    /// Takes only whole numbers.
    #[prop(optional)]
    whole: bool,
    /// Holds the form back while it is empty.
    #[prop(optional)]
    required: bool,
    /// Greys it out.
    #[prop(optional, into)]
    disabled: Signal<bool>,
) -> impl IntoView {
    let phrases = [words::NOT_A_NUMBER, words::NOT_WHOLE, words::AT_LEAST, words::AT_MOST].map(|word| word.here());
    let (input, problem) = notated(Numbers { format: use_format(), min, max, whole, phrases }, value, required);
    // The number pads of iOS have no minus sign.
    input.set("inputmode", (min >= 0.0).then_some(if whole { "numeric" } else { "decimal" }));
    Field { label, name, hint, disabled }.wrap(input, None, problem)
}

#[derive(Clone, Copy)]
struct Numbers {
    format: Format,
    min: f64,
    max: f64,
    whole: bool,
    phrases: [Phrase; 4],
}

impl Notation for Numbers {
    type Value = Option<f64>;

    fn write(self, value: &Option<f64>) -> String {
        let options = r#"{"maximumSignificantDigits":17,"useGrouping":"min2"}"#;
        value.map(|number| self.format.number_with(number, options)).unwrap_or_default()
    }

    fn read(self, text: &str) -> Result<Option<f64>, String> {
        if text.trim().is_empty() {
            return Ok(None);
        }
        let [not_a_number, not_whole, at_least, at_most] = self.phrases;
        let decimal = self.format.number(0.5).chars().find(|sign| !sign.is_numeric()).unwrap_or('.');
        let number = plain_number(&ascii_digits(text, self.format), decimal).map(|plain| js_sys::parse_float(&plain));
        let with = |phrase: Phrase, number| Err(phrase.fill(&[&self.format.number(number)]));
        match number {
            None => with(not_a_number, if self.whole { 12.0 } else { 12.5 }),
            Some(number) if self.whole && number.fract() != 0.0 => Err(not_whole.get()),
            Some(number) if number < self.min => with(at_least, self.min),
            Some(number) if number > self.max => with(at_most, self.max),
            number => Ok(number),
        }
    }
}

/// Replaces the locale's digits, and the wide forms that input methods give, and drops marks of direction.
pub(super) fn ascii_digits(text: &str, format: Format) -> String {
    let digits: Vec<char> = format.number_with(9_876_543_210.0, r#"{"useGrouping":false}"#).chars().rev().collect();
    let narrow = String::from(js_sys::JsString::from(text).normalize("NFKC"));
    let ascii = |sign| digits.iter().zip('0'..='9').find(|(digit, _)| **digit == sign).map_or(sign, |(_, ascii)| ascii);
    narrow.chars().filter(|sign| !matches!(sign, '\u{200e}' | '\u{200f}' | '\u{61c}')).map(ascii).collect()
}

/// A number as programs write it. Digit groups must be whole, so that `1,5` is never read as 15.
fn plain_number(text: &str, decimal: char) -> Option<String> {
    let text = text.trim();
    let (sign, text) = text.strip_prefix(['-', '\u{2212}']).map_or(("", text), |rest| ("-", rest));
    // The keyboards of locales with the Arabic sign mostly give a point.
    let is_decimal = |sign| sign == decimal || (sign == '.' && decimal == '\u{66b}');
    let (whole, fraction) = text.split_once(is_decimal).unwrap_or((text, ""));
    let groups: Vec<_> = whole.split([',', '.', ' ', '\'', '\u{2019}', '\u{66c}']).collect();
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
    (is_grouped_well && !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()))
        .then(|| format!("{sign}{whole}.{fraction}"))
}

/// A field for a number within a range, set by dragging or with the arrow keys.
#[component]
pub fn Slider(
    /// What it asks for.
    #[prop(into)]
    label: Text,
    /// The number.
    #[prop(into)]
    value: Bind<f64>,
    /// The argument whose errors it shows. See [`Form`](crate::Form).
    #[prop(optional)]
    name: &'static str,
    /// A line of help under it.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// The start of the range.
    #[prop(optional)]
    min: f64,
    /// The end of the range.
    #[prop(default = 100.0)]
    max: f64,
    /// The size of a step.
    #[prop(default = 1.0)]
    step: f64,
    /// Greys it out.
    #[prop(optional, into)]
    disabled: Signal<bool>,
) -> impl IntoView {
    use_style(include_str!("slider.css"));
    let (format, input) = (use_format(), el("input").attr("type", "range"));
    for (name, number) in [("min", min), ("max", max), ("step", step)] {
        input.set_property(name, &number.into());
    }
    let figure = Text::from(move || format.number(value.get()));
    let input =
        bound(input, Bind::new(move || plain(value.get()), move |text: String| value.set(js_sys::parse_float(&text))));
    let shown = el("span").attr("aria-hidden", "true").says(figure);
    Field { label, name, hint, disabled }.wrap(input.bind_text("aria-valuetext", figure), Some(shown), None.into())
}

#[cfg(test)]
mod tests {
    use super::plain_number;

    #[test]
    fn a_number_is_read_by_its_locale_or_refused() {
        for (text, decimal, plain) in [
            ("1,234.5", '.', Some("1234.5")),
            ("12,34,567", '.', Some("1234567.")),
            ("1.234,5", ',', Some("1234.5")),
            ("\u{2212}1 234,5", ',', Some("-1234.5")),
            (".5", '.', Some(".5")),
            ("1,5", '.', None),
            ("1.5", ',', None),
            ("0.125", ',', None),
            ("1e3", '.', None),
            ("-", '.', None),
            ("1.2.3", '.', None),
        ] {
            assert_eq!(plain_number(text, decimal).as_deref(), plain, "{text}");
        }
    }
}
