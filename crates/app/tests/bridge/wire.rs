//! What the three bridges put on the wire. `tests/interop/schema.test.js` checks the same record against the
//! official schemas.

use futures_util::FutureExt;
use mcp_widget::protocol::sampling::Prompt;
use mcp_widget::protocol::{LogLevel, ResourceContents};

use crate::support::*;

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Count(u32);

impl ViewState for Count {
    const KEY: &str = "count";
}

struct Novel;

impl Request for Novel {
    const METHOD: &str = "ui/from-the-future";
    type Params = Bill;
    type Result = Bill;
}

/// The official code leaves out parameters that are empty, where it has none to give.
pub fn normal(mut wire: Vec<Value>) -> Vec<Value> {
    for message in &mut wire {
        message.as_object_mut().unwrap().retain(|key, value| key != "params" || *value != json!({}));
        if message["id"].as_str().is_some_and(|id| id.starts_with("host-")) {
            message["id"] = "host".into();
        }
    }
    wire
}

async fn everything() -> Vec<Value> {
    let host = MockHost::new();
    host.stub(Price, |_| Ok(bill(1)));
    host.on(Novel, Answer::Result);
    let app = host.connect();
    app.call(Price, &order("tea", 2)).await.unwrap();
    app.call(Price, &Order::default()).into_future().now_or_never();
    app.send_message("Hello").await.unwrap();
    app.send_blocks(vec![ContentBlock::image("aGk=", "image/png"), ContentBlock::link("a:b", "b")]).await.unwrap();
    app.update_model_context("On screen").await.unwrap();
    app.open_link("https://example.com/").await.unwrap();
    app.download_file(ResourceContents::text("file:///a.csv", "text/csv", "a,b")).await.unwrap();
    app.request_display_mode(DisplayMode::Fullscreen).await.unwrap();
    app.read_resource("a:b").await.unwrap_err();
    app.list_resources(Some("2".into())).await.unwrap_err();
    app.create_message(&Prompt::new("2+2", 5)).await.unwrap_err();
    assert_eq!(app.request(Novel, &bill(3)).await, Ok(bill(3)));
    app.log(LogLevel::Warning, "Low");
    let mut size = Size::default();
    size.height = Some(120.0);
    app.notify(SizeChanged, &size).unwrap();
    app.request_teardown();
    let _offer = app.offer(Price, async |_| Ok::<_, String>(bill(2)));
    host.request(Ping, &Empty {}).await.unwrap();
    host.request(ListTools, &PageParams::default()).await.unwrap();
    host.call(Price, &Order::default()).await.unwrap();
    app.view_state().set(&Count(1)).unwrap();
    host.tear_down().await;
    normal(host.take_wire())
}

#[wasm_bindgen_test::wasm_bindgen_test]
async fn every_bridge_sends_the_recorded_messages() {
    let recorded: Vec<Value> =
        include_str!("wire.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for bridge in Bridge::ALL {
        bridge.select().await;
        let sent = everything().await;
        let lines: Vec<_> = sent.iter().map(Value::to_string).collect();
        assert!(sent == recorded, "{bridge:?} sent:\n{}\n", lines.join("\n"));
    }
}
