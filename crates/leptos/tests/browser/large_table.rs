//! Tables that are too large to sort or filter in one browser task.

use crate::support::*;

const COUNT: u32 = 70_000;

/// Every number below `COUNT`, once, in a scrambled order.
fn number(row: u32) -> u32 {
    row * 7919 % COUNT
}

fn name(number: u32) -> String {
    format!("{}{number:05}", if number.is_multiple_of(2) { "n" } else { "Ñ" })
}

fn people() -> Dataset {
    let names = (0..COUNT).map(|row| (number(row) != 1).then(|| name(number(row))));
    Dataset::new([
        Column::optional_texts("Name", names),
        Column::numbers("Team", (0..COUNT).map(|row| f64::from(row % 3))),
    ])
}

async fn mounted(host: &MockHost, data: RwSignal<Dataset>) -> (Page, TableState) {
    let held = StoredValue::new(None);
    let page = mount(host, move || {
        let data = TableState::new(data);
        held.set_value(Some(data));
        use_model_context_on_change(move || {
            (!data.pending().get()).then(|| format!("First is row {:?}", data.rows.read().first()))
        });
        view! { <Table label="People" data page_rows=3 /> }
    })
    .await;
    (page, held.get_value().unwrap())
}

fn names(page: &Page) -> Vec<String> {
    page.texts("[role=gridcell]:first-child bdi")
}

async fn until_ready(page: &Page, table: TableState) {
    page.until(|| !table.pending().get_untracked()).await;
    page.until(|| page.all("[role=grid][aria-busy]").is_empty()).await;
}

#[wasm_bindgen_test]
async fn the_first_page_of_a_sort_shows_before_the_rest_is_in_order() {
    let held = StoredValue::new(None);
    let seen = StoredValue::new(Vec::new());
    let page = mount(&MockHost::new(), move || {
        let data = TableState::new(people());
        held.set_value(Some(data));
        let note_row = move |row: Signal<u32>| {
            seen.write_value().push((number(row.get_untracked()), data.pending().get_untracked()));
        };
        let data = data.with_columns([TableColumn::new("Seen").view(note_row)]);
        view! { <Table label="People" data page_rows=3 /> }
    })
    .await;
    let table = held.get_value().unwrap();
    seen.write_value().clear();
    table.sort.set(Some(Sort::descending(0)));
    until_ready(&page, table).await;
    assert_eq!(seen.get_value(), [(COUNT - 1, true), (COUNT - 2, true), (COUNT - 3, true)]);
    let numbers: Vec<_> = table.rows.get_untracked().into_iter().map(number).collect();
    assert!(numbers.into_iter().eq((2..COUNT).rev().chain([0, 1])), "the null must come last");
}

#[wasm_bindgen_test]
async fn only_the_latest_sort_filter_and_data_show() {
    let data = RwSignal::new(people());
    let (page, table) = mounted(&MockHost::new(), data).await;
    table.sort.set(Some(Sort::descending(0)));
    sleep(Duration::ZERO).await;
    assert!(table.pending().get_untracked());
    table.filter.set("name:99".into());
    sleep(Duration::ZERO).await;
    table.sort.set(Some(Sort::ascending(0)));
    data.write().append(&Dataset::new([Column::texts("Name", ["a99", "b98"])]));
    until_ready(&page, table).await;
    assert_eq!(names(&page), ["a99", "Ñ00099", "Ñ00199"]);
}

#[wasm_bindgen_test]
async fn rows_that_are_read_while_the_work_is_pending_are_the_final_ones() {
    let (_page, table) = mounted(&MockHost::new(), RwSignal::new(people())).await;
    table.sort.set(Some(Sort::ascending(0)));
    table.filter.set("name >= n69997".into());
    assert!(table.pending().get_untracked());
    assert_eq!(table.rows.get_untracked().into_iter().map(number).collect::<Vec<_>>(), [69_997, 69_998, 69_999]);
}

#[wasm_bindgen_test]
async fn the_model_hears_of_a_sort_that_ends_long_after_the_click() {
    let host = MockHost::new();
    let (page, _) = mounted(&host, RwSignal::new(people())).await;
    page.click_button("Name").await;
    page.until(|| page.all("[role=grid][aria-busy]").is_empty()).await;
    page.click_button("Name").await;
    let last = (0..COUNT).find(|&row| number(row) == COUNT - 1);
    let expected = ModelContext::from(format!("First is row {last:?}"));
    page.until(|| host.requests(method::UpdateModelContext).last() == Some(&expected)).await;
}

#[wasm_bindgen_test]
async fn groups_follow_the_filter_and_a_memo_of_them_waits() {
    let held = StoredValue::new(None);
    let page = mount(&MockHost::new(), move || {
        let people = TableState::new(people());
        let data = people.group((1, None));
        let count = data.once_ready(move || data.rows.read().len());
        held.set_value(Some((people, data)));
        view! { <Table label="Teams" data /> <output>{count}</output> }
    })
    .await;
    let (people, teams) = held.get_value().unwrap();
    until_ready(&page, teams).await;
    assert_eq!(page.texts("[role=gridcell] bdi"), ["0", "23334", "1", "23333", "2", "23333"]);
    people.filter.set("name = n00000".into());
    until_ready(&page, teams).await;
    assert_eq!(page.texts("[role=gridcell] bdi, output"), ["0", "1", "1"]);
}
