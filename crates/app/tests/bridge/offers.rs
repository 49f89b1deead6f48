//! What a widget's own tools can return, and their registration with WebMCP.

use mcp_widget::protocol::Png;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::*;

/// The part of WebMCP's `ModelContext` that a page uses. As specified, it refuses a name that is taken.
const MODEL_CONTEXT: &str = "
    const tools = new Map();
    Object.defineProperty(document, 'modelContext', { configurable: true, value: {
        tools,
        async registerTool(tool, { signal }) {
            if (tools.has(tool.name)) throw new DOMException('Duplicate', 'InvalidStateError');
            tools.set(tool.name, tool);
            signal.addEventListener('abort', () => tools.delete(tool.name));
        },
    }});";

async fn run(script: &str) -> Value {
    let function =
        js_sys::Function::new_no_args(&format!("return (async () => {{ {script} }})().then(JSON.stringify)"));
    let text = JsFuture::from(js_sys::Promise::from(function.call0(&JsValue::NULL).unwrap())).await.unwrap();
    text.as_string().and_then(|text| from_json(&text)).unwrap_or_default()
}

fn with_picture(order: Order) -> Result<OfferReply<Bill>, &'static str> {
    let count = order.items.get("tea").ok_or("no tea")?;
    Ok(OfferReply::new(bill(*count as u32)).text("The bill.").attach(Png::default()))
}

fn whole_result() -> Value {
    let content =
        json!([{ "type": "text", "text": "The bill." }, { "type": "image", "data": "", "mimeType": "image/png" }]);
    json!({ "content": content, "structuredContent": { "lines": [2] } })
}

#[wasm_bindgen_test]
async fn an_offered_tool_returns_any_content() {
    let (host, app) = connected().await;
    let _offer = app.offer(Price, async |order| with_picture(order));
    let result = host.request_untyped("tools/call", json!({ "name": "price", "arguments": order("tea", 2) })).await;
    assert_eq!(result.unwrap(), whole_result());
}

#[wasm_bindgen_test]
async fn offers_are_registered_with_webmcp_and_the_later_of_one_name_stands() {
    run(MODEL_CONTEXT).await;
    let call = async |item: &str| {
        run(&format!(
            "return document.modelContext.tools.get('price')?.execute({{ items: {{ {item}: 2 }} }}).catch(String)"
        ))
        .await
    };
    let (_host, app) = connected().await;
    let first = app.offer(Price, async |_| Ok::<_, String>(bill(1)));
    let described = run(
        "const tool = document.modelContext.tools.get('price'); return [tool.description, tool.inputSchema.required]",
    );
    assert_eq!(described.await, json!(["Prices an order.", ["items"]]));
    assert_eq!(call("tea").await, json!({ "lines": [1] }));

    let second = app.offer(Price, async |order| with_picture(order));
    assert_eq!([call("tea").await, call("jam").await], [whole_result(), json!("Error: no tea")]);
    drop(second);
    assert_eq!(call("tea").await, json!({ "lines": [1] }));
    drop(first);
    assert_eq!(call("tea").await, Value::Null);
    run("delete document.modelContext").await;
}
