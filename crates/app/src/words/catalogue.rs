//! Chooses the catalogues that match the locale, and translates with them.

use mcp_widget_protocol::FieldError;
use mcp_widget_protocol::messages::{fill, values_in};

use super::built_in::{ALL, AT_LEAST, AT_MOST, LESS_THAN, MORE_THAN, WIDGET_STOPPED};
use super::intl::{localize_number, plural_form, suits};
use super::word::{Translator, Word, set_translator};
use crate::app::App;
use crate::{HostContext, json};

/// The messages whose value is a number to localize. In any other message, digits may be part of a name.
const BOUNDS: [Word; 4] = [AT_LEAST, AT_MOST, LESS_THAN, MORE_THAN];

/// The translations of [`Word`]s into one language. The [`words`](crate::words) module has an example.
#[derive(Clone, Copy, Debug)]
pub struct Catalogue {
    locale: &'static str,
    entries: &'static [(Word, &'static str)],
}

impl Catalogue {
    /// Creates a catalogue for `locale`, a BCP 47 tag such as `de`, `zh-Hans` or `pt-BR`.
    ///
    /// A tag without a region matches all regions.
    pub const fn new(locale: &'static str, entries: &'static [(Word, &'static str)]) -> Self {
        Self { locale, entries }
    }

    /// Returns the catalogue's BCP 47 tag.
    pub const fn locale(&self) -> &'static str {
        self.locale
    }

    /// Returns the catalogue's translation of a word, if it has one.
    pub fn get(&self, word: Word) -> Option<&'static str> {
        self.entries.iter().find(|(own, _)| *own == word).map(|(_, text)| *text)
    }

    /// Returns the built-in words that the catalogue does not translate.
    ///
    /// Assert in a test that there are none, so that you notice when an update adds a word.
    pub fn missing_words(&self) -> Vec<Word> {
        ALL.iter().copied().filter(|&word| self.get(word).is_none()).collect()
    }
}

impl App {
    /// Translates all words from now on, with those of `catalogues` that match the locale.
    ///
    /// A later catalogue overrides an earlier one, and a word that none has stays in English. If the host sends no
    /// locale, the browser's is used.
    #[doc(alias = "i18n", alias = "translate")]
    pub fn use_catalogues(&self, catalogues: &'static [Catalogue]) {
        let choose = move |locale: &Option<String>| {
            let of_browser = || json::get(&json::get(&js_sys::global(), "navigator"), "language").as_string();
            let locale = locale.clone().or_else(of_browser).unwrap_or_default().replace('_', "-");
            let catalogues = catalogues.iter().rev().filter(|it| suits(it.locale, &locale)).copied().collect();
            set_translator(Some(Box::new(Language { locale, catalogues })));
            // After a panic no Rust can run, so the loader must have this text already.
            let _ = gloo_utils::document_element().set_attribute("data-failure-text", WIDGET_STOPPED.get());
        };
        self.0.context.map(|context| context.locale.clone()).distinct().subscribe(choose).forget();
    }

    /// Overrides the host's locale for words, numbers, dates, and the page's `lang` and `dir`.
    pub fn pin_locale(&self, locale: &str) {
        self.0.pinned_locale.replace(Some(locale.into()));
        self.0.change_context(HostContext::default());
    }
}

struct Language {
    locale: String,
    /// The matching catalogues. The first that has a word wins.
    catalogues: Vec<Catalogue>,
}

impl Language {
    fn translate_line(&self, line: &str) -> String {
        let message = FieldError::from_line(line).map_or_else(|| line.into(), |error| error.message);
        let start = &line[..line.len() - message.len()];
        self.translate_message(&message).map_or_else(|| line.into(), |translated| start.to_owned() + &translated)
    }

    fn translate_message(&self, message: &str) -> Option<String> {
        self.catalogues.iter().find_map(|catalogue| {
            let mut messages = catalogue.entries.iter().filter(|(word, _)| word.is_message());
            let (word, forms, mut values) =
                messages.find_map(|(word, forms)| Some((word, forms, values_in(word.english(), message)?)))?;
            let count = values.first().and_then(|value| value.parse().ok()).unwrap_or(usize::MAX);
            let bound = BOUNDS.contains(word).then(|| localize_number(values[0], &self.locale)).flatten();
            if let Some(bound) = &bound {
                values[0] = bound;
            }
            Some(fill(plural_form(forms, count, catalogue.locale), &values))
        })
    }
}

impl Translator for Language {
    fn look_up(&self, word: Word) -> Option<(&'static str, &'static str)> {
        self.catalogues.iter().find_map(|catalogue| Some((catalogue.locale, catalogue.get(word)?)))
    }

    fn translate(&self, text: &str) -> String {
        text.split('\n').map(|line| self.translate_line(line)).collect::<Vec<_>>().join("\n")
    }
}
