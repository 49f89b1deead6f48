use std::fmt;

use mcp_widget_protocol::Tool;

use super::query::Query;
use crate::app::App;
use crate::error::Error;

/// Fetches the pages of a [paged](Query::paged) query one at a time. Create one with [`App::pages`].
///
/// ```no_run
/// # use mcp_widget::{Error, Pager, Tool};
/// async fn load_all<T: Tool<Output: Clone>>(mut pager: Pager<T>) -> Result<Vec<T::Output>, Error> {
///     let mut pages = Vec::new();
///     while let Some(page) = pager.next_page().await {
///         pages.push(page?);
///     }
///     Ok(pages)
/// }
/// ```
pub struct Pager<T: Tool> {
    query: Query<T>,
    /// The first page's input. It is passed to the query only when that page is requested.
    first: Option<T::Input>,
    taken: usize,
}

impl App {
    /// Creates a [`Pager`] over a paginated tool, starting with the input `first`.
    ///
    /// `advance` receives the input and output of one page, and returns the next page's input, or `None` after the last
    /// page.
    #[doc(alias = "pagination")]
    pub fn pages<T: Tool>(
        &self,
        tool: T,
        first: T::Input,
        advance: impl Fn(&T::Input, &T::Output) -> Option<T::Input> + 'static,
    ) -> Pager<T> {
        let query = self.query(tool);
        query.paged(move |_, input, output| advance(input, output));
        Pager { query, first: Some(first), taken: 0 }
    }
}

impl<T: Tool<Output: Clone>> Pager<T> {
    /// Returns the next page, or `None` after the last.
    ///
    /// After an error or a dropped future, the next call requests the same page again.
    pub async fn next_page(&mut self) -> Option<Result<T::Output, Error>> {
        if let Some(first) = self.first.take() {
            self.query.set_input(Some(first));
        }
        self.query.load_pages(self.taken + 1);
        let state = self.query.watch().wait_for(|state| (!state.is_pending()).then(|| state.clone())).await;
        let Some(page) = state.pages().nth(self.taken) else { return state.error().cloned().map(Err) };
        self.taken += 1;
        Some(Ok(page.clone()))
    }

    /// Returns false once [`next_page`](Self::next_page) has returned the last page.
    pub fn has_more(&self) -> bool {
        let state = self.query.state();
        self.first.is_some() || state.has_more() || state.pages().count() > self.taken
    }
}

impl<T: Tool> fmt::Debug for Pager<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pager").field("tool", &T::NAME).field("taken", &self.taken).finish_non_exhaustive()
    }
}
