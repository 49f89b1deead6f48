//! Tracks the selected rows of a server-side table.
//!
//! A row that has left the view is kept up to date through the page on which it was last seen, and is looked up there
//! after a remount.

use std::collections::{BTreeMap, BTreeSet};

use mcp_widget::{Query, Tool, from_json};
use serde::Serialize;

use super::records::{KeyOf, json_of};
use crate::components::parts::*;
use crate::host::use_app;
use crate::queries::ToolQuery;

pub(super) type ReadRows<Q, T> = dyn Fn(<Q as Tool>::Output) -> (Vec<T>, usize) + Send + Sync;

pub(super) struct TickedRows<T: Send + Sync + 'static, K: Send + Sync + 'static> {
    selected: RwSignal<BTreeSet<K>>,
    key_of: Stored<Box<KeyOf<T, K>>>,
    /// Each row that has ever been selected, with its page's input as JSON. The author may reselect a key that is out
    /// of view.
    seen: RwSignal<BTreeMap<K, (T, String)>>,
    /// The selection from before a remount whose rows have not been found yet, as the JSON of a key and a page's input.
    awaited: RwSignal<Vec<(String, String)>>,
}

impl<T: Clone + PartialEq + Send + Sync, K: Clone + Ord + Serialize + Send + Sync> TickedRows<T, K> {
    pub fn new(selected: RwSignal<BTreeSet<K>>, key_of: Stored<Box<KeyOf<T, K>>>) -> Self {
        Self { selected, key_of, seen: RwSignal::default(), awaited: RwSignal::default() }
    }

    /// Returns the rows of the visible page, and the selected rows of other pages.
    pub fn with_page(self, page: &[T]) -> Vec<T> {
        let keys: Vec<K> = page.iter().map(&**self.key_of.read()).collect();
        let seen = self.seen.read();
        let elsewhere = seen.iter().filter(|(key, _)| !keys.contains(key)).map(|(_, (row, _))| row);
        page.iter().chain(elsewhere).cloned().collect()
    }

    /// Records the selected rows of the visible page.
    pub fn see(self, rows: &[T], input: &str) {
        let selected = self.selected.read();
        for row in rows {
            let key = self.key_of.read()(row);
            if selected.contains(&key) || self.seen.read_untracked().contains_key(&key) {
                self.note(key, row, input);
            }
        }
    }

    /// Keeps a query open on each page that has a selected row.
    pub fn follow_pages<Q: Tool<Output: Clone>>(self, read: Stored<Box<ReadRows<Q, T>>>) {
        let app = use_app();
        let inputs = Cached::new(move || {
            let mut inputs: Vec<String> = Vec::new();
            for (_, input) in self.ticks() {
                if !inputs.contains(&input) {
                    inputs.push(input);
                }
            }
            inputs
        });
        effect(move || {
            for input in inputs.get() {
                let text = input.clone();
                let page = untrack(|| ToolQuery::follow(Query::<Q>::new(&app), move |_| from_json(&text)));
                effect(move || {
                    let Some(state) = page.status().filter(|state| !state.is_loading()) else { return };
                    let rows = state.output().map(|output| read.read()(output.clone()).0).unwrap_or_default();
                    untrack(|| self.see_again(&rows, &input));
                });
            }
        });
    }

    /// Serializes the selection. Each page's input is on a line that starts with `{`, followed by a line for each
    /// selected key that starts with a space.
    pub fn to_text(self) -> String {
        let mut text = String::new();
        let mut last_input = String::new();
        for (key, input) in self.ticks() {
            if input != last_input {
                text.extend([&input, "\n"]);
                last_input = input;
            }
            text.extend([" ", &key, "\n"]);
        }
        text
    }

    pub fn restore(self, text: &str) {
        let mut awaited = Vec::new();
        let mut input = "";
        for line in text.lines() {
            match line.strip_prefix(' ') {
                Some(key) => awaited.push((key.into(), input.into())),
                None => input = line,
            }
        }
        self.awaited.set(awaited);
    }

    /// Updates the selected rows from a refetched page. A saved key whose row has left that page is dropped, so that
    /// every selected key has a row.
    fn see_again(self, rows: &[T], input: &str) {
        let is_here = |(_, page): &(String, String)| page == input;
        let awaited: Vec<_> = self.awaited.read().iter().filter(|tick| is_here(tick)).cloned().collect();
        for row in rows {
            let key = self.key_of.read()(row);
            let is_awaited = !awaited.is_empty() && awaited.contains(&(json_of(&key), input.into()));
            if is_awaited {
                self.selected.write().insert(key.clone());
            }
            if is_awaited || self.seen.read().get(&key).is_some_and(|(_, page)| page == input) {
                self.note(key, row, input);
            }
        }
        if !awaited.is_empty() {
            self.awaited.write().retain(|tick| !is_here(tick));
        }
    }

    fn note(self, key: K, row: &T, input: &str) {
        if self.seen.read_untracked().get(&key).is_none_or(|(known, page)| known != row || page != input) {
            self.seen.write().insert(key, (row.clone(), input.into()));
        }
    }

    fn ticks(self) -> Vec<(String, String)> {
        let seen = self.seen.read();
        let mut ticks = self.awaited.get();
        for key in self.selected.read().iter() {
            ticks.extend(seen.get(key).map(|(_, input)| (json_of(key), input.clone())));
        }
        ticks
    }
}

impl<T: Send + Sync, K: Send + Sync> Clone for TickedRows<T, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync, K: Send + Sync> Copy for TickedRows<T, K> {}
