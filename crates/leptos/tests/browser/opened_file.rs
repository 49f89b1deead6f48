//! An editor of the opened file, with its notice.

use mcp_widget::testing::MockFile;

use crate::support::*;

fn editor() -> impl IntoView {
    let file = use_opened_file();
    view! {
        <Form submit="Save" on_submit=move || file.save()>
            <TextField label="Contents" rows=3 value=file.bind_text() />
        </Form>
    }
}

async fn open(host: &MockHost, stored: &MockFile, expected: &str) -> Page {
    let page = mount(host, editor).await;
    stored.open();
    host.notify(method::ToolFinished, &ToolResult::default());
    page.until(|| page.value("textarea") == expected).await;
    page
}

#[wasm_bindgen_test]
async fn a_conflict_offers_both_ways_on() {
    let host = MockHost::new();
    let stored = host.file("notes.md", "one");
    let page = open(&host, &stored, "one").await;
    for (choice, expected) in [("Discard my edits", "theirs"), ("Overwrite the file", "mine")] {
        stored.change("start");
        page.until(|| page.value("textarea") == "start").await;
        page.fill("textarea", "mine").await;
        stored.change("theirs");
        page.until(|| page.text().contains("notes.md was changed elsewhere")).await;
        page.click_button(choice).await;
        page.until(|| page.value("textarea") == expected && stored.contents() == expected.as_bytes()).await;
        assert!(!page.text().contains("elsewhere"));
    }
}

#[wasm_bindgen_test]
async fn a_remount_does_not_put_saved_text_back_after_someone_has_reverted_it() {
    let host = MockHost::new();
    let stored = host.file("notes.md", "one");
    let page = open(&host, &stored, "one").await;
    page.fill("textarea", "mine").await;
    page.click_button("Save").await;
    page.until(|| stored.contents() == b"mine").await;
    host.tear_down().await;
    host.settle().await;
    drop(page);

    stored.change_unnoticed("one");
    let page = open(&host, &stored, "one").await;
    sleep(Duration::from_millis(100)).await;
    page.click_button("Save").await;
    assert_eq!((page.value("textarea").as_str(), stored.contents()), ("one", b"one".into()));
}
