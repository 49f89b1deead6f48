use std::sync::Arc;

use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::TableSource;
use super::body::Body;
use super::footer::footer;
use super::grid::add_grid_keys;
use super::header::header;
use super::heading::Heading;
use super::remount::keep_through_remounts;
use super::source::{Listing, Remote, Source};
use crate::components::parts::*;
use crate::components::rows::{Heights, Layout, Rows};
use crate::components::search_box::search_box;

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    #[wasm_bindgen(js_name = markOverflow)]
    fn mark_overflow(scroller: &HtmlElement, content: &HtmlElement) -> js_sys::Function;
}

/// A data table with sorting, filtering and selection.
///
/// Only the visible rows are drawn, so the table may have millions. Pressing a heading cycles through ascending,
/// descending and unsorted. The table is paginated inline, and scrolls in full screen. It is one Tab stop, inside which
/// the arrow keys move.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let data = Dataset::new([Column::texts("city", ["Oslo", "Lima"]), Column::numbers("delay", [5.0, 40.0])]);
/// view! { <Table label="Flights" data filter=true /> }
/// # }
/// ```
#[doc(alias = "data grid", alias = "datagrid", alias = "spreadsheet")]
#[component(transparent)]
pub fn Table(
    /// What the rows are, for screen readers.
    #[prop(into)]
    label: Text,
    /// The rows: a [`Dataset`](crate::Dataset), a [`TableState`](crate::TableState) if you need to read or set the
    /// filter and selection, or your own [`Records`](crate::Records) with their columns.
    #[prop(into)]
    data: TableSource,
    /// Shows a filter box.
    #[prop(optional)]
    filter: bool,
    /// The placeholder of the filter box.
    #[prop(optional, into)]
    placeholder: Option<Text>,
    /// Lets the user select rows with checkboxes.
    #[prop(optional)]
    selectable: bool,
    /// Controls that act on the selected rows. They appear under the table with the count while any row is selected.
    #[prop(optional, into)]
    bulk_actions: Option<ViewFnOnce>,
    /// The maximum number of rows on an inline page. A page has fewer if the host has no room.
    #[prop(default = 10)]
    page_rows: usize,
    /// The height of a row in pixels. The default is 36, or 44 where a row has more than text.
    #[prop(optional)]
    row_height: Option<u32>,
    /// The height of a row for mouse users. The default is 28. If `row_height` is set or a column has a view, the
    /// default is the touch height.
    #[prop(optional)]
    compact_row_height: Option<u32>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("table.css");
    let touch = row_height.unwrap_or(if selectable || data.0.has_views() || data.0.is_interactive() { 44 } else { 36 });
    let compact = compact_row_height.or(row_height).unwrap_or(if data.0.has_views() { touch } else { 28 });
    let source = Stored::new(data.0);
    let count = Cached::new(move || source.read().listing().count());
    let has_footer = source.read().has_footer();
    let heights = |row: u32, header| Heights { row: row.max(1), header, footer: if has_footer { header } else { 0 } };
    let layout = Layout {
        touch: heights(touch, 44),
        compact: heights(compact, 28),
        least_page_rows: 1,
        most_page_rows: page_rows,
        has_fixed_pages: false,
    };
    let rows = Rows::new(count, layout);
    let shows_all_columns = RwSignal::new(false);
    keep_through_remounts(source, rows, &untrack(|| label.get()), selectable, shows_all_columns);

    let fits = move |heading: &Heading| {
        let (width, _) = rows.size.get();
        width == 0.0 || width >= heading.hide_below.into()
    };
    // The memo keeps the heading elements when rows arrive, so that a heading does not lose the focus.
    let headings = Cached::new(move || {
        let mut headings = source.read().headings();
        headings.retain(|heading| shows_all_columns.get() || fits(heading));
        headings
    });
    let footers = Cached::new(move || if has_footer { source.read().footers() } else { Vec::new() });
    let style = move || {
        let lengths = source.read().lengths(rows.range.get());
        let mut tracks = String::from(if selectable { "var(--mw-header)" } else { "" });
        let has_shares = headings.read().iter().any(Heading::has_share);
        for heading in headings.read().iter() {
            // A total must never be cut short, and its type is bolder than the rows'.
            let of_footer = footers.read().get(heading.column).map_or(0, |text| text.chars().count() + 1);
            let length = lengths.get(heading.column).copied().unwrap_or_default();
            tracks += " ";
            tracks += &heading.track(length.max(of_footer), has_shares);
        }
        Some(format!("--mw-columns:{tracks}"))
    };
    let list = Stored::new(el("div").role("rowgroup"));
    let format = use_format();
    let awaits_first_page =
        Cached::new(move || source.read().listing().remote().is_some_and(Remote::awaits_first_page));
    let focus_target = RwSignal::new(None);
    let placed = Cached::new(move || source.read().listing().placed());
    source.get().fill(Body { list, rows, awaits_first_page, placed, headings, selectable, format, focus_target });
    let is_loading = move || source.read().listing().is_busy();
    let table = el("div")
        .role("grid")
        .attr("aria-readonly", "true")
        .bind_attr_text("aria-label", label)
        .bind_attr("aria-rowcount", move || Some((count.get() + 1 + usize::from(has_footer)).to_string()))
        .flag("aria-busy", is_loading)
        .bind_attr("style", style)
        .child(header(&source.read(), headings, rows, selectable))
        .child(list.get())
        .children(has_footer.then(|| footer(headings, footers, count, selectable)));
    add_grid_keys(&table, rows, count, focus_target);

    let loading = use_word(words::LOADING);
    let no_rows = use_word(words::NO_ROWS);
    let empty = move || match failure_of(source) {
        Some(_) => String::new(),
        None if is_loading() => loading.get(),
        None => no_rows.get(),
    };
    let placeholder = placeholder.unwrap_or_else(|| words::FILTER.into());
    let problem_id = unique_id();
    let problem = move || source.read().listing().filter_problem();
    let note = el("p")
        .class("mw-table-note")
        .attr("id", &problem_id)
        .attr("aria-live", "polite")
        .bind_text_with(move || problem().map(|problem| problem.to_string()).unwrap_or_default());
    let frame = rows.frame(label, table.clone());
    let stop_marking = SendWrapper::new(mark_overflow(frame.node(), table.node()));
    on_cleanup(move || _ = stop_marking.call0(&JsValue::UNDEFINED));
    let pager = rows.pager(count, rows.position(count, empty.into()));
    let all_fit = move || source.read().headings().iter().all(fits);
    if let Some(status) = pager.node().first_element_child() {
        let _ = status.after_with_node_1(columns_toggle(shows_all_columns).flag("hidden", all_fit).node());
    }
    div("mw-table")
        .children(filter.then(|| filter_box(source, placeholder, &problem_id)))
        .child(note)
        .child(frame)
        .children(source.read().listing().remote().map(|_| failure_notice(source)))
        .child(pager)
        .children(bulk_actions.map(|actions| bulk_bar(source, rows, actions)))
        .customize(class, node_ref)
}

type SharedSource = Stored<Arc<dyn Source>>;

/// Brings back the columns that a narrow table leaves out. The table then scrolls sideways.
fn columns_toggle(shows_all: RwSignal<bool>) -> El {
    icon_button(icon::COLUMNS, words::ALL_COLUMNS.into(), false.into(), move || shows_all.set(!shows_all.get()))
        .state("aria-pressed", move || shows_all.get())
}

fn filter_box(source: SharedSource, placeholder: Text, problem_id: &str) -> El {
    let is_refused = move || source.read().listing().filter_problem().is_some_and(|problem| problem.is_refusal());
    let input = el("input").attr("aria-describedby", problem_id).flag("aria-invalid", is_refused);
    search_box(input, placeholder, Listing::filter(source.read().listing()).into())
}

fn failure_of(source: SharedSource) -> Option<String> {
    source.read().listing().remote()?.failure()
}

fn failure_notice(source: SharedSource) -> El {
    let retry = move || {
        if let Some(remote) = source.read().listing().remote() {
            remote.retry();
        }
    };
    div("mw-table-failure")
        .flag("hidden", move || failure_of(source).is_none())
        .child(el("span").role("alert").bind_text_with(move || failure_of(source).unwrap_or_default()))
        .child(button(el("button"), Variant::Secondary, false.into(), retry).bind_text(Text::from(words::RETRY)))
}

/// Creates the bar of bulk actions. It is under the rows, so that they do not shift under the pointer when it appears.
fn bulk_bar(source: SharedSource, rows: Rows, actions: ViewFnOnce) -> El {
    let bar = div("mw-table-bulk");
    let size = Cached::new(move || source.read().selection_size());
    let shown = bar.clone();
    effect(move || {
        let is_empty = size.get() == 0;
        if is_empty && has_focus(&shown) {
            // A menu in it must first close, and give the focus back.
            queue_microtask(move || rows.focus());
        }
        shown.node().set_hidden(is_empty);
    });
    let clear = move || source.read().clear_selection();
    bar.child(el("bdi").role("status").bind_text(selection_status(source, rows, size)))
        .view(untrack(|| actions.run()))
        .child(single_icon_button(icon::CROSS, Text::from(words::CLEAR_SELECTION), false.into(), clear))
}

/// Describes the selection. Bulk actions apply to every selected row, so the text also counts those out of view.
fn selection_status(source: SharedSource, rows: Rows, size: Cached<usize>) -> Text {
    let format = use_format();
    let all_in_view = use_word(words::SELECTED_COUNT);
    let some_out_of_view = use_word(words::SELECTED_OUT_OF_VIEW);
    Text::from(move || {
        let selected = format.count(size.get());
        match size.get().saturating_sub(source.read().count_selected(rows.range.get())) {
            0 => all_in_view.fill_plural(size.get(), &[&selected]),
            unseen => some_out_of_view.fill_plural(size.get(), &[&selected, &format.count(unseen)]),
        }
    })
}
