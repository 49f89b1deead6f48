//! A table's keys, totals, hidden columns and editable cells.

use crate::support::*;

#[derive(Clone, PartialEq)]
struct Item {
    id: u32,
    name: String,
    price: Decimal,
}

fn items(count: u32) -> Vec<Item> {
    (1..=count).map(|id| Item { id, name: format!("item {id}"), price: Decimal::new(10 * i64::from(id), 2) }).collect()
}

/// `find` refuses the name "fail", and takes its time over "slow".
fn editable(rows: RwSignal<Vec<Item>>) -> impl IntoView {
    let rename = use_call_tool(Find);
    let save = move |item: Item, name: String| {
        let renaming = rename.send_async(query(&name));
        async move {
            renaming.await?;
            rows.write().iter_mut().filter(|row| row.id == item.id).for_each(|row| row.name = name.clone());
            Ok(())
        }
    };
    let name = |item: &Item| item.name.clone();
    let columns = [
        TableColumn::new("name").text(name).footer(words::TOTAL).edit(
            name,
            |value, error| view! { <TextField label="Name" value error required=true /> },
            save,
        ),
        TableColumn::new("price").money("EUR", |item: &Item| item.price).sum().hide_below(400),
        TableColumn::new("menu")
            .view(|_| view! { <Menu label="More"><MenuItem on_select=|| ()>"Go"</MenuItem></Menu> }),
    ];
    let data = Records::new(rows, |item: &Item| item.id).with_columns(columns);
    view! { <Table label="Items" data selectable=true filter=true page_rows=3 /> }
}

async fn show(host: &MockHost, count: u32) -> Page {
    mount(host, move || editable(RwSignal::new(items(count)))).await
}

const STOP: &str = "[role=grid] [tabindex='0']";
const NAME: &str = "[data-editable]";
const INPUT: &str = "[data-editable] input";

/// Presses each key on the table's Tab stop, and gives the row and the text of the stop after the last.
async fn walk(page: &Page, keys: &[&str]) -> String {
    for key in keys {
        page.find(STOP).focus().unwrap();
        page.press(STOP, key).await;
    }
    let stop = page.find(STOP);
    let row = stop.closest("[role=row]").unwrap().unwrap().get_attribute("aria-rowindex").unwrap();
    format!("{row} {}", stop.get_attribute("aria-label").or(stop.text_content()).unwrap())
}

#[wasm_bindgen_test]
async fn a_table_is_one_tab_stop_and_the_arrows_reach_every_cell_on_every_page() {
    let page = show(&echoing_host(), 5).await;
    let tab_stops =
        || page.all("[role=grid] *").iter().filter(|it| it.tab_index() >= 0 && it.offset_width() > 0).count();
    assert_eq!((tab_stops(), &*walk(&page, &[]).await), (1, "2 Select row 1"));
    assert_eq!(walk(&page, &["ArrowRight", "ArrowRight", "ArrowUp"]).await, "1 price");
    assert_eq!(walk(&page, &["ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown"]).await, "5 €0.40");
    assert_eq!(walk(&page, &["End", "ArrowDown"]).await, "7 €1.50");
    assert_eq!(walk(&page, &["ArrowUp", "ArrowRight", "ArrowRight", "Home", "ArrowDown"]).await, "3 More");
    assert_eq!((tab_stops(), page.all("dialog[open]").len()), (1, 0));
    walk(&page, &["ArrowLeft", " "]).await;
    assert_eq!(page.all("[data-selected]").len(), 1);
}

#[wasm_bindgen_test]
async fn a_sum_is_exact_and_follows_the_filter() {
    let page = show(&echoing_host(), 12).await;
    assert_eq!(page.texts(".mw-table-total"), ["Total", "€7.80", ""]);
    page.fill(".mw-search input", "price < 0.25").await;
    assert_eq!(page.texts(".mw-table-total"), ["Total", "€0.30", ""]);

    let data = TableState::new(Dataset::new([Column::numbers("n", [Some(0.1), None, Some(0.2), Some(0.3)])]));
    let sum = move || view! { <Table label="N" data=data.with_columns([TableColumn::new("n").sum()]) /> };
    assert_eq!(mount(&echoing_host(), sum).await.texts(".mw-table-total"), ["0.6"]);
}

#[wasm_bindgen_test]
async fn a_column_that_a_narrow_table_leaves_out_can_be_brought_back_also_after_a_remount() {
    let host = echoing_host();
    let narrow = || view! { <div style:width="320px">{editable(RwSignal::new(items(2)))}</div> };
    let page = mount(&host, narrow).await;
    page.until(|| page.all("[data-column=price]").is_empty()).await;
    page.click_button("All columns").await;
    assert_eq!(page.texts(".mw-table-cell[data-column=price]"), ["€0.10", "€0.20"]);
    drop(page);
    let page = mount(&host, narrow).await;
    page.until(|| page.all(".mw-rows-footer [aria-pressed=true]").len() == 1).await;
    assert_eq!(page.all(".mw-table-cell[data-column=price]").len(), 2);
}

#[wasm_bindgen_test]
async fn enter_saves_a_changed_cell_once_and_escape_or_no_change_saves_nothing() {
    let host = echoing_host();
    let page = show(&host, 2).await;
    for (text, key) in [("tea", "Enter"), ("jam", "Escape"), ("tea", "Enter")] {
        page.press(NAME, "F2").await;
        page.fill(INPUT, text).await;
        page.press(INPUT, key).await;
        assert_eq!((page.texts(NAME), focused()), (strings(["tea", "item 2"]), page.find(NAME).into()));
    }
    assert_eq!(host.calls(Find), [query("tea")]);
}

#[wasm_bindgen_test]
async fn a_wrong_value_is_not_sent_and_a_refused_one_comes_back_with_its_error_on_any_visit() {
    let host = echoing_host();
    let page = show(&host, 5).await;
    page.click(".mw-table-value").await;
    page.fill(INPUT, " ").await;
    page.press(INPUT, "Enter").await;
    assert_eq!((page.texts(".mw-field-note"), host.calls(Find).len()), (strings(["Fill this in"]), 0));

    page.fill(INPUT, "fail").await;
    page.press(INPUT, "Enter").await;
    page.click_button("Next").await;
    page.click_button("Previous").await;
    assert_eq!((&*page.value(INPUT), page.texts(".mw-field-note, .mw-alert")), ("fail", strings(["It failed"])));
    page.fill(INPUT, "tea").await;
    assert_eq!(page.texts(".mw-field-note"), [""]);
}

#[wasm_bindgen_test]
async fn a_failure_that_comes_after_its_row_has_left_the_view_is_reported() {
    let host = echoing_host();
    host.stub_async(Find, async |_| {
        sleep(Duration::from_millis(300)).await;
        Err("Too late".into())
    });
    let page = show(&host, 5).await;
    page.press(NAME, "Enter").await;
    page.fill(INPUT, "tea").await;
    page.press(INPUT, "Enter").await;
    assert_eq!(page.all("[data-editable][aria-busy]").len(), 1);
    page.click_button("Next").await;
    page.until(|| page.texts(".mw-alert") == ["find: Too late"]).await;
}

#[wasm_bindgen_test]
async fn a_half_typed_cell_is_open_again_after_a_remount_and_nothing_is_sent() {
    let host = echoing_host();
    let page = show(&host, 2).await;
    page.press(".mw-table-row + .mw-table-row [data-editable]", "Enter").await;
    page.fill(INPUT, "te").await;
    drop(page);
    let page = show(&host, 2).await;
    page.until(|| page.all(INPUT).len() == 1 && page.value(INPUT) == "te").await;
    assert!(page.find(INPUT).closest("[aria-rowindex='3']").unwrap().is_some());
    assert_eq!(host.calls(Find), []);
}

#[wasm_bindgen_test]
async fn a_cell_keeps_its_element_when_its_row_changes_so_that_a_click_under_way_arrives() {
    let rows = RwSignal::new(items(1));
    let page = mount(&echoing_host(), move || editable(rows)).await;
    let pressed = page.find(".mw-table-value bdi");
    rows.write()[0].name = "tea".into();
    page.until(|| page.texts(NAME) == ["tea"]).await;
    assert!(pressed.is_connected());
}

#[wasm_bindgen_test]
async fn a_column_of_two_shares_is_twice_as_wide_as_one_without_a_width() {
    let columns = [
        TableColumn::new("wide").width("2fr").text(|item: &Item| item.name.clone()),
        TableColumn::new("plain").text(|item: &Item| item.name.clone()),
    ];
    let data = Records::new(items(1), |item: &Item| item.id).with_columns(columns);
    let page = mount(&echoing_host(), || view! { <div style:width="600px"><Table label="Items" data /></div> }).await;
    let widths: Vec<_> = page.all(".mw-table-cell").iter().map(|cell| cell.offset_width()).collect();
    assert_eq!(widths, [400, 200]);
}

/// A table whose saves show at once, and whose server takes its time to refuse "fail".
async fn show_optimistic(sent: RwSignal<Vec<String>>) -> Page {
    let rows = RwSignal::new(items(1));
    let save = move |item: Item, name: String| async move {
        sent.write().push(name.clone());
        rows.write()[0].name = name.clone();
        sleep(Duration::from_millis(500)).await;
        if name != "fail" {
            return Ok(());
        }
        rows.write().iter_mut().filter(|row| row.name == name).for_each(|row| row.name = item.name.clone());
        Err(CallError::Closed)
    };
    let name = |item: &Item| item.name.clone();
    let field = |value, error| view! { <TextField label="Name" value error /> };
    let table = move || {
        let columns = [TableColumn::new("name").text(name).edit(name, field, save)];
        view! { <Table label="Items" data=Records::new(rows, |item: &Item| item.id).with_columns(columns) /> }
    };
    mount(&echoing_host(), table).await
}

async fn enter(page: &Page, text: &str) {
    page.press(NAME, "F2").await;
    page.fill(INPUT, text).await;
    page.press(INPUT, "Enter").await;
}

#[wasm_bindgen_test]
async fn a_refused_value_is_sent_again_from_a_cell_that_was_opened_before_the_answer() {
    let sent = RwSignal::default();
    let page = show_optimistic(sent).await;
    enter(&page, "fail").await;
    page.press(NAME, "F2").await;
    page.until(|| page.all("[data-invalid]").len() == 1).await;
    page.press(INPUT, "Enter").await;
    assert_eq!(sent.get_untracked(), ["fail", "fail"]);
}

#[wasm_bindgen_test]
async fn the_failure_of_an_earlier_edit_does_not_cover_a_later_one() {
    let page = show_optimistic(RwSignal::default()).await;
    enter(&page, "fail").await;
    enter(&page, "tea").await;
    page.until(|| page.all("[data-editable][aria-busy]").is_empty()).await;
    assert_eq!((page.texts(NAME), page.all(INPUT).len()), (strings(["tea"]), 0));
}

#[wasm_bindgen_test]
async fn a_sum_of_floats_has_no_noise_and_loses_no_real_digit() {
    for (terms, expected) in [
        ([1.1, 2.2], "3.3"),
        ([100.1, -100.0], "0.1"),
        ([0.123456789012, 1.0], "1.123456789012"),
        ([1e15, 0.5], "1000000000000000.5"),
        ([1e-30, 1e-30], "2e-30"),
    ] {
        let data = TableState::new(Dataset::new([Column::numbers("n", terms.map(Some))]));
        let sum = move || view! { <Table label="N" data=data.with_columns([TableColumn::new("n").sum()]) /> };
        let page = mount(&echoing_host(), sum).await;
        assert_eq!(page.texts(".mw-table-total")[0].replace(',', ""), expected);
    }
}

#[wasm_bindgen_test]
async fn zero_has_no_sign() {
    let page = mount(&echoing_host(), || {
        let format = use_format();
        move || format.number(-0.0)
    })
    .await;
    assert_eq!(page.text(), "0");
}

#[wasm_bindgen_test]
async fn a_confirmation_in_a_cell_can_be_seen_and_answered() {
    let deleted = RwSignal::new(0);
    let page = mount(&echoing_host(), move || {
        let confirm = move |item: Signal<Item>| {
            let delete = move || deleted.set(item.read_untracked().id);
            view! { <Confirm label="Delete" question="Delete this item?" on_confirm=delete /> }
        };
        let columns = [
            TableColumn::new("name").text(|item: &Item| item.name.clone()),
            TableColumn::new("actions").width("90px").view(confirm),
        ];
        let data = Records::new(RwSignal::new(items(2)), |item: &Item| item.id).with_columns(columns);
        view! { <div style:width="320px"><Table label="Items" data /></div> }
    })
    .await;
    page.click(".mw-confirm > button").await;

    for part in page.all(".mw-confirm-question:not([hidden]) > *") {
        part.scroll_into_view();
        let place = part.get_bounding_client_rect();
        let middle = place.y() + place.height() / 2.0;
        for x in [place.left() + 2.0, place.right() - 2.0] {
            let topmost = gloo_utils::document().element_from_point(x as f32, middle as f32).unwrap();
            assert!(part.contains(Some(&topmost)), "{} is covered", part.outer_html());
        }
    }
    assert_eq!(walk(&page, &["ArrowRight"]).await, "2 Delete");
    page.click(":focus").await;
    assert_eq!(deleted.get_untracked(), 1);
}
