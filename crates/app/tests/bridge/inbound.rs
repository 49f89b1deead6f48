use wasm_bindgen::JsValue;

use crate::support::*;

on_each_bridge! {
    async fn a_change_of_context_keeps_what_it_does_not_name() {
        let host = MockHost::new();
        host.set_context(|context| context.theme = Some(Theme::Dark));
        let app = host.connect();
        let fonts = json!({ "styles": { "css": { "fonts": "@font-face{}" } } });
        let odd = json!({ "locale": "fr", "theme": null, "displayMode": "hologram", "styles": { "variables": { "--a": "1", "--b": null } } });
        for change in [fonts, odd] {
            host.notify_untyped(HostContextChanged::METHOD, change);
        }
        host.settle().await;
        let styles = json!({ "variables": { "--a": "1" }, "css": { "fonts": "@font-face{}" } });
        let modes = ["inline", "fullscreen", "pip"];
        let expected = json!({ "theme": "dark", "locale": "fr", "styles": styles, "availableDisplayModes": modes });
        assert_eq!(json!(app.context().get()), expected);
    }

    async fn a_ping_is_answered_and_an_unknown_request_is_refused() {
        let (host, _app) = connected().await;
        assert_eq!(host.request_untyped(Ping::METHOD, json!(null)).await, Ok(json!({})));
        let unknown = host.request_untyped("ui/unheard-of", json!({})).await;
        assert!(matches!(unknown, Err(Error::Refused { code: Some(-32601), .. })), "{unknown:?}");
    }

    async fn teardown_waits_for_handlers_and_then_closes_calls() {
        let (host, app) = connected().await;
        host.on(OpenLink, |_| Answer::Silence);
        let unanswered = start(app.open_link("https://example.com"));
        let sender = app.clone();
        let _handler = app.on_teardown(move || {
            let goodbye = sender.send_message("bye");
            async { goodbye.await.unwrap() }
        });
        host.tear_down().await;
        assert_eq!(host.messages(), ["bye"]);
        assert_eq!((unanswered.take(), app.send_message("late").await), (Some(Err(Error::Closed)), Err(Error::Closed)));

        host.send_output(Price, &bill(1));
        host.settle().await;
        assert_eq!(app.send_message("mounted twice").await, Ok(()));
    }

    async fn teardown_handlers_run_side_by_side() {
        let (host, app) = connected().await;
        let log = Rc::new(RefCell::new(Vec::new()));
        let _handlers = [30, 0].map(|pause| {
            let log = log.clone();
            app.on_teardown(move || {
                let log = log.clone();
                async move {
                    sleep(millis(pause)).await;
                    log.borrow_mut().push(pause);
                }
            })
        });
        host.tear_down().await;
        assert_eq!(*log.borrow(), [0, 30]);
    }

    async fn teardown_is_answered_though_a_handler_hangs() {
        let host = MockHost::new();
        let mut options = Options::default();
        options.teardown_timeout = millis(20);
        let app = host.connect_with(options);
        let _handler = app.on_teardown(std::future::pending);
        host.settle().await;
        host.tear_down().await;
        assert_eq!(app.connection().get(), Connection::Closed);
    }

    async fn the_model_lists_and_calls_what_the_widget_offers() {
        let (host, app) = connected().await;
        let offer = app.offer(Price, async |order: Order| order.items.get("tea").map(|&count| bill(count as u32)).ok_or("no tea"));
        let listed = host.request(ListTools, &PageParams::default()).await.unwrap().tools;
        assert_eq!((&*listed[0].name, &listed[0].input_schema["required"]), ("price", &json!(["items"])));
        assert_eq!(host.call(Price, &order("tea", 2)).await, Ok(bill(2)));
        assert_eq!(host.call(Price, &Order::default()).await.unwrap_err().to_string(), "no tea");
        let wrong = host.request_untyped(CallTool::METHOD, json!({ "name": "price", "arguments": { "items": 1 } })).await.unwrap();
        assert!(wrong["isError"] == true && wrong["content"][0]["text"].as_str().unwrap().contains("`items`"), "{wrong}");

        drop(offer);
        assert!(matches!(host.call(Price, &Order::default()).await, Err(Error::Refused { code: Some(-32602), .. })));
        assert_eq!(host.notifications(ToolListChanged).len(), 2);
    }

    async fn junk_is_ignored() {
        let (host, app) = connected().await;
        let message = |params: &JsValue| {
            let message = js(json!({ "jsonrpc": "2.0", "method": ToolFinished::METHOD }));
            js_sys::Reflect::set(&message, &"params".into(), params).unwrap();
            message
        };
        let cycle = js(json!({}));
        js_sys::Reflect::set(&cycle, &"self".into(), &cycle).unwrap();
        let deep = js_sys::JSON::parse(&format!("{}1{}", r#"{"a":"#.repeat(500), "}".repeat(500))).unwrap();
        let plain = [json!("text"), json!([]), json!({ "jsonrpc": "2.0" }), json!({ "jsonrpc": "2.0", "id": 99, "result": {} })];
        let unversioned = js(json!({ "method": ToolFinished::METHOD, "params": {} }));
        for junk in plain.map(js).into_iter().chain([JsValue::NULL, JsValue::UNDEFINED, unversioned, message(&cycle), message(&deep)]) {
            host.post(&junk);
        }
        host.settle().await;
        assert_eq!((app.tool(Price).get(), host.take_wire()), (ToolState::Waiting, vec![]));
    }

    async fn what_json_lacks_arrives_as_its_text_would_have_it() {
        let (host, app) = connected().await;
        let output = js_sys::eval(
            r#"({ gone: undefined, holes: [undefined, , NaN, -Infinity], zero: -0, day: new Date(0), map: new Map([[1, 2]]),
                boxed: [new String("é"), new Number(1), new Boolean(false)], bytes: Uint8Array.of(7), last: 1 })"#,
        ).unwrap();
        let message = js(json!({ "jsonrpc": "2.0", "method": ToolFinished::METHOD, "params": {} }));
        let params = js_sys::Reflect::get(&message, &"params".into()).unwrap();
        js_sys::Reflect::set(&params, &"structuredContent".into(), &output).unwrap();
        host.post(&message);
        host.settle().await;
        let text = String::from(js_sys::JSON::stringify(&output).unwrap());
        assert_eq!(app.tool_untyped().get().ready().unwrap().structured_content, Some(text.parse().unwrap()));
    }

    async fn a_reply_that_cannot_be_read_fails_its_call_at_once() {
        let (host, app) = connected().await;
        host.on(CallTool, |_| Answer::Silence);
        let call = start(app.call(Price, &order("tea", 1)));
        host.settle().await;
        let id = host.take_wire().into_iter().find(|message| message["method"] == CallTool::METHOD).unwrap()["id"].take();
        let deep = format!("{}1{}", r#"{"a":"#.repeat(500), "}".repeat(500));
        host.post(&js_sys::JSON::parse(&format!(r#"{{"jsonrpc": "2.0", "id": {id}, "result": {deep}}}"#)).unwrap());
        host.settle().await;
        let error = call.take().unwrap().unwrap_err().to_string();
        assert!(error.contains("nested too deeply"), "{error}");
    }

    async fn every_kind_of_json_value_arrives_as_it_was_sent() {
        let (host, app) = connected().await;
        let sent = r#"{"": [], "é👋": ["", " ", "a\u0000\n", "你好", "\ud83d", "\udc4b"], "__proto__": {"n": null, "b": [true, false]},
            "numbers": [0, -7, 0.1, 9007199254740991, -1e300, 5e-324], "nested": [[[{}]], 1]}"#;
        let text = format!(r#"{{"jsonrpc": "2.0", "method": "{}", "params": {{"structuredContent": {sent}}}}}"#, ToolFinished::METHOD);
        host.post(&js_sys::JSON::parse(&text).unwrap());
        host.settle().await;
        let expected = json!({ "": [], "é👋": ["", " ", "a\0\n", "你好", "\u{fffd}", "\u{fffd}"], "__proto__": { "n": null, "b": [true, false] },
            "numbers": [0, -7, 0.1, 9_007_199_254_740_991_u64, -1e300, 5e-324], "nested": [[[{}]], 1] });
        assert_eq!(app.tool_untyped().get().ready().unwrap().structured_content, Some(expected));
    }
}
