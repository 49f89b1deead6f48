//! A tool whose output is partly kept from the model.

use mcp_widget::protocol::{Hints, ModelReads};

use crate::support::*;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Sales {
    total: u32,
    #[serde(default)]
    days: Vec<u32>,
}

struct ShowSales<const IS_READ_ONLY: bool>;

impl<const IS_READ_ONLY: bool> Tool for ShowSales<IS_READ_ONLY> {
    const NAME: &str = "show_sales";
    const DESCRIPTION: &str = "Shows sales.";
    const HINTS: Hints = if IS_READ_ONLY { Hints::READ_ONLY } else { Hints::ADDITIVE };
    const MODEL_READS: ModelReads = ModelReads::TextAnd(&["total"]);
    type Input = Order;
    type Output = Sales;
}

fn sales() -> Sales {
    Sales { total: 3, days: vec![1, 2] }
}

/// As the server words it, less the keys that a host strips.
fn result_without(stripped: &[&str]) -> Value {
    let mut result = json!({
        "content": [{ "type": "text", "text": "Three" }],
        "structuredContent": { "total": 3, "_text": "Three", "_widgetOnly": ["days"] },
        "_meta": { "mcp-widget/output": sales() },
    });
    result.as_object_mut().unwrap().retain(|key, _| !stripped.contains(&key.as_str()));
    result
}

async fn show(host: &MockHost, result: Value) {
    host.send_input(ShowSales::<true>, &order("tea", 1));
    for _ in 0..2 {
        host.notify_untyped(ToolFinished::METHOD, result.clone());
        host.settle().await;
    }
}

on_each_bridge! {
    async fn the_whole_output_is_read_from_meta_or_from_beside_the_text() {
        let beside_text = json!({ "structuredContent": { "total": 3, "days": [1, 2], "_text": "Three" } });
        for result in [result_without(&[]), result_without(&["structuredContent"]), beside_text] {
            let (host, app) = connected().await;
            let state = app.tool(ShowSales::<true>);
            show(&host, result).await;
            assert_eq!((state.get(), host.calls(ShowSales::<true>)), (ToolState::Ready(sales()), vec![]));
        }
    }

    async fn a_stripped_output_is_fetched_once_and_its_part_is_never_shown() {
        for stripped in [&["_meta"][..], &["_meta", "structuredContent"]] {
            let (host, app) = connected().await;
            host.stub(ShowSales::<true>, |_| Ok(sales()));
            let state = app.tool(ShowSales::<true>).distinct();
            let other = app.tool(ShowSales::<true>);
            let states = history(&state);
            show(&host, result_without(stripped)).await;
            until(|| other.get().ready().is_some()).await;
            assert_eq!(states.take(), [ToolState::Waiting, ToolState::Running, ToolState::Ready(sales())]);
            assert_eq!(host.calls(ShowSales::<true>), [order("tea", 1)]);
            assert_eq!(host.requests(CallTool)[0].arguments.as_ref().unwrap()["_wholeOutput"], true);
        }
    }

    async fn a_second_call_that_fails_is_the_failure() {
        let (host, app) = connected().await;
        host.stub(ShowSales::<true>, |_| Err("Gone".into()));
        let state = app.tool(ShowSales::<true>);
        show(&host, result_without(&["_meta"])).await;
        until(|| matches!(state.get(), ToolState::Failed(Error::Tool { message, .. }) if message == "Gone")).await;
    }

    async fn a_tool_that_writes_is_not_called_again() {
        let (host, app) = connected().await;
        let state = app.tool(ShowSales::<false>);
        show(&host, result_without(&["_meta"])).await;
        assert!(matches!(state.get(), ToolState::Failed(Error::Decode { text, .. }) if text == "Three"));
        assert!(host.requests(CallTool).is_empty());
    }
}

#[wasm_bindgen_test::wasm_bindgen_test]
async fn prose_with_no_input_shows_soon_and_a_late_input_still_recovers_the_output() {
    let (host, app) = connected().await;
    host.stub(ShowSales::<true>, |_| Ok(sales()));
    let state = app.tool(ShowSales::<true>);
    host.notify_untyped(ToolFinished::METHOD, result_without(&["_meta", "structuredContent"]));
    until(|| matches!(state.get(), ToolState::Failed(Error::Decode { text, .. }) if text == "Three")).await;
    host.send_input(ShowSales::<true>, &order("tea", 1));
    until(|| state.get() == ToolState::Ready(sales())).await;
}
