use crate::support::*;

fn options(page: &Page) -> Vec<String> {
    page.texts("[role=option] bdi:first-child")
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

#[wasm_bindgen_test]
async fn matching_is_blind_to_case_and_accents_and_enter_picks_the_best() {
    let picked = RwSignal::new(String::new());
    let items = names(&["Zoe Weiss-Adams", "ZOË WEIẞ", "Łukasz Søren", "你好"]);
    let page = mount(
        &MockHost::new(),
        move || view! { <Picker items label=String::clone on_pick=move |name| picked.set(name) /> },
    )
    .await;
    for (typed, expected) in [("zoe\u{308} weiss", 2), ("lukasz sorn", 1), ("好", 1), ("xyz", 0)] {
        page.fill("input", typed).await;
        assert_eq!(options(&page).len(), expected, "{typed}");
    }
    assert!(page.text().contains("No matches"));
    page.fill("input", "SOREN").await;
    page.press("input", "Enter").await;
    assert_eq!(picked.get_untracked(), "Łukasz Søren");
}

#[wasm_bindgen_test]
async fn several_can_be_picked_and_unpicked_across_pages() {
    let selected = RwSignal::new(Vec::new());
    let items: Vec<u32> = (0..100_000).collect();
    let page = mount(
        &echoing_host(),
        move || view! { <Picker items label=u32::to_string multiple=true selected on_pick=drop /> },
    )
    .await;
    page.click("[role=option]:nth-child(1)").await;
    page.click("[role=option]:nth-child(2)").await;
    page.click("[role=option]:nth-child(1)").await;
    page.click_button("Next").await;
    page.click("[role=option]").await;
    assert_eq!(selected.get_untracked(), [1, 10]);
    assert_eq!(options(&page), (10..20).map(|item| item.to_string()).collect::<Vec<_>>());
    assert!(page.text().contains("11–20 of 100,000"), "{}", page.text());
}

#[wasm_bindgen_test]
async fn a_long_list_is_indexed_before_the_first_keystroke_and_again_when_it_changes() {
    let items = RwSignal::new(Vec::from_iter(0..12_000u32));
    let labels = StoredValue::new(0);
    let last = RwSignal::new("omega");
    let label = move |&item: &u32| {
        labels.update_value(|count| *count += 1);
        if item == 11_999 { last.get().into() } else { item.to_string() }
    };
    let page = mount(&MockHost::new(), move || view! { <Picker items label on_pick=drop /> }).await;
    page.until(|| labels.get_value() >= 12_000).await;
    page.fill("input", "omega").await;
    assert_eq!(options(&page), ["omega"]);
    assert!(labels.get_value() < 13_000);

    last.set("zeta");
    page.fill("input", "zeta").await;
    assert_eq!(options(&page), ["zeta"]);
    items.set(vec![5000, 7]);
    page.fill("input", "7").await;
    assert_eq!(options(&page), ["7"]);
}

async fn server_picker(host: &MockHost) -> Page {
    mount(host, || {
        let search = use_search(Find, |text, skip| Query { text, skip }, |found| (found.names, 1));
        view! { <Picker items=names(&["failsafe"]) label=String::clone search on_pick=drop /> }
    })
    .await
}

#[wasm_bindgen_test]
async fn a_server_search_is_debounced_and_a_late_reply_is_dropped() {
    let host = echoing_host();
    let page = server_picker(&host).await;
    page.fill("input", "slow").await;
    page.until(|| !host.calls(Find).is_empty()).await;
    let field = page.find("input");
    for typed in ["q", "qu"] {
        js_sys::Reflect::set(&field, &"value".into(), &typed.into()).unwrap();
        field.dispatch_event(&web_sys::Event::new("input").unwrap()).unwrap();
    }
    page.fill("input", "quick").await;
    sleep(Duration::from_millis(700)).await;
    assert_eq!((options(&page), host.calls(Find)), (names(&["quick"]), vec![query("slow"), query("quick")]));
}

#[wasm_bindgen_test]
async fn a_failed_search_says_so_shows_what_is_at_hand_and_can_be_tried_again() {
    let host = echoing_host();
    let page = server_picker(&host).await;
    page.fill("input", "fail").await;
    page.until(|| page.text().contains("It failed")).await;
    assert_eq!(options(&page), ["failsafe"]);
    host.stub(Find, |_| Ok(found("second try")));
    page.click_button("Try again").await;
    page.until(|| options(&page) == ["second try"]).await;
}

#[wasm_bindgen_test]
async fn a_count_has_the_digits_that_the_browser_gives_each_language() {
    let languages = ('a'..='z').flat_map(|first| ('a'..='z').map(move |second| format!("{first}{second}")));
    let locales =
        languages.flat_map(|language| ["", "-AF", "-EG", "-IN", "-PK"].map(|region| language.clone() + region));
    let three = |locale: &str| String::from(js_sys::Number::from(3).to_locale_string(locale));
    let mut chosen: Vec<_> = locales.filter(|locale| three(locale) != "3").collect();
    assert!(chosen.contains(&"fa".into()));
    chosen.extend(names(&["de-CH", "en-u-nu-thai", "ckb"]));

    let host = MockHost::new();
    let page =
        mount(&host, || view! { <Picker items=names(&["a", "b", "c"]) label=String::clone on_pick=drop /> }).await;
    for locale in chosen {
        host.set_context(|context| context.locale = Some(locale.clone()));
        host.settle().await;
        assert!(page.texts(".mw-rows-footer [role=status]")[0].contains(&three(&locale)), "{locale}");
    }
}

/// The server has 100 names for any text, 20 to a page, and each says how many writes there have been.
fn paged_host() -> MockHost {
    let host = echoing_host();
    let writes = StoredValue::new(0);
    host.stub(crate::writes::Rename, move |_| {
        *writes.write_value() += 1;
        Ok(Empty {})
    });
    host.stub_async(Find, move |Query { text, skip }| async move {
        sleep(Duration::from_millis(30)).await;
        Ok(Found { names: (skip..100).take(20).map(|at| format!("{text}{at} v{}", writes.get_value())).collect() })
    });
    host
}

async fn paged_picker(host: &MockHost, picked: RwSignal<String>) -> Page {
    mount(host, move || {
        let search = use_search(Find, |text, skip| Query { text, skip }, |found| (found.names, 100));
        let write = use_call_tool(crate::writes::Rename).refreshes(Find);
        let items: Vec<_> = (0..40).map(|at| format!("{at} v0")).collect();
        view! {
            <Picker items total=100 label=String::clone search on_pick=move |name| picked.set(name) />
            <Button on_press=move || write.send(query(""))>"Write"</Button>
        }
    })
    .await
}

fn starts_with(page: &Page, first: &str) -> bool {
    options(page).first().is_some_and(|shown| shown == first)
}

#[wasm_bindgen_test]
async fn a_write_refreshes_the_given_items_and_a_search_and_a_remount_does_not_bring_the_old_ones_back() {
    let host = paged_host();
    let page = paged_picker(&host, RwSignal::default()).await;
    assert_eq!(host.calls(Find), []);
    page.click_button("Write").await;
    page.until(|| starts_with(&page, "0 v1")).await;
    drop(page);
    let page = paged_picker(&host, RwSignal::default()).await;
    page.until(|| starts_with(&page, "0 v1")).await;
    page.fill("input", "x").await;
    page.until(|| starts_with(&page, "x0 v1")).await;
    page.click_button("Write").await;
    page.until(|| starts_with(&page, "x0 v2")).await;
}

#[wasm_bindgen_test]
async fn keys_that_are_pressed_during_a_search_act_on_its_answer() {
    let picked = RwSignal::default();
    let page = paged_picker(&paged_host(), picked).await;
    page.fill("input", "maria").await;
    for key in ["ArrowDown", "ArrowDown", "Enter"] {
        page.press("input", key).await;
    }
    assert_eq!(picked.get_untracked(), "");
    page.until(|| !picked.read_untracked().is_empty()).await;
    assert_eq!(picked.get_untracked(), "maria2 v0");
}

#[wasm_bindgen_test]
async fn the_search_and_the_page_survive_a_remount() {
    let host = paged_host();
    let page = paged_picker(&host, RwSignal::default()).await;
    page.fill("input", "x").await;
    for first in ["x0 v0", "x10 v0", "x20 v0", "x30 v0"] {
        page.until(|| starts_with(&page, first) && page.all("[aria-label=Next]:not([aria-disabled=true])").len() == 1)
            .await;
        page.click_button("Next").await;
    }
    page.until(|| starts_with(&page, "x40 v0")).await;
    host.tear_down().await;
    drop(page);
    let page = paged_picker(&host, RwSignal::default()).await;
    page.until(|| starts_with(&page, "x40 v0")).await;
    assert_eq!(page.value("input"), "x");
}
