//! The explorer on the mock host.

#![cfg(target_arch = "wasm32")]

use data_explorer::DataExplorer;
use mcp_widget_leptos::testing::{MockHost, Page, mount};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use widget_contracts::explorer::*;

wasm_bindgen_test_configure!(run_in_browser);

fn row(page: u32) -> Vec<Cells> {
    let city = Cells {
        values: vec![Some(0.0)],
        texts: Some(vec![["Oslo", "Lima"][page as usize % 2].into()]),
        ..Cells::default()
    };
    vec![city, Cells { values: vec![Some(page.into())], ..Cells::default() }]
}

async fn show(host: &MockHost) -> Page {
    let page = mount(host, DataExplorer).await;
    let next = Cursor { sql: String::new(), fingerprint: String::new(), page: 1 };
    let names = vec!["city".into(), "n".into()];
    host.send_output(
        ExploreData,
        &QueryResult { names, row_count: 5, is_cut: false, first: row(0), page_count: 5, next },
    );
    host.settle().await;
    page
}

#[wasm_bindgen_test]
async fn a_page_that_fails_is_fetched_again_and_no_row_is_doubled() {
    let host = MockHost::new();
    host.stub(FetchRows, |cursor| if cursor.page < 4 { Ok(widget_page(cursor)) } else { Err("Busy".into()) });
    let page = show(&host).await;
    assert_eq!(page.texts("[role=alert]"), ["Some rows are missingBusy"]);
    host.stub(FetchRows, |cursor| Ok(widget_page(cursor)));
    page.click_button("Try again").await;
    page.click_button("Groups").await;
    assert_eq!(page.texts("[role=gridcell]"), ["Lima", "2", "4", "2", "1", "3", "Oslo", "3", "6", "2", "0", "4"]);
}

fn widget_page(cursor: Cursor) -> widget_contracts::explorer::Page {
    widget_contracts::explorer::Page { columns: row(cursor.page) }
}

#[wasm_bindgen_test]
async fn the_filter_and_the_order_survive_a_remount() {
    let host = MockHost::new();
    host.stub(FetchRows, |cursor| Ok(widget_page(cursor)));
    let page = show(&host).await;
    page.fill("input", "lima").await;
    page.click_button("n").await;
    page.click_button("n").await;
    host.tear_down().await;
    assert_eq!(show(&host).await.texts("[role=gridcell]"), ["Lima", "3", "Lima", "1"]);
}
