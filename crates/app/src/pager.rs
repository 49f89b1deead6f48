use std::fmt;

use crate::{App, Error, Tool};

type Advance<T> = dyn Fn(&<T as Tool>::Input, &<T as Tool>::Output) -> Option<<T as Tool>::Input>;

/// Fetches the pages of a tool one by one. See [`App::pages`].
pub struct Pager<T: Tool> {
    app: App,
    next: Option<T::Input>,
    advance: Box<Advance<T>>,
}

impl App {
    /// Pages through a tool, starting with the input `first`. Given the input and output of one page, `advance` gives
    /// the input of the next, or `None` after the last.
    pub fn pages<T: Tool>(
        &self,
        _tool: T,
        first: T::Input,
        advance: impl Fn(&T::Input, &T::Output) -> Option<T::Input> + 'static,
    ) -> Pager<T> {
        Pager { app: self.clone(), next: Some(first), advance: Box::new(advance) }
    }
}

impl<T: Tool> Pager<T> {
    /// The next page, or `None` after the last. After an error or a dropped future, the same page is asked for again.
    pub async fn next_page(&mut self) -> Option<Result<T::Output, Error>> {
        let input = self.next.as_ref()?;
        let page = self.app.call_tool::<T>(input).await;
        if let Ok(page) = &page {
            self.next = (self.advance)(input, page);
        }
        Some(page)
    }

    /// False once the last page has been fetched.
    pub fn has_more(&self) -> bool {
        self.next.is_some()
    }
}

impl<T: Tool> fmt::Debug for Pager<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pager").field("tool", &T::NAME).field("has_more", &self.has_more()).finish()
    }
}
