//! What an action does for a write by default, and the options that change it.

use std::cell::Cell as Counter;

use protocol::{Hints, Value};
use testing::Answer;

use crate::support::*;

/// An idempotent write.
pub struct Rename;

impl Tool for Rename {
    const NAME: &str = "set";
    const TITLE: Option<&str> = Some("Set the name");
    const DESCRIPTION: &str = "Sets a name.";
    const HINTS: Hints = Hints::DESTRUCTIVE.idempotent();
    type Input = Query;
    type Output = Empty;
}

/// A write that must not be repeated.
struct Append;

impl Tool for Append {
    const NAME: &str = "append";
    const DESCRIPTION: &str = "Appends a name.";
    const HINTS: Hints = Hints::ADDITIVE;
    type Input = Query;
    type Output = Empty;
}

struct Export;

impl Tool for Export {
    const NAME: &str = "export";
    const DESCRIPTION: &str = "Exports the names.";
    const LONG_RUNNING: bool = true;
    type Input = Query;
    type Output = Empty;
}

/// Answers each call that has no stub with `output`, or with the host's error that `failure` gives for its count.
pub fn fail_calls(
    host: &MockHost,
    failure: impl Fn(u32, &Value) -> Option<&'static str> + 'static,
    output: impl Fn(&Value) -> Value + 'static,
) {
    let count = Counter::new(0);
    host.on(method::CallTool, move |params| {
        count.set(count.get() + 1);
        match failure(count.get(), &params) {
            Some(message) => Answer::Error(-32603, message.into()),
            None => Answer::Result(json!({ "content": [], "structuredContent": output(&params) })),
        }
    });
}

/// A host whose server notes each write as it arrives. "slow" takes a while to, "never" gets no reply, and "fail" fails.
fn logging_host() -> (MockHost, StoredValue<Vec<String>>) {
    let host = MockHost::new();
    let log = StoredValue::new(Vec::new());
    let write = move |Query { text, .. }| async move {
        match &*text {
            "slow" => sleep(Duration::from_millis(150)).await,
            "never" => std::future::pending().await,
            "fail" => return Err("It failed".to_owned()),
            _ => {}
        }
        log.write_value().push(text);
        Ok(Empty {})
    };
    host.stub_async(Rename, write);
    host.stub_async(Append, write);
    host.stub_async(Export, write);
    host.stub(Find, move |_| Ok(Found { names: log.get_value() }));
    (host, log)
}

/// Mounts a view of what `Find` gives, and hands out what `make` has made there.
async fn with<T: Copy + Send + Sync + 'static>(host: &MockHost, make: fn() -> T) -> (Page, T) {
    let made = StoredValue::new(None);
    let page = mount(host, move || {
        made.set_value(Some(make()));
        let list = use_query(Find, || query(""));
        view! { <output>{move || list.get().map(|found| found.names.join(","))}</output> }
    })
    .await;
    (page, made.get_value().unwrap())
}

fn notice(page: &Page) -> Vec<String> {
    page.texts(".mw-page-notice .mw-alert").iter().flat_map(|text| text.lines()).map(String::from).collect()
}

#[wasm_bindgen_test]
async fn writes_of_all_actions_arrive_in_order_and_invalidate_every_query() {
    let (host, _) = logging_host();
    let (page, (set, append)) = with(&host, || (use_call_tool(Rename), use_call_tool(Append))).await;
    set.send(query("slow"));
    append.send(query("b"));
    set.send(query("c"));
    page.until(|| page.texts("output") == ["slow,b,c"]).await;
}

#[wasm_bindgen_test]
async fn a_concurrent_write_and_one_of_another_queue_do_not_wait() {
    let (host, log) = logging_host();
    let make = || [use_call_tool(Rename), use_call_tool(Rename).concurrent(), use_call_tool(Rename).queue("other")];
    let (page, [usual, concurrent, other]) = with(&host, make).await;
    usual.send(query("slow"));
    concurrent.send(query("b"));
    other.send(query("c"));
    page.until(|| log.get_value() == ["b", "c", "slow"]).await;
}

#[wasm_bindgen_test]
async fn a_task_waits_for_earlier_writes_and_holds_up_no_later_one() {
    let (host, log) = logging_host();
    let (page, (set, export)) = with(&host, || (use_call_tool(Rename), use_task(Export))).await;
    set.send(query("slow"));
    export.start(query("never"));
    set.send(query("b"));
    host.settle().await;
    assert_eq!(host.calls(Export), []);
    page.until(|| log.get_value() == ["slow", "b"] && host.calls(Export).len() == 1).await;
    assert!(export.pending().get_untracked());
}

#[wasm_bindgen_test]
async fn a_write_that_waits_can_be_cancelled_and_its_optimistic_update_goes() {
    let (host, log) = logging_host();
    let make = || use_call_tool(Append).updates(Find, |added, _, found| found.names.push(added.text.clone()));
    let (page, append) = with(&host, make).await;
    append.send(query("slow"));
    let waiting = append.send_async(query("b"));
    host.settle().await;
    assert_eq!(page.texts("output"), ["slow,b"]);
    append.cancel();
    assert_eq!(waiting.await, Err(CallError::Cancelled));
    page.until(|| !append.pending().get_untracked()).await;
    assert_eq!(page.texts("output"), ["slow"]);
    assert_eq!(log.get_value(), ["slow"]);
}

#[wasm_bindgen_test]
async fn a_write_that_names_its_tools_invalidates_no_others() {
    let (host, _) = logging_host();
    let make = || [use_call_tool(Rename).refreshes(Export), use_call_tool(Rename).refreshes_nothing()];
    let (_page, actions) = with(&host, make).await;
    for action in actions {
        action.send_async(query("a")).await.unwrap();
    }
    host.settle().await;
    assert_eq!(host.calls(Find).len(), 1);
}

#[wasm_bindgen_test]
async fn a_later_write_that_succeeds_does_not_hide_a_failure() {
    let (host, _) = logging_host();
    let (page, set) = with(&host, || use_call_tool(Rename)).await;
    let error = set.error();
    set.send(query("fail"));
    set.send_async(query("b")).await.unwrap();
    assert_eq!(error.get_untracked().unwrap().to_string(), "It failed");
    assert_eq!(notice(&page), [""; 0]);
    set.send(query("c"));
    assert_eq!(error.get_untracked(), None);
}

#[wasm_bindgen_test]
async fn a_lost_reply_is_retried_if_the_tool_is_idempotent_and_is_otherwise_unknown() {
    let host = MockHost::new();
    host.stub(Find, |_| Ok(found("a")));
    fail_calls(&host, |count, _| (count != 2).then_some("fetch failed"), |_| json!({}));
    let (page, (set, append)) = with(&host, || (use_call_tool(Rename), use_call_tool(Append))).await;
    assert_eq!(set.send_async(query("a")).await, Ok(Empty {}));
    host.settle().await;
    let fetches = host.calls(Find).len();
    let error = append.send_async(query("b")).await.unwrap_err();
    assert_eq!(error.to_string(), "It is not known whether this went through. fetch failed");
    assert_eq!((host.calls(Rename).len(), host.calls(Append).len()), (2, 1));
    // The write may land late, so the data is fetched at once and again later.
    page.until(|| host.calls(Find).len() == fetches + 2).await;
}

#[wasm_bindgen_test]
async fn a_write_that_the_user_declines_is_refused_and_not_sent_again() {
    let host = MockHost::new();
    host.stub(Find, |_| Ok(found("a")));
    fail_calls(&host, |_, _| Some("The user declined the call"), |_| json!({}));
    let (_page, set) = with(&host, || use_call_tool(Rename)).await;
    assert!(matches!(set.send_async(query("a")).await, Err(CallError::Refused { .. })));
    assert_eq!(host.calls(Rename).len(), 1);
}

#[wasm_bindgen_test]
async fn a_failure_that_the_widget_does_not_show_is_shown_in_a_notice() {
    let (host, _) = logging_host();
    let (page, set) = with(&host, || use_call_tool(Rename)).await;
    set.send(query("fail"));
    page.until(|| notice(&page) == ["Set the name: It failed"]).await;
    page.click_button("Dismiss").await;
    assert_eq!(notice(&page), [""; 0]);
}

#[wasm_bindgen_test]
async fn a_write_that_fails_after_its_component_has_gone_is_shown_in_a_notice() {
    let (host, _) = logging_host();
    let is_shown = RwSignal::new(true);
    let writer = move || {
        let set = use_call_tool(Rename).on_error(|_| panic!("its component has gone"));
        set.send(query("slow"));
        set.send(query("fail"));
    };
    let page = mount(&host, move || move || is_shown.get().then(writer)).await;
    is_shown.set(false);
    page.until(|| notice(&page) == ["Set the name: It failed"]).await;
}

#[wasm_bindgen_test]
async fn a_remount_reports_the_writes_that_were_under_way_and_repeats_none() {
    let (host, _) = logging_host();
    let (page, set) = with(&host, || use_call_tool(Rename)).await;
    set.send(query("never"));
    set.send(query("secret"));
    host.settle().await;
    host.tear_down().await;
    host.settle().await;
    drop(page);

    for _ in 0..2 {
        let (page, _) = with(&host, || use_call_tool(Rename)).await;
        let expected = [
            "Set the name: It is not known whether this went through. The view was reloaded before the reply came.",
            "Set the name: This was not sent, because the view was reloaded first.",
        ];
        assert_eq!(notice(&page), expected);
    }
    assert_eq!(host.calls(Rename), [query("never")]);
    assert!(!json!(host.requests(method::SetViewState)).to_string().contains("secret"));

    let (page, set) = with(&host, || use_call_tool(Rename)).await;
    set.clear();
    host.settle().await;
    drop(page);
    assert_eq!(notice(&with(&host, || use_call_tool(Rename)).await.0), [""; 0]);
}
