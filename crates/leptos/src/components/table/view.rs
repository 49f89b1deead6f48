use super::sort::bounds;
use super::writer::Writer;
use super::{Cell, Column, Sort, TableState};
use crate::components::parts::*;
use crate::components::rows::{Layout, Rows};
use crate::components::search_box::search_box;

/// How many rows decide the widths of the columns, which then stay put while the user scrolls.
const MEASURED_ROWS: usize = 200;

/// A table that draws only the rows in view, so it may have millions. A heading sorts by its column: up, down, and not
/// at all. Inline it turns pages; in full screen it scrolls.
#[component]
pub fn Table(
    /// What the rows are, for screen readers.
    #[prop(into)]
    label: Text,
    /// A [`Dataset`](crate::Dataset), or a [`TableState`] through which you read and set what it shows.
    #[prop(into)]
    data: TableState,
    /// Shows a filter box.
    #[prop(optional)]
    filter: bool,
    /// Shown in the filter box while it is empty.
    #[prop(optional, into)]
    placeholder: Option<Text>,
    /// Lets the user tick rows.
    #[prop(optional)]
    selectable: bool,
    /// The rows on one page, inline.
    #[prop(default = 5)]
    page_rows: usize,
) -> impl IntoView {
    use_style(include_str!("table.css"));
    let (state, format) = (data, use_format());
    let writer = Cached::uncompared(move || Writer::new(format));
    let row_height = if selectable { 44 } else { 36 };
    let count = Cached::new(move || state.rows.read().len());
    let rows =
        Rows::new(count, Layout { row_height: row_height.into(), header_height: 44.0, page_rows: page_rows.max(1) });
    effect(move || {
        state.filter.track();
        state.sort.track();
        rows.reveal(0);
    });

    let row = move |position: usize| {
        let source = move || state.rows.read().get(position).copied();
        let cells = el("div").redraw(move |cells| {
            let Some(row) = source() else { return cells };
            cells.children(state.data.read().columns().iter().map(|column| cell(column, row, &writer.read())))
        });
        let tick = selectable.then(|| {
            let word = words::SELECT_ROW.here();
            let label = Text::from(move || word.fill(&[&format.count(position + 1)]));
            let is_on = move || source().is_some_and(|row| state.is_selected(row));
            tick(label, Bind::new(is_on, move |is_on| state.select(source().as_slice(), is_on))).0.role("cell")
        });
        el("div").role("row").attr("aria-rowindex", &(position + 2).to_string()).children(tick).child(cells)
    };
    let usual_widths = Cached::new(move || {
        state.data.read().columns().iter().map(|column| usual_width(column, &writer.read())).collect::<Vec<_>>()
    });
    let style = move || {
        let (data, shown, usual_widths) = (state.data.read(), state.rows.read(), usual_widths.read());
        let in_view = shown.get(rows.range.get()).unwrap_or_default();
        let width = |(column, usual): (&Column, &usize)| widest_number(column, in_view, &writer.read()).max(*usual);
        let widths = data.columns().iter().zip(&*usual_widths).map(width);
        let columns: String = widths.map(|width| format!(" minmax(calc({width}ch + 24px),{width}fr)")).collect();
        Some(format!("--mw-row:{row_height}px;--mw-columns:{}{columns}", if selectable { "44px" } else { "" }))
    };
    let table = el("div")
        .role("table")
        .bind_text("aria-label", label)
        .bind("aria-rowcount", move || Some((count.get() + 1).to_string()))
        .bind("style", style)
        .child(header(state, selectable))
        .child(rows.fill(el("div").role("rowgroup"), Box::new(row)));
    let placeholder = placeholder.unwrap_or_else(|| words::FILTER.text());
    let (problem_id, problem) = (unique_id(), move || state.filter_problem().map(|problem| problem.to_string()));
    div("mw-table")
        .children(filter.then(|| filter_box(state, placeholder, &problem_id)))
        .child(el("p").attr("id", &problem_id).attr("aria-live", "polite").live(move || problem().unwrap_or_default()))
        .child(rows.frame(label, table))
        .child(rows.pager(count, rows.position(count, words::NO_ROWS.text())))
}

fn header(state: TableState, selectable: bool) -> El {
    // Rows that arrive must not take the focus from a heading.
    let columns = Cached::new(move || {
        state
            .data
            .read()
            .columns()
            .iter()
            .map(|column| (column.name().to_owned(), column.is_numeric()))
            .collect::<Vec<_>>()
    });
    let heading = move |(column, (name, is_numeric)): (usize, &(String, bool))| {
        let descending = move || state.sort.get().filter(|sort| sort.column == column).map(|sort| sort.descending);
        let turn = move || {
            state.sort.set(match descending() {
                None => Some(Sort::ascending(column)),
                Some(false) => Some(Sort::descending(column)),
                Some(true) => None,
            });
        };
        let button = el("button").attr("type", "button").attr("title", name).upon("click", turn);
        let heading = el("div")
            .role("columnheader")
            .bind("aria-sort", move || descending().map(|down| if down { "descending" } else { "ascending" }.into()))
            .child(button.child(el("bdi").text(name)).child(icon(icon::UP)));
        heading.set("data-number", is_numeric.then_some(""));
        heading
    };
    let tick_all = selectable.then(|| {
        let ticked = Cached::new(move || state.rows.read().iter().filter(|&&row| state.is_selected(row)).count());
        let is_all = move || ticked.get() > 0 && ticked.get() == state.rows.read().len();
        let all = Bind::new(is_all, move |is_on| state.select(&state.rows.get(), is_on));
        let (cell, input) = tick(words::SELECT_ALL.text(), all);
        input.bind_property("indeterminate", move || (ticked.get() > 0 && !is_all()).into());
        cell.role("columnheader")
    });
    let headings = el("div").redraw(move |row| row.children(columns.read().iter().enumerate().map(heading)));
    el("div").role("row").attr("aria-rowindex", "1").children(tick_all).child(headings)
}

/// A cell with a checkbox, and the checkbox.
fn tick(label: Text, is_on: Bind<bool>) -> (El, El) {
    let input = el("input").attr("type", "checkbox").bind_text("aria-label", label);
    let clicked = input.clone();
    let input = input
        .bind_property("checked", move || is_on.get().into())
        .upon("change", move || is_on.set(clicked.property("checked").is_truthy()));
    (div("mw-tick").child(el("label").child(input.clone())), input)
}

fn cell(column: &Column, row: u32, writer: &Writer) -> El {
    let value = column.get(row);
    let cell = el("div").role("cell").child(el("bdi").text(&writer.shown(column, value)));
    cell.set("data-number", column.is_numeric().then_some(""));
    cell.set("data-null", (value == Cell::Null).then_some(""));
    // Text may be cut short, and a format may round.
    if matches!(value, Cell::Text(_)) || column.format.is_some() {
        cell.set("title", Some(&writer.whole(column, value)));
    }
    cell
}

/// In characters, from the first rows and the greatest number.
fn usual_width(column: &Column, writer: &Writer) -> usize {
    let length = |cell| writer.shown(column, cell).chars().count();
    let sampled = (0..column.len().min(MEASURED_ROWS) as u32).map(|row| length(column.get(row))).max().unwrap_or(0);
    let (low, high) = bounds(&column.numbers);
    let greatest = if low <= high { length(Cell::Number(low)).max(length(Cell::Number(high))) } else { 0 };
    sampled.max(column.name().chars().count() + 3).clamp(4, 28).max(greatest)
}

/// A number must never be cut short, so its column widens while it is in view.
fn widest_number(column: &Column, rows: &[u32], writer: &Writer) -> usize {
    let numbers = rows.iter().map(|&row| column.get(row)).filter(|cell| !matches!(cell, Cell::Text(_)));
    numbers.map(|cell| writer.shown(column, cell).chars().count()).max().unwrap_or(0)
}

fn filter_box(state: TableState, placeholder: Text, problem_id: &str) -> El {
    let is_refused = move || state.filter_problem().is_some_and(|problem| problem.is_refusal());
    let input = el("input").attr("aria-describedby", problem_id).flag("aria-invalid", is_refused);
    search_box(input, placeholder, state.filter.into())
}
