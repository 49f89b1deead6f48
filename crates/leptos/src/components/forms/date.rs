use super::field::{Field, Notation, bound, notated};
use super::number::ascii_digits;
use crate::Format;
use crate::components::parts::*;
use crate::words::Phrase;

/// A field for a day, typed in the order of the host's locale or picked from a calendar.
#[component]
pub fn DateField(
    /// What it asks for.
    #[prop(into)]
    label: Text,
    /// The day as `YYYY-MM-DD`. It is empty while the field is empty or wrong.
    #[prop(into)]
    value: Bind<String>,
    /// The argument whose errors it shows. See [`Form`](crate::Form).
    #[prop(optional)]
    name: &'static str,
    /// A line of help under it.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// Holds the form back while it is empty.
    #[prop(optional)]
    required: bool,
    /// Greys it out.
    #[prop(optional, into)]
    disabled: Signal<bool>,
) -> impl IntoView {
    use_style(include_str!("date.css"));
    let days = Days { format: use_format(), not_a_date: words::NOT_A_DATE.here() };
    let names = [words::YEAR, words::MONTH, words::DAY].map(|word| word.here());
    let pattern =
        move || PARTS.iter().zip(names).fold(days.sample(), |text, (part, name)| text.replace(part, &name.get()));
    let (input, problem) = notated(days, value, required);
    // The browser's own field follows the browser's locale, so it only lends its calendar.
    let calendar = bound(el("input"), value)
        .attr("type", "date")
        .attr("tabindex", "-1")
        .attr("aria-hidden", "true")
        .flag("disabled", move || disabled.get());
    let button = el("span").class("mw-calendar").child(icon(icon::CALENDAR)).child(calendar);
    Field { label, name, hint, disabled }.wrap(input.bind_text("placeholder", pattern.into()), Some(button), problem)
}

/// A day whose year, month and day cannot be mistaken for each other.
const PARTS: [&str; 3] = ["2033", "11", "22"];

#[derive(Clone, Copy)]
struct Days {
    format: Format,
    not_a_date: Phrase,
}

impl Days {
    fn sample(self) -> String {
        self.write(&PARTS.join("-"))
    }
}

impl Notation for Days {
    type Value = String;

    fn write(self, iso: &String) -> String {
        const OPTIONS: &str = r#"{"year":"numeric","month":"2-digit","day":"2-digit","timeZone":"UTC",
            "calendar":"gregory","numberingSystem":"latn"}"#;
        midnight(iso).map_or_else(|| iso.clone(), |time| self.format.time_with(time, OPTIONS))
    }

    fn read(self, text: &str) -> Result<String, String> {
        if text.trim().is_empty() {
            return Ok(String::new());
        }
        let sample = self.sample();
        let iso = reorder(&ascii_digits(text, self.format), &sample).filter(|iso| midnight(iso).is_some());
        iso.ok_or_else(|| self.not_a_date.fill(&[&sample]))
    }
}

/// JavaScript takes the 30th of February for a day in March, so the day must also come back the same.
fn midnight(iso: &str) -> Option<f64> {
    let date = js_sys::Date::new(&iso.into());
    let is_day = iso.len() == 10 && !date.get_time().is_nan() && String::from(date.to_iso_string()).starts_with(iso);
    is_day.then(|| date.get_time())
}

fn digit_groups(text: &str) -> Vec<&str> {
    text.split(|sign: char| !sign.is_ascii_digit()).filter(|group| !group.is_empty()).collect()
}

/// `YYYY-MM-DD` from text whose parts are in the order of `sample`, or that starts with the year.
fn reorder(text: &str, sample: &str) -> Option<String> {
    let groups: [&str; 3] = digit_groups(text).try_into().ok()?;
    let order = if groups[0].len() == 4 { PARTS.to_vec() } else { digit_groups(sample) };
    let [year, month, day] = PARTS.map(|part| groups.get(order.iter().position(|other| *other == part)?));
    Some(format!("{}-{:0>2}-{:0>2}", year.filter(|year| year.len() == 4)?, month?, day?))
}
