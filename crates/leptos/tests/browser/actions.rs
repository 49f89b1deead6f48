use crate::support::*;

#[wasm_bindgen_test]
async fn only_web_and_mail_links_are_opened_and_a_refused_one_shows_its_address() {
    let host = MockHost::new();
    host.refuse(method::OpenLink, "no");
    let hrefs = [
        "javascript:alert(1)",
        " \tJavaScript:x",
        "data:text/html,x",
        "//example.com",
        "HTTPS://example.com/a",
        "mailto:a@example.com",
    ];
    let page = mount(&host, move || hrefs.map(|href| view! { <Link href>"Link"</Link> })).await;
    page.all("a").iter().for_each(|link| link.click());
    page.until(|| page.text().contains("The host did not open HTTPS://example.com/a")).await;
    let opened: Vec<_> = host.requests(method::OpenLink).into_iter().map(|link| link.url).collect();
    assert_eq!(opened, hrefs[4..]);
}

#[wasm_bindgen_test]
async fn a_download_goes_through_the_host() {
    let host = MockHost::new();
    let page =
        mount(&host, || view! { <Download name="a b/é.txt" contents=|| "Hi".to_owned()>"Save"</Download> }).await;
    page.click_button("Save").await;
    let file = json!(host.requests(method::DownloadFile)[0].contents[0]);
    assert_eq!(
        file["resource"],
        json!({ "uri": "file:///a%20b%2F%C3%A9.txt", "mimeType": "text/plain", "text": "Hi" })
    );
}

#[wasm_bindgen_test]
async fn confirm_acts_only_on_a_yes_and_gives_the_focus_back() {
    let count = RwSignal::new(0);
    let confirm = move || view! { <Confirm label="Delete" question="Sure?" on_confirm=move || *count.write() += 1 /> };
    let page = mount(&MockHost::new(), confirm).await;
    let focused = || document().active_element().and_then(|element| element.text_content());
    page.click_button("Delete").await;
    assert_eq!(focused().unwrap(), "Cancel");
    page.press("[role=alertdialog]", "Escape").await;
    assert_eq!((count.get_untracked(), focused().unwrap()), (0, "Delete".into()));
    page.click_button("Delete").await;
    page.click_button("Delete").await;
    assert_eq!((count.get_untracked(), page.all("[role=alertdialog]").len()), (1, 0));
}

#[wasm_bindgen_test]
async fn tabs_keep_what_was_typed_and_the_arrow_keys_wrap() {
    let tabs = || view! { <Tabs><Tab label="A"><input /></Tab><Tab label="B">"b"</Tab><Tab label="C">"c"</Tab></Tabs> };
    let page = mount(&MockHost::new(), tabs).await;
    page.fill("input", "kept").await;
    page.press("[role=tab]", "ArrowLeft").await;
    assert_eq!(page.texts("[role=tabpanel], [aria-selected=true]"), ["C", "c"]);
    page.press("[role=tab]", "Home").await;
    assert_eq!(page.value("input"), "kept");
}

#[wasm_bindgen_test]
async fn the_model_hears_only_the_view_that_stays() {
    let host = MockHost::new();
    let text = RwSignal::new(None);
    let page = mount(&host, move || use_model_context(move || text.get())).await;
    for step in ["one", "two"] {
        text.set(Some(step.to_owned()));
        leptos::task::tick().await;
    }
    page.until(|| !host.requests(method::UpdateModelContext).is_empty()).await;
    assert_eq!(host.requests(method::UpdateModelContext), ["two".into()]);
}
