pub use std::time::Duration;

pub use gloo_timers::future::sleep;
pub use leptos::prelude::*;
pub use mcp_widget_leptos::protocol::method;
pub use mcp_widget_leptos::testing::{MockHost, Page, mount};
pub use mcp_widget_leptos::*;
pub use serde_json::json;
pub use wasm_bindgen_test::wasm_bindgen_test;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Query {
    pub text: String,
    pub skip: usize,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct Found {
    pub names: Vec<String>,
}

pub struct Find;

impl Tool for Find {
    const NAME: &str = "find";
    const DESCRIPTION: &str = "Finds names.";
    type Input = Query;
    type Output = Found;
}

pub fn query(text: &str) -> Query {
    Query { text: text.into(), skip: 0 }
}

pub fn found(name: &str) -> Found {
    Found { names: vec![name.into()] }
}

/// A host whose `find` echoes the query, and takes its time over "slow".
pub fn echoing_host() -> MockHost {
    let host = MockHost::new();
    host.set_context(|context| context.locale = Some("en-US".into()));
    host.stub_async(Find, async |query: Query| {
        if query.text == "slow" {
            sleep(Duration::from_millis(400)).await;
        }
        if query.text == "fail" { Err("It failed".into()) } else { Ok(found(&query.text)) }
    });
    host
}

pub fn focused() -> web_sys::Element {
    gloo_utils::document().active_element().unwrap()
}

pub fn strings<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(String::from).into()
}
