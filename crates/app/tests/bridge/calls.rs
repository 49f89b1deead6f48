use futures_util::FutureExt;

use crate::support::*;

on_each_bridge! {
    async fn a_typed_call_sends_maps_as_plain_objects() {
        let (host, app) = connected().await;
        host.stub(Price, |order| Ok(bill(order.items["__proto__"] as u32 * 2)));
        assert_eq!(app.call(Price, &order("__proto__", 3)).await, Ok(bill(6)));
        assert_eq!(host.take_wire()[0]["params"]["arguments"], json!({ "items": { "__proto__": 3 } }));
    }

    async fn a_long_string_is_sent_as_a_short_one_is() {
        let (host, app) = connected().await;
        let arguments = json!({ "__proto__": [1, format!("\u{feff}{}", "\"é\n".repeat(50_000))], "other": { "a": null } });
        host.on(CallTool, |_| Answer::Result(json!({})));
        app.call_untyped("any", &arguments).await.unwrap();
        assert!(host.take_wire()[0]["params"]["arguments"] == arguments);
    }

    async fn errors_tell_failure_refusal_and_misfit_apart() {
        let (host, app) = connected().await;
        let answered = async |answer: Answer| {
            host.on(CallTool, move |_| answer.clone());
            app.call(Price, &Order::default()).await.unwrap_err()
        };
        let failed = answered(Answer::Result(json!({ "content": [{ "type": "text", "text": "no" }], "isError": true }))).await;
        assert!(matches!(&failed, Error::Tool { message, .. } if message == "no"), "{failed:?}");
        let refused = answered(Answer::Error(-32042, "denied".into())).await;
        assert!(matches!(&refused, Error::Refused { code: Some(-32042), message, .. } if message == "denied"), "{refused:?}");
        let undecodable = answered(Answer::Result(json!({ "structuredContent": { "lines": [1, "x"] } }))).await;
        assert!(matches!(&undecodable, Error::Decode { cause, .. } if cause.path == "lines[1]"), "{undecodable:?}");
    }

    async fn an_integer_that_javascript_would_round_is_not_sent() {
        let (host, app) = connected().await;
        let error = app.call(Price, &order("tea", (1 << 53) + 1)).await.unwrap_err();
        assert!(error.to_string().contains("9007199254740993"), "{error}");
        host.settle().await;
        assert_eq!(host.take_wire(), [] as [Value; 0]);
    }

    async fn every_way_of_refusing_a_message_is_an_error() {
        let (host, app) = connected().await;
        let refusals = [json!({ "isError": true }), json!({ "status": "error" })].map(Answer::Result);
        for refusal in refusals.into_iter().chain([Answer::Error(-32000, "no".into())]) {
            host.on(SendMessage, move |_| refusal.clone());
            assert!(matches!(app.send_message("hi").await, Err(Error::Refused { .. })));
        }
        for consent in [json!(null), json!({ "isError": null, "extra": 1 }), json!({ "status": "success" })] {
            host.on(SendMessage, move |_| Answer::Result(consent.clone()));
            assert_eq!(app.send_message("hi").await, Ok(()));
        }
    }

    async fn loose_content_is_accepted() {
        let (host, app) = connected().await;
        let content = json!([{ "type": "resource_link", "uri": "x:y", "name": "n", "annotations": null, "size": null }, { "type": "video" }, 7]);
        host.on(CallTool, move |_| Answer::Result(json!({ "content": content, "_meta": null, "isError": null })));
        let result = app.call_untyped("any", &Empty {}).await.unwrap();
        assert!(matches!(&result.content[..], [link, ContentBlock::Other(_)] if *link == ContentBlock::link("x:y", "n")));
    }

    async fn a_call_that_times_out_or_is_dropped_is_cancelled_once() {
        let (host, app) = connected().await;
        host.on(CallTool, |_| Answer::Silence);
        assert_eq!(app.call(Price, &Order::default()).timeout(millis(20)).await, Err(Error::Timeout));
        assert_eq!(app.call(Price, &Order::default()).into_future().now_or_never(), None);
        app.send_message("answered").await.unwrap();
        host.settle().await;
        let cancelled: Vec<_> = host.notifications(RequestCancelled).into_iter().map(|params| params.request_id).collect();
        assert_eq!(cancelled, [Some(json!(1)), Some(json!(2))]);
    }

    async fn progress_is_reported_and_holds_off_the_time_out() {
        let (host, app) = connected().await;
        host.on(CallTool, |_| Answer::Silence);
        let reports = Rc::<RefCell<Vec<f64>>>::default();
        let log = reports.clone();
        let outcome = start(app.call(Price, &Order::default()).timeout(millis(900)).on_progress(move |report| log.borrow_mut().push(report.progress)));
        host.settle().await;
        let request = host.take_wire().remove(0);
        for done in 1..=10 {
            let token = &request["params"]["_meta"]["progressToken"];
            host.notify_untyped(RequestProgressed::METHOD, json!({ "progressToken": token, "progress": done, "total": null }));
            sleep(millis(100)).await;
        }
        host.post(&js(json!({ "jsonrpc": "2.0", "id": request["id"], "error": null, "result": { "structuredContent": bill(1) } })));
        host.settle().await;
        assert_eq!((outcome.take(), reports.take().len()), (Some(Ok(bill(1))), 10));
    }

    async fn replies_in_any_order_reach_their_own_calls() {
        let (host, app) = connected().await;
        host.stub_async(Price, async |order: Order| {
            sleep(millis(order.items["wait"])).await;
            Ok(bill(order.items["wait"] as u32))
        });
        let slow = app.call(Price, &order("wait", 40));
        let quick = app.call(Price, &order("wait", 1));
        assert_eq!(futures_util::future::join(slow.into_future(), quick.into_future()).await, (Ok(bill(40)), Ok(bill(1))));
    }

    async fn the_display_mode_follows_the_reply_when_no_change_is_announced() {
        let (host, app) = connected().await;
        host.on(RequestDisplayMode, |_| Answer::Result(json!({ "mode": "pip" })));
        assert_eq!(app.request_display_mode(DisplayMode::Fullscreen).await, Ok(DisplayMode::Pip));
        assert_eq!(app.context().get().display_mode, Some(DisplayMode::Pip));
    }

    async fn resources_and_completions_are_decoded_though_the_host_claims_neither() {
        let (host, app) = connected().await;
        host.on(ReadResource, |params| Answer::Result(json!({ "contents": [{ "uri": params["uri"], "text": "hi", "mimeType": null }] })));
        host.on(ListResources, |_| Answer::Result(json!({ "resources": [{ "uri": "a:b", "name": "b" }], "nextCursor": "2" })));
        host.on(CreateMessage, |_| Answer::Result(json!({ "role": "assistant", "model": "m", "content": { "type": "text", "text": "4" } })));
        assert_eq!(app.read_resource("a:b").await.unwrap()[0].text.as_deref(), Some("hi"));
        assert_eq!(app.list_resources(None).await.unwrap().next_cursor.as_deref(), Some("2"));
        assert_eq!(app.create_message(&protocol::sampling::Prompt::new("2+2", 5)).await.unwrap().model, "m");
    }
}
