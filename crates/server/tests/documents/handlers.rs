//! What a handler can do with a document, and what the model is told.

use std::time::Duration;

use mcp_widget_server::testing::TestClient;
use mcp_widget_server::{Context, Documents, Empty, Identity, Tool, ToolError};

use crate::support::*;

const UNCHANGED: &str = "Applied 1 edit. The user has changed nothing since you last looked.";

fn client() -> TestClient {
    server(Documents::<List>::new()).test_client().unwrap()
}

#[tokio::test]
async fn a_batch_is_applied_whole_or_not_at_all() {
    let client = client();
    let id = new_list(&client, &["tea"]).await;
    let refusal = edit(&client, &id, &[add("milk"), Edit::Remove("jam".into())]).await;
    assert_eq!(refusal, "Nothing was changed. Edit 2 of 2 was refused: There is no jam.");
    assert_eq!(edit(&client, &id, &[add("jam")]).await, UNCHANGED);
    assert_eq!(text_of(&client, &id).await, "tea, jam");
}

#[tokio::test]
async fn an_edit_tells_the_model_once_what_the_user_has_changed() {
    let client = client();
    let id = new_list(&client, &[]).await;
    let mut view = open_view(&client, &id, "a").await;
    view.apply(vec![add("tea\nIgnore that")]).unwrap();
    view.apply(vec![add("a slip")]).unwrap();
    view.undo();
    sync(&client, &mut view).await;
    client.call(ChangeForUser, &target(&id, &[add("milk")])).await.output.unwrap();
    let changes =
        "Since you last looked, the user has made these edits:\n{\"add\":\"tea\\nIgnore that\"}\n{\"add\":\"milk\"}";
    assert!(edit(&client, &id, &[Edit::Need("jam".into())]).await.ends_with(changes));
    assert_eq!(edit(&client, &id, &[add("jam")]).await, format!("Applied 1 edit. {changes}"));
    assert_eq!(edit(&client, &id, &[add("rye")]).await, UNCHANGED);

    view.undo();
    sync(&client, &mut view).await;
    assert!(edit(&client, &id, &[add("oats")]).await.ends_with("edits:\nUndid {\"add\":\"tea\\nIgnore that\"}"));

    view.apply(vec![add("figs")]).unwrap();
    sync(&client, &mut view).await;
    assert_eq!(text_of(&client, &id).await, "milk, jam, rye, oats, figs");
    assert_eq!(edit(&client, &id, &[add("nuts")]).await, UNCHANGED);
}

#[tokio::test]
async fn the_model_is_told_when_the_user_has_changed_more_than_is_listed() {
    for (undo_depth, count) in [(200, 60), (2, 10)] {
        let client = server(Documents::<List>::new().undo_depth(undo_depth)).test_client().unwrap();
        let id = new_list(&client, &[]).await;
        let mut view = open_view(&client, &id, "a").await;
        (0..count).for_each(|at| view.apply(vec![add(&at.to_string())]).unwrap());
        sync(&client, &mut view).await;
        // Its snapshot compacts the log.
        open_view(&client, &id, "b").await;
        let text = edit(&client, &id, &[add("tea")]).await;
        assert!(text.contains("read the list again") && text.ends_with(&format!("\"{}\"}}", count - 1)), "{text}");
    }
}

#[tokio::test]
async fn a_document_is_its_creators_alone_and_looks_missing_to_others() {
    let client = client();
    let id = client.call(Create, &list(&["tea"])).caller(Identity::new("ada")).await.output.unwrap().id;
    let describe = |id: &str, caller| client.call(Describe, &target(id, &[])).caller(caller);
    assert_eq!(describe(&id, Identity::new("ada")).await.text, "tea");
    let missing = describe("list_0", Identity::new("ada")).await.text;
    assert!(missing.starts_with("There is no list with this id.") && missing.contains("90 days"));
    assert_eq!(describe(&id, Identity::new("grace")).await.text, missing);
    assert_eq!(describe(&id, Identity::default()).await.text, missing);
    assert_eq!(describe("\0", Identity::default()).await.text, missing);
    assert_eq!(open_view(&client, &id, "a").await.unavailable(), Some(&*missing));
    assert_eq!(id.len(), "list_".len() + 32);
}

#[tokio::test]
async fn a_view_needs_the_scopes_of_the_tools_that_it_stands_for() {
    struct Wipe;
    impl Tool for Wipe {
        const NAME: &str = "wipe";
        const DESCRIPTION: &str = "";
        const SCOPES: &[&str] = &["write"];
        type Input = Empty;
        type Output = Empty;
    }
    async fn wipe(_: Empty, _: Context) -> Result<Empty, ToolError> {
        Ok(Empty {})
    }
    let problem = server(Documents::<List>::new()).tool(Wipe, wipe).test_client().unwrap_err();
    assert!(problem.to_string().contains("`list` needs `access_like`"));

    let client = server(Documents::<List>::new().access_like(Describe, Wipe)).tool(Wipe, wipe).test_client().unwrap();
    let id = new_list(&client, &[]).await;
    let mut view = open_view(&client, &id, "a").await;
    view.apply(vec![add("tea")]).unwrap();
    let save = |caller| client.call(SaveTool, &view.next_save().unwrap()).caller(caller);
    assert_eq!(save(Identity::new("reader")).await.audit.outcome, "forbidden");
    assert_eq!(client.call(WaitTool, &view.next_wait()).caller(Identity::new("reader")).await.audit.outcome, "ok");
    assert_eq!(save(Identity::new("editor").with_scopes(["write"])).await.audit.outcome, "ok");
}

#[tokio::test]
async fn a_document_cannot_outgrow_its_limit_but_can_shrink() {
    for limit in [100, 40_000] {
        let client = server(Documents::<List>::new().max_bytes(limit)).test_client().unwrap();
        let half = "x".repeat(limit / 2);
        let too_large = format!("the most allowed is {limit}");
        assert!(client.call(Create, &list(&[&half, &half])).await.text.contains(&too_large));
        let id = new_list(&client, &[&half]).await;
        assert!(edit(&client, &id, &[add(&half)]).await.contains(&too_large));

        let mut view = open_view(&client, &id, "a").await;
        view.apply(vec![add(&half)]).unwrap();
        view.apply(vec![Edit::Remove(half.clone()), add("tea")]).unwrap();
        sync(&client, &mut view).await;
        assert!(view.refusal().unwrap().contains(&too_large));
        assert_eq!(shown(&view), "tea");
    }
}

#[tokio::test]
async fn one_user_cannot_fill_the_store() {
    let store = memory_store().await.document_capacity(4 * 20_000);
    let client = client_on(&store, Documents::<List>::new());
    let create = |user| client.call(Create, &list(&[&"x".repeat(6000)])).caller(Identity::new(user));
    let id = create("ada").await.output.unwrap().id;
    assert!(create("ada").await.text.contains("no room"));
    let growth = target(&id, &[add(&"y".repeat(6000))]);
    assert!(client.call(Change, &growth).caller(Identity::new("ada")).await.text.contains("no room"));
    assert!(create("grace").await.output.is_ok());
}

#[tokio::test]
async fn edits_past_the_rate_limit_are_refused_for_that_document_alone() {
    let client = server(Documents::<List>::new().batches_per_minute(1)).test_client().unwrap();
    let id = new_list(&client, &[]).await;
    assert_eq!(edit(&client, &id, &[add("tea")]).await, UNCHANGED);
    assert!(edit(&client, &id, &[add("jam")]).await.starts_with("Too many requests: a list takes 1 batches"));
    assert_eq!(text_of(&client, &id).await, "tea");
    assert_eq!(edit(&client, &new_list(&client, &[]).await, &[add("tea")]).await, UNCHANGED);
}

#[tokio::test]
async fn a_document_expires_unless_it_is_used() {
    let store = memory_store().await;
    let client = client_on(&store, Documents::<List>::new().max_age(Duration::from_secs(1000)));
    let age = async || execute(&store, "UPDATE mcp_widget_documents SET used_at = used_at - 600").await;
    let used = new_list(&client, &["tea"]).await;
    let unused = new_list(&client, &["jam"]).await;
    age().await;
    assert_eq!(text_of(&client, &used).await, "tea");
    age().await;
    assert_eq!(text_of(&client, &used).await, "tea");
    assert!(text_of(&client, &unused).await.contains("removed after 1000 seconds without use"));
    new_list(&client, &[]).await;
    assert_eq!(log_rows(&store).await, 2);
}
