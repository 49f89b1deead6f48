//! Records that a server sorts, filters and pages.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use mcp_widget::Tool;
use serde::Serialize;

use super::records::{KeyOf, Records, RowListing, json_of};
use super::sort::Sort;
use super::source::{Listing, Remote};
use super::table_column::TableColumn;
use super::ticked_rows::{ReadRows, TickedRows};
use crate::components::parts::*;
use crate::components::rows::Rows;
use crate::host::use_app;
use crate::queries::ToolQuery;
use crate::words::Phrase;

/// Pages start and end at multiples of this, so that most steps need no request.
const BLOCK: usize = 25;
/// The pause in typing, or in dragging the scroll bar, after which the server is asked.
const DEBOUNCE: Duration = Duration::from_millis(150);

/// A table's request for a page of rows. See [`use_server_records`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PageRequest {
    /// The text of the filter box, without spaces at its ends.
    pub filter: String,
    /// The [name](TableColumn::new) of the column to sort by.
    pub sort_by: Option<String>,
    /// Whether to sort in descending order.
    pub descending: bool,
    /// How many rows to skip.
    pub offset: usize,
    /// How many rows to send, which is the visible rows and up to 75 more.
    pub limit: usize,
}

/// Returns rows for a [`Table`](crate::Table) that `tool` sorts, filters and paginates on the server.
///
/// `ask` builds the tool's input, and may read your own signals. `read` extracts the rows and the total number of
/// matches from the output. The pages are cached as a [query](crate::use_query), so a write's [optimistic
/// update](crate::WidgetAction::updates) and invalidation apply to them.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::tickets::*;
/// # fn view() -> impl IntoView {
/// let tickets = use_server_records(
///     ListTickets,
///     |request| TicketSearch {
///         filter: request.filter,
///         order: request.sort_by.map(|_| Order::Title),
///         descending: request.descending,
///         offset: request.offset as u32,
///         limit: request.limit as u32,
///         status: None,
///     },
///     |page| (page.tickets, page.total as usize),
///     |ticket: &Ticket| ticket.id,
/// );
/// let columns = [TableColumn::new("Title").text(|ticket: &Ticket| ticket.fields.title.clone())];
/// view! { <Table label="Tickets" data=tickets.with_columns(columns) filter=true /> }
/// # }
/// ```
#[doc(alias = "pagination")]
pub fn use_server_records<Q, T, K>(
    tool: Q,
    ask: impl Fn(PageRequest) -> Q::Input + Send + Sync + 'static,
    read: impl Fn(Q::Output) -> (Vec<T>, usize) + Send + Sync + 'static,
    key: impl Fn(&T) -> K + Send + Sync + 'static,
) -> Records<T, K>
where
    Q: Tool<Output: Clone>,
    T: Clone + PartialEq + Send + Sync + 'static,
    K: Clone + Ord + Serialize + Send + Sync + 'static,
{
    let ask = Stored::new(ask);
    let read = Stored::<Box<ReadRows<Q, T>>>::new(Box::new(read));
    let filter = RwSignal::<String>::default();
    let sort = RwSignal::<Option<Sort>>::default();
    // Nothing is asked for until a table shows the rows.
    let names = RwSignal::new(None::<Vec<String>>);
    let first_request = move || {
        let names = names.get()?;
        let sort = sort.get();
        Some(PageRequest {
            filter: filter.read().trim().into(),
            sort_by: sort.and_then(|sort| names.get(sort.column).cloned()),
            descending: sort.is_some_and(|sort| sort.descending),
            offset: 0,
            limit: BLOCK,
        })
    };
    let list_id = Cached::new(move || first_request().map(|first| json_of(&ask.read()(first))).unwrap_or_default());
    let in_view = RwSignal::new((String::new(), 0..0));
    let wanted = Cached::new(move || {
        let list_id = list_id.get();
        // Until the table has moved to its position in a new list, the visible range still belongs to the previous
        // list.
        let (offset, limit) = in_view.with(|(of, rows)| page_around(if *of == list_id { rows.clone() } else { 0..0 }));
        let request = PageRequest { offset, limit, ..first_request()? };
        Some(Question { list_id, input: json_of(&ask.read()(request.clone())), request })
    });
    let last_request = RefCell::new(None::<PageRequest>);
    let query = ToolQuery::follow(use_app().query(tool), move |query| {
        let request = wanted.get()?.request;
        let is_hurried = last_request
            .replace(Some(request.clone()))
            .is_some_and(|last| request.filter != last.filter || request.offset.abs_diff(last.offset) > last.limit);
        query.debounce(if is_hurried { DEBOUNCE } else { Duration::ZERO });
        Some(ask.read()(request))
    });
    // The last page stays until the next one has come.
    let page = Memo::new(move |last: Option<&LastPage<T>>| match (wanted.get(), query.peek()) {
        (Some(question), Some(output)) => {
            let (rows, total) = read.read()(output);
            Some(Arc::new(Page { question, rows, total }))
        }
        _ => last.cloned().flatten(),
    });
    let missing = use_word(words::MISSING_ROWS);
    let listing = Arc::new(ServerListing { filter, sort, list_id, in_view, query, page, missing });
    let list = move |columns: Stored<Vec<TableColumn<T>>>| -> Arc<dyn RowListing<T>> {
        names.set(Some(columns.read().iter().map(|column| column.name.clone()).collect()));
        listing.clone()
    };

    let selected = RwSignal::default();
    let key_of = Stored::<Box<KeyOf<T, K>>>::new(Box::new(key));
    let ticked = TickedRows::new(selected, key_of);
    effect(move || page.get().into_iter().for_each(|page| ticked.see(&page.rows, &page.question.input)));
    ticked.follow_pages::<Q>(read);
    let known = Signal::derive(move || ticked.with_page(page.get().as_ref().map_or(&[], |page| &page.rows)));
    let saved_ticks = Bind::new(move || ticked.to_text(), move |text| ticked.restore(&text));
    Records {
        filter,
        sort,
        selected,
        key_of,
        key_as_text: json_of,
        known,
        list: Stored::new(Box::new(list)),
        saved_ticks,
    }
}

/// Returns the offset and the limit of the page to request for the visible rows.
fn page_around(in_view: Range<usize>) -> (usize, usize) {
    let offset = in_view.start / BLOCK * BLOCK;
    (offset, (in_view.end - offset).max(1).next_multiple_of(BLOCK) + BLOCK)
}

#[derive(Clone, PartialEq)]
struct Question {
    /// The input for the first rows as JSON, which is the same for all pages of one list.
    list_id: String,
    /// The input for this page as JSON.
    input: String,
    request: PageRequest,
}

#[derive(PartialEq)]
struct Page<T> {
    question: Question,
    rows: Vec<T>,
    total: usize,
}

type LastPage<T> = Option<Arc<Page<T>>>;

struct ServerListing<Q, T: Send + Sync + 'static> {
    filter: RwSignal<String>,
    sort: RwSignal<Option<Sort>>,
    list_id: Cached<String>,
    /// A list's id, and the positions in it that the table shows.
    in_view: RwSignal<(String, Range<usize>)>,
    query: ToolQuery<Q>,
    page: Memo<LastPage<T>>,
    missing: Phrase,
}

impl<Q: Tool, T: Send + Sync> ServerListing<Q, T> {
    fn is_of_wanted_list(&self, page: &Page<T>) -> bool {
        *self.list_id.read() == page.question.list_id
    }

    /// Returns the page to show. If a new filter or order has failed, the previous rows must not appear to be its
    /// result.
    fn page(&self) -> LastPage<T> {
        self.page.get().filter(|page| self.is_of_wanted_list(page) || self.error().is_none())
    }

    fn has_all_in_view(&self) -> bool {
        let Some(page) = self.page.get() else { return false };
        let in_view = self.in_view.read().1.clone();
        let offset = page.question.request.offset;
        let is_covered = offset <= in_view.start && in_view.end.min(page.total) <= offset + page.rows.len();
        is_covered && self.is_of_wanted_list(&page)
    }

    fn is_waiting(&self) -> bool {
        self.query.status().is_some_and(|state| state.is_pending())
    }

    fn error(&self) -> Option<String> {
        Some(words::describe(self.query.status()?.error()?))
    }
}

impl<Q: Tool, T: Send + Sync> Listing for ServerListing<Q, T> {
    fn filter(&self) -> RwSignal<String> {
        self.filter
    }

    fn sort(&self) -> RwSignal<Option<Sort>> {
        self.sort
    }

    fn count(&self) -> usize {
        self.page().map_or(0, |page| page.total)
    }

    fn remote(&self) -> Option<&dyn Remote> {
        Some(self)
    }
}

impl<Q: Tool, T: Send + Sync> RowListing<T> for ServerListing<Q, T> {
    fn each(&self, positions: Range<usize>, visit: &mut dyn FnMut(&T)) {
        let Some(page) = self.page() else { return };
        for position in positions {
            if let Some(row) = position.checked_sub(page.question.request.offset).and_then(|at| page.rows.get(at)) {
                visit(row);
            }
        }
    }
}

impl<Q: Tool, T: Send + Sync> Remote for ServerListing<Q, T> {
    fn follow(&self, rows: Rows, placed_in: RwSignal<String>) {
        let in_view = self.in_view;
        effect(move || in_view.set((placed_in.get(), rows.wanted())));
    }

    fn list_id(&self) -> String {
        self.list_id.get()
    }

    fn is_loading(&self) -> bool {
        self.is_waiting() && !self.has_all_in_view()
    }

    fn awaits_first_page(&self) -> bool {
        self.page.read().is_none() && self.is_waiting()
    }

    fn failure(&self) -> Option<String> {
        if self.is_waiting() {
            return None;
        }
        self.error().or_else(|| (!self.has_all_in_view() && self.count() > 0).then(|| self.missing.get()))
    }

    fn retry(&self) {
        self.query.refresh();
    }
}

#[cfg(test)]
mod tests {
    use super::page_around;

    #[test]
    fn a_page_covers_what_is_in_view_and_a_block_more() {
        assert_eq!(page_around(0..0), (0, 50));
        assert_eq!(page_around(20..25), (0, 50));
        assert_eq!(page_around(24..45), (0, 75));
        assert_eq!(page_around(4995..5000), (4975, 50));
    }
}
