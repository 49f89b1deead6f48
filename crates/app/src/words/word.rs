use std::cell::RefCell;

use mcp_widget_protocol::messages::fill;

use super::intl::plural_form;

/// A translatable text, identified by its English wording.
///
/// `{}` stands for a value such as a number or a name, and a translation can reorder values as `{1}` and `{0}`.
/// `{detail}` stands for English text from a host or a browser, which a translation may leave out.
///
/// For plurals, separate the forms with `|`, and start all but the last with their category in the Unicode CLDR:
/// `one:{} row|{} rows`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    english: &'static str,
    is_message: bool,
}

/// The catalogues for the current locale. They are behind a trait so that only translated widgets link their code.
pub(crate) trait Translator {
    /// Returns the locale of the catalogue that has the word, and its text there.
    fn look_up(&self, word: Word) -> Option<(&'static str, &'static str)>;

    fn translate(&self, message: &str) -> String;
}

thread_local! {
    /// The translator is global because an error's `Display` cannot reach the `App`. A page has only one `App`.
    static TRANSLATOR: RefCell<Option<Box<dyn Translator>>> = const { RefCell::new(None) };
}

pub(crate) fn set_translator(translator: Option<Box<dyn Translator>>) {
    TRANSLATOR.set(translator);
}

/// Translates each line of `text` that is a known [message](Word::message), and leaves the others as they are.
///
/// The SDK applies this to the errors that it shows.
pub fn translate(text: &str) -> String {
    TRANSLATOR.with_borrow(|translator| translator.as_ref().map_or_else(|| text.into(), |it| it.translate(text)))
}

impl Word {
    /// Creates a word for a text that the widget itself shows.
    pub const fn new(english: &'static str) -> Self {
        Self { english, is_message: false }
    }

    /// Creates a word for a text that arrives in English, such as an error from your server.
    ///
    /// [`translate`] recognizes the text and translates it.
    pub const fn message(english: &'static str) -> Self {
        Self { english, is_message: true }
    }

    /// Returns the untranslated English text.
    pub const fn english(self) -> &'static str {
        self.english
    }

    /// Returns the text in the current language.
    pub fn get(self) -> &'static str {
        self.look_up().1
    }

    /// Returns the translated text, with `values` in place of its placeholders.
    pub fn fill(self, values: &[&str]) -> String {
        fill(self.get(), values)
    }

    /// Returns the translated text in the plural form for `count`, with `values` in place of its placeholders.
    pub fn fill_plural(self, count: usize, values: &[&str]) -> String {
        let (locale, forms) = self.look_up();
        fill(plural_form(forms, count, locale), values)
    }

    pub(super) fn is_message(self) -> bool {
        self.is_message
    }

    fn look_up(self) -> (&'static str, &'static str) {
        TRANSLATOR.with_borrow(|translator| translator.as_ref()?.look_up(self)).unwrap_or(("en", self.english))
    }
}
