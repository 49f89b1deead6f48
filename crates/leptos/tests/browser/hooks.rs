use crate::support::*;

#[wasm_bindgen_test]
async fn a_late_reply_does_not_replace_a_newer_one_and_only_replace_cancels() {
    let host = echoing_host();
    let page = mount(&host, || {
        let find = use_call_tool(Find).concurrent();
        view! {
            <button id="send" on:click=move |_| { find.send(query("slow")); find.send(query("quick")) } />
            <button id="slow" on:click=move |_| find.replace(query("slow")) />
            <button id="fail" on:click=move |_| find.replace(query("fail")) />
            {move || format!("{} {:?}", find.pending().get(), find.result().get().map(|found| found.map(|found| found.names).map_err(|error| error.to_string())))}
        }
    })
    .await;
    page.click("#send").await;
    sleep(Duration::from_millis(500)).await;
    assert_eq!(page.text(), r#"false Some(Ok(["quick"]))"#);
    assert_eq!(host.notifications(method::RequestCancelled).len(), 0);

    page.click("#slow").await;
    assert!(page.text().starts_with("true"));
    page.click("#fail").await;
    assert_eq!(page.text(), r#"false Some(Err("It failed"))"#);
    assert_eq!(host.notifications(method::RequestCancelled).len(), 1);
}

#[wasm_bindgen_test]
async fn a_message_is_sent_though_its_component_goes_at_once() {
    #[component]
    fn Once(shown: RwSignal<bool>) -> impl IntoView {
        let message = use_send_message();
        view! { <button on:click=move |_| { shown.set(false); message.send("Done") } /> }
    }
    let host = MockHost::new();
    let shown = RwSignal::new(true);
    let page = mount(&host, move || move || shown.get().then(|| view! { <Once shown /> })).await;
    page.click("button").await;
    assert_eq!((host.messages(), page.all("button").len()), (vec!["Done".to_owned()], 0));
}

#[wasm_bindgen_test]
async fn view_state_survives_a_remount_and_is_not_saved_until_it_is_edited() {
    #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
    struct Count(u32);
    impl ViewState for Count {
        const KEY: &str = "count";
    }
    let counter = || {
        let count = use_view_state::<Count>();
        view! { <button on:click=move |_| count.write().0 += 1>{move || count.get().0}</button> }
    };
    let host = MockHost::new();
    mount(&host, counter).await.click("button").await;
    host.tear_down().await;
    assert_eq!(mount(&host, counter).await.text(), "1");
    host.tear_down().await;
    assert_eq!(host.requests(method::SetViewState).len(), 1);
}

#[wasm_bindgen_test]
async fn signals_follow_the_host() {
    let host = MockHost::new();
    let page = mount(&host, || {
        let theme = use_theme();
        let mode = use_display_mode();
        let input = use_tool_input(Find);
        let is_find = use_is_tool(Find);
        move || {
            format!("{:?} {:?} {:?} {}", theme.get(), mode.get(), input.get().map(|input| input.text), is_find.get())
        }
    })
    .await;
    assert_eq!(page.text(), "None Inline None false");
    host.set_context(|context| (context.theme, context.display_mode) = (Some(Theme::Dark), Some(DisplayMode::Pip)));
    host.send_input(Find, &query("a"));
    host.send_output(Find, &found("a"));
    host.settle().await;
    assert_eq!(page.text(), r#"Some(Dark) Pip Some("a") true"#);
}

#[wasm_bindgen_test]
async fn pages_load_on_demand_until_the_last() {
    let host = echoing_host();
    let page = mount(&host, || {
        let pages = use_pages(Find, query("a"), |input, _| (input.text == "a").then(|| query("b")));
        view! { <button on:click=move |_| pages.load_more()>{move || format!("{} {}", pages.pages().read().len(), pages.has_more())}</button> }
    })
    .await;
    assert_eq!(page.text(), "1 true");
    page.click("button").await;
    page.click("button").await;
    assert_eq!((page.text(), host.calls(Find)), ("2 false".into(), vec![query("a"), query("b")]));
}

#[wasm_bindgen_test]
async fn an_offer_and_a_poll_end_with_their_component() {
    let host = echoing_host();
    let page = mount(&host, || {
        use_offer(Find, async |query: Query| Ok::<_, String>(found(&query.text)));
        let latest = use_poll(Find, query("tick"), Duration::from_millis(5));
        move || latest.read().is_some()
    })
    .await;
    assert_eq!((host.call(Find, &query("x")).await, page.text()), (Ok(found("x")), "true".into()));
    drop(page);
    assert!(host.call(Find, &query("x")).await.is_err());
    host.settle().await;
    host.take_wire();
    sleep(Duration::from_millis(50)).await;
    assert_eq!(host.calls(Find), []);
}

#[wasm_bindgen_test]
async fn only_a_change_by_the_user_reaches_the_model() {
    let host = MockHost::new();
    let count = RwSignal::new(0);
    let page = mount(&host, move || {
        use_model_context_on_change(move || Some(count.get().to_string()));
        view! { <Button on_press=|| ()>"Look"</Button> <Button on_press=move || *count.write() ^= 2>"Flip"</Button> }
    })
    .await;
    let sent = || -> Vec<_> { host.requests(method::UpdateModelContext) };
    count.set(1);
    page.click_button("Look").await;
    sleep(Duration::from_millis(400)).await;
    assert_eq!(sent(), []);

    for times in 1..=2 {
        page.click_button("Flip").await;
        page.until(|| sent().len() == times).await;
    }
    assert_eq!(sent(), ["3", "1"].map(ModelContext::from));
}
