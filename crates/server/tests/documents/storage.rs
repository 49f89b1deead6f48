//! What is stored, and how a later release opens it.

use std::time::Duration;

use mcp_widget_data::document::{Replica, SerdeJson};
use mcp_widget_server::protocol::{Value, decode};
use mcp_widget_server::{Document, Documents};
use serde::{Deserialize, Serialize};

use crate::support::*;

/// The list, as a later release has it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Text<const MIGRATES: bool> {
    text: String,
}

impl<const MIGRATES: bool> Document for Text<MIGRATES> {
    const KIND: &str = "list";
    const VERSION: u32 = 2;
    type Edit = String;

    fn apply(&mut self, word: &String) -> Result<(), String> {
        self.text += &format!("+{word}");
        Ok(())
    }

    fn describe(&self) -> String {
        self.text.clone()
    }

    fn migrate(version: u32, stored: &Value) -> Option<Self> {
        let list: List = decode(stored).ok().filter(|_| MIGRATES && version == 1)?;
        Some(Self { text: list.items.join("+") })
    }

    fn migrate_edit(_: u32, stored: &Value) -> Option<String> {
        stored["add"].as_str().map(String::from)
    }
}

/// The list, with an `apply` that has come to mean something else.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Shouting(List);

impl Document for Shouting {
    const KIND: &str = "list";
    type Edit = Edit;

    fn apply(&mut self, edit: &Edit) -> Result<(), String> {
        match edit {
            Edit::Add(item) => self.0.apply(&add(&item.to_uppercase())),
            other => self.0.apply(other),
        }
    }

    fn describe(&self) -> String {
        self.0.describe()
    }
}

#[tokio::test]
async fn a_later_version_migrates_a_document_and_the_edits_after_its_snapshot() {
    let store = memory_store().await;
    let old = client_on(&store, Documents::<List>::new());
    let id = new_list(&old, &["tea"]).await;
    let mut old_view = open_view(&old, &id, "a").await;
    edit(&old, &id, &[add("jam")]).await;
    old_view.apply(vec![add("rye")]).unwrap();
    drop(old);

    let forgetful = client_on(&store, Documents::<Text<false>>::new());
    assert!(text_of(&forgetful, &id).await.ends_with("stays as it was stored: `migrate` does not take version 1."));
    let new = client_on(&store, Documents::<Text<true>>::new());
    assert_eq!(text_of(&new, &id).await, "tea+jam");
    sync(&new, &mut old_view).await;
    assert_eq!(old_view.unavailable(), Some("The server has been updated. Ask to see the list again."));

    let mut view = Replica::<Text<true>>::new(id.clone(), "b".into());
    view.restore_unsaved::<SerdeJson>(old_view.unsaved().unwrap());
    new.call(SaveTool, &view.next_save().unwrap()).await.output.unwrap();
    view.receive::<SerdeJson>(&new.call(WaitTool, &view.next_wait()).await.output.unwrap());
    assert_eq!((view.document().unwrap().describe(), view.has_pending()), ("tea+jam+rye".into(), false));

    let rolled_back = client_on(&store, Documents::<List>::new());
    assert!(text_of(&rolled_back, &id).await.contains("it has version 2, and this server knows only 1"));
    assert_eq!(text_of(&client_on(&store, Documents::<Text<false>>::new()), &id).await, "tea+jam+rye");
}

#[tokio::test]
async fn a_changed_apply_does_not_rewrite_what_was_edited_before() {
    let store = memory_store().await;
    let old = client_on(&store, Documents::<List>::new());
    let id = new_list(&old, &[]).await;
    let mut view = open_view(&old, &id, "a").await;
    view.apply(vec![add("tea")]).unwrap();
    view.apply(vec![add("jam")]).unwrap();
    sync(&old, &mut view).await;
    // The server stores a snapshot by itself, soon after the last edit.
    let new = || client_on(&store, Documents::<Shouting>::new());
    for _ in 0..100 {
        if text_of(&new(), &id).await == "tea, jam" {
            break;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }

    view.undo();
    sync(&new(), &mut view).await;
    assert_eq!(view.refusal(), Some("That change is too far back to be undone or redone."));
    assert_eq!([shown(&view), text_of(&new(), &id).await], ["tea, jam"; 2]);
}

#[tokio::test]
async fn the_log_is_compacted_and_a_view_that_is_far_behind_catches_up() {
    let store = memory_store().await;
    let client = client_on(&store, Documents::<List>::new().undo_depth(5));
    let id = new_list(&client, &[]).await;
    let mut behind = open_view(&client, &id, "a").await;
    for at in 0..30 {
        edit(&client, &id, &[add(&at.to_string())]).await;
    }
    let fresh = open_view(&client, &id, "b").await;
    assert_eq!(log_rows(&store).await, 6);
    sync(&client, &mut behind).await;
    assert_eq!(behind.document(), fresh.document());
    assert_eq!(fresh.document().unwrap().items.len(), 30);
}

#[tokio::test]
async fn two_replicas_that_edit_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let replicas = two_servers(&folder).await;
    let id = new_list(&replicas[0], &[]).await;
    let write = async |at: usize| {
        for count in 0..20 {
            assert!(edit(&replicas[at], &id, &[add(&format!("{at}-{count}"))]).await.starts_with("Applied"));
        }
    };
    tokio::join!(write(0), write(1));
    let text = text_of(&replicas[0], &id).await;
    assert_eq!((text.split(", ").count(), &text), (40, &text_of(&replicas[1], &id).await));
}

/// It is too large to be checked at each edit.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Ratio {
    value: f64,
    padding: String,
}

impl Document for Ratio {
    const KIND: &str = "list";
    /// A divisor, or `None` to start again.
    type Edit = Option<f64>;

    fn apply(&mut self, divisor: &Option<f64>) -> Result<(), String> {
        self.value = divisor.map_or(1.0, |divisor| self.value / divisor);
        Ok(())
    }

    fn describe(&self) -> String {
        self.value.to_string()
    }
}

#[tokio::test]
async fn a_value_that_json_cannot_carry_is_refused_or_else_leaves_the_document_open_to_mending() {
    for padding in [0, 20_000] {
        let client = server(Documents::<Ratio>::new()).test_client().unwrap();
        let ratio = serde_json::json!({ "value": 1.0, "padding": " ".repeat(padding) });
        let id = client.call(Create, &ratio).await.output.unwrap().id;
        let divide =
            async |by: Option<f64>| client.call(Change, &Target { id: id.clone(), edits: vec![by.into()] }).await.text;
        assert_eq!(divide(Some(0.0)).await.contains("`value` is NaN or infinite"), padding == 0);
        if padding == 0 {
            continue;
        }
        let mut view = Replica::<Ratio>::new(id.clone(), "a".into());
        for _ in 0..2 {
            view.receive::<SerdeJson>(&client.call(WaitTool, &view.next_wait()).await.output.unwrap());
        }
        assert_eq!(view.document().unwrap().describe(), "inf");
        assert!(divide(Some(2.0)).await.contains("`value` is NaN or infinite"));
        assert!(divide(None).await.starts_with("Applied"));
    }
}
