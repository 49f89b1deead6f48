use super::field::{Field, bound};
use super::keeping::Kind;
use super::notation::{FormattedInput, Notation, formatted_input};
use super::pending::{Until, held};
use crate::Format;
use crate::components::parts::*;
use crate::locale::plain;
use crate::words::Phrase;

/// A field for a number in the format of the host's locale.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(guests: RwSignal<Option<f64>>) -> impl IntoView {
/// view! { <NumberField label="Guests" value=guests min=1.0 whole=true /> }
/// # }
/// ```
#[component(transparent)]
pub fn NumberField(
    /// The field's label.
    #[prop(into)]
    label: Text,
    /// The number. It is `None` while the field is empty or invalid.
    #[prop(into)]
    value: Bind<Option<f64>>,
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
    /// The minimum allowed value.
    #[prop(default = f64::MIN)]
    min: f64,
    /// The maximum allowed value.
    #[prop(default = f64::MAX)]
    max: f64,
    /// Allows only whole numbers.
    #[prop(optional)]
    whole: bool,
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
    let phrases = [words::NOT_A_NUMBER, words::TOO_PRECISE, words::NOT_WHOLE, words::AT_LEAST, words::AT_MOST];
    let numbers = Numbers { format: use_format(), min, max, whole, phrases: phrases.map(use_word) };
    let field = Field { label, name, hint, error, hide_label, disabled, class, node_ref };
    let value = value.as_text(|number| number.map(plain).unwrap_or_default(), number_in);
    let FormattedInput { input, problem, .. } = formatted_input(&field, numbers, value, required);
    // The number pads of iOS have no minus sign.
    input.set("inputmode", (min >= 0.0).then_some(if whole { "numeric" } else { "decimal" }));
    field.wrap(input, None, problem)
}

fn number_in(plain: &str) -> Option<f64> {
    (!plain.is_empty()).then(|| js_sys::parse_float(plain))
}

#[derive(Clone, Copy)]
struct Numbers {
    format: Format,
    min: f64,
    max: f64,
    whole: bool,
    phrases: [Phrase; 5],
}

impl Notation for Numbers {
    fn write(self, value: &str) -> String {
        number_in(value).map(|number| self.format.whole_number(number)).unwrap_or_default()
    }

    fn read(self, text: &str) -> Result<String, String> {
        if text.trim().is_empty() {
            return Ok(String::new());
        }
        let [not_a_number, too_precise, not_whole, at_least, at_most] = self.phrases;
        let with = |phrase: Phrase, number| Err(phrase.fill(&[&self.format.whole_number(number)]));
        let Some(typed) = self.format.locale().symbols().read(text) else {
            return with(not_a_number, if self.whole { 12.0 } else { 12.5 });
        };
        match js_sys::parse_float(&typed) {
            number if significant_digits(&plain(number)) != significant_digits(&typed) => Err(too_precise.get()),
            number if self.whole && number.fract() != 0.0 => Err(not_whole.get()),
            number if number < self.min => with(at_least, self.min),
            number if number > self.max => with(at_most, self.max),
            number => Ok(plain(number)),
        }
    }
}

fn significant_digits(plain: &str) -> String {
    let digits: String = plain.chars().take_while(|&sign| sign != 'e').filter(char::is_ascii_digit).collect();
    digits.trim_matches('0').into()
}

/// A slider for a number within a range, set by dragging or with the arrow keys.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(volume: RwSignal<f64>) -> impl IntoView {
/// view! { <Slider label="Volume" value=volume max=11.0 /> }
/// # }
/// ```
#[component(transparent)]
pub fn Slider(
    /// The field's label.
    #[prop(into)]
    label: Text,
    /// The slider's value.
    #[prop(into)]
    value: Bind<f64>,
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
    /// The start of the range.
    #[prop(optional)]
    min: f64,
    /// The end of the range.
    #[prop(default = 100.0)]
    max: f64,
    /// The size of a step.
    #[prop(default = 1.0)]
    step: f64,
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
    use_style!("slider.css");
    let format = use_format();
    let input = el("input").attr("type", "range");
    for (name, number) in [("min", min), ("max", max), ("step", step)] {
        input.set_property(name, &number.into());
    }
    let field = Field { label, name, hint, error, hide_label, disabled, class, node_ref };
    let value = field.keep(&input, value.as_text(plain, js_sys::parse_float), Kind::Chosen).value;
    let value = held(value, &input, Until::Changed);
    let figure = Text::from(move || format.whole_number(js_sys::parse_float(&value.get())));
    let input = bound(input, value);
    let shown = el("span").attr("aria-hidden", "true").bind_text(figure);
    field.wrap(input.bind_attr_text("aria-valuetext", figure), Some(shown), None.into())
}
