use super::field::{Field, bound};
use super::notation::{FormattedInput, Notation, formatted_input};
use crate::Format;
use crate::components::parts::*;
use crate::words::Phrase;

/// A date field, in which the user types in the format of the host's locale or picks from a calendar.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(start: RwSignal<String>) -> impl IntoView {
/// view! { <DateField label="First day" value=start from_today=true /> }
/// # }
/// ```
#[doc(alias = "datepicker", alias = "calendar")]
#[component(transparent)]
pub fn DateField(
    /// The field's label.
    #[prop(into)]
    label: Text,
    /// The date as `YYYY-MM-DD`. It is empty while the field is empty or invalid.
    #[prop(into)]
    value: Bind<String>,
    /// The path of the tool argument whose errors the field shows. See [`Form`](crate::Form).
    #[prop(optional, into)]
    name: String,
    /// Help text under the field.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// An error to show in place of the hint. It does not prevent the form from being submitted.
    #[prop(optional, into)]
    error: MaybeProp<String>,
    /// Hides the label visually, but keeps it for screen readers.
    #[prop(optional)]
    hide_label: bool,
    /// Rejects dates before today in the host's time zone.
    #[prop(optional)]
    from_today: bool,
    /// Prevents the form from being submitted while the field is empty.
    #[prop(optional)]
    required: bool,
    /// Disables the field.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<input>` element.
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
    // The native date input follows the browser's locale and not the host's, so it is used only for its calendar.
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
