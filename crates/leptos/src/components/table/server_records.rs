//! Records that a server sorts, filters and pages.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use gloo_timers::callback::Timeout;

use super::records::{KeyOf, RowListing};
use super::source::{Listing, Remote};
use super::{Records, Sort, TableColumn};
use crate::components::parts::*;
use crate::components::rows::Rows;
use crate::hooks::hold;
use crate::words::Phrase;
use crate::{Tool, ToolQuery, use_query};

/// Pages start and end at multiples of this, so that most steps need no request.
const BLOCK: usize = 25;
/// The pause in typing, or in dragging the scroll bar, after which the server is asked.
const DEBOUNCE_MILLIS: u32 = 150;

/// The rows that a table asks its server for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PageRequest {
    /// The text of the filter box, without spaces at its ends.
    pub filter: String,
    /// The [name](TableColumn::new) of the column to sort by.
    pub sort_by: Option<String>,
    /// Whether the greatest comes first.
    pub descending: bool,
    /// How many rows to skip.
    pub offset: usize,
    /// How many rows to send: what is in view, and up to 75 more.
    pub limit: usize,
}

/// Rows for a [`Table`](crate::Table) that `tool` sorts, filters and pages. `ask` makes its input, and may read signals
/// of your own. `read` takes from its output the rows and the number of all that match. The pages are kept by
/// [`use_query`], so a [mutation](crate::HostAction::updates) reaches them.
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
pub fn use_server_records<Q, T, K>(
    tool: Q,
    ask: impl Fn(PageRequest) -> Q::Input + Send + Sync + 'static,
    read: impl Fn(Q::Output) -> (Vec<T>, usize) + Send + Sync + 'static,
    key: impl Fn(&T) -> K + Send + Sync + 'static,
) -> Records<T, K>
where
    Q: Tool<Input: Clone + PartialEq + Send + Sync, Output: Clone>,
    T: Clone + PartialEq + Send + Sync + 'static,
    K: Clone + Ord + Send + Sync + 'static,
{
    let (filter, sort) = (RwSignal::<String>::default(), RwSignal::<Option<Sort>>::default());
    // Nothing is asked for until a table shows the rows.
    let (names, in_view) = (RwSignal::new(None::<Vec<String>>), RwSignal::new(0..0));
    let wanted = Cached::new(move || {
        let (names, sort) = (names.get()?, sort.get());
        let first = PageRequest {
            filter: filter.read().trim().into(),
            sort_by: sort.and_then(|sort| names.get(sort.column).cloned()),
            descending: sort.is_some_and(|sort| sort.descending),
            offset: 0,
            limit: BLOCK,
        };
        let (offset, limit) = page_around(in_view.get());
        let request = PageRequest { offset, limit, ..first.clone() };
        Some(Question { list: ask(first), input: ask(request.clone()), request })
    });
    let asked = debounced(wanted);
    let query = use_query(tool, move || asked.read().as_ref().map(|asked| asked.input.clone()));
    // The last page stays until the next one has come.
    let page = Memo::new(move |last: Option<&LastPage<Q::Input, T>>| match (asked.get(), query.peek()) {
        (Some(Question { list, request, .. }), Some(output)) => {
            let (rows, total) = read(output);
            Some(Arc::new(Page { list, offset: request.offset, rows, total }))
        }
        _ => last.cloned().flatten(),
    });
    let listing =
        ServerListing { filter, sort, in_view, wanted, asked, query, page, missing: words::MISSING_ROWS.here() };
    let listing = Arc::new(listing);
    let list = move |columns: Stored<Vec<TableColumn<T>>>| -> Arc<dyn RowListing<T>> {
        names.set(Some(columns.read().iter().map(|column| column.name.clone()).collect()));
        listing.clone()
    };

    let (selected, key_of) = (RwSignal::<BTreeSet<K>>::default(), Stored::<Box<KeyOf<T, K>>>::new(Box::new(key)));
    let known = Memo::new(move |last: Option<&Vec<T>>| {
        let (page, key_of, mut unseen) = (page.get(), key_of.read(), selected.get());
        let newest_first = page.iter().flat_map(|page| &page.rows).chain(last.into_iter().flatten());
        newest_first.filter(|row| unseen.remove(&key_of(row))).cloned().collect()
    });
    // It must see each page, whether or not anything reads it.
    effect(move || known.with(|_| ()));
    Records { filter, sort, selected, key_of, known: known.into(), list: Stored::new(Box::new(list)) }
}

/// The offset and the limit.
fn page_around(in_view: Range<usize>) -> (usize, usize) {
    let offset = in_view.start / BLOCK * BLOCK;
    (offset, (in_view.end - offset).max(1).next_multiple_of(BLOCK) + BLOCK)
}

#[derive(Clone, PartialEq)]
struct Question<I> {
    /// The input for the first rows, which is the same for all pages of one list.
    list: I,
    input: I,
    request: PageRequest,
}

#[derive(PartialEq)]
struct Page<I, T> {
    list: I,
    offset: usize,
    rows: Vec<T>,
    total: usize,
}

type LastPage<I, T> = Option<Arc<Page<I, T>>>;

fn debounced<I: Clone + Send + Sync + 'static>(wanted: Cached<Option<Question<I>>>) -> RwSignal<Option<Question<I>>> {
    let asked = RwSignal::new(None::<Question<I>>);
    effect(move || {
        let Some(next) = wanted.get() else { return };
        let Some(Question { request: last, .. }) = asked.get_untracked() else { return asked.set(Some(next)) };
        let is_hurried = next.request.filter != last.filter || next.request.offset.abs_diff(last.offset) > last.limit;
        // Even no delay lets the table go back to its first row before a new list is asked for.
        hold(Timeout::new(if is_hurried { DEBOUNCE_MILLIS } else { 0 }, move || asked.set(Some(next))));
    });
    asked
}

struct ServerListing<Q: Tool<Input: Send + Sync>, T: Send + Sync + 'static> {
    filter: RwSignal<String>,
    sort: RwSignal<Option<Sort>>,
    in_view: RwSignal<Range<usize>>,
    wanted: Cached<Option<Question<Q::Input>>>,
    asked: RwSignal<Option<Question<Q::Input>>>,
    query: ToolQuery<Q>,
    page: Memo<LastPage<Q::Input, T>>,
    missing: Phrase,
}

impl<Q: Tool<Input: Clone + PartialEq + Send + Sync, Output: Clone>, T: Send + Sync> ServerListing<Q, T> {
    fn is_of_wanted_list(&self, page: &Page<Q::Input, T>) -> bool {
        (*self.wanted.read()).as_ref().is_some_and(|wanted| wanted.list == page.list)
    }

    /// The rows of another filter or order must not pass for the answer to one that has failed.
    fn page(&self) -> LastPage<Q::Input, T> {
        self.page.get().filter(|page| self.is_of_wanted_list(page) || self.query.error().is_none())
    }

    fn has_all_in_view(&self) -> bool {
        let (Some(page), in_view) = (self.page.get(), self.in_view.get()) else { return false };
        let is_covered = page.offset <= in_view.start && in_view.end.min(page.total) <= page.offset + page.rows.len();
        is_covered && self.is_of_wanted_list(&page)
    }

    fn is_waiting(&self) -> bool {
        *self.asked.read() != *self.wanted.read() || self.query.is_loading() || self.query.is_fetching()
    }
}

impl<Q: Tool<Input: Clone + PartialEq + Send + Sync, Output: Clone>, T: Send + Sync> Listing for ServerListing<Q, T> {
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

impl<Q: Tool<Input: Clone + PartialEq + Send + Sync, Output: Clone>, T: Send + Sync> RowListing<T>
    for ServerListing<Q, T>
{
    fn each(&self, positions: Range<usize>, visit: &mut dyn FnMut(&T)) {
        let Some(page) = self.page() else { return };
        for position in positions {
            if let Some(row) = position.checked_sub(page.offset).and_then(|at| page.rows.get(at)) {
                visit(row);
            }
        }
    }
}

impl<Q: Tool<Input: Clone + PartialEq + Send + Sync, Output: Clone>, T: Send + Sync> Remote for ServerListing<Q, T> {
    fn follow(&self, rows: Rows) {
        let (wanted, in_view) = (self.wanted, self.in_view);
        let list = Cached::new(move || wanted.get().map(|wanted| wanted.list));
        effect(move || {
            list.track();
            rows.reveal(0);
        });
        effect(move || in_view.set(rows.range.get()));
    }

    fn is_loading(&self) -> bool {
        self.is_waiting() && !self.has_all_in_view()
    }

    fn awaits_first_page(&self) -> bool {
        self.page.read().is_none() && self.is_waiting()
    }

    fn failure(&self) -> Option<String> {
        match self.query.error() {
            _ if self.is_waiting() => None,
            Some(error) => Some(error.to_string()),
            None => (!self.has_all_in_view() && self.count() > 0).then(|| self.missing.get()),
        }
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
