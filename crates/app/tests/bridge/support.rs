pub use std::cell::{Cell, RefCell};
pub use std::collections::HashMap;
pub use std::rc::Rc;
pub use std::time::Duration;

pub use gloo_timers::future::sleep;
pub use mcp_widget::protocol::Value;
pub use mcp_widget::protocol::method::*;
pub use mcp_widget::testing::{Answer, MockHost};
pub use mcp_widget::*;
pub use serde_json::json;
use wasm_bindgen::prelude::*;

#[derive(Clone, Copy, Debug)]
pub enum Bridge {
    ExtApps1,
    ExtApps2,
    Native,
}

#[wasm_bindgen(inline_js = "
    const bundles = new Map();
    export async function useBundle(source) {
        if (source && !bundles.has(source)) {
            bundles.set(source, await import(URL.createObjectURL(new Blob([source], { type: 'text/javascript' }))));
        }
        globalThis.ExtApps = bundles.get(source);
    }
")]
extern "C" {
    #[wasm_bindgen(js_name = useBundle)]
    async fn use_bundle(source: &str);
}

impl Bridge {
    pub const ALL: [Self; 3] = [Self::ExtApps1, Self::ExtApps2, Self::Native];

    /// The bundles come from `npm ci` in the repository's `tests` folder, which `tests/run` runs.
    pub async fn select(self) {
        use_bundle(match self {
            Self::ExtApps1 => include_str!("../../../../tests/node_modules/ext-apps-1/dist/src/app-with-deps.js"),
            Self::ExtApps2 => include_str!("../../../../tests/node_modules/ext-apps-2/dist/src/app-with-deps.js"),
            Self::Native => "",
        })
        .await;
    }
}

macro_rules! on_each_bridge {
    ($(async fn $name:ident() $body:block)*) => {$(
        mod $name {
            use super::*;

            async fn run() $body

            #[wasm_bindgen_test::wasm_bindgen_test]
            async fn ext_apps_1() {
                Bridge::ExtApps1.select().await;
                run().await;
            }

            #[wasm_bindgen_test::wasm_bindgen_test]
            async fn ext_apps_2() {
                Bridge::ExtApps2.select().await;
                run().await;
            }

            #[wasm_bindgen_test::wasm_bindgen_test]
            async fn native() {
                Bridge::Native.select().await;
                run().await;
            }
        }
    )*};
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Order {
    pub items: HashMap<String, u64>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Bill {
    pub lines: Vec<u32>,
}

pub struct Price;

impl Tool for Price {
    const NAME: &str = "price";
    const DESCRIPTION: &str = "Prices an order.";
    type Input = Order;
    type Output = Bill;
}

pub fn order(item: &str, count: u64) -> Order {
    Order { items: [(item.into(), count)].into() }
}

pub fn bill(line: u32) -> Bill {
    Bill { lines: vec![line] }
}

/// A connected pair, with the handshake taken off the record.
pub async fn connected() -> (MockHost, App) {
    let host = MockHost::new();
    let app = host.connect();
    host.settle().await;
    host.take_wire();
    (host, app)
}

pub fn js(value: Value) -> JsValue {
    js_sys::JSON::parse(&value.to_string()).unwrap()
}

pub fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn methods(wire: &[Value]) -> Vec<&str> {
    wire.iter().filter_map(|message| message["method"].as_str()).collect()
}

pub fn history<T: Clone + 'static>(watch: &Watch<T>) -> Rc<RefCell<Vec<T>>> {
    let seen = Rc::<RefCell<Vec<T>>>::default();
    let log = seen.clone();
    watch.subscribe(move |value| log.borrow_mut().push(value.clone())).forget();
    seen
}

/// Starts a call, and gives a place where its outcome will be.
pub fn start<T: 'static>(call: Call<T>) -> Rc<RefCell<Option<Result<T, Error>>>> {
    let outcome = Rc::new(RefCell::new(None));
    let slot = outcome.clone();
    wasm_bindgen_futures::spawn_local(async move { drop(slot.replace(Some(call.await))) });
    outcome
}

pub async fn until(is_done: impl Fn() -> bool) {
    for _ in 0..1000 {
        if is_done() {
            return;
        }
        sleep(millis(10)).await;
    }
    panic!("it did not happen within 10 seconds");
}
