//! Formats numbers and dates in the host's locale, through the browser's `Intl`.

use std::cell::RefCell;

use js_sys::JSON;
use leptos::prelude::*;
use mcp_widget::Decimal;
use wasm_bindgen::prelude::*;

use crate::locale::{Locale, Timestamp, Zone};
use crate::{use_locale, use_time_zone};

#[wasm_bindgen(js_namespace = Intl)]
extern "C" {
    type NumberFormat;
    #[wasm_bindgen(constructor, catch)]
    fn new(locale: Option<&str>, options: &JsValue) -> Result<NumberFormat, JsValue>;

    type DateTimeFormat;
    #[wasm_bindgen(constructor, catch)]
    fn new(locale: Option<&str>, options: &JsValue) -> Result<DateTimeFormat, JsValue>;
}

#[wasm_bindgen]
extern "C" {
    /// A `NumberFormat` or a `DateTimeFormat`.
    #[derive(Clone)]
    type Formatter;
    #[wasm_bindgen(method, catch)]
    fn format(this: &Formatter, value: &JsValue) -> Result<String, JsValue>;
}

/// The locale, time zone and options of a formatter.
type Key = (Option<String>, Option<String>, String);

thread_local! {
    /// Formatters are cached, because creating one takes a hundred times as long as using it.
    static FORMATTERS: RefCell<Vec<(Key, Formatter)>> = const { RefCell::new(Vec::new()) };
}

/// A formatter for numbers and dates in the host's locale and time zone, from [`use_format`].
///
/// It falls back to the browser's locale and time zone. Each use is tracked. The handle is `Copy`.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    locale: Signal<Option<String>>,
    time_zone: Signal<Option<String>>,
}

/// Returns a formatter for numbers, money and dates in the host's locale and time zone.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let format = use_format();
/// view! { {move || format.number(1234.5)} " on " {move || format.day("2031-03-10")} }
/// # }
/// ```
#[doc(alias = "i18n", alias = "l10n", alias = "Intl")]
pub fn use_format() -> Format {
    Format { locale: use_locale(), time_zone: use_time_zone() }
}

impl Format {
    /// Formats a number with digit grouping, and up to 3 decimals.
    pub fn number(&self, value: f64) -> String {
        self.number_with(value, "{}")
    }

    /// Formats a number with `Intl.NumberFormat` options as JSON, such as `{"style":"currency","currency":"EUR"}`.
    ///
    /// # Panics
    ///
    /// Panics if `options` is not valid JSON, or if `Intl.NumberFormat` rejects it.
    pub fn number_with(&self, value: f64, options: &str) -> String {
        // An empty sum is -0.0, which `Intl` would show with its sign. Adding zero makes it 0.0.
        self.value_with(&(value + 0.0).into(), options)
    }

    /// Formats an amount in an ISO 4217 currency, such as `EUR`, with all its digits and no rounding.
    #[doc(alias = "currency")]
    pub fn money(&self, amount: Decimal, currency: &str) -> String {
        let digits = amount.normalize().to_string();
        // The code may be a server's text, and `Intl` throws for any but three letters.
        if currency.len() != 3 || !currency.bytes().all(|letter| letter.is_ascii_alphabetic()) {
            return [&self.value_with(&digits.into(), r#"{"maximumFractionDigits":20}"#), currency].join(" ");
        }
        let options = format!(r#"{{"style":"currency","currency":"{currency}","maximumFractionDigits":20}}"#);
        self.value_with(&digits.into(), &options)
    }

    /// Formats a number, a `BigInt`, or decimal digits as text.
    pub(crate) fn value_with(&self, value: &JsValue, options: &str) -> String {
        let key = (self.locale.get(), None, options.into());
        format(key, value, |locale, options| NumberFormat::new(locale, options).map(Into::into))
    }

    /// Formats a size in bytes, kB, MB or GB, whichever is the largest that it reaches, with up to 2 decimals.
    pub fn bytes(&self, bytes: u64) -> String {
        let units = [("gigabyte", 1e9), ("megabyte", 1e6), ("kilobyte", 1e3)];
        let (unit, size) = units.into_iter().find(|(_, size)| bytes as f64 >= *size).unwrap_or(("byte", 1.0));
        // The short form of a byte has no plural.
        let display = if bytes < 1000 { "long" } else { "short" };
        let options =
            format!(r#"{{"style":"unit","unit":"{unit}","unitDisplay":"{display}","maximumFractionDigits":2}}"#);
        self.number_with(bytes as f64 / size, &options)
    }

    /// Formats a `YYYY-MM-DD` date, or the date of a timestamp in the host's time zone.
    ///
    /// Any other text is returned unchanged.
    pub fn day(&self, iso: &str) -> String {
        self.locale().worded_day(&self.zone().localize(iso))
    }

    /// Formats a date and time, given in milliseconds since 1970.
    pub fn time(&self, millis: f64) -> String {
        self.time_with(millis, r#"{"dateStyle":"medium","timeStyle":"short"}"#)
    }

    /// Formats a time with `Intl.DateTimeFormat` options as JSON, such as `{"weekday":"long"}`.
    ///
    /// # Panics
    ///
    /// Panics if `options` is not valid JSON, or if `Intl.DateTimeFormat` rejects it.
    pub fn time_with(&self, millis: f64, options: &str) -> String {
        let key = (self.locale.get(), self.time_zone.get(), options.into());
        format(key, &millis.into(), |locale, options| DateTimeFormat::new(locale, options).map(Into::into))
    }

    /// Parses `YYYY-MM-DD`, with or without a time, into milliseconds since 1970.
    ///
    /// Text without a UTC offset is read in the host's time zone, so that it is displayed as it is written.
    pub fn parse_time(&self, iso: &str) -> Option<f64> {
        Some(self.zone().moment(Timestamp::parse(iso)?))
    }

    /// Converts a wall-clock time in the user's time zone, given as if it were UTC, to milliseconds since 1970.
    pub(crate) fn moment_of(&self, on_clock: f64) -> f64 {
        self.zone().moment_on_clock(on_clock)
    }

    /// Returns today's date in the user's time zone, as `YYYY-MM-DD`.
    pub(crate) fn today(&self) -> String {
        let now = js_sys::Date::now();
        String::from(js_sys::Date::new(&(now + self.utc_offset(now)).into()).to_iso_string())[..10].into()
    }

    /// A number with all of its digits. Short ones, such as years, are not grouped.
    pub(crate) fn whole_number(&self, value: f64) -> String {
        self.number_with(value, r#"{"maximumSignificantDigits":17,"useGrouping":"min2"}"#)
    }

    pub(crate) fn locale(&self) -> Locale {
        Locale::new(self.locale.get().as_deref())
    }

    /// Returns how many milliseconds the user's clock is ahead of UTC at a moment.
    pub(crate) fn utc_offset(&self, millis: f64) -> f64 {
        self.zone().offset_at(millis)
    }

    pub(crate) fn zone(&self) -> Zone {
        Zone::new(self.time_zone.get())
    }

    /// Formats a count. Most small counts skip `Intl`, because a page's first formatter takes tens of milliseconds to
    /// create.
    pub(crate) fn count(&self, count: usize) -> String {
        let is_plain = count < 1000 && self.locale.get().is_some_and(|locale| has_ascii_digits(&locale));
        if is_plain { count.to_string() } else { self.number(count as f64) }
    }
}

/// The two-letter languages that in some region or script have digits of their own, by the Unicode CLDR.
const OWN_DIGITS: &str = "ar as bh bn dz fa ff ks mr my ne pa ps sa sd ur uz";

/// Returns true only for a simple tag such as `de` or `de-CH`, since any other subtag may select other digits.
fn has_ascii_digits(locale: &str) -> bool {
    let (language, rest) = locale.split_at_checked(2).unwrap_or_default();
    language.len() == 2
        && language.bytes().all(|letter| letter.is_ascii_lowercase())
        && matches!(rest.as_bytes(), [] | [b'-', _, _])
        && OWN_DIGITS.split(' ').all(|other| other != language)
}

type Construct = fn(Option<&str>, &JsValue) -> Result<JsValue, JsValue>;

fn format(key: Key, value: &JsValue, construct: Construct) -> String {
    FORMATTERS.with_borrow_mut(|formatters| {
        let at = formatters.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            let formatter = formatter(&key, construct);
            formatters.push((key, formatter));
            formatters.len() - 1
        });
        formatters[at].1.format(value).unwrap_or_default()
    })
}

/// Creates a formatter. A locale or time zone that the browser does not know is ignored.
fn formatter((locale, time_zone, options): &Key, construct: Construct) -> Formatter {
    let attempt = |(locale, time_zone): (&Option<String>, &Option<String>)| {
        let options = JSON::parse(options).ok()?;
        if let Some(zone) =
            time_zone.as_ref().filter(|_| !js_sys::Reflect::has(&options, &"timeZone".into()).unwrap_or(true))
        {
            js_sys::Reflect::set(&options, &"timeZone".into(), &zone.into()).ok()?;
        }
        construct(locale.as_deref(), &options).ok()
    };
    let found =
        [(locale, time_zone), (locale, &None), (&None, time_zone), (&None, &None)].into_iter().find_map(attempt);
    found.unwrap_or_else(|| panic!("`{options}` are not valid options of `Intl`, written as JSON")).unchecked_into()
}
