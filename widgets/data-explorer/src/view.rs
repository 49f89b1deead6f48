//! What the user has chosen to see, which survives a remount.

use leptos::prelude::*;
use mcp_widget_leptos::*;
use serde::{Deserialize, Serialize};

pub const ROWS: usize = 0;
pub const GROUPS: usize = 1;

/// The saved view settings. An empty string means that the user has not chosen that setting.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct View {
    pub tab: usize,
    pub filter: String,
    pub sort: Option<Sort>,
    /// The position of the column to group by.
    pub by: String,
    /// The position of the column to total, or `-` for none.
    pub measure: String,
    /// The position of the groups' column to chart.
    pub statistic: String,
}

impl ViewState for View {
    const KEY: &str = "view";
}

pub fn bind<T: Clone + Send + Sync>(view: RwSignal<View>, field: fn(&mut View) -> &mut T) -> Bind<T> {
    Bind::new(move || field(&mut view.get()).clone(), move |value| *field(&mut view.write()) = value)
}

/// Keeps the table's filter and sort order in sync with the saved view, in both directions.
pub fn keep_in_step(view: RwSignal<View>, table: TableState) {
    let saved = Memo::new(move |_| view.with(|view| (view.filter.clone(), view.sort)));
    let shown = move || (table.filter.get(), table.sort.get());
    Effect::new(move || {
        if saved.get() != untrack(shown) {
            let (filter, sort) = saved.get();
            table.filter.set(filter);
            table.sort.set(sort);
        }
    });
    Effect::new(move |before: Option<()>| {
        let shown = shown();
        if before.is_some() && shown != saved.get_untracked() {
            view.update(|view| (view.filter, view.sort) = shown);
        }
    });
}
