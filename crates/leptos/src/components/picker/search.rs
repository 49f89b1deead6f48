use std::fmt;
use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use leptos::prelude::*;
use mcp_widget::{Error, Tool};

use crate::use_app;

/// Some matches, and how many there are in all.
pub(super) type Found<T> = Result<(Vec<T>, usize), Error>;

type Fetch<T> = dyn Fn(String, usize) -> LocalBoxFuture<'static, Found<T>>;

/// Lets a [`Picker`](crate::Picker) search through a server tool. It is `Copy`.
pub struct Search<T>(StoredValue<Rc<Fetch<T>>, LocalStorage>);

/// Describes a search through `tool`. `ask` makes its input from the query and the number of matches to skip, and
/// `read` takes from its output the next matches and the number of all matches.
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
pub fn use_search<T: Tool, Item: 'static>(
    _tool: T,
    ask: impl Fn(String, usize) -> T::Input + 'static,
    read: impl Fn(T::Output) -> (Vec<Item>, usize) + 'static,
) -> Search<Item> {
    let (app, read) = (use_app(), Rc::new(read));
    Search(StoredValue::new_local(Rc::new(move |query, skip| {
        let (call, read) = (app.call_tool::<T>(&ask(query, skip)), read.clone());
        Box::pin(async move { call.await.map(&*read) })
    })))
}

impl<T: 'static> Search<T> {
    pub(super) fn fetch(&self, query: String, skip: usize) -> LocalBoxFuture<'static, Found<T>> {
        self.0.get_value()(query, skip)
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
