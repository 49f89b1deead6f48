use crate::support::*;

async fn tool_view(host: &MockHost) -> Page {
    mount(host, || {
        words::provide([(words::CANCELLED, "Annulé")]);
        view! { <ToolView tool=Find let:found><p>{found.names.join(",")}</p></ToolView> }
    })
    .await
}

#[wasm_bindgen_test]
async fn tool_view_keeps_one_skeleton_while_pending_and_one_view_through_a_replay() {
    let host = MockHost::new();
    let page = tool_view(&host).await;
    let skeleton = page.find("[aria-busy]");
    host.send_partial_input(json!({}));
    host.send_input(Find, &query(""));
    host.settle().await;
    assert_eq!(page.find("[aria-busy]"), skeleton);
    host.send_output(Find, &found("<b>Ada</b>"));
    host.settle().await;
    let shown = page.find("p");
    host.send_output(Find, &found("<b>Ada</b>"));
    host.settle().await;
    assert_eq!((page.text(), page.find("p")), ("<b>Ada</b>".into(), shown));
}

#[wasm_bindgen_test]
async fn tool_view_says_what_went_wrong() {
    let host = MockHost::new();
    let page = tool_view(&host).await;
    host.send_cancelled("Stopped");
    page.until(|| page.text() == "AnnuléStopped").await;
    host.notify_untyped(
        "ui/notifications/tool-result",
        json!({ "content": [{ "type": "text", "text": "Ada and Bo" }] }),
    );
    page.until(|| page.text().ends_with("Ada and Bo")).await;
    host.send_failure("No such book");
    page.until(|| page.texts("[role=alert]") == ["Something went wrongNo such book"]).await;
}

#[wasm_bindgen_test]
async fn a_busy_button_acts_once() {
    let host = echoing_host();
    let page = mount(&host, || {
        let find = use_call_tool(Find);
        view! { <Button busy=find.pending() on_press=move || find.send(query("slow"))>"Go"</Button> }
    })
    .await;
    page.find("button").click();
    page.click_button("Go").await;
    assert_eq!((host.calls(Find).len(), page.all("[aria-busy=true]").len()), (1, 1));
    page.until(|| page.all("[aria-busy]").is_empty()).await;
}

#[wasm_bindgen_test]
async fn the_fullscreen_toggle_goes_both_ways_and_hides_where_the_host_has_no_such_mode() {
    let host = MockHost::new();
    let page = mount(&host, || view! { <Toolbar fullscreen=true /> }).await;
    page.click_button("Full screen").await;
    page.click_button("Exit full screen").await;
    let asked: Vec<_> = host.requests(method::RequestDisplayMode).iter().map(|choice| choice.mode).collect();
    assert_eq!(asked, [DisplayMode::Fullscreen, DisplayMode::Inline]);
    host.set_context(|context| context.available_display_modes = Some(vec![DisplayMode::Inline]));
    page.until(|| page.all("button").is_empty()).await;
}

#[wasm_bindgen_test]
async fn a_toolbar_floats_the_widget_only_where_the_host_offers_that() {
    let host = MockHost::new();
    host.set_context(|context| context.available_display_modes = None);
    let page = mount(&host, || view! { <Toolbar fullscreen=true pip=true /> }).await;
    assert!(page.all("button").is_empty());

    host.set_context(|context| context.available_display_modes = Some(vec![DisplayMode::Inline, DisplayMode::Pip]));
    host.settle().await;
    page.click_button("Picture in picture").await;
    page.click_button("Exit picture in picture").await;
    let modes: Vec<_> = host.requests(method::RequestDisplayMode).iter().map(|request| request.mode).collect();
    assert_eq!(modes, [DisplayMode::Pip, DisplayMode::Inline]);
}
