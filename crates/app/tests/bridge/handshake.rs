use crate::support::*;

fn greeting(theme: &str) -> Value {
    json!({ "protocolVersion": "2026-01-26", "hostInfo": { "name": "h", "version": "1" }, "hostCapabilities": {}, "hostContext": { "theme": theme } })
}

on_each_bridge! {
    async fn a_lost_handshake_is_sent_again_and_one_initialized_follows() {
        let host = MockHost::new();
        let asked = Cell::new(0);
        host.on(Initialize, move |_| if asked.replace(1) == 0 { Answer::Silence } else { Answer::Result(greeting("dark")) });
        let app = host.connect();
        until(|| app.connection().get() == Connection::Connected).await;
        host.post(&js(json!({ "jsonrpc": "2.0", "id": 0, "result": greeting("light") })));
        host.settle().await;
        assert_eq!(methods(&host.take_wire()), [Initialize::METHOD, Initialize::METHOD, Initialized::METHOD]);
        assert_eq!(app.context().get().theme, Some(Theme::Dark));
    }

    async fn early_calls_and_logs_wait_for_a_slow_handshake() {
        let host = MockHost::new();
        host.on(Initialize, |_| Answer::Silence);
        let app = host.connect();
        let sent = start(app.send_message("early"));
        app.log(protocol::LogLevel::Info, "early");
        sleep(millis(500)).await;
        assert!(methods(&host.take_wire()).iter().all(|method| *method == Initialize::METHOD));

        host.post(&js(json!({ "jsonrpc": "2.0", "id": "0", "result": greeting("dark") })));
        host.settle().await;
        let mut wire = host.take_wire();
        wire.retain(|message| message["method"] != Initialize::METHOD);
        assert_eq!(methods(&wire), [Initialized::METHOD, Log::METHOD, SendMessage::METHOD]);
        assert_eq!(sent.take(), Some(Ok(())));
    }

    async fn what_follows_the_first_request_waits_behind_it_for_the_bridge() {
        let host = MockHost::new();
        let app = host.connect();
        host.settle().await;
        host.take_wire();
        let mut sent = app.send_message("first").into_future();
        assert!(futures_util::FutureExt::now_or_never(&mut sent).is_none());
        app.request_teardown();
        assert_eq!(sent.await, Ok(()));
        host.settle().await;
        assert_eq!(methods(&host.take_wire()), [SendMessage::METHOD, RequestTeardown::METHOD]);
    }

    async fn an_odd_answer_to_the_handshake_still_connects() {
        let odd = [json!(null), json!("ok"), json!({}), json!({ "hostInfo": null, "protocolVersion": 7, "hostContext": [] })];
        for answer in odd.map(Answer::Result).into_iter().chain([Answer::Error(-32602, "no".into())]) {
            let host = MockHost::new();
            host.on(Initialize, move |_| answer.clone());
            let app = host.connect();
            assert_eq!(app.send_message("hello").await, Ok(()));
            assert_eq!(app.connection().get(), Connection::Connected);
            assert_eq!(host.notifications(Initialized).len(), 1);
        }
    }

    async fn without_an_answer_the_widget_says_so_and_still_works() {
        let host = MockHost::new();
        let mut options = Options::default();
        options.handshake_timeout = millis(30);
        host.on(Initialize, |_| Answer::Silence);
        let app = host.connect_with(options);
        assert_eq!(app.send_message("anyone?").await, Ok(()));
        assert_eq!(app.connection().get(), Connection::Unanswered);
        assert_eq!(app.tool(Price).get(), ToolState::Unavailable(Silence::NoHost));
        host.send_output(Price, &bill(1));
        host.settle().await;
        assert_eq!(app.tool(Price).get(), ToolState::Ready(bill(1)));
    }

    async fn what_comes_before_the_answer_is_kept_and_is_the_newer() {
        let host = MockHost::new();
        let mut answer = greeting("light");
        answer["hostContext"]["locale"] = "de".into();
        host.on(Initialize, move |_| Answer::Result(answer.clone()));
        let app = host.connect();
        host.send_input(Price, &order("tea", 2));
        host.send_output(Price, &bill(4));
        host.notify_untyped(HostContextChanged::METHOD, json!({ "theme": "dark" }));
        host.settle().await;
        assert_eq!(app.tool_input(Price).get(), Some(order("tea", 2)));
        assert_eq!(app.tool(Price).get(), ToolState::Ready(bill(4)));
        let context = app.context().get();
        assert_eq!((context.theme, context.locale), (Some(Theme::Dark), Some("de".into())));
    }
}

#[wasm_bindgen_test::wasm_bindgen_test]
async fn the_reason_of_a_refused_handshake_shows_soon_and_a_late_result_replaces_it() {
    let host = MockHost::new();
    host.refuse(Initialize, "bridge is shut");
    let state = host.connect().tool(Price);
    until(|| matches!(state.get(), ToolState::Failed(error) if error.to_string().contains("bridge is shut"))).await;
    host.send_output(Price, &bill(1));
    until(|| state.get() == ToolState::Ready(bill(1))).await;
}
