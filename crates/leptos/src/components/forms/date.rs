use super::field::{Field, bound};
use super::notation::{FormattedInput, Notation, formatted_input};
use crate::Format;
use crate::components::parts::*;
use crate::words::Phrase;

/// A field for a day, typed as the host's locale writes days or picked from a calendar.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(start: RwSignal<String>) -> impl IntoView {
/// view! { <DateField label="First day" value=start from_today=true /> }
/// # }
/// ```
#[component(transparent)]
pub fn DateField(
    /// What it asks for.
    #[prop(into)]
    label: Text,
    /// The day as `YYYY-MM-DD`. It is empty while the field is empty or wrong.
    #[prop(into)]
    value: Bind<String>,
    /// The argument whose errors it shows. See [`Form`](crate::Form).
    #[prop(optional, into)]
    name: String,
    /// A line of help under it.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// What is wrong with the value. It is shown in place of the hint, and does not hold a form back.
    #[prop(optional, into)]
    error: MaybeProp<String>,
    /// Keeps the label for screen readers alone.
    #[prop(optional)]
    hide_label: bool,
    /// Refuses a day that has passed in the host's time zone.
    #[prop(optional)]
    from_today: bool,
    /// Holds the form back while it is empty.
    #[prop(optional)]
    required: bool,
    /// Greys it out.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<input>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("date.css");
    let format = use_format();
    let field = Field { label, name, hint, error, hide_label, disabled, class, node_ref };
    let days =
        Days { format, from_today, not_a_date: use_word(words::NOT_A_DATE), has_passed: use_word(words::DAY_PASSED) };
    let names = [words::YEAR, words::MONTH, words::DAY].map(use_word);
    let pattern = move || format.locale().day_pattern(names.map(Phrase::get));
    let FormattedInput { input, problem, value } = formatted_input(&field, days, value, required);
    // The browser's own field follows the browser's locale, so it only lends its calendar.
    let calendar = bound(el("input"), value)
        .attr("type", "date")
        .bind_attr("min", move || from_today.then(|| format.today()))
        .attr("tabindex", "-1")
        .attr("aria-hidden", "true")
        .flag("disabled", move || disabled.get());
    let button = span("mw-calendar").child(icon(icon::CALENDAR)).child(calendar);
    field.wrap(input.bind_attr_text("placeholder", pattern.into()), Some(button), problem)
}

#[derive(Clone, Copy)]
struct Days {
    format: Format,
    from_today: bool,
    not_a_date: Phrase,
    has_passed: Phrase,
}

impl Notation for Days {
    fn write(self, iso: &str) -> String {
        self.format.locale().numeric_day(iso)
    }

    fn read(self, text: &str) -> Result<String, String> {
        if text.trim().is_empty() {
            return Ok(String::new());
        }
        let locale = self.format.locale();
        match locale.read_day(text) {
            None => Err(self.not_a_date.fill(&[&locale.sample_day()])),
            Some(day) if self.from_today && day < self.format.today() => Err(self.has_passed.get()),
            Some(day) => Ok(day),
        }
    }
}
