use std::fmt;

use leptos::prelude::*;
use leptos::task::spawn_local;
use mcp_widget::{Error, Pager, Tool};

use crate::use_app;

/// The pages of a tool that have been fetched so far. It is `Copy`.
pub struct Pages<T: Tool> {
    /// Taken out while a page is being fetched.
    pager: RwSignal<Option<Pager<T>>, LocalStorage>,
    pages: RwSignal<Vec<T::Output>>,
    error: RwSignal<Option<Error>>,
}

/// Fetches the page for the input `first`, and further pages on demand. Given the input and output of one page,
/// `advance` gives the input of the next, or `None` after the last.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::contacts::*;
/// # fn view() -> impl IntoView {
/// let pages = use_pages(SearchContacts, ContactSearch::default(), |search, page| {
///     let offset = search.offset + page.contacts.len() as u32;
///     (offset < page.total).then(|| ContactSearch { offset, ..search.clone() })
/// });
/// view! { <Button on_press=move || pages.load_more() disabled=move || !pages.has_more()>"More"</Button> }
/// # }
/// ```
pub fn use_pages<T: Tool<Output: Send + Sync>>(
    tool: T,
    first: T::Input,
    advance: impl Fn(&T::Input, &T::Output) -> Option<T::Input> + 'static,
) -> Pages<T> {
    let pager = RwSignal::new_local(Some(use_app().pages(tool, first, advance)));
    let pages = Pages { pager, pages: RwSignal::new(Vec::new()), error: RwSignal::new(None) };
    pages.load_more();
    pages
}

impl<T: Tool<Output: Send + Sync>> Pages<T> {
    /// Fetches the next page, or tries a failed one again. It does nothing while a page is on its way.
    pub fn load_more(&self) {
        let this = *self;
        let Some(mut pager) = this.pager.try_update(Option::take).flatten() else { return };
        this.error.set(None);
        spawn_local(async move {
            match pager.next_page().await {
                Some(Ok(page)) => _ = this.pages.try_update(|pages| pages.push(page)),
                Some(Err(error)) => _ = this.error.try_set(Some(error)),
                None => {}
            }
            this.pager.try_set(Some(pager));
        });
    }

    /// The pages so far, in order.
    pub fn pages(&self) -> Signal<Vec<T::Output>> {
        self.pages.into()
    }

    /// True while a page is on its way. Reading it is tracked.
    pub fn is_loading(&self) -> bool {
        self.pager.with(Option::is_none)
    }

    /// False once the last page has arrived. Reading it is tracked.
    pub fn has_more(&self) -> bool {
        self.pager.with(|pager| pager.as_ref().is_none_or(Pager::has_more))
    }

    /// Why the last page did not arrive. Reading it is tracked.
    pub fn error(&self) -> Option<Error> {
        self.error.get()
    }
}

impl<T: Tool> Clone for Pages<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Tool> Copy for Pages<T> {}

impl<T: Tool> fmt::Debug for Pages<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pages").field("tool", &T::NAME).finish_non_exhaustive()
    }
}
