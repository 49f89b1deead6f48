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
    /// The locale, in a widget that has catalogues. In any other, no word changes.
    static LOCALE: Cell<Option<Signal<Option<String>>>> = const { Cell::new(None) };
}

/// From now on, words come from those of `catalogues` that suit the locale, and change with it. A later one wins over an
/// earlier one, and a word that none has stays English. Call it first in the root component.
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

/// The text of any error, in the present language. Reading it is tracked.
pub(crate) fn describe(error: &dyn std::fmt::Display) -> String {
    track_language();
    translate(&error.to_string())
}

#[derive(Clone)]
struct Replacements(Arc<Vec<(Word, Text)>>);

/// Replaces words for the components below the current one, in any language. A replacement may be a closure that reads
/// signals.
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

/// A word as it reads at one place in the view. Each use is tracked. It is `Copy`.
#[derive(Clone, Copy, Debug)]
pub struct Phrase(Word, Option<Text>);

/// A word with values or plurals. A word without them converts straight into a [`Text`].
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
    /// Its text.
    pub fn get(self) -> String {
        track_language();
        self.1.map_or_else(|| self.0.get().into(), |text| text.get())
    }

    /// Its text, with `values` in place of its placeholders.
    pub fn fill(self, values: &[&str]) -> String {
        fill(&self.get(), values)
    }

    /// As [`fill`](Self::fill), in the plural form for `count`.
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
