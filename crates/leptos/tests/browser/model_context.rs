use crate::support::*;

fn sent(host: &MockHost) -> Vec<ModelContext> {
    host.requests(method::UpdateModelContext)
}

#[wasm_bindgen_test]
async fn data_that_changes_by_itself_after_a_click_is_not_reported() {
    let host = MockHost::new();
    let count = RwSignal::new(0);
    let page = mount(&host, move || {
        use_model_context_on_change(move || Some(count.get().to_string()));
        view! { <h2>"Stock"</h2> <Button on_press=move || count.set(2)>"Set"</Button> }
    })
    .await;
    page.click("h2").await;
    sleep(Duration::from_millis(100)).await;
    count.set(1);
    sleep(Duration::from_millis(400)).await;
    assert_eq!(sent(&host), []);

    page.click_button("Set").await;
    page.until(|| !sent(&host).is_empty()).await;
    count.set(3);
    sleep(Duration::from_millis(400)).await;
    assert_eq!(sent(&host), ["2".into()]);
}

#[wasm_bindgen_test]
async fn the_slow_reply_to_a_click_is_the_users_change() {
    let host = echoing_host();
    let page = mount(&host, || {
        let find = use_call_tool(Find);
        use_model_context_on_change(move || Some(format!("Found: {}", find.result().read().is_some())));
        view! { <Button on_press=move || find.send(query("slow"))>"Find"</Button> }
    })
    .await;
    page.click_button("Find").await;
    page.until(|| sent(&host) == ["Found: true".into()]).await;
}

#[wasm_bindgen_test]
async fn where_the_host_takes_no_model_context_the_user_can_tell_the_chat() {
    let host = MockHost::new();
    host.refuse(method::UpdateModelContext, "unsupported");
    host.refuse(method::SendMessage, "messages are off");
    let page = mount(&host, || use_model_context(|| Some("Seat 4 is booked."))).await;
    page.until(|| page.text().contains("Tell the chat")).await;
    assert_eq!(host.messages().len(), 0);
    page.click_button("Tell the chat").await;
    assert_eq!(page.texts(".mw-unsent"), ["Seat 4 is booked."]);

    host.on(method::SendMessage, |_| testing::Answer::Result(json!({})));
    page.click_button("Tell the chat").await;
    assert_eq!(host.messages(), ["Seat 4 is booked."; 2]);
    assert_eq!(page.text(), "");
}
