//! The texts of one column, in one string. Each has a code, which is its position.

use std::collections::HashMap;
use std::ops::Range;

use super::SLICE_TEXTS;
use crate::fold::fold;
use crate::locale::{Locale, day_at_start};
use crate::reactive::{in_slices, pause};

/// A column with more distinct texts than this, such as names or ids, has too few repeats to repay looking for them.
const MAX_INTERNED: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Texts {
    joined: String,
    /// The offset at which each text starts, and then that of the last one's end.
    bounds: Vec<u32>,
    /// With this dictionary, a text that repeats is stored, searched and ranked only once.
    interned: Option<HashMap<Box<str>, u32>>,
    pub has_other_than_days: bool,
}

impl Default for Texts {
    fn default() -> Self {
        Self { joined: String::new(), bounds: vec![0], interned: Some(HashMap::new()), has_other_than_days: false }
    }
}

impl Texts {
    /// Stores a text, and returns its code.
    pub fn add(&mut self, text: &str) -> u32 {
        let code = self.len() as u32;
        if let Some(interned) = &mut self.interned {
            if let Some(&known) = interned.get(text) {
                return known;
            }
            interned.insert(text.into(), code);
            if interned.len() > MAX_INTERNED {
                self.interned = None;
            }
        }
        self.has_other_than_days = self.has_other_than_days || (!is_blank(text) && day_at_start(text).is_none());
        self.joined.push_str(text);
        self.bounds.push(self.joined.len() as u32);
        code
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Returns whether equal texts always have the same code.
    pub fn are_distinct(&self) -> bool {
        self.interned.is_some()
    }

    /// Returns the text with this code, which must be less than [`len`](Self::len).
    #[inline(always)]
    pub fn get(&self, code: usize) -> &str {
        &self.joined[self.bounds[code] as usize..self.bounds[code + 1] as usize]
    }

    /// Returns the answer of `test` for each text.
    pub async fn test(&self, test: &mut dyn FnMut(&str) -> bool) -> Vec<bool> {
        let mut answers = vec![false; self.len()];
        in_slices(self.len(), SLICE_TEXTS, &mut |codes| {
            for code in codes {
                answers[code] = test(self.get(code));
            }
        })
        .await;
        answers
    }

    /// Returns -1, 0 or 1 for each text, as it comes before `other` in the locale's order, with it or after it.
    pub async fn compare(&self, locale: &Locale, other: &str) -> Vec<i8> {
        let mut signs = Vec::with_capacity(self.len());
        in_slices(self.len(), SLICE_TEXTS, &mut |codes| {
            let (joined, bounds) = self.part(codes);
            signs.extend_from_slice(&locale.compare_each(joined, bounds, other));
        })
        .await;
        signs
    }

    /// Returns each text's rank in the order of the current locale. Equal texts have the same rank.
    pub async fn ranks(&self) -> Vec<f64> {
        if self.len() < 2 {
            return vec![0.0; self.len()];
        }
        // A native test has no browser.
        if !cfg!(target_arch = "wasm32") {
            return self.ranks_by_folding();
        }
        let ranking = Locale::current().ranking(self.len());
        in_slices(self.len(), SLICE_TEXTS, &mut |codes| {
            let (joined, bounds) = self.part(codes);
            ranking.add(joined, bounds);
        })
        .await;
        while !ranking.advance() {
            pause().await;
        }
        ranking.ranks().into_iter().map(f64::from).collect()
    }

    fn ranks_by_folding(&self) -> Vec<f64> {
        let keys: Vec<_> = (0..self.len()).map(|code| (fold(self.get(code)), self.get(code))).collect();
        let mut sorted = keys.clone();
        sorted.sort();
        keys.iter().map(|key| sorted.partition_point(|other| other < key) as f64).collect()
    }

    fn part(&self, codes: Range<usize>) -> (&str, &[u32]) {
        let bytes = self.bounds[codes.start] as usize..self.bounds[codes.end] as usize;
        (&self.joined[bytes], &self.bounds[codes.start..=codes.end])
    }
}

pub(super) fn is_blank(text: &str) -> bool {
    text.trim_ascii_start().is_empty()
}
