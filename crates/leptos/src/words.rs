//! Translation (i18n) of every text that the components and errors show, and of your own.
//!
//! ```
//! # use leptos::prelude::*;
//! use mcp_widget_leptos::words::{self, Catalogue, Word};
//! use mcp_widget_leptos::*;
//!
//! const TITLE: Word = Word::new("Orders");
//! const MY_GERMAN: Catalogue = Catalogue::new("de", &[(TITLE, "Bestellungen")]);
//!
//! #[component]
//! fn Root() -> impl IntoView {
//!     words::use_catalogues(&[words::GERMAN, MY_GERMAN]);
//!     view! { <Card title=TITLE>"…"</Card> }
//! }
//! ```

use std::cell::Cell;
use std::sync::Arc;

use leptos::prelude::*;
use mcp_widget::protocol::messages::fill;
pub use mcp_widget::words::*;

use crate::components::Text;
use crate::host::{use_app, use_locale};

thread_local! {
    /// The locale, if the widget has catalogues. Without them, words never change.
    static LOCALE: Cell<Option<Signal<Option<String>>>> = const { Cell::new(None) };
}

/// Translates all words from now on, with those of `catalogues` that match the current locale.
///
/// A later catalogue overrides an earlier one, and a word that none has stays in English. Call this first in the root
/// component.
#[doc(alias = "i18n", alias = "translate")]
pub fn use_catalogues(catalogues: &'static [Catalogue]) {
    use_app().use_catalogues(catalogues);
    LOCALE.set(Some(use_locale()));
}

/// Makes the running effect or memo run again when the language changes.
pub(crate) fn track_language() {
    if let Some(locale) = LOCALE.get() {
        locale.try_with(|_| ());
    }
}

/// Returns an error's text in the current language. The read is tracked.
pub(crate) fn describe(error: &dyn std::fmt::Display) -> String {
    track_language();
    translate(&error.to_string())
}

#[derive(Clone)]
struct Replacements(Arc<Vec<(Word, Text)>>);

/// Overrides words for the components below the current one, in every language.
///
/// A replacement may be a closure that reads signals.
///
/// ```
/// # use mcp_widget_leptos::words;
/// # fn component() {
/// words::provide([(words::NO_ROWS, "No orders yet")]);
/// # }
/// ```
pub fn provide<S: Into<Text>>(replacements: impl IntoIterator<Item = (Word, S)>) {
    let mut all: Vec<_> = replacements.into_iter().map(|(word, text)| (word, text.into())).collect();
    all.extend(use_context::<Replacements>().iter().flat_map(|outer| outer.0.iter().copied()));
    provide_context(Replacements(Arc::new(all)));
}

/// A [`Word`] with any override from [`provide`] applied, from [`use_word`]. Each use is tracked. It is `Copy`.
#[derive(Clone, Copy, Debug)]
pub struct Phrase(Word, Option<Text>);

/// Returns a reactive [`Phrase`] for a word that has placeholders or plural forms.
///
/// A word without them converts directly into a [`Text`].
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::{words::*, *};
/// const ORDERS: Word = Word::new("one:{} order|{} orders");
///
/// # fn view(count: Signal<usize>) -> impl IntoView {
/// let orders = use_word(ORDERS);
/// let format = use_format();
/// move || orders.fill_plural(count.get(), &[&format.number(count.get() as f64)])
/// # }
/// ```
pub fn use_word(word: Word) -> Phrase {
    let replacement = |all: &Replacements| all.0.iter().find(|(other, _)| *other == word).map(|(_, text)| *text);
    Phrase(word, with_context(replacement).flatten())
}

impl Phrase {
    /// Returns the text in the current language.
    pub fn get(self) -> String {
        track_language();
        self.1.map_or_else(|| self.0.get().into(), |text| text.get())
    }

    /// Returns the translated text, with `values` in place of its placeholders.
    pub fn fill(self, values: &[&str]) -> String {
        fill(&self.get(), values)
    }

    /// Returns the translated text in the plural form for `count`, with `values` in place of its placeholders.
    pub fn fill_plural(self, count: usize, values: &[&str]) -> String {
        track_language();
        let Some(replacement) = self.1 else { return self.0.fill_plural(count, values) };
        let locale = gloo_utils::document_element().get_attribute("lang");
        fill(plural_form(&replacement.get(), count, locale.as_deref().unwrap_or("en")), values)
    }
}

impl From<Word> for Text {
    fn from(word: Word) -> Self {
        let phrase = use_word(word);
        Self::from(move || phrase.get())
    }
}
