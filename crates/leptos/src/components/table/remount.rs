//! Keeps a table's filter, sort order, position, visible columns and selection across a remount.

use std::sync::Arc;

use super::sort::Sort;
use super::source::{Listing, Source};
use crate::components::parts::*;
use crate::components::rows::Rows;
use crate::view_state::keep_text;

pub(super) fn keep_through_remounts(
    source: Stored<Arc<dyn Source>>,
    rows: Rows,
    label: &str,
    selectable: bool,
    shows_all_columns: RwSignal<bool>,
) {
    let name = |part: &str| ["table ", part, " ", label].concat();
    let filter = Listing::filter(source.read().listing());
    let sort = source.read().listing().sort();
    keep_text(&name("filter"), filter.get_untracked(), move || filter.get(), move |text| filter.set(text));
    let order = move || sort_text(sort.get());
    keep_text(&name("sort"), untrack(order), order, move |text| sort.set(parse_sort(&text)));
    let list = Cached::new(move || match source.read().listing().remote() {
        Some(remote) => remote.list_id(),
        None => [sort_text(sort.get()), filter.get()].join(" "),
    });
    let placed_in = rows.follow_list(&name("place"), list);
    if let Some(remote) = source.read().listing().remote() {
        remote.follow(rows, placed_in);
    }
    let columns = move || if shows_all_columns.get() { "all".into() } else { String::new() };
    keep_text(&name("columns"), String::new(), columns, move |text| shows_all_columns.set(text == "all"));
    if selectable {
        let ticks = move || source.read().saved_ticks();
        keep_text(&name("ticks"), untrack(ticks), ticks, move |text| source.read().restore_ticks(text));
    }
}

fn sort_text(sort: Option<Sort>) -> String {
    sort.map(|sort| format!("{}{}", if sort.descending { '-' } else { '+' }, sort.column)).unwrap_or_default()
}

fn parse_sort(text: &str) -> Option<Sort> {
    let (direction, column) = text.split_at_checked(1)?;
    Some(Sort { column: column.parse().ok()?, descending: direction == "-" })
}
