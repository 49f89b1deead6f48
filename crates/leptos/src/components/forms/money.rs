use mcp_widget::Decimal;

use super::field::Field;
use super::notation::{FormattedInput, Notation, formatted_input};
use crate::Format;
use crate::components::parts::*;
use crate::locale::MoneyNotation;
use crate::words::Phrase;

/// A field for an exact amount of money, written as the locale writes it, such as `2.598,50 €`. The user may leave out
/// the currency and the digit groups. It refuses more decimal places than the currency has, and never rounds.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(price: RwSignal<Option<Decimal>>) -> impl IntoView {
/// view! { <MoneyField label="Price" value=price currency="EUR" min=Decimal::ZERO /> }
/// # }
/// ```
#[component(transparent)]
pub fn MoneyField(
    /// What it asks for.
    #[prop(into)]
    label: Text,
    /// The amount. It is `None` while the field is empty or wrong.
    #[prop(into)]
    value: Bind<Option<Decimal>>,
    /// A code of ISO 4217, such as `EUR`.
    #[prop(into)]
    currency: Text,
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
    /// The least that it takes.
    #[prop(optional)]
    min: Option<Decimal>,
    /// The most that it takes.
    #[prop(optional)]
    max: Option<Decimal>,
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
    let phrases = [words::NOT_AN_AMOUNT, words::TOO_MANY_DECIMALS, words::AT_LEAST, words::AT_MOST].map(use_word);
    let amounts = Amounts { format: use_format(), currency, min, max, phrases };
    let field = Field { label, name, hint, error, hide_label, disabled, class, node_ref };
    let value = value.as_text(|amount| amount.map(plain).unwrap_or_default(), amount_in);
    let FormattedInput { input, problem, .. } = formatted_input(&field, amounts, value, required);
    // The number pads of iOS have no minus sign.
    input.set("inputmode", min.is_some_and(|min| min >= Decimal::ZERO).then_some("decimal"));
    field.wrap(input, None, problem)
}

/// Equal amounts give the same text, though a server has padded one with zeros.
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
