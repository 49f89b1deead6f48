//! Seeded tests of message order and shape.

use fastrand::Rng;

use crate::support::*;

/// Drops, nulls or replaces some parts of a value.
fn mangle(random: &mut Rng, value: &mut Value) {
    if random.u8(..6) == 0 {
        let junk =
            [json!(null), json!(-1.5), json!("x"), json!([]), json!({}), json!([null]), json!(true), json!(1e300)];
        *value = random.choice(junk).unwrap();
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| mangle(random, item)),
        Value::Object(entries) => entries.retain(|_, entry| {
            mangle(random, entry);
            random.u8(..8) > 0
        }),
        _ => {}
    }
}

fn rank(state: &ToolState<Bill>) -> u8 {
    match state {
        ToolState::Waiting => 0,
        ToolState::Streaming => 1,
        ToolState::Running => 2,
        ToolState::Cancelled(_) => 3,
        ToolState::Ready(ready) if *ready == bill(7) => 4,
        other => panic!("{other:?}"),
    }
}

on_each_bridge! {
    async fn any_order_gap_or_repeat_ends_in_the_furthest_state_and_never_goes_back() {
        for seed in 0..100 {
            let mut random = Rng::with_seed(seed);
            let host = MockHost::new();
            let app = host.connect();
            let states = history(&app.tool(Price));
            let events: Vec<_> = (0..random.usize(..7)).map(|_| random.u8(1..=4)).collect();
            for event in &events {
                match event {
                    1 => host.send_partial_input(json!({ "items": {} })),
                    2 => host.send_input(Price, &order("tea", 1)),
                    3 => host.send_cancelled("stop"),
                    _ => host.send_output(Price, &bill(7)),
                }
                if random.bool() {
                    host.settle().await;
                }
            }
            host.settle().await;
            let ranks: Vec<_> = states.take().iter().map(rank).collect();
            assert!(ranks.is_sorted_by(|a, b| a < b), "seed {seed}: {events:?} gave {ranks:?}");
            assert_eq!(ranks.last(), events.iter().max().or(Some(&0)), "seed {seed}");
            assert_eq!(app.tool_input(Price).get(), events.contains(&2).then(|| order("tea", 1)), "seed {seed}");
        }
    }
}

#[wasm_bindgen_test::wasm_bindgen_test]
async fn mangled_messages_leave_every_bridge_in_the_same_working_state() {
    let context = json!({ "theme": "dark", "locale": "fr", "containerDimensions": { "maxHeight": 9 }, "styles": { "variables": { "--a": "b" } }, "toolInfo": { "id": 1, "tool": { "name": "price" } } });
    let result = json!({ "content": [{ "type": "text", "text": "t" }, { "type": "resource", "resource": { "uri": "a:b" } }], "structuredContent": bill(1), "_meta": { "progressToken": 1 } });
    let samples = [
        json!({ "method": HostContextChanged::METHOD, "params": context }),
        json!({ "method": ToolFinished::METHOD, "params": result }),
        json!({ "method": ToolInput::METHOD, "params": { "arguments": order("tea", 1) } }),
        json!({ "method": ToolInputPartial::METHOD, "params": { "arguments": { "items": {} } } }),
        json!({ "method": ToolCancelled::METHOD, "params": { "reason": "r" } }),
        json!({ "method": RequestProgressed::METHOD, "params": { "progressToken": 1, "progress": 1 } }),
        json!({ "method": RequestCancelled::METHOD, "params": { "requestId": 5 } }),
        json!({ "id": 5, "method": CallTool::METHOD, "params": { "name": "price", "arguments": order("tea", 1) } }),
        json!({ "id": 6, "method": Ping::METHOD, "params": { "_meta": {} } }),
        json!({ "id": 77, "error": { "code": 1, "message": "m" } }),
    ];
    for seed in 0..60 {
        let mut outcomes = Vec::new();
        for bridge in Bridge::ALL {
            bridge.select().await;
            let (mut random, (host, app)) = (Rng::with_seed(seed), connected().await);
            let _offer = app.offer(Price, async |_| Ok::<_, String>(bill(1)));
            for _ in 0..12 {
                let mut message = random.choice(&samples).unwrap().clone();
                mangle(&mut random, &mut message);
                if message.is_object() {
                    message["jsonrpc"] = "2.0".into();
                }
                host.post(&js(message));
            }
            host.settle().await;
            assert_eq!(app.send_message("alive").await, Ok(()), "seed {seed} on {bridge:?}");
            outcomes.push((
                app.tool_untyped().get(),
                app.partial_input().get(),
                app.context().get(),
                crate::wire::normal(host.take_wire()),
            ));
        }
        assert_eq!(outcomes[0], outcomes[2], "seed {seed}");
        assert_eq!(outcomes[1], outcomes[2], "seed {seed}");
    }
}
