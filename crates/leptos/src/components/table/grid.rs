//! Makes a table one Tab stop, inside which the arrow keys move. js/dom.js moves along a row, and this module moves
//! between rows.

use js_sys::Function;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::components::parts::*;
use crate::components::rows::{Rows, step};

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    #[wasm_bindgen(js_name = manageGrid)]
    fn manage_grid(grid: &HtmlElement, move_rows: &Closure<dyn Fn(String, usize)>) -> Function;
    #[wasm_bindgen(js_name = focusInRow)]
    pub(super) fn focus_in_row(row: &HtmlElement);
}

/// `aria-rowindex` counts from 1, which is the header.
const FIRST_ROW_INDEX: usize = 2;

pub(super) fn add_grid_keys(grid: &El, rows: Rows, count: Cached<usize>, focus_target: RwSignal<Option<usize>>) {
    let element = grid.node().clone();
    let focus_edge = move |selector: &str| {
        if let Ok(Some(row)) = element.query_selector(selector) {
            focus_in_row(row.unchecked_ref());
        }
    };
    let move_rows = move |key: String, row_index: usize| {
        let count = count.get();
        let in_view = rows.range.get();
        // While the next page is loading, the keys continue from the row that was last requested.
        let from = focus_target.get().or(row_index.checked_sub(FIRST_ROW_INDEX));
        let target = match (&*key, from) {
            ("ArrowUp", None | Some(0)) => return focus_edge(".mw-table-header"),
            ("ArrowDown", Some(row)) if row + 1 >= count => return focus_edge(".mw-table-footer"),
            // The header and the footer stay in view, so they lead to the rows beside them.
            ("ArrowDown", None) if count > 0 => Some(in_view.start),
            ("ArrowUp", Some(row)) if row >= count => in_view.end.checked_sub(1),
            _ => step(&key, from, count, rows.page()),
        };
        if let Some(target) = target {
            rows.reveal(target);
            focus_target.set(Some(target));
        }
    };
    let move_rows = Closure::new(move |key, row_index| untrack(|| move_rows(key, row_index)));
    let held = SendWrapper::new((manage_grid(grid.node(), &move_rows), move_rows));
    on_cleanup(move || _ = held.0.call0(&JsValue::UNDEFINED));
}
