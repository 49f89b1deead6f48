use std::fmt;

use mcp_widget_protocol::Tool;

use super::query::Query;
use crate::app::App;
use crate::error::Error;

/// Hands out the pages of a [paged](Query::paged) query one by one. See [`App::pages`].
pub struct Pager<T: Tool> {
    query: Query<T>,
    /// It becomes the query's input when the first page is asked for.
    first: Option<T::Input>,
    taken: usize,
}

impl App {
    /// Pages through a tool, starting with the input `first`. Given the input and output of one page, `advance` gives
    /// the input of the next, or `None` after the last.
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
    /// The next page, or `None` after the last. After an error or a dropped future, the same page is asked for again.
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

    /// False once the last page has been handed out.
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
