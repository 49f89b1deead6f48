use mcp_widget::Tool;

use super::use_query::ToolQuery;
use crate::host::use_app;

/// The [paged](ToolQuery::paged) query that [`use_pages`] returns.
pub type Pages<T> = ToolQuery<T>;

/// Returns a [paginated](ToolQuery::paged) query with a fixed first input.
///
/// `advance` receives the input and output of one page, and returns the next page's input, or `None` after the last
/// page.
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
#[doc(alias = "pagination", alias = "infinite")]
pub fn use_pages<T: Tool>(
    tool: T,
    first: T::Input,
    advance: impl Fn(&T::Input, &T::Output) -> Option<T::Input> + 'static,
) -> Pages<T> {
    // The input closure reads no signal, so it runs only once.
    let first = std::cell::Cell::new(Some(first));
    ToolQuery::follow(use_app().query(tool), move |_| first.take()).paged(advance)
}
