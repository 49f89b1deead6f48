use std::cell::Cell as Flag;
use std::rc::Rc;

use futures_channel::oneshot;
use futures_util::FutureExt;

use crate::support::*;

#[derive(Clone, Debug, PartialEq)]
struct Order {
    id: u32,
    customer: &'static str,
    total: f64,
}

fn order(id: u32, customer: &'static str, total: f64) -> Order {
    Order { id, customer, total }
}

fn column(page: &Page, name: &str) -> Vec<String> {
    page.texts(&format!("[role=gridcell][data-column={name}]"))
}

async fn show_orders(host: &MockHost, orders: RwSignal<Vec<Order>>, log: RwSignal<Vec<String>>) -> Page {
    mount(host, move || {
        let records = Records::new(orders, |order: &Order| order.id);
        let columns = [
            TableColumn::new("customer").heading("Who").width("200px").text(|order: &Order| order.customer.into()),
            TableColumn::new("total").number(|order: &Order| order.total).format(r#"{"style":"currency","currency":"EUR"}"#),
            TableColumn::new("pay").align(Align::Center).view(|order: Signal<Order>| {
                let id = order.read_untracked().id;
                view! { <Button on_press=|| () attr:id=format!("pay-{id}")>{move || order.read().total}</Button> }
            }),
        ];
        let ship = move || log.write().extend(records.selected_rows().iter().map(|order| format!("ship {}", order.total)));
        view! {
            <Table
                label="Orders"
                data=records.with_columns(columns).on_activate(move |order| log.write().push(format!("open {}", order.id)))
                filter=true
                selectable=true
                page_rows=3
                bulk_actions=move || view! { <Button on_press=ship>"Ship"</Button> }
            />
        }
    })
    .await
}

#[wasm_bindgen_test]
async fn own_rows_are_shown_sorted_and_filtered_by_their_columns() {
    let host = echoing_host();
    let orders = RwSignal::new(vec![order(1, "Zoë", 30.0), order(2, "Al", 4.5), order(3, "Bo", 100.0)]);
    let page = show_orders(&host, orders, RwSignal::default()).await;
    assert_eq!(page.texts("[role=columnheader] button"), ["Who", "total"]);
    assert_eq!(page.find("[role=gridcell][data-column=customer]").offset_width(), 200);
    page.click_button("total").await;
    assert_eq!(page.texts("[role=gridcell][data-align=end]"), ["€4.50", "€30.00", "€100.00"]);
    page.fill("input", "total > 5").await;
    assert_eq!(column(&page, "customer"), ["Zoë", "Bo"]);
}

#[wasm_bindgen_test]
async fn selection_and_focus_follow_the_key_through_an_update() {
    let host = echoing_host();
    let log = RwSignal::default();
    let orders = RwSignal::new(vec![order(1, "a", 1.0), order(2, "b", 2.0), order(3, "c", 3.0)]);
    let page = show_orders(&host, orders, log).await;
    page.click("[aria-label='Select row 1']").await;
    page.click("[aria-label='Select row 3']").await;
    page.find("#pay-3").focus().unwrap();
    orders.set(vec![order(3, "c", 33.0), order(4, "d", 4.0), order(2, "b", 2.0)]);
    host.settle().await;
    assert_eq!(column(&page, "customer"), ["c", "d", "b"]);
    assert_eq!((focused().id(), focused().text_content().unwrap()), ("pay-3".into(), "33".into()));
    assert_eq!(page.texts("[data-selected] [data-column=customer], .mw-table-bulk [role=status]"), ["c", "1 selected"]);
    page.click_button("Ship").await;
    page.click_button("Clear the selection").await;
    assert_eq!((log.get_untracked(), page.all(".mw-table-bulk").len()), (strings(["ship 33"]), 0));
}

#[wasm_bindgen_test]
async fn a_row_is_activated_by_a_click_beside_its_controls_and_by_keys_across_pages() {
    let host = echoing_host();
    let log = RwSignal::default();
    let page = show_orders(&host, RwSignal::new((1..=5).map(|id| order(id, "a", 0.0)).collect()), log).await;
    page.click("#pay-1").await;
    page.press("#pay-1", "Enter").await;
    page.click("[aria-rowindex='3'] bdi").await;
    page.press("[aria-rowindex='4']", "ArrowDown").await;
    assert_eq!(focused(), page.find("[aria-rowindex='5']").into());
    page.press("[aria-rowindex='5']", "Enter").await;
    assert_eq!(log.get_untracked(), ["open 2", "open 4"]);
}

#[wasm_bindgen_test]
async fn a_dataset_takes_views_and_headings_for_its_columns_and_more_columns() {
    let host = echoing_host();
    let page = mount(&host, || {
        let state = TableState::new(Dataset::new([Column::numbers("n", [0.5, 0.25]), Column::texts("t", ["a", "b"])]));
        let columns = [
            TableColumn::new("n").heading("Share").format(r#"{"style":"percent"}"#),
            TableColumn::new("t").hide_below(100_000),
            TableColumn::new("row").view(|row: Signal<u32>| view! { <Badge>{row.get()}</Badge> }),
        ];
        view! { <Table label="Shares" data=state.with_columns(columns) /> }
    })
    .await;
    page.click_button("Share").await;
    assert_eq!(page.texts("[role=gridcell]"), ["25%", "1", "50%", "0"]);
}

/// The server has 1,000 names for any text, and fails while `is_down`.
async fn show_paged(is_down: Rc<Flag<bool>>, page_size: usize) -> (MockHost, Page) {
    let host = echoing_host();
    host.stub(Find, move |Query { text, skip }| {
        if is_down.get() {
            return Err("Down".into());
        }
        Ok(Found { names: (skip..1000).take(page_size).map(|at| format!("{text}{at}")).collect() })
    });
    let page = mount_paged(&host).await;
    (host, page)
}

async fn mount_paged(host: &MockHost) -> Page {
    mount(host, || {
        let ask = |request: PageRequest| Query {
            text: request.filter + &request.sort_by.unwrap_or_default(),
            skip: request.offset,
        };
        let records = use_server_records(Find, ask, |found| (found.names, 1000), String::clone);
        view! {
            <Table
                label="Names"
                data=records.with_columns([TableColumn::new("name").text(String::clone)])
                filter=true
                selectable=true
                page_rows=20
                bulk_actions=move || view! { <output>{move || records.selected_rows().len()}</output> }
            />
        }
    })
    .await
}

#[wasm_bindgen_test]
async fn a_server_pages_sorts_and_filters_and_selected_rows_outlast_their_page() {
    let (host, page) = show_paged(Rc::default(), 75).await;
    let starts_with = |name: &str| column(&page, "name").first().is_some_and(|first| first == name);
    page.click("[aria-label='Select the rows in view']").await;
    for first in ["20", "40", "60"] {
        page.click_button("Next").await;
        page.until(|| starts_with(first)).await;
    }
    page.click_button("name").await;
    page.until(|| starts_with("name0")).await;
    page.fill("input", "x").await;
    page.fill("input", " xy ").await;
    page.until(|| starts_with("xyname0")).await;
    let asked: Vec<_> = host.calls(Find).into_iter().filter(|call| !call.text.is_empty()).collect();
    assert_eq!(asked, ["name", "xyname"].map(query));
    assert_eq!(page.texts("output, [role=status]"), ["1–20 of 1,000", "20 selected, 20 out of view", "20"]);
}

#[wasm_bindgen_test]
async fn old_rows_do_not_pass_for_the_answer_to_a_search_that_failed() {
    let is_down = Rc::new(Flag::new(false));
    let (_host, page) = show_paged(is_down.clone(), 75).await;
    is_down.set(true);
    page.fill("input", "x").await;
    page.until(|| page.texts("[role=alert]") == ["Down"]).await;
    assert_eq!(column(&page, "name").len(), 0);
    is_down.set(false);
    page.click_button("Try again").await;
    page.until(|| column(&page, "name").len() == 20).await;
    assert_eq!((&*column(&page, "name")[0], page.all("[role=alert]").len()), ("x0", 0));
}

#[wasm_bindgen_test]
async fn placeholders_keep_room_for_the_first_page_until_it_comes_or_fails() {
    for (answer, rows) in [(Ok(found("a")), 1), (Err("Down".to_owned()), 0)] {
        let (host, (release, released)) = (echoing_host(), oneshot::channel::<()>());
        let reply = released.map(|_| answer).shared();
        host.stub_async(Find, move |_| reply.clone());
        let page = mount(&host, move || {
            let records = use_server_records(Find, |_| query(""), move |found| (found.names, rows), String::clone);
            let columns = [TableColumn::new("name").text(String::clone)];
            view! { <Table label="Names" data=records.with_columns(columns) page_rows=7 /> }
        })
        .await;
        let placeholders = || page.all("[data-placeholder]").len();
        page.until(|| placeholders() == 7).await;
        release.send(()).unwrap();
        page.until(|| placeholders() == 0).await;
        assert_eq!(column(&page, "name").len(), rows);
    }
}

#[wasm_bindgen_test]
async fn a_server_that_sends_fewer_rows_than_it_counts_is_reported() {
    let (_host, page) = show_paged(Rc::default(), 10).await;
    page.until(|| page.texts("[role=alert]") == ["The server left out some of these rows."]).await;
}

async fn remount(host: &MockHost, page: Page) {
    host.tear_down().await;
    drop(page);
}

#[wasm_bindgen_test]
async fn a_server_table_keeps_its_filter_order_page_and_ticks_through_a_remount() {
    let (host, page) = show_paged(Rc::default(), 75).await;
    let starts_with = |page: &Page, name: &str| column(page, "name").first().is_some_and(|first| first == name);
    page.click("[aria-label='Select row 2']").await;
    page.click_button("name").await;
    page.fill("input", "x").await;
    for first in ["xname0", "xname20", "xname40"] {
        page.until(|| starts_with(&page, first)).await;
        page.click_button("Next").await;
    }
    page.until(|| starts_with(&page, "xname60")).await;
    page.click("[aria-label='Select row 61']").await;
    remount(&host, page).await;

    let page = mount_paged(&host).await;
    let expected = ["61–80 of 1,000", "2 selected, 1 out of view", "2"];
    page.until(|| page.texts("output, [role=status]") == expected).await;
    assert_eq!(page.texts("[data-selected] [data-column=name]"), ["xname60"]);
    assert_eq!(page.value("input"), "x");
}

#[wasm_bindgen_test]
async fn own_rows_and_a_dataset_keep_their_filter_order_and_ticks_through_a_remount() {
    let tables = || {
        let orders = Records::new((1..=9).map(|id| order(id, "a", id.into())).collect::<Vec<_>>(), |it: &Order| it.id);
        let columns = [TableColumn::new("total").number(|order: &Order| order.total)];
        let data = Dataset::new([Column::numbers("n", (1..=9).map(f64::from))]);
        view! {
            <Table attr:id="own" label="Own" data=orders.with_columns(columns) filter=true selectable=true page_rows=2 />
            <Table attr:id="data" label="Data" data filter=true selectable=true page_rows=2 />
        }
    };
    let host = echoing_host();
    let page = mount(&host, tables).await;
    for (table, filter) in [("#own", "total < 8"), ("#data", "n < 6")] {
        page.fill(&format!("{table} input"), filter).await;
        for target in ["[role=columnheader] button", "[role=columnheader] button", "[aria-label=Next]"] {
            page.click(&format!("{table} {target}")).await;
        }
        page.click(&format!("{table} [aria-label='Select row 4']")).await;
    }
    remount(&host, page).await;

    let page = mount(&host, tables).await;
    page.until(|| page.texts("[role=gridcell][data-column]") == ["5", "4", "3", "2"]).await;
    assert_eq!(page.texts("[data-selected] [data-column]"), ["4", "2"]);
}

/// A server of 30 numbers that are open until they are closed. The table lists the open ones that start with its filter.
async fn show_open_numbers() -> (MockHost, Page) {
    let host = echoing_host();
    let open = StoredValue::new((10..40).map(|number| number.to_string()).collect::<Vec<_>>());
    host.stub(Find, move |Query { text, .. }| {
        Ok(Found { names: open.get_value().into_iter().filter(|name| name.starts_with(&text)).collect() })
    });
    host.stub(crate::writes::Rename, move |closed| {
        open.write_value().retain(|name| !closed.text.contains(name));
        Ok(Empty {})
    });
    let page = mount(&host, || {
        let read = |found: Found| (found.names.clone(), found.names.len());
        let records = use_server_records(Find, |request| query(&request.filter), read, String::clone);
        let close = use_call_tool(crate::writes::Rename);
        let send = move || {
            close.send(query(&records.selected_rows().join(" ")));
            records.selected.write().clear();
        };
        let tick_again = move || records.selected.write().extend(strings(["10", "20"]));
        view! {
            <Table
                label="Open"
                data=records.with_columns([TableColumn::new("name").text(String::clone)])
                filter=true
                selectable=true
                page_rows=5
                bulk_actions=move || view! { <Button on_press=send>"Close"</Button> }
            />
            <Button on_press=tick_again>"Again"</Button>
            <output>{move || records.selected_rows().join(" ")}</output>
        }
    })
    .await;
    (host, page)
}

#[wasm_bindgen_test]
async fn rows_that_are_ticked_and_then_leave_the_list_leave_the_screen() {
    let (_host, page) = show_open_numbers().await;
    for first in [15, 20] {
        page.click("[aria-label='Select the rows in view']").await;
        page.click_button("Close").await;
        let expected: Vec<_> = (first..first + 5).map(|number| number.to_string()).collect();
        page.until(|| column(&page, "name") == expected).await;
    }
}

#[wasm_bindgen_test]
async fn keys_that_are_ticked_again_from_another_search_still_have_their_rows() {
    let (_host, page) = show_open_numbers().await;
    for name in ["10", "20"] {
        page.fill("input", name).await;
        page.until(|| column(&page, "name") == [name]).await;
        page.click("[aria-label='Select row 1']").await;
    }
    page.click_button("Clear the selection").await;
    page.click_button("Again").await;
    assert_eq!(page.texts("output, .mw-table-bulk [role=status]"), ["2 selected, 1 out of view", "20 10"]);
}
