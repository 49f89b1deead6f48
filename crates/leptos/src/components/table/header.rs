use std::ops::Range;
use std::sync::Arc;

use super::cells::checkbox_cell;
use super::heading::Heading;
use super::sort::Sort;
use super::source::Source;
use crate::components::parts::*;
use crate::components::rows::Rows;

pub(super) fn header(source: &Arc<dyn Source>, headings: Cached<Vec<Heading>>, rows: Rows, selectable: bool) -> El {
    let sort = source.listing().sort();
    let cells = el("div").redraw(move |row| row.children(headings.read().iter().map(|it| heading_cell(it, sort))));
    div("mw-table-header")
        .role("row")
        .attr("aria-rowindex", "1")
        .children(selectable.then(|| select_all(Stored::new(source.clone()), rows)))
        .child(cells)
}

fn heading_cell(heading: &Heading, sort: RwSignal<Option<Sort>>) -> El {
    let cell = heading.cell("mw-table-heading", "columnheader");
    let title = el("bdi").text(&heading.title);
    title.set("data-unseen", heading.hides_title.then_some(""));
    if !heading.is_sortable {
        return cell.child(el("div").child(title));
    }
    let column = heading.column;
    let descending = move || sort.get().filter(|sort| sort.column == column).map(|sort| sort.descending);
    let turn = move || {
        sort.set(match descending() {
            None => Some(Sort::ascending(column)),
            Some(false) => Some(Sort::descending(column)),
            Some(true) => None,
        });
    };
    let button = el("button").attr("type", "button").attr("title", &heading.title).listen("click", turn);
    cell.bind_attr("aria-sort", move || descending().map(|down| if down { "descending" } else { "ascending" }.into()))
        .child(button.child(title).child(icon(icon::UP)))
}

fn select_all(source: Stored<Arc<dyn Source>>, rows: Rows) -> El {
    let is_remote = source.read().listing().remote().is_some();
    let reach =
        move || -> Range<usize> { if is_remote { rows.range.get() } else { 0..source.read().listing().count() } };
    let ticked = Cached::new(move || source.read().count_selected(reach()));
    let is_all = move || ticked.get() > 0 && ticked.get() == reach().len();
    let word = if is_remote { words::SELECT_IN_VIEW } else { words::SELECT_ALL };
    let (cell, input) =
        checkbox_cell(Text::from(word), Bind::new(is_all, move |is_on| source.read().select(reach(), is_on)));
    input.bind_property("indeterminate", move || (ticked.get() > 0 && !is_all()).into());
    cell.role("columnheader")
}
