use serde::{Deserialize, Serialize};

use crate::support::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Note(String);

impl ViewState for Note {
    const KEY: &str = "note";
    const VERSION: u32 = 2;

    fn migrate(version: u32, saved: &Value) -> Option<Self> {
        Some(Self(saved["text"].as_str()?.into())).filter(|_| version == 1)
    }
}

fn note(text: &str) -> Note {
    Note(text.into())
}

/// Mounts with a result that only `call` has.
async fn mount(host: &MockHost, call: f64) -> Saved<Note> {
    let saved = host.connect().view_state();
    host.notify_untyped(ToolFinished::METHOD, json!({ "structuredContent": { "call": call } }));
    host.settle().await;
    saved
}

fn host_without_view_state() -> MockHost {
    let host = MockHost::new();
    host.set_capabilities(|claims| claims.view_state = None);
    host
}

fn storage() -> String {
    js_sys::eval("JSON.stringify(localStorage)").unwrap().as_string().unwrap()
}

fn clear_storage() {
    js_sys::eval("localStorage.clear()").unwrap();
}

/// Mounts with a result, and waits until storage has been read, which bytes also wait for.
async fn mount_stored(host: &MockHost, result: Value) -> App {
    let app = host.connect();
    host.notify_untyped(ToolFinished::METHOD, result);
    app.saved_bytes("none").await;
    app
}

fn with_call_id(id: &str) -> Value {
    json!({ "structuredContent": {}, "_meta": { protocol::CALL_ID_META: id } })
}

async fn save_and_remount(host: &MockHost, call: f64) -> Note {
    mount(host, call).await.set(&note("kept")).unwrap();
    host.tear_down().await;
    host.settle().await;
    mount(host, call).await.watch().get()
}

fn host_with_slots(slots: Value) -> MockHost {
    let host = MockHost::new();
    host.set_context(|context| context.view_state = json!({ "mcpWidget": 1, "slots": slots }).as_object().cloned());
    host
}

on_each_bridge! {
    async fn quick_changes_are_saved_once_and_survive_a_remount() {
        let host = MockHost::new();
        let saved = mount(&host, 0.0).await;
        for text in ["a", "ab", "abc"] {
            saved.set(&note(text)).unwrap();
        }
        until(|| !host.requests(SetViewState).is_empty()).await;
        let expected = json!({ "mcpWidget": 1, "slots": { "note": { "version": 2, "value": "abc" } } });
        assert_eq!(json!(host.requests(SetViewState)), json!([{ "state": expected }]));
        assert_eq!(mount(&host, 0.0).await.watch().get(), note("abc"));
    }

    async fn older_state_is_migrated_and_any_other_reads_as_the_default() {
        let cases = [
            (json!({ "version": 1, "value": { "text": "old" } }), "old"),
            (json!({ "version": 2, "value": 7 }), ""),
            (json!({ "version": 3, "value": "newer" }), ""),
            (json!("junk"), ""),
        ];
        for (slot, expected) in cases {
            assert_eq!(mount(&host_with_slots(json!({ "note": slot })), 0.0).await.watch().get(), note(expected));
        }
    }

    async fn an_edit_before_the_handshake_wins_and_unknown_slots_are_kept() {
        let host = host_with_slots(json!({ "note": { "version": 2, "value": "saved" }, "other": { "version": 9 } }));
        host.connect().view_state().set(&note("typed")).unwrap();
        until(|| !host.requests(SetViewState).is_empty()).await;
        let expected = json!({ "note": { "version": 2, "value": "typed" }, "other": { "version": 9 } });
        assert_eq!(host.requests(SetViewState)[0].state["slots"], expected);
    }

    async fn state_past_the_limit_in_bytes_stays_in_memory() {
        let host = MockHost::new();
        let empty = json!({ "mcpWidget": 1, "slots": { "note": { "version": 2, "value": "" } } }).to_string().len();
        host.set_capabilities(|claims| claims.view_state.as_mut().unwrap().max_bytes = Some(empty as u32 + 4));
        let saved = mount(&host, 0.0).await;
        assert_eq!(saved.set(&note("éé")), Ok(()));
        assert!(matches!(saved.set(&note("ééa")), Err(Error::TooLarge { .. })));
        host.tear_down().await;
        assert_eq!((saved.watch().get(), host.requests(SetViewState).len()), (note("ééa"), 0));
    }

    async fn a_read_only_host_is_not_written_to() {
        let host = MockHost::new();
        host.set_capabilities(|claims| claims.view_state.as_mut().unwrap().read_only = Some(true));
        assert_eq!(save_and_remount(&host, js_sys::Math::random()).await, note(""));
        assert_eq!(host.requests(SetViewState).len(), 0);
    }

    async fn storage_serves_when_the_host_cannot_or_will_not_and_keeps_calls_apart() {
        let unwilling = MockHost::new();
        unwilling.refuse(SetViewState, "full");
        let result = |call: u32| json!({ "structuredContent": { "call": call } });
        for host in [host_without_view_state(), unwilling] {
            clear_storage();
            mount_stored(&host, result(1)).await.view_state().set(&note("kept")).unwrap();
            until(|| storage() != "{}").await;
            assert_eq!(mount_stored(&host, result(1)).await.view_state::<Note>().watch().get(), note("kept"));
            assert_eq!(mount_stored(&host, result(2)).await.view_state::<Note>().watch().get(), note(""));
        }
    }

    async fn window_openai_comes_before_storage_and_hides_the_state_from_the_model() {
        let host = MockHost::new();
        host.set_capabilities(|claims| claims.view_state = None);
        js_sys::eval("globalThis.openai = { setWidgetState(state) { this.widgetState = state } }").unwrap();
        let restored = save_and_remount(&host, js_sys::Math::random()).await;
        let keys = js_sys::eval("{ const { widgetState } = openai; delete globalThis.openai; Object.keys(widgetState ?? {}).join() }");
        assert_eq!((restored, keys.unwrap()), (note("kept"), "privateContent".into()));
    }
}

#[wasm_bindgen_test::wasm_bindgen_test]
async fn view_state_and_the_authors_own_widget_state_keep_each_other() {
    let host = MockHost::new();
    host.set_capabilities(|claims| claims.view_state = None);
    js_sys::eval(
        "globalThis.openai = {
            widgetState: { modelContent: 'Row 3', privateContent: { own: 1 } },
            setWidgetState(state) { this.widgetState = state },
        }",
    )
    .unwrap();
    save_and_remount(&host, 0.0).await;
    let authors = js_sys::eval("[openai.widgetState.modelContent, openai.widgetState.privateContent.own].join()");
    let chatgpt = host.connect().chatgpt().unwrap();
    chatgpt.call("setWidgetState", &json!({ "modelContent": "Row 4" })).await.unwrap();
    let restored = mount(&host, 0.0).await.watch().get();
    js_sys::eval("delete globalThis.openai").unwrap();
    assert_eq!(authors.unwrap(), "Row 3,1");
    assert_eq!(restored, note("kept"));
}

#[wasm_bindgen_test::wasm_bindgen_test]
async fn one_piece_that_is_too_large_does_not_keep_the_others_from_being_saved() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Tab(u32);
    impl ViewState for Tab {
        const KEY: &str = "tab";
    }
    let host = host_with_slots(json!({ "note": { "version": 2, "value": "short" } }));
    host.set_capabilities(|claims| claims.view_state.as_mut().unwrap().max_bytes = Some(200));
    let app = host.connect();
    host.settle().await;
    assert!(app.view_state().set(&note(&"long".repeat(99))).is_err());
    assert_eq!(app.view_state().set(&Tab(3)), Ok(()));
    host.tear_down().await;
    host.settle().await;
    let expected = json!({ "note": { "version": 2, "value": "short" }, "tab": { "version": 1, "value": 3 } });
    assert_eq!(host.requests(SetViewState)[0].state["slots"], expected);
}

#[wasm_bindgen_test::wasm_bindgen_test]
async fn storage_shows_neither_the_state_nor_the_call_and_altered_state_is_not_read() {
    clear_storage();
    let host = host_without_view_state();
    mount_stored(&host, with_call_id("secret-id")).await.view_state().set(&note("my diagnosis")).unwrap();
    until(|| storage() != "{}").await;
    let decoded = js_sys::eval("Object.values(localStorage)[0].split(' ').slice(1).map(atob).join()").unwrap();
    let readable = storage() + &decoded.as_string().unwrap();
    assert!(!readable.contains("diagnosis") && !readable.contains("secret-id"), "{readable}");

    js_sys::eval(
        "for (const [name, item] of Object.entries(localStorage))
            localStorage[name] = item.replace(/ (.)(\\S+)$/, (_, first, rest) => (first === 'A' ? ' B' : ' A') + rest)",
    )
    .unwrap();
    assert_eq!(mount_stored(&host, with_call_id("secret-id")).await.view_state::<Note>().watch().get(), note(""));
}

#[wasm_bindgen_test::wasm_bindgen_test]
async fn plain_state_of_the_first_release_is_read_and_then_encrypted() {
    let prose = json!({ "content": [{ "type": "text", "text": "é" }, { "type": "text", "text": "b" }] });
    // These are the ids that the first release gave to these results.
    let calls = [
        ("call-1", with_call_id("call-1")),
        ("e128baf96054e22b", json!({ "structuredContent": { "call": 1.5 } })),
        ("c83b9b86c4cec707", prose),
    ];
    let slots = json!({ "note": { "version": 2, "value": "old draft" } });
    let views: Vec<_> = calls.iter().map(|(id, _)| json!([id, { "mcpWidget": 1, "slots": slots }])).collect();
    clear_storage();
    js_sys::eval(&format!("localStorage['mcp-widget ui://test/widget'] = JSON.stringify({})", json!(views))).unwrap();
    let host = host_without_view_state();
    for (done, (_, result)) in calls.into_iter().enumerate() {
        assert_eq!(mount_stored(&host, result.clone()).await.view_state::<Note>().watch().get(), note("old draft"));
        until(|| storage().matches("mcp-widget/sealed").count() == done + 1).await;
        assert_eq!(mount_stored(&host, result).await.view_state::<Note>().watch().get(), note("old draft"));
    }
    assert!(!storage().contains("old draft"));
}

#[wasm_bindgen_test::wasm_bindgen_test]
async fn what_is_stored_while_a_call_runs_moves_to_the_key_of_its_result() {
    clear_storage();
    let host = host_without_view_state();
    let start = || {
        let app = host.connect();
        host.notify_untyped(ToolInput::METHOD, json!({ "arguments": { "city": "Oslo" } }));
        app
    };
    start().view_state().set(&note("early")).unwrap();
    until(|| storage() != "{}").await;
    let early = storage();
    let saved = start().view_state::<Note>();
    host.notify_untyped(ToolFinished::METHOD, with_call_id("late"));
    until(|| storage() != early && storage() != "{}").await;
    assert_eq!((saved.watch().get(), storage().matches("mcp-widget/sealed").count()), (note("early"), 1));
    assert_eq!(mount_stored(&host, with_call_id("late")).await.view_state::<Note>().watch().get(), note("early"));
}

#[wasm_bindgen_test::wasm_bindgen_test]
async fn bytes_are_kept_for_their_own_call() {
    let host = MockHost::new();
    assert!(mount_stored(&host, with_call_id("one")).await.save_bytes("photo", &[1, 2, 3]).await);
    assert_eq!(mount_stored(&host, with_call_id("one")).await.saved_bytes("photo").await, Some(vec![1, 2, 3]));
    assert_eq!(mount_stored(&host, with_call_id("two")).await.saved_bytes("photo").await, None);
}

#[wasm_bindgen_test::wasm_bindgen_test]
async fn a_task_that_the_first_release_saved_is_followed_again() {
    struct Export;
    impl Tool for Export {
        const NAME: &str = "export";
        const DESCRIPTION: &str = "Takes long.";
        const LONG_RUNNING: bool = true;
        type Input = Empty;
        type Output = Empty;
    }
    let host = host_with_slots(json!({ "mcp-widget/task/export": { "id": "task-17", "hasEnded": false } }));
    host.on(CallTool, |_| Answer::Silence);
    let task = host.connect().task(Export);
    until(|| json!(host.requests(CallTool)).to_string().contains("task-17")).await;
    assert!(matches!(task.state().get(), ToolTaskState::Running(_)));
}
