//! Plural rules, locale matching and number formatting, through the browser's `Intl`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = Intl)]
extern "C" {
    type PluralRules;
    #[wasm_bindgen(constructor, catch)]
    fn new(locale: &str) -> Result<PluralRules, JsValue>;
    #[wasm_bindgen(method)]
    fn select(this: &PluralRules, count: usize) -> String;

    type Locale;
    #[wasm_bindgen(constructor, catch)]
    fn new(tag: &str) -> Result<Locale, JsValue>;
    #[wasm_bindgen(method)]
    fn maximize(this: &Locale) -> Locale;
    #[wasm_bindgen(method, getter)]
    fn language(this: &Locale) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn script(this: &Locale) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn region(this: &Locale) -> Option<String>;

    type NumberFormat;
    #[wasm_bindgen(constructor, catch)]
    fn new(locale: &str, options: &JsValue) -> Result<NumberFormat, JsValue>;
    #[wasm_bindgen(method)]
    fn format(this: &NumberFormat, digits: &str) -> String;
}

/// Picks the plural form of a [`Word`](super::Word)'s text for `count`, by the rules of `locale`.
pub fn plural_form<'a>(forms: &'a str, count: usize, locale: &str) -> &'a str {
    let Some((labelled, other)) = forms.rsplit_once('|') else { return forms };
    let Ok(rules) = PluralRules::new(locale) else { return other };
    let category = rules.select(count);
    labelled.split('|').find_map(|form| form.strip_prefix(&*category)?.strip_prefix(':')).unwrap_or(other)
}

/// Whether a catalogue for `tag` suits a user of `locale`. `zh-Hans` suits `zh-CN`, and not `zh-TW`.
pub(super) fn suits(tag: &str, locale: &str) -> bool {
    let (Ok(written), Ok(user)) = (Locale::new(tag), Locale::new(locale)) else { return false };
    let catalogue = written.maximize();
    let user = user.maximize();
    catalogue.language() == user.language()
        && catalogue.script() == user.script()
        && written.region().is_none_or(|region| user.region() == Some(region))
}

/// Writes a number such as `0.5` as the locale does. Any other text returns `None`.
pub(super) fn localize_number(plain: &str, locale: &str) -> Option<String> {
    let digits = plain.strip_prefix('-').unwrap_or(plain).replacen('.', "", 1);
    let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    let options = js_sys::JSON::parse(r#"{"maximumFractionDigits":20}"#).ok().filter(|_| is_number)?;
    Some(NumberFormat::new(locale, &options).ok()?.format(plain))
}
