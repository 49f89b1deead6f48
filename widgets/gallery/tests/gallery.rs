//! The gallery on the mock host.

#![cfg(target_arch = "wasm32")]

use gallery::Gallery;
use mcp_widget_leptos::testing::{MockHost, mount};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

#[wasm_bindgen_test]
async fn there_is_a_button_for_each_request() {
    let host = MockHost::new();
    let page = mount(&host, Gallery).await;
    page.fill("select", "Requests to the host").await;
    host.take_wire();
    for name in page.texts(".mw-stack button") {
        page.click_button(&name).await;
    }
    host.tear_down().await;
    let wire = host.take_wire();
    let mut methods: Vec<_> = wire.iter().filter_map(|message| message["method"].as_str()).collect();
    methods.sort_unstable();
    methods.dedup();
    let expected = "notifications/message ping resources/list resources/read sampling/createMessage tools/call \
                    ui/download-file ui/message ui/notifications/request-teardown ui/open-link ui/request-display-mode \
                    ui/set-view-state ui/update-model-context";
    assert_eq!(methods.join(" "), expected);
}
