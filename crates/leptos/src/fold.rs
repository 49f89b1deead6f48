//! Folds case and accents, for searching.

use std::collections::HashMap;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/js/intl.js")]
extern "C" {
    #[wasm_bindgen(js_name = fold)]
    fn fold_unicode(text: &str) -> String;
    #[wasm_bindgen(js_name = foldLetter)]
    fn fold_letter(letter: char) -> Option<String>;
}

/// Text without case and accents, for matching. The browser's Unicode tables do the work, so the widget carries none.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { fold_unicode(text) }
}

/// Compares many texts with one, ignoring case and accents. A call to the browser is slow, so it makes one for each
/// distinct letter and not for each text.
pub(crate) struct Needle {
    folded: String,
    /// `None` stands for a letter that must be folded together with its neighbours.
    letters: HashMap<char, Option<String>>,
    buffer: String,
}

impl Needle {
    pub fn new(text: &str) -> Self {
        Self { folded: fold(text), letters: HashMap::new(), buffer: String::new() }
    }

    /// Returns whether `fold(text)` contains the needle.
    pub fn is_in(&mut self, text: &str) -> bool {
        let (text, wanted) = self.prepare(text);
        let text = text.as_bytes();
        let wanted = wanted.as_bytes();
        // The loops are plain, because a size-optimized build does not inline iterator steps.
        let mut start = 0;
        let mut matched = 0;
        while matched < wanted.len() && start + matched < text.len() {
            if text[start + matched].to_ascii_lowercase() == wanted[matched] {
                matched += 1;
            } else {
                start += 1;
                matched = 0;
            }
        }
        matched == wanted.len()
    }

    /// Returns whether `fold(text)` equals the needle.
    pub fn equals(&mut self, text: &str) -> bool {
        let (text, wanted) = self.prepare(text);
        text.eq_ignore_ascii_case(wanted)
    }

    /// Returns whether `fold(text)` equals the needle, apart from spaces around either.
    pub fn equals_trimmed(&mut self, text: &str) -> bool {
        let (text, wanted) = self.prepare(text);
        text.trim().eq_ignore_ascii_case(wanted.trim())
    }

    /// Returns the text and the needle, both folded except for the case of ASCII letters. So ASCII text needs no copy.
    #[inline(always)]
    fn prepare<'a>(&'a mut self, text: &'a str) -> (&'a str, &'a str) {
        if text.is_ascii() {
            return (text, &self.folded);
        }
        if self.fold_by_letter(text).is_none() {
            self.buffer = fold_unicode(text);
        }
        (&self.buffer, &self.folded)
    }

    fn fold_by_letter(&mut self, text: &str) -> Option<()> {
        self.buffer.clear();
        let mut ascii_start = 0;
        for (at, letter) in text.char_indices().filter(|(_, letter)| !letter.is_ascii()) {
            let folded = self.letters.entry(letter).or_insert_with(|| fold_letter(letter)).as_deref()?;
            self.buffer.push_str(&text[ascii_start..at]);
            self.buffer.push_str(folded);
            ascii_start = at + letter.len_utf8();
        }
        self.buffer.push_str(&text[ascii_start..]);
        Some(())
    }
}
