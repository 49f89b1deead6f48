use mcp_widget::Decimal;

use super::field::Field;
use super::notation::{FormattedInput, Notation, formatted_input};
use crate::Format;
use crate::components::parts::*;
use crate::locale::MoneyNotation;
use crate::words::Phrase;

/// A field for an exact amount of money in the locale's format, such as `2.598,50 €`.
///
/// The user may leave out the currency and the group separators. The field rejects more decimal places than the
/// currency has, and never rounds.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(price: RwSignal<Option<Decimal>>) -> impl IntoView {
/// view! { <MoneyField label="Price" value=price currency="EUR" min=Decimal::ZERO /> }
/// # }
/// ```
#[doc(alias = "currency")]
#[component(transparent)]
pub fn MoneyField(
    /// The field's label.
    #[prop(into)]
    label: Text,
    /// The amount. It is `None` while the field is empty or invalid.
    #[prop(into)]
    value: Bind<Option<Decimal>>,
    /// An ISO 4217 currency code, such as `EUR`.
    #[prop(into)]
    currency: Text,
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
    #[prop(optional)]
    min: Option<Decimal>,
    /// The maximum allowed value.
    #[prop(optional)]
    max: Option<Decimal>,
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
    let phrases = [words::NOT_AN_AMOUNT, words::TOO_MANY_DECIMALS, words::AT_LEAST, words::AT_MOST].map(use_word);
    let amounts = Amounts { format: use_format(), currency, min, max, phrases };
    let field = Field { label, name, hint, error, hide_label, disabled, class, node_ref };
    let value = value.as_text(|amount| amount.map(plain).unwrap_or_default(), amount_in);
    let FormattedInput { input, problem, .. } = formatted_input(&field, amounts, value, required);
    // The number pads of iOS have no minus sign.
    input.set("inputmode", min.is_some_and(|min| min >= Decimal::ZERO).then_some("decimal"));
    field.wrap(input, None, problem)
}

/// Formats an amount without trailing zeros, so that equal amounts have the same text even if a server pads one.
fn plain(amount: Decimal) -> String {
    amount.normalize().to_string()
}

fn amount_in(plain: &str) -> Option<Decimal> {
    Decimal::from_str_exact(plain).ok()
}

#[derive(Clone, Copy)]
struct Amounts {
    format: Format,
    currency: Text,
    min: Option<Decimal>,
    max: Option<Decimal>,
    phrases: [Phrase; 4],
}

impl Notation for Amounts {
    fn write(self, value: &str) -> String {
        amount_in(value).map(|amount| self.format.money(amount, &self.currency.get())).unwrap_or_default()
    }

    fn read(self, text: &str) -> Result<String, String> {
        if text.trim().is_empty() {
            return Ok(String::new());
        }
        let [not_an_amount, too_many_decimals, at_least, at_most] = self.phrases;
        let currency = self.currency.get();
        let notation = MoneyNotation::new(&self.format.locale(), &currency);
        let with = |phrase: Phrase, amount| Err(phrase.fill(&[&self.format.money(amount, &currency)]));
        let Some(amount) = notation.read(text).and_then(|typed| amount_in(&typed)) else {
            return with(not_an_amount, Decimal::new(1250, 0));
        };
        let decimals = notation.decimals as usize;
        match (self.min, self.max) {
            _ if amount.normalize().scale() > notation.decimals => {
                Err(too_many_decimals.fill_plural(decimals, &[&self.format.count(decimals)]))
            }
            (Some(min), _) if amount < min => with(at_least, min),
            (_, Some(max)) if amount > max => with(at_most, max),
            _ => Ok(plain(amount)),
        }
    }
}
