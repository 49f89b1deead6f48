use std::sync::{Arc, Mutex};

use mcp_widget_leptos::protocol::sampling::Prompt;
use mcp_widget_leptos::protocol::{DisplayMode, ResourceContents};
use mcp_widget_leptos::testing::Answer;

use crate::support::*;

/// Mounts a hook, sends it `input` on a click, and returns its output once there is one.
async fn output_of<I: Clone + 'static, O: Clone + Send + Sync + 'static>(
    host: &MockHost,
    hook: impl FnOnce() -> HostAction<I, O> + 'static,
    input: I,
) -> O {
    let output = Arc::new(Mutex::new(None));
    let shown = output.clone();
    let page = mount(host, move || {
        let action = hook();
        let show = move || *shown.lock().unwrap() = action.output().get();
        view! { <button on:click=move |_| action.send(input.clone())>{show}</button> }
    })
    .await;
    page.click("button").await;
    page.until(|| output.lock().unwrap().is_some()).await;
    output.lock().unwrap().take().unwrap()
}

#[wasm_bindgen_test]
async fn a_link_a_file_and_model_context_reach_the_host() {
    let host = MockHost::new();
    output_of(&host, use_open_link, "https://example.com/".into()).await;
    output_of(&host, use_download_file, ResourceContents::text("file:///a.csv", "text/csv", "a,b").into()).await;
    output_of(&host, use_update_model_context, "Row 3 is open.".into()).await;

    assert_eq!(json!(host.requests(method::OpenLink))[0]["url"], "https://example.com/");
    assert_eq!(json!(host.requests(method::DownloadFile))[0]["contents"][0]["resource"]["text"], "a,b");
    assert_eq!(json!(host.requests(method::UpdateModelContext))[0]["content"][0]["text"], "Row 3 is open.");
}

#[wasm_bindgen_test]
async fn a_request_has_the_hosts_answer_as_its_output() {
    let host = MockHost::new();
    host.on(method::RequestDisplayMode, |_| Answer::Result(json!({ "mode": "pip" })));
    host.on(method::ReadResource, |asked| {
        Answer::Result(json!({ "contents": [{ "uri": "a:b", "text": asked["uri"] }] }))
    });
    host.on(method::ListResources, |asked| Answer::Result(json!({ "resources": [], "nextCursor": asked["cursor"] })));
    host.on(method::Ping, |_| Answer::Result(json!({})));
    host.on(method::CreateMessage, |_| {
        Answer::Result(json!({ "role": "assistant", "model": "small", "content": { "type": "text", "text": "4" } }))
    });

    assert_eq!(output_of(&host, use_request_display_mode, DisplayMode::Fullscreen).await, DisplayMode::Pip);
    assert_eq!(output_of(&host, use_read_resource, "notes:1".into()).await[0].text.as_deref(), Some("notes:1"));
    assert_eq!(output_of(&host, use_list_resources, Some("2".into())).await.next_cursor.as_deref(), Some("2"));
    assert_eq!(output_of(&host, use_create_message, Prompt::new("2+2", 5)).await.model, "small");
    output_of(&host, || use_request(method::Ping), Empty {}).await;
    assert_eq!(host.requests(method::Ping).len(), 1);
}

#[wasm_bindgen_test]
async fn use_call_makes_its_call_from_the_input() {
    let find = || use_call(|app, text: &'static str| app.call(Find, &query(text)));
    assert_eq!(output_of(&echoing_host(), find, "Ada").await, found("Ada"));
}

#[wasm_bindgen_test]
async fn signals_follow_the_context_the_connection_and_the_visibility() {
    let host = MockHost::new();
    let page = mount(&host, || {
        let context = use_host_context();
        let zone = use_time_zone();
        let connection = use_connection();
        let is_visible = use_visible();
        let is_watched = use_watch(use_app().visible());
        move || {
            let locale = context.get().locale;
            let is_closed = connection.get() == Connection::Closed;
            format!("{locale:?} {:?} {} {} {is_closed}", zone.get(), is_visible.get(), is_watched.get())
        }
    })
    .await;
    assert_eq!(page.text(), "None None true true false");

    host.set_context(|context| context.locale = Some("de".into()));
    host.set_context(|context| context.time_zone = Some("Asia/Tokyo".into()));
    host.set_visible(false);
    host.settle().await;
    assert_eq!(page.text(), r#"Some("de") Some("Asia/Tokyo") false false false"#);

    host.tear_down().await;
    page.until(|| page.text().ends_with("true")).await;
}

#[wasm_bindgen_test]
async fn the_untyped_hooks_follow_the_call() {
    let host = MockHost::new();
    let page = mount(&host, || {
        let input = use_partial_input();
        let tool = use_tool_untyped();
        move || match tool.get() {
            ToolState::Ready(result) => json!(result.structured_content).to_string(),
            _ => json!(input.get()).to_string(),
        }
    })
    .await;
    host.send_partial_input(json!({ "text": "A" }));
    page.until(|| page.text() == r#"{"text":"A"}"#).await;
    host.send_output(Find, &found("Ada"));
    page.until(|| page.text() == r#"{"names":["Ada"]}"#).await;
}

#[wasm_bindgen_test]
async fn a_teardown_handler_runs_only_while_its_component_is_shown() {
    #[component]
    fn Farewell(text: &'static str) -> impl IntoView {
        let app = use_app();
        use_teardown(move || {
            let sent = app.send_message(text);
            async { sent.await.unwrap() }
        });
    }
    let host = MockHost::new();
    let is_shown = RwSignal::new(true);
    let _page = mount(&host, move || {
        view! {
            <Farewell text="Stayed" />
            {move || is_shown.get().then(|| view! { <Farewell text="Removed" /> })}
        }
    })
    .await;
    is_shown.set(false);
    host.settle().await;
    host.tear_down().await;
    assert_eq!(host.messages(), ["Stayed"]);
}

#[wasm_bindgen_test]
async fn only_the_older_instance_of_a_topic_is_superseded() {
    let page = mount(&MockHost::new(), || {
        let instances =
            [("cart", 2.0), ("cart", 1.0), ("list", 0.0)].map(|(topic, order)| use_superseded(topic, order));
        move || format!("{:?}", instances.map(|is_superseded| is_superseded.get()))
    })
    .await;
    page.until(|| page.text() == "[false, true, false]").await;
}

#[wasm_bindgen_test]
async fn the_host_is_known_by_the_name_in_its_handshake() {
    let page = mount(&MockHost::new(), || {
        let host = use_host();
        move || host.get().info.name
    })
    .await;
    assert_eq!(page.text(), "MockHost");
}
