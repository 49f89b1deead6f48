use protocol::task::{CANCEL_TASK_TOOL, GET_TASK_TOOL};
use serde::{Deserialize, Serialize};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rows {
    rows: u32,
}

struct Export;

impl Tool for Export {
    const NAME: &str = "export";
    const DESCRIPTION: &str = "Takes long.";
    const LONG_RUNNING: bool = true;
    type Input = Rows;
    type Output = Rows;
}

fn report(status: &str, mut result: Value) -> Answer {
    result["content"] = json!([{ "type": "text", "text": json!({ "taskStatus": status }).to_string() }]);
    Answer::Result(result)
}

/// `respond` is given the name of each tool that is called.
fn serve(host: &MockHost, respond: impl Fn(&str) -> Answer + 'static) {
    host.on(CallTool, move |params| respond(params["name"].as_str().unwrap()));
}

async fn mount(host: &MockHost) -> ToolTask<Export> {
    let task = host.connect().task(Export);
    host.notify_untyped(ToolFinished::METHOD, json!({ "structuredContent": { "call": 1 } }));
    host.settle().await;
    task
}

async fn ending(task: &ToolTask<Export>) -> ToolTaskState<Rows> {
    let state = task.state();
    state.wait_for(|state| (!matches!(state, ToolTaskState::Running(_))).then(|| state.clone())).await
}

#[wasm_bindgen_test]
async fn a_stub_stands_in_for_a_task() {
    let host = MockHost::new();
    host.stub(Export, Ok);
    let task = mount(&host).await;
    task.start(&Rows { rows: 3 });
    task.start(&Rows { rows: 4 });
    assert_eq!(ending(&task).await, ToolTaskState::Done(Rows { rows: 3 }));
    assert_eq!(host.calls(Export), [Rows { rows: 3 }]);
}

#[wasm_bindgen_test]
async fn a_call_that_the_host_gives_up_on_is_not_the_end_of_its_task() {
    let host = MockHost::new();
    let looks = Cell::new(0);
    serve(&host, move |tool| match tool {
        GET_TASK_TOOL => match looks.replace(looks.get() + 1) {
            0 => report("unknown", json!({})),
            1 => report("running", json!({})),
            2 => Answer::Result(json!({ "isError": true, "content": [{ "type": "text", "text": "Shutting down." }] })),
            _ => report("ended", json!({ "structuredContent": { "rows": 7 } })),
        },
        _ => Answer::Error(-32001, "Request timed out".into()),
    });
    let task = mount(&host).await;
    task.start(&Rows { rows: 0 });
    assert_eq!(ending(&task).await, ToolTaskState::Done(Rows { rows: 7 }));
}

#[wasm_bindgen_test]
async fn a_call_that_the_user_denies_fails_with_that_reason() {
    let host = MockHost::new();
    serve(
        &host,
        |tool| if tool == GET_TASK_TOOL { report("unknown", json!({})) } else { Answer::Error(-1, "Denied".into()) },
    );
    let task = mount(&host).await;
    task.start(&Rows { rows: 0 });
    assert!(matches!(ending(&task).await, ToolTaskState::Failed(error) if error.to_string().contains("Denied")));
}

#[wasm_bindgen_test]
async fn a_later_mounting_can_cancel_the_task_and_tells_of_one_that_is_gone() {
    for (status, is_expected) in [
        ("cancelled", (|state| state == ToolTaskState::Cancelled) as fn(ToolTaskState<Rows>) -> bool),
        ("unknown", |state| matches!(state, ToolTaskState::Failed(error) if error.to_string().contains("expired"))),
    ] {
        let host = MockHost::new();
        serve(&host, move |tool| match tool {
            GET_TASK_TOOL => report("running", json!({})),
            CANCEL_TASK_TOOL => report(status, json!({})),
            _ => Answer::Silence,
        });
        mount(&host).await.start(&Rows { rows: 0 });
        host.settle().await;
        host.tear_down().await;
        let task = mount(&host).await;
        assert!(matches!(task.state().get(), ToolTaskState::Running(_)));
        task.cancel();
        assert!(is_expected(ending(&task).await), "{status}");

        task.clear();
        host.tear_down().await;
        assert_eq!(mount(&host).await.state().get(), ToolTaskState::Idle);
    }
}

/// As the official Python server answers for a tool that it lacks.
fn plain_server(answer: Answer) -> MockHost {
    let host = MockHost::new();
    serve(&host, move |tool| match tool {
        "export" => answer.clone(),
        other => Answer::Result(
            json!({ "isError": true, "content": [{ "type": "text", "text": format!("Unknown tool: {other}") }] }),
        ),
    });
    host
}

#[wasm_bindgen_test]
async fn a_server_without_tasks_gets_a_plain_call_whose_progress_shows_and_which_cancel_stops() {
    let host = plain_server(Answer::Silence);
    let task = mount(&host).await;
    host.take_wire();
    task.start(&Rows { rows: 3 });
    host.settle().await;
    let wire = host.take_wire();
    let call = wire.iter().find(|message| message["params"]["name"] == "export").unwrap();
    assert_eq!(call["params"]["arguments"], json!({ "rows": 3 }));

    let token = &call["params"]["_meta"]["progressToken"];
    host.notify_untyped("notifications/progress", json!({ "progressToken": token, "progress": 1, "total": 4 }));
    host.settle().await;
    assert_eq!(task.status().get().progress.map(|it| (it.progress, it.total)), Some((1.0, Some(4.0))));

    task.cancel();
    assert_eq!(ending(&task).await, ToolTaskState::Cancelled);
    host.settle().await;
    let cancellation = host.take_wire().into_iter().find(|message| message["method"] == "notifications/cancelled");
    assert_eq!(cancellation.unwrap()["params"]["requestId"], call["id"]);
    assert!(!task.status().get().is_pending);
}

#[wasm_bindgen_test]
async fn a_plain_call_that_a_remount_cuts_off_is_unknown_and_never_running() {
    let host = plain_server(Answer::Silence);
    mount(&host).await.start(&Rows { rows: 0 });
    host.settle().await;
    host.tear_down().await;

    let task = host.connect().task(Export);
    let states = history(&task.state());
    host.notify_untyped(ToolFinished::METHOD, json!({ "structuredContent": { "call": 1 } }));
    host.settle().await;
    assert!(states.borrow().iter().all(|state| !matches!(state, ToolTaskState::Running(_))));
    assert!(matches!(task.status().get().error, Some(Error::Unknown { .. })));
}

#[wasm_bindgen_test]
async fn a_plain_call_that_has_failed_is_not_reported_again_after_a_remount() {
    let text = "Error executing tool export: `rows`: Enter 1 or more";
    let host = plain_server(Answer::Result(json!({ "isError": true, "content": [{ "type": "text", "text": text }] })));
    let task = mount(&host).await;
    task.start(&Rows { rows: 0 });
    let ToolTaskState::Failed(error) = ending(&task).await else { panic!("it has not failed") };
    assert_eq!(error.to_string(), "`rows`: Enter 1 or more");
    assert_eq!(error.field_errors(), [protocol::FieldError::new("rows", "Enter 1 or more")]);
    host.tear_down().await;
    assert_eq!(mount(&host).await.state().get(), ToolTaskState::Idle);
}

#[wasm_bindgen_test]
async fn a_tool_that_is_not_long_running_is_called_at_once() {
    let host = MockHost::new();
    host.stub(Price, |_| Ok(bill(7)));
    let task = host.connect().task(Price);
    host.settle().await;
    host.take_wire();
    task.start(&order("tea", 1));
    host.settle().await;
    assert_eq!(task.state().get(), ToolTaskState::Done(bill(7)));
    assert_eq!(host.take_wire().iter().filter(|message| message["method"] == CallTool::METHOD).count(), 1);
}
