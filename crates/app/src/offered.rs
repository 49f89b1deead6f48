//! Answers the host's `tools/list` and `tools/call` requests for the tools that the widget offers.

use futures_util::future::{LocalBoxFuture, ready};
use mcp_widget_protocol::method::ToolPage;
use mcp_widget_protocol::{ToolDefinition, Value};
use wasm_bindgen::JsValue;

use crate::json::Json;
use crate::registry::Registry;
use crate::transport::{Answer, Refusal};
use crate::{ToolResult, json};

const INVALID_PARAMS: i32 = -32602;

pub(crate) type Outcome = LocalBoxFuture<'static, Result<ToolResult, String>>;

pub(crate) struct Offer {
    pub definition: ToolDefinition,
    pub run: Box<dyn Fn(Json) -> Outcome>,
}

pub(crate) fn list(offered: &Registry<Offer>) -> Value {
    let mut page = ToolPage::default();
    for offer in offered.iter() {
        page.tools.retain(|earlier| earlier.name != offer.definition.name);
        page.tools.push(offer.definition.clone());
    }
    serde_json::to_value(page).unwrap_or_default()
}

pub(crate) fn call(offered: &Registry<Offer>, params: &JsValue) -> Answer {
    let Some(params) = Json::from_js(params) else { return Box::pin(ready(Err(Refusal::not_json()))) };
    let arguments = json::arguments(&params).map_or(Value::Null, Value::Object);
    let name = params.text("name").unwrap_or_default();
    let Some(offer) = offered.iter().rfind(|offer| offer.definition.name == name) else {
        let message = format!("This widget offers no tool called `{name}`.");
        return Box::pin(ready(Err(Refusal { code: INVALID_PARAMS, message })));
    };
    let outcome = (offer.run)(Json::from(&arguments));
    Box::pin(async move { Ok(serde_json::to_value(outcome.await.unwrap_or_else(failure)).unwrap_or_default()) })
}

fn failure(message: String) -> ToolResult {
    let mut result = ToolResult::default();
    result.content = vec![message.into()];
    result.is_error = Some(true);
    result
}
