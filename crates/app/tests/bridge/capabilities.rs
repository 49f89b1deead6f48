//! The requests that the specification lets a widget send only after it has checked the host's declarations.

use mcp_widget::protocol::sampling::Prompt;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::*;

#[wasm_bindgen_test]
async fn a_display_mode_that_the_host_does_not_offer_is_not_requested() {
    for offered in [None, Some(vec![DisplayMode::Inline, DisplayMode::Pip])] {
        let host = MockHost::new();
        host.set_context(|context| context.available_display_modes = offered);
        let app = host.connect();
        let is_available = app.is_display_mode_available(DisplayMode::Fullscreen);
        assert_eq!(app.request_display_mode(DisplayMode::Fullscreen).await, Ok(DisplayMode::Inline));
        assert_eq!((host.requests(RequestDisplayMode).len(), is_available.get()), (0, false));

        host.set_context(|context| context.available_display_modes = Some(DisplayMode::ALL.into()));
        host.settle().await;
        assert!(is_available.get());
        assert_eq!(app.request_display_mode(DisplayMode::Fullscreen).await, Ok(DisplayMode::Fullscreen));
    }
}

#[wasm_bindgen_test]
async fn a_widget_can_leave_fullscreen_in_a_host_that_names_no_modes() {
    let host = MockHost::new();
    host.set_context(|context| context.available_display_modes = None);
    host.set_context(|context| context.display_mode = Some(DisplayMode::Fullscreen));
    assert_eq!(host.connect().request_display_mode(DisplayMode::Inline).await, Ok(DisplayMode::Inline));
}

#[wasm_bindgen_test]
async fn sampling_is_sent_only_as_far_as_the_host_declares_it() {
    let plain = Prompt::new("Hello", 9);
    let mut with_tools = plain.clone();
    with_tools.tools = Some(Vec::new());
    for (declared, expected) in
        [(json!(null), [false, false]), (json!({}), [true, false]), (json!({ "tools": {} }), [true, true])]
    {
        let host = MockHost::new();
        host.on(CreateMessage, |_| Answer::Result(json!({ "model": "m", "role": "assistant", "content": [] })));
        host.set_capabilities(|capabilities| capabilities.sampling = serde_json::from_value(declared).unwrap());
        let app = host.connect();
        assert_eq!([app.create_message(&plain).await.is_ok(), app.create_message(&with_tools).await.is_ok()], expected);
        assert_eq!(host.requests(CreateMessage).len(), expected.into_iter().filter(|&is_sent| is_sent).count());
    }
}
