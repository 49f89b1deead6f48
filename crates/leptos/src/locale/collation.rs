//! Orders many texts at once. They go to JavaScript joined, because passing each by itself costs more than comparing it.

use wasm_bindgen::prelude::*;

use super::Locale;

#[wasm_bindgen(module = "/js/collation.js")]
extern "C" {
    #[wasm_bindgen(js_name = compareEach)]
    fn compare_each(locale: Option<&str>, joined: &str, bounds: &[u32], other: &str) -> Vec<i8>;

    /// Finds the rank of each text that is added to it.
    pub(crate) type Ranking;
    #[wasm_bindgen(constructor)]
    fn new(locale: Option<&str>, count: usize) -> Ranking;
    /// `bounds` has the offset at which each text starts, and then that of the last one's end.
    #[wasm_bindgen(method)]
    pub(crate) fn add(this: &Ranking, joined: &str, bounds: &[u32]);
    /// Does a few milliseconds of the work, and returns whether all of it is done.
    #[wasm_bindgen(method)]
    pub(crate) fn advance(this: &Ranking) -> bool;
    #[wasm_bindgen(method)]
    pub(crate) fn ranks(this: &Ranking) -> Vec<u32>;
}

impl Locale {
    pub fn ranking(&self, count: usize) -> Ranking {
        Ranking::new(self.tag(), count)
    }

    /// Returns -1, 0 or 1 for each text, as it comes before `other`, with it or after it.
    pub fn compare_each(&self, joined: &str, bounds: &[u32], other: &str) -> Vec<i8> {
        compare_each(self.tag(), joined, bounds, other)
    }
}
