use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use mcp_widget::{Error, Query, Subscription, Tool};
use send_wrapper::SendWrapper;

use crate::host::use_app;
use crate::reactive::Stored;

/// A server-side search for a [`Picker`](crate::Picker), from [`use_search`]. It is `Copy`.
pub struct Search<T>(Stored<SendWrapper<Box<Open<T>>>>);

/// Opens a query. Each picker gets its own.
type Open<T> = dyn Fn() -> Rc<dyn SearchQuery<T>>;

/// A paged query, with the tool's types erased.
pub(super) trait SearchQuery<T> {
    /// Asks for the matches of a text, from an offset on.
    fn ask(&self, question: Option<(&str, usize)>, debounce: Duration);
    fn load_more(&self);
    fn refresh(&self);
    fn was_invalidated(&self) -> bool;
    fn answer(&self) -> Answer<T>;
    fn on_change(&self, callback: Box<dyn Fn()>) -> Subscription;
}

pub(super) struct Answer<T> {
    /// The matches of the pages that have arrived, and how many there are in all.
    pub found: Option<(Vec<T>, usize)>,
    pub is_pending: bool,
    pub error: Option<Error>,
}

/// Connects a [`Picker`](crate::Picker) to a search tool on the server.
///
/// `ask` builds the tool's input from the search text and the number of matches to skip. `read` extracts the next
/// matches and the total number of matches from the output. The pages are cached as a [query](crate::use_query), so a
/// write that invalidates the tool also refreshes the picker.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::contacts::*;
/// # fn view() -> impl IntoView {
/// let search = use_search(
///     SearchContacts,
///     |filter, skip| ContactSearch { filter, offset: skip as u32 },
///     |page| (page.contacts, page.total as usize),
/// );
/// # }
/// ```
#[doc(alias = "autocomplete", alias = "typeahead")]
pub fn use_search<T: Tool<Output: Clone>, Item: 'static>(
    _tool: T,
    ask: impl Fn(String, usize) -> T::Input + 'static,
    read: impl Fn(T::Output) -> (Vec<Item>, usize) + 'static,
) -> Search<Item> {
    let app = use_app();
    let contract: Rc<Contract<T, Item>> = Rc::new(Contract { ask: Box::new(ask), read: Box::new(read) });
    Search(Stored::new(SendWrapper::new(Box::new(move || ToolSearch::open(Query::new(&app), contract.clone())))))
}

struct Contract<T: Tool, Item> {
    ask: Box<dyn Fn(String, usize) -> T::Input>,
    read: Box<Read<T::Output, Item>>,
}

type Read<Output, Item> = dyn Fn(Output) -> (Vec<Item>, usize);

struct ToolSearch<T: Tool, Item> {
    query: Query<T>,
    contract: Rc<Contract<T, Item>>,
    /// The text, and the offset of each page so far.
    asked: Rc<RefCell<(String, Vec<usize>)>>,
}

impl<T: Tool<Output: Clone>, Item: 'static> ToolSearch<T, Item> {
    fn open(query: Query<T>, contract: Rc<Contract<T, Item>>) -> Rc<dyn SearchQuery<Item>> {
        let search = Self { query, contract: contract.clone(), asked: Rc::default() };
        let asked = search.asked.clone();
        search.query.paged(move |index, _, output| {
            let (text, offsets) = &mut *asked.borrow_mut();
            let (items, total) = (contract.read)(output.clone());
            let offset = offsets.get(index)? + items.len();
            offsets.truncate(index + 1);
            offsets.push(offset);
            (!items.is_empty() && offset < total).then(|| (contract.ask)(text.clone(), offset))
        });
        Rc::new(search)
    }
}

impl<T: Tool<Output: Clone>, Item> SearchQuery<Item> for ToolSearch<T, Item> {
    fn ask(&self, question: Option<(&str, usize)>, debounce: Duration) {
        self.query.debounce(debounce);
        // The query may follow cached pages before `set_input` returns, so it must know their text by then.
        if let Some((text, offset)) = question {
            let mut asked = self.asked.borrow_mut();
            if asked.0 != text || asked.1.first() != Some(&offset) {
                *asked = (text.into(), vec![offset]);
            }
        }
        self.query.set_input(question.map(|(text, offset)| (self.contract.ask)(text.into(), offset)));
    }

    fn load_more(&self) {
        self.query.load_more();
    }

    fn refresh(&self) {
        self.query.refresh();
    }

    fn was_invalidated(&self) -> bool {
        self.query.state().was_invalidated()
    }

    fn answer(&self) -> Answer<Item> {
        let state = self.query.state();
        let mut found = None;
        for page in state.pages() {
            let (items, total) = found.get_or_insert((Vec::new(), 0));
            let (more, claimed) = (self.contract.read)(page.clone());
            // An empty page ends the list whatever the total claims, or it would be asked for again and again.
            *total = if more.is_empty() { 0 } else { claimed };
            items.extend(more);
        }
        Answer { found, is_pending: state.is_pending(), error: state.error().cloned() }
    }

    fn on_change(&self, callback: Box<dyn Fn()>) -> Subscription {
        self.query.on_change(callback)
    }
}

impl<T: 'static> Search<T> {
    pub(super) fn open(&self) -> Rc<dyn SearchQuery<T>> {
        self.0.read()()
    }
}

impl<T> Clone for Search<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Search<T> {}

impl<T> fmt::Debug for Search<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").finish_non_exhaustive()
    }
}
