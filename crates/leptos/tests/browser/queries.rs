use std::cell::RefCell;
use std::rc::Rc;

use futures_channel::oneshot;

use crate::support::*;

struct Add;

impl Tool for Add {
    const NAME: &str = "add";
    const DESCRIPTION: &str = "Adds a name.";
    type Input = Query;
    type Output = Empty;
}

/// A server with a list of names. Each addition waits for the test to say whether it succeeds.
#[derive(Clone, Default)]
struct Server {
    names: Rc<RefCell<Vec<String>>>,
    waiting: Rc<RefCell<Vec<oneshot::Sender<bool>>>>,
}

impl Server {
    fn host(&self) -> MockHost {
        let host = MockHost::new();
        let names = self.names.clone();
        let this = self.clone();
        host.stub(Find, move |_| Ok(Found { names: names.borrow().clone() }));
        host.stub_async(Add, move |added| {
            let ((decide, decision), names) = (oneshot::channel(), this.names.clone());
            this.waiting.borrow_mut().push(decide);
            async move {
                if !decision.await.unwrap() {
                    return Err(format!("No {}", added.text));
                }
                names.borrow_mut().push(format!("stored {}", added.text));
                Ok(Empty {})
            }
        });
        host
    }

    async fn decide(&self, host: &MockHost, succeeds: bool) {
        self.waiting.borrow_mut().remove(0).send(succeeds).unwrap();
        host.settle().await;
    }
}

fn names(found: Option<Found>) -> String {
    found.map(|found| found.names.join(",")).unwrap_or_default()
}

#[wasm_bindgen_test]
async fn cancel_does_not_hide_a_write_that_still_happens() {
    let server = Server::default();
    let host = server.host();
    let page = mount(&host, || {
        let add = use_call_tool(Add);
        view! {
            <button on:click=move |_| { add.send(query("a")); add.replace(query("b")); add.cancel() } />
            {move || format!("{} {:?}", add.pending().get(), add.error().get().map(|error| error.to_string()))}
        }
    })
    .await;
    page.click("button").await;
    assert_eq!(page.text(), "true None");
    server.decide(&host, false).await;
    assert_eq!(page.text(), r#"false Some("No a")"#);
}

#[wasm_bindgen_test]
async fn each_request_reaches_the_handlers_and_whoever_awaits_it() {
    let host = echoing_host();
    let log = RwSignal::new(Vec::new());
    let page = mount(&host, move || {
        let find = use_call_tool(Find)
            .concurrent()
            .on_success(move |found| log.write().push(format!("ok {}", found.names[0])))
            .on_error(move |error| log.write().push(error.to_string()));
        let awaited = find.send_async(query("slow"));
        drop(find.send_async(query("fail")));
        leptos::task::spawn_local(async move {
            let found = awaited.await;
            log.write().push(format!("awaited {}", names(found.ok())));
        });
    })
    .await;
    page.until(|| log.get_untracked().len() == 3).await;
    assert_eq!(log.get_untracked(), ["It failed", "ok slow", "awaited slow"]);
}

#[wasm_bindgen_test]
async fn outputs_are_kept_by_input_and_shared_and_a_call_that_nothing_waits_for_is_cancelled() {
    let host = echoing_host();
    let text = RwSignal::new(Some("a"));
    let page = mount(&host, move || {
        let [first, second] = [(); 2].map(|()| use_query(Find, move || text.get().map(query)));
        move || {
            format!(
                "{}|{}|{:?}",
                names(first.get()),
                second.is_loading(),
                second.error().get().map(|it| it.to_string())
            )
        }
    })
    .await;
    for (input, shown) in [
        (Some("slow"), "|true|None"),
        (Some("fail"), r#"|false|Some("It failed")"#),
        (None, "|false|None"),
        (Some("a"), "a|false|None"),
    ] {
        text.set(input);
        host.settle().await;
        assert_eq!(page.text(), shown);
    }
    assert_eq!(host.calls(Find), ["a", "slow", "fail"].map(query));
    assert_eq!(host.notifications(method::RequestCancelled).len(), 1);
}

#[wasm_bindgen_test]
async fn suspense_waits_for_a_query_that_a_plain_view_or_a_component_reads() {
    let host = echoing_host();
    let page = mount(&host, || {
        let found = use_query(Find, || query("slow"));
        view! {
            <Suspense fallback=|| "1">"[" {move || names(found.get())} "]"</Suspense>
            <Suspense fallback=|| "2"><Stat label="Name " value=move || names(found.get()) /></Suspense>
        }
    })
    .await;
    assert_eq!(page.text(), "12");
    page.until(|| page.text() == "[slow]Name slow").await;
}

#[wasm_bindgen_test]
async fn of_two_mutations_the_one_that_fails_is_taken_back_and_the_list_is_fetched_once_after_both() {
    let server = Server::default();
    let host = server.host();
    let page = mount(&host, || {
        let list = use_query(Find, || query(""));
        let add = use_call_tool(Add).updates(Find, |added, _, found| found.names.push(added.text.clone())).on_error(|_| ());
        view! { <button on:click=move |_| { add.send(query("a")); add.send(query("b")) } /> {move || names(list.get())} }
    })
    .await;
    page.click("button").await;
    assert_eq!(page.text(), "a,b");
    server.decide(&host, false).await;
    assert_eq!((page.text(), host.calls(Find).len()), ("b".into(), 1));
    server.decide(&host, true).await;
    assert_eq!((page.text(), host.calls(Find).len()), ("stored b".into(), 2));
}

#[wasm_bindgen_test]
async fn a_mutation_is_taken_back_though_its_component_has_gone() {
    let server = Server::default();
    let is_shown = RwSignal::new(true);
    let host = server.host();
    let adder = move || {
        let add = use_call_tool(Add).updates(Find, |_, _, found| found.names.push("new".into()));
        view! { <button on:click=move |_| { add.send(query("a")); is_shown.set(false) } /> }
    };
    let page = mount(&host, move || {
        let list = use_query(Find, || query(""));
        (move || is_shown.get().then(adder), move || names(list.get()))
    })
    .await;
    page.click("button").await;
    assert_eq!(page.text(), "new");
    server.decide(&host, false).await;
    assert_eq!(page.text(), "add: No a");
}
