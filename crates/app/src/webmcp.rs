//! Registers the widget's own tools with [WebMCP](https://webmachinelearning.github.io/webmcp/), where the browser or
//! the host gives the page a `document.modelContext`.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo_utils::document;
use js_sys::Promise;
use mcp_widget_protocol::{ContentBlock, Value};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise, spawn_local};
use web_sys::AbortController;

use crate::json::{self, Json};
use crate::offered::Offer;
use crate::session::Session;

#[wasm_bindgen]
extern "C" {
    type ModelContext;
    #[wasm_bindgen(method, catch, js_name = registerTool)]
    fn register_tool(this: &ModelContext, tool: &JsValue, options: &JsValue) -> Result<JsValue, JsValue>;
}

/// Each name that is registered, with the controller whose signal removes it.
#[derive(Default)]
struct Registrations(RefCell<Vec<(&'static str, AbortController)>>);

/// Makes the tool called `name` the latest offer of that name, or removes it if there is none.
pub(crate) fn update(session: &Session, name: &'static str) {
    let context = json::get(&document(), "modelContext");
    if !context.is_object() {
        return;
    }
    let registrations = session.extension(Rc::<Registrations>::default);
    let earlier = registrations.0.borrow_mut().extract_if(.., |(other, _)| *other == name).next();
    if let Some((_, controller)) = earlier {
        controller.abort();
    }
    let Some(offer) = session.offered.iter().rfind(|offer| offer.definition.name == name) else { return };
    let controller = AbortController::new().unwrap_throw();
    let options = json::object(&[("signal", &controller.signal())]);
    let outcome = context.unchecked_ref::<ModelContext>().register_tool(&descriptor(&offer), &options);
    registrations.0.borrow_mut().push((name, controller));
    // Registration fails in a frame where the host has not allowed tools. The bridge still offers them.
    if let Ok(registration) = outcome {
        spawn_local(async move { _ = JsFuture::from(Promise::resolve(&registration)).await });
    }
}

fn descriptor(offer: &Rc<Offer>) -> JsValue {
    let tool = json::to_js(&serde_json::to_value(&offer.definition).unwrap_or_default());
    let offer = Rc::downgrade(offer);
    let execute = Closure::<dyn Fn(JsValue) -> Promise>::new(move |input: JsValue| {
        let offer = offer.clone();
        future_to_promise(async move { execute(&offer, &input).await.map_err(|problem| JsError::new(&problem).into()) })
    });
    json::set(&tool, "execute", &execute.into_js_value());
    tool
}

/// Runs an offered tool. Returns the bare output, as the official SDK does, unless that would lose the handler's text
/// or pictures.
async fn execute(offer: &Weak<Offer>, input: &JsValue) -> Result<JsValue, String> {
    let arguments = Json::from_js(input).ok_or("The arguments are not JSON.")?;
    let outcome = (offer.upgrade().ok_or("The widget no longer offers this tool.")?.run)(arguments);
    let result = outcome.await?;
    let is_bare = |output: &&Value| result.content == [ContentBlock::text(output.to_string())];
    Ok(match result.structured_content.as_ref().filter(is_bare) {
        Some(output) => json::to_js(output),
        None => json::to_js(&serde_json::to_value(&result).unwrap_or_default()),
    })
}
