//! Replies as the real hosts of `tests/hosts` send them.

use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::*;

struct Archive;

impl Tool for Archive {
    const NAME: &str = "archive";
    const DESCRIPTION: &str = "A write with no output.";
    type Input = Empty;
    type Output = Empty;
}

on_each_bridge! {
    async fn a_failed_call_that_copilotkit_reports_as_a_result_is_no_success() {
        let (host, app) = connected().await;
        host.on(CallTool, |_| Answer::Result(json!({ "content": [], "error": "Error: MCP request failed" })));
        assert!(matches!(app.call(Archive, &Empty {}).await, Err(Error::Unknown { .. })));
    }
}

#[wasm_bindgen_test]
async fn a_host_that_forwards_no_calls_is_told_from_a_server_that_lacks_one_tool() {
    let cases = [
        (-32601, "Method not found", false),
        (-32603, "No tools/call handler configured", false),
        (-32601, "Unknown tool: archive", true),
    ];
    for (code, message, has_server) in cases {
        let (host, app) = connected().await;
        host.on(CallTool, move |_| Answer::Error(code, message.into()));
        let error = app.call(Archive, &Empty {}).await.unwrap_err();
        assert_eq!((error == Error::NoServer, app.has_server().get()), (!has_server, has_server), "{message}");
    }
}

#[wasm_bindgen_test]
async fn a_request_that_the_ai_sdk_does_not_know_reads_as_unsupported() {
    let (host, app) = connected().await;
    host.on(OpenLink, |_| Answer::Error(-32603, "No ui/open-link handler configured".into()));
    let error = app.open_link("https://example.com").await.unwrap_err();
    assert_eq!(error.to_string(), words::NOT_SUPPORTED.get());
}
