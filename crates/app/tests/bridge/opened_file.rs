//! The opened file, against a mock of OpenAI's specification.

use mcp_widget::protocol::openai::WriteResource;
use mcp_widget::testing::MockFile;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::*;

async fn mount(host: &MockHost, stored: &MockFile) -> OpenedFile {
    let file = host.connect().opened_file();
    stored.open();
    host.send_output(Price, &bill(1));
    until(|| file.state().get().status != FileStatus::Loading).await;
    host.settle().await;
    file
}

async fn opened(contents: &str) -> (MockHost, MockFile, OpenedFile) {
    let host = MockHost::new();
    let stored = host.file("notes.md", contents);
    let file = mount(&host, &stored).await;
    (host, stored, file)
}

async fn save(host: &MockHost, file: &OpenedFile, text: &str) -> FileStatus {
    file.edit_text(text);
    file.save();
    until(|| file.state().get().status != FileStatus::Saving).await;
    host.settle().await;
    file.state().get().status
}

fn text_of(file: &OpenedFile) -> String {
    file.state().get().text().unwrap()
}

on_each_bridge! {
    async fn a_file_is_read_watched_and_saved_in_its_own_form() {
        let (host, stored, file) = opened("\u{feff}one\r\n").await;
        assert_eq!((file.state().get().name.as_str(), text_of(&file).as_str()), ("notes.md", "one\n"));
        stored.change("\u{feff}two\r\n");
        until(|| text_of(&file) == "two\n").await;

        assert_eq!(save(&host, &file, "two\nthree\n").await, FileStatus::Ready);
        assert_eq!(stored.contents(), "\u{feff}two\r\nthree\r\n".as_bytes());
        assert!(!file.state().get().is_edited);
        let wire = host.take_wire();
        let read = wire.iter().find(|message| message["method"] == ReadResource::METHOD).unwrap();
        assert_eq!(read["params"]["_meta"]["openai/resource"], json!({ "representation": "blob" }));
    }
}

#[wasm_bindgen_test]
async fn a_change_that_only_the_save_reveals_is_a_conflict_and_is_overwritten_only_on_request() {
    let (host, stored, file) = opened("one").await;
    stored.change_unnoticed("theirs");
    assert_eq!(save(&host, &file, "mine").await, FileStatus::Conflict);
    assert_eq!(save(&host, &file, "mine again").await, FileStatus::Conflict);
    assert_eq!((stored.contents(), file.state().get().theirs), (b"theirs".into(), Some(b"theirs"[..].into())));

    stored.change_unnoticed("newer");
    file.overwrite();
    until(|| file.state().get().theirs == Some(b"newer"[..].into())).await;
    file.overwrite();
    until(|| stored.contents() == b"mine again").await;
}

#[wasm_bindgen_test]
async fn saves_in_quick_succession_end_with_the_last_text_and_no_conflict() {
    let (host, stored, file) = opened("0").await;
    let statuses = history(&file.state().map(|state| state.status.clone()));
    for count in 1..20 {
        file.edit_text(&count.to_string());
        file.save();
        sleep(millis(count % 3)).await;
    }
    until(|| file.state().get().status == FileStatus::Ready).await;
    host.settle().await;
    assert_eq!(stored.contents(), b"19");
    assert!(!statuses.borrow().contains(&FileStatus::Conflict));
}

#[wasm_bindgen_test]
async fn a_write_whose_reply_is_lost_is_found_to_have_been_saved() {
    let (host, stored, file) = opened("one").await;
    let written = stored.clone();
    host.on(WriteResource, move |_| {
        written.change_unnoticed("mine");
        Answer::Error(-32000, "Connection closed".into())
    });
    assert_eq!(save(&host, &file, "mine").await, FileStatus::Ready);
    assert_eq!((host.requests(WriteResource).len(), file.state().get().is_edited), (1, false));
}

#[wasm_bindgen_test]
async fn a_host_without_etags_is_asked_for_the_file_again_before_a_write() {
    let host = MockHost::new();
    let stored = host.file("notes.md", "one");
    let source = stored.clone();
    host.on(ReadResource, move |_| {
        let text = String::from_utf8(source.contents()).unwrap();
        Answer::Result(json!({ "contents": [{ "text": text, "_meta": { "openai/resource": { "writable": true } } }] }))
    });
    let file = mount(&host, &stored).await;
    stored.change_unnoticed("theirs");
    assert_eq!(save(&host, &file, "mine").await, FileStatus::Conflict);
    assert_eq!(stored.contents(), b"theirs");
}

#[wasm_bindgen_test]
async fn a_save_that_cannot_work_says_why_and_keeps_the_edits() {
    let (host, stored, file) = opened("one").await;
    host.on(WriteResource, |_| Answer::Result(json!({ "outcome": "too-large", "maxBytes": 3 })));
    let too_large = FileStatus::Failed("notes.md is too large to save. The most allowed is 3 bytes.".into());
    assert_eq!(save(&host, &file, "mine").await, too_large);

    stored.make_read_only();
    stored.change("one");
    until(|| !file.state().get().is_writable).await;
    assert_eq!(file.state().get().status, too_large);
    assert_eq!(save(&host, &file, "mine").await, FileStatus::Failed("notes.md is read-only.".into()));
    assert_eq!((host.requests(WriteResource).len(), text_of(&file).as_str()), (1, "mine"));
    file.discard_edits();
    assert_eq!(file.state().get().status, FileStatus::Ready);
}

#[wasm_bindgen_test]
async fn a_file_that_is_not_text_is_not_replaced_by_typing() {
    let host = MockHost::new();
    let stored = host.file("notes.md", *b"caf\xe9");
    let file = mount(&host, &stored).await;
    assert_eq!(save(&host, &file, "a").await, FileStatus::Ready);
    assert_eq!((file.state().get().text(), stored.contents()), (None, b"caf\xe9".into()));
}

#[wasm_bindgen_test]
async fn unsaved_edits_of_any_size_survive_a_remount_and_still_notice_a_conflict() {
    for draft in ["mine".to_owned(), "mine ".repeat(40_000)] {
        let (host, stored, file) = opened("one").await;
        file.edit_text(&draft);
        host.tear_down().await;
        host.settle().await;
        stored.change_unnoticed("theirs");
        let file = mount(&host, &stored).await;
        until(|| file.state().get().status == FileStatus::Conflict).await;
        assert_eq!(text_of(&file), draft);
    }
}

#[wasm_bindgen_test]
async fn an_older_large_draft_is_not_passed_off_as_the_latest_and_the_loss_is_told_until_the_user_reacts() {
    let host = MockHost::new();
    let stored = host.file("notes.md", "one");
    let app = host.connect();
    let file = app.opened_file();
    stored.open();
    host.send_output(Price, &bill(1));
    until(|| file.state().get().status == FileStatus::Ready).await;
    file.edit_text(&"old ".repeat(40_000));
    host.tear_down().await;
    let old_record = app.saved_bytes("mcp-widget/file").await.unwrap();
    file.edit_text(&"new ".repeat(40_000));
    host.tear_down().await;
    assert!(app.save_bytes("mcp-widget/file", &old_record).await);
    host.settle().await;

    let file = mount(&host, &stored).await;
    stored.change("two");
    until(|| text_of(&file) == "two").await;
    let lost = FileStatus::Failed("Your unsaved edits were lost when the view was reloaded.".into());
    assert_eq!(file.state().get().status, lost);
    file.retry();
    until(|| file.state().get().status == FileStatus::Ready).await;
}

#[wasm_bindgen_test]
async fn typing_before_a_slow_result_does_not_replace_the_edits_from_before_a_remount() {
    let (host, stored, file) = opened("one").await;
    file.edit_text("mine");
    host.tear_down().await;
    host.settle().await;
    let file = host.connect().opened_file();
    stored.open();
    host.settle().await;
    file.edit_text("one!");
    host.send_output(Price, &bill(1));
    until(|| file.state().get().status == FileStatus::Ready).await;
    assert_eq!(text_of(&file), "mine");
}

#[wasm_bindgen_test]
async fn without_etags_a_change_that_is_announced_during_the_last_read_is_not_overwritten() {
    let host = MockHost::new();
    let stored = host.file("notes.md", "one");
    let source = stored.clone();
    let is_racing = Rc::new(RefCell::new(false));
    let races = is_racing.clone();
    host.on(ReadResource, move |_| {
        let text = String::from_utf8(source.contents()).unwrap();
        if races.take() {
            source.change("theirs");
        }
        Answer::Result(json!({ "contents": [{ "text": text, "_meta": { "openai/resource": { "writable": true } } }] }))
    });
    let file = mount(&host, &stored).await;
    is_racing.replace(true);
    assert_eq!(save(&host, &file, "mine").await, FileStatus::Conflict);
    assert_eq!(stored.contents(), b"theirs");
}

#[wasm_bindgen_test]
async fn a_retry_finds_that_a_read_only_file_has_become_writable() {
    let host = MockHost::new();
    let stored = host.file("notes.md", "one");
    stored.make_read_only();
    let file = mount(&host, &stored).await;
    assert_eq!(save(&host, &file, "mine").await, FileStatus::Failed("notes.md is read-only.".into()));
    let writable = host.file("notes.md", "one");
    file.retry();
    until(|| writable.contents() == b"mine").await;
}

#[wasm_bindgen_test]
async fn a_refused_save_of_edits_that_were_since_undone_is_no_failure() {
    let (host, _stored, file) = opened("one").await;
    let editor = file.clone();
    host.on(WriteResource, move |_| {
        editor.discard_edits();
        Answer::Result(json!({ "outcome": "too-large", "maxBytes": 3 }))
    });
    assert_eq!(save(&host, &file, "mine").await, FileStatus::Ready);
}

#[wasm_bindgen_test]
async fn a_result_without_input_means_no_file_until_the_input_comes() {
    let host = MockHost::new();
    let stored = host.file("notes.md", "one");
    let file = host.connect().opened_file();
    host.send_output(Price, &bill(1));
    until(|| file.state().get().status == FileStatus::NoFile).await;
    stored.open();
    until(|| file.state().get().text().as_deref() == Some("one")).await;
}

#[wasm_bindgen_test]
async fn without_a_file_or_without_the_capability_nothing_is_read() {
    let (host, app) = connected().await;
    let file = app.opened_file();
    host.send_input(Price, &order("nail", 1));
    until(|| file.state().get().status == FileStatus::NoFile).await;

    let stored = host.file("notes.md", "one");
    host.set_capabilities(|capabilities| capabilities.experimental = None);
    let status = mount(&host, &stored).await.state().get().status;
    assert_eq!(status, FileStatus::Failed("This chat app does not let widgets open notes.md.".into()));
    assert_eq!(host.requests(ReadResource).len(), 0);
}
