//! What a view gets from the server, and what the server can ask of it.

use std::time::Duration;

use mcp_widget_data::document::{Replica, SerdeJson};
use mcp_widget_server::Documents;
use mcp_widget_server::protocol::document_sync::{Answer, Save, Wait};

use crate::support::*;

#[tokio::test]
async fn an_undo_takes_back_only_the_users_own_edit() {
    let client = server(Documents::<List>::new()).test_client().unwrap();
    let id = new_list(&client, &["tea"]).await;
    let mut view = open_view(&client, &id, "a").await;
    view.apply(vec![Edit::Remove("tea".into())]).unwrap();
    view.apply(vec![add("jam")]).unwrap();
    sync(&client, &mut view).await;
    edit(&client, &id, &[Edit::Need("jam".into()), add("toast")]).await;

    view.undo();
    sync(&client, &mut view).await;
    assert_eq!(view.refusal(), Some("That cannot be undone, since a later change needs it. There is no jam."));
    assert!(!view.history().can_redo());
    view.undo();
    assert_eq!(shown(&view), "tea, jam, toast");
    view.redo();
    assert_eq!(shown(&view), "jam, toast");
    view.undo();
    sync(&client, &mut view).await;
    assert_eq!([shown(&view), text_of(&client, &id).await], ["tea, jam, toast"; 2]);
}

#[tokio::test]
async fn a_refused_batch_stays_refused_when_a_late_copy_would_fit() {
    let client = server(Documents::<List>::new()).test_client().unwrap();
    let id = new_list(&client, &["tea"]).await;
    let mut view = open_view(&client, &id, "a").await;
    view.apply(vec![Edit::Remove("tea".into())]).unwrap();
    let copy = view.next_save().unwrap();
    edit(&client, &id, &[Edit::Remove("tea".into())]).await;
    sync(&client, &mut view).await;
    assert_eq!(view.refusal(), Some("There is no tea."));
    edit(&client, &id, &[add("tea")]).await;
    client.call(SaveTool, &copy).await.output.unwrap();
    assert_eq!(text_of(&client, &id).await, "tea");
}

#[tokio::test]
async fn a_batch_that_cannot_be_read_holds_up_no_other() {
    let client = server(Documents::<List>::new()).test_client().unwrap();
    let id = new_list(&client, &[]).await;
    let batch = |number, edit| format!(r#"{{"id":{{"view":"a","number":{number}}},"change":{{"edits":[{edit}]}}}}"#);
    let save = |batches| Save { document: id.clone(), format: 1, after: 0, batches };
    let batches = vec![batch(1, r#"{"fold":1}"#), batch(2, r#"{"add":"tea"}"#)];
    let update = client.call(SaveTool, &save(batches)).await.output.unwrap();
    assert!(update.entries[0].contains("The server cannot read this edit."));
    assert_eq!(text_of(&client, &id).await, "tea");
    assert_eq!(client.call(SaveTool, &save(vec!["[]".into()])).await.audit.outcome, "invalid");
}

#[tokio::test]
async fn a_document_that_is_larger_than_a_result_comes_in_parts() {
    let client = server(Documents::<List>::new()).test_client().unwrap();
    let long = ["\"\\".repeat(60_000), "🫖é\0".repeat(30_000)];
    let id = new_list(&client, &[&long[0]]).await;
    let mut view = open_view(&client, &id, "a").await;
    edit(&client, &id, &[add(&long[1])]).await;
    sync(&client, &mut view).await;
    assert_eq!(view.document().unwrap().items, long);
}

#[tokio::test]
async fn a_waiting_view_is_woken_by_an_edit_on_its_own_server_or_another() {
    let folder = tempfile::tempdir().unwrap();
    let servers = two_servers(&folder).await;
    let id = new_list(&servers[0], &[]).await;
    let mut view = open_view(&servers[0], &id, "a").await;
    for (editor, expected) in servers.iter().zip(["tea", "tea, tea"]) {
        let wait = servers[0].call(WaitTool, &Wait { wait_ms: 25_000, ..view.next_wait() });
        let later = async {
            tokio::time::sleep(Duration::from_millis(200)).await;
            edit(editor, &id, &[add("tea")]).await
        };
        // A wait that runs out brings no entries.
        view.receive::<SerdeJson>(&tokio::join!(wait.into_future(), later).0.output.unwrap());
        assert_eq!(shown(&view), expected);
    }
}

#[tokio::test]
async fn the_server_asks_a_view_on_another_server_and_fails_clearly_without_one() {
    let folder = tempfile::tempdir().unwrap();
    let [asker, other] = two_servers(&folder).await;
    let id = new_list(&asker, &[]).await;
    let view = open_view(&other, &id, "a").await;
    let ask = || asker.call(AskSelection, &target(&id, &[])).into_future();
    let wait = |name: &str| Wait { wait_ms: 2500, can_answer: vec![name.into()], ..view.next_wait() };
    let answer = async |outcome: &str| {
        let request = other.call(WaitTool, &wait("selection")).await.output.unwrap().request.unwrap();
        let answers = vec![Answer { id: request.id, outcome: outcome.into() }];
        other.call(WaitTool, &Wait { answers, ..view.next_wait() }).await.output.unwrap();
    };
    assert_eq!(tokio::join!(ask(), answer(r#"{"Ok":{"items":["tea"]}}"#)).0.output.unwrap().items, ["tea"]);
    assert_eq!(
        tokio::join!(ask(), answer(r#"{"Err":"It is dark."}"#)).0.text,
        "The view could not answer: It is dark."
    );

    let (asked, waited) = tokio::join!(ask(), other.call(WaitTool, &wait("picture")).into_future());
    assert_eq!(asked.text, "No view of this list is open and in sight. Show it again, or read it as text.");
    assert_eq!(waited.output.unwrap().request, None);
}

#[tokio::test]
async fn a_redo_after_a_refused_undo_applies_nothing_twice() {
    let client = server(Documents::<List>::new()).test_client().unwrap();
    let id = new_list(&client, &[]).await;
    let mut view = open_view(&client, &id, "a").await;
    view.apply(vec![add("jam")]).unwrap();
    sync(&client, &mut view).await;
    edit(&client, &id, &[Edit::Need("jam".into())]).await;
    for _ in 0..2 {
        view.undo();
        view.redo();
    }
    sync(&client, &mut view).await;
    assert_eq!([shown(&view), text_of(&client, &id).await], ["jam"; 2]);
}

#[tokio::test]
async fn two_tabs_with_one_history_undo_and_redo_a_step_once() {
    let client = server(Documents::<List>::new()).test_client().unwrap();
    let id = new_list(&client, &[]).await;
    let mut first = open_view(&client, &id, "a").await;
    first.apply(vec![add("jam")]).unwrap();
    sync(&client, &mut first).await;
    let mut second = open_view(&client, &id, "b").await;
    second.restore_history(first.history().clone());
    first.undo();
    second.undo();
    let mut third = open_view(&client, &id, "c").await;
    third.restore_history(first.history().clone());
    for view in [&mut first, &mut second, &mut third] {
        view.redo();
        sync(&client, view).await;
    }
    assert_eq!(text_of(&client, &id).await, "jam");
}

#[tokio::test]
async fn a_snapshot_that_comes_in_parts_outlasts_newer_ones() {
    let client = server(Documents::<List>::new()).payload_budget(1500).test_client().unwrap();
    let id = new_list(&client, &[]).await;
    let mut editor = open_view(&client, &id, "a").await;
    editor.apply(vec![add(&"x".repeat(3000))]).unwrap();
    sync(&client, &mut editor).await;
    let mut view = Replica::<List>::new(id.clone(), "b".into());
    view.receive::<SerdeJson>(&client.call(WaitTool, &view.next_wait()).await.output.unwrap());
    for item in ["tea", "jam"] {
        edit(&client, &id, &[add(item)]).await;
        // The server stores a snapshot a second after the last edit.
        tokio::time::sleep(Duration::from_millis(1300)).await;
    }
    let part = client.call(WaitTool, &view.next_wait()).await.output.unwrap().snapshot.unwrap();
    assert_eq!((part.revision, part.offset), (1, 500));
}
