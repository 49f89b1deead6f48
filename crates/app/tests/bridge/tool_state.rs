use crate::support::*;

async fn state_after(result: Value) -> ToolState<Bill> {
    let (host, app) = connected().await;
    host.notify_untyped(ToolFinished::METHOD, result);
    host.settle().await;
    app.tool(Price).get()
}

fn text(text: &str) -> Value {
    json!({ "type": "text", "text": text })
}

on_each_bridge! {
    async fn a_call_streams_runs_and_is_ready_and_partials_are_never_the_input() {
        let (host, app) = connected().await;
        let states = history(&app.tool(Price));
        let inputs = history(&app.tool_input(Price));
        for partial in [json!({}), json!({ "items": {} }), json!({ "items": [{ "na": null }] })] {
            host.send_partial_input(partial);
        }
        host.settle().await;
        assert_eq!(Value::from(app.partial_input().get()), json!({ "items": [{ "na": null }] }));
        host.send_input(Price, &order("tea", 1));
        host.send_output(Price, &bill(2));
        host.settle().await;
        assert_eq!(states.take(), [ToolState::Waiting, ToolState::Streaming, ToolState::Running, ToolState::Ready(bill(2))]);
        assert_eq!(inputs.take(), [None, Some(order("tea", 1))]);
    }

    async fn a_subscriber_of_the_output_finds_the_whole_result_there_already() {
        let (host, app) = connected().await;
        let typed = app.tool(Price);
        let untyped = app.tool_untyped();
        let whole_is_ready = history(&typed.map(move |_| matches!(untyped.get(), ToolState::Ready(_))));
        host.send_output(Price, &bill(2));
        host.settle().await;
        assert_eq!(whole_is_ready.take(), [false, true]);
    }

    async fn arguments_may_come_as_json_text() {
        let (host, app) = connected().await;
        host.notify_untyped(ToolInput::METHOD, json!({ "arguments": r#"{"items":{"tea":1}}"# }));
        host.settle().await;
        assert_eq!(app.tool_input(Price).get(), Some(order("tea", 1)));
    }

    async fn a_stripped_result_is_recovered_from_its_text() {
        let content = json!([text("One line."), text(r#"{"other":1}"#), text(r#" {"lines":[5]}"#)]);
        assert_eq!(state_after(json!({ "content": content })).await, ToolState::Ready(bill(5)));
        assert_eq!(state_after(json!({ "content": content, "structuredContent": {} })).await, ToolState::Ready(bill(5)));
    }

    async fn a_failure_and_a_misfit_carry_their_text() {
        let failed = state_after(json!({ "content": [text("no")], "isError": true })).await;
        assert!(matches!(&failed, ToolState::Failed(error) if error.to_string() == "no"), "{failed:?}");
        for structured in [json!({}), json!(null), json!({ "lines": 3 })] {
            let undecodable = state_after(json!({ "content": [text("Three")], "structuredContent": structured })).await;
            assert!(matches!(&undecodable, ToolState::Failed(Error::Decode { text, .. }) if text == "Three"), "{undecodable:?}");
        }
    }

    async fn json_in_an_embedded_resource_is_read_and_a_link_is_named() {
        let embedded = json!({ "type": "resource", "resource": { "uri": "shop://bill", "text": r#"{"lines":[5]}"# } });
        assert_eq!(state_after(json!({ "content": [embedded] })).await, ToolState::Ready(bill(5)));
        let link = json!({ "type": "resource_link", "uri": "shop://bill", "name": "Bill" });
        let linked = state_after(json!({ "content": [link] })).await;
        assert!(matches!(&linked, ToolState::Failed(Error::Decode { text, .. }) if text == "Bill (shop://bill)"), "{linked:?}");
    }

    async fn a_report_of_the_widgets_own_call_changes_nothing_and_another_result_does() {
        let (host, app) = connected().await;
        host.stub(Price, |_| Ok(bill(2)));
        host.send_input(Price, &order("tea", 1));
        host.send_output(Price, &bill(1));
        host.settle().await;
        let states = history(&app.tool(Price));
        let inputs = history(&app.tool_input(Price));
        app.call(Price, &order("tea", 2)).await.unwrap();
        host.send_input(Price, &order("tea", 2));
        host.send_output(Price, &bill(2));
        host.send_output(Price, &bill(3));
        host.settle().await;
        assert_eq!(states.take(), [ToolState::Ready(bill(1)), ToolState::Ready(bill(3))]);
        assert_eq!(inputs.take(), [Some(order("tea", 1))]);
    }

    async fn a_replay_or_an_emptied_replay_changes_nothing() {
        let (host, app) = connected().await;
        host.send_output(Price, &bill(1));
        host.settle().await;
        let states = history(&app.tool(Price));
        host.send_input(Price, &Order::default());
        host.send_output(Price, &bill(1));
        host.notify_untyped(ToolFinished::METHOD, json!({ "content": [text("Done")], "structuredContent": {} }));
        host.send_cancelled("late");
        host.settle().await;
        assert_eq!(states.take(), [ToolState::Ready(bill(1))]);
    }

    async fn silence_and_cancellation_are_named_and_a_late_result_still_counts() {
        let host = MockHost::new();
        let mut options = Options::default();
        (options.input_timeout, options.result_timeout) = (millis(20), millis(20));
        let state = host.connect_with(options).tool(Price);
        until(|| state.get() == ToolState::Unavailable(Silence::NoInput)).await;
        host.send_input(Price, &Order::default());
        until(|| state.get() == ToolState::Unavailable(Silence::NoResult)).await;
        host.notify_untyped(ToolCancelled::METHOD, json!({}));
        until(|| state.get() == ToolState::Cancelled(None)).await;
        host.send_output(Price, &bill(9));
        until(|| state.get() == ToolState::Ready(bill(9))).await;
    }

    async fn a_widget_learns_which_of_its_tools_was_called() {
        struct Other;
        impl Tool for Other {
            const NAME: &str = "other";
            const DESCRIPTION: &str = "";
            type Input = Order;
            type Output = Order;
        }
        let answers = |app: &App| (app.is_tool(Price).get(), app.is_tool(Other).get());

        let (host, app) = connected().await;
        let seen = history(&app.is_tool(Other));
        host.notify_untyped(HostContextChanged::METHOD, json!({ "toolInfo": { "tool": { "name": "shop__other" } } }));
        host.send_output(Other, &Order::default());
        host.settle().await;
        assert_eq!((answers(&app), seen.take()), ((false, true), vec![false, true]));

        let (host, app) = connected().await;
        host.notify_untyped(ToolFinished::METHOD, json!({ "structuredContent": bill(1) }));
        host.settle().await;
        assert_eq!(answers(&app), (true, false));
    }

    async fn another_tools_call_leaves_a_ready_widget_as_it_is() {
        let (host, app) = connected().await;
        let state = app.tool(Price);
        host.send_input(Price, &order("tea", 1));
        host.send_output(Price, &bill(1));
        host.settle().await;
        let states = history(&state);
        let inputs = history(&app.tool_input(Price));
        let tag = json!({ "mcp-widget/tool": "weather" });
        for result in [
            json!({ "structuredContent": { "sky": "blue" } }),
            json!({ "structuredContent": bill(9), "_meta": tag }),
            json!({ "content": [text("No such city")], "isError": true, "_meta": tag }),
        ] {
            host.notify_untyped(ToolInput::METHOD, json!({ "arguments": { "city": "Oslo" } }));
            host.notify_untyped(ToolFinished::METHOD, result);
        }
        host.send_input(Price, &order("tea", 2));
        host.send_output(Price, &bill(2));
        host.settle().await;
        assert_eq!(states.take(), [ToolState::Ready(bill(1)), ToolState::Ready(bill(2))]);
        assert_eq!(inputs.take(), [Some(order("tea", 1)), Some(order("tea", 2))]);
    }

    async fn empty_text_for_an_optional_number_is_absent() {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        struct Party {
            guests: Option<u32>,
        }
        struct Seat;
        impl Tool for Seat {
            const NAME: &str = "seat";
            const DESCRIPTION: &str = "";
            type Input = Party;
            type Output = Bill;
        }
        let (host, app) = connected().await;
        host.notify_untyped(ToolInput::METHOD, json!({ "arguments": { "guests": "" } }));
        host.settle().await;
        assert_eq!(app.tool_input(Seat).get(), Some(Party { guests: None }));
    }
}
