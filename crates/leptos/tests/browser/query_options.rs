use crate::support::*;
use crate::writes::{Rename, fail_calls};

/// A host whose `find` gives the query and the number of the call.
fn counting_host() -> MockHost {
    let host = MockHost::new();
    let count = StoredValue::new(0);
    host.stub(Rename, |_| Ok(Empty {}));
    host.stub(Find, move |query| {
        *count.write_value() += 1;
        Ok(found(&format!("{}{}", query.text, count.get_value())))
    });
    host
}

fn text(found: Option<Found>) -> String {
    found.map(|found| found.names.concat()).unwrap_or_default()
}

async fn show(
    host: &MockHost,
    input: RwSignal<&'static str>,
    configure: fn(ToolQuery<Find>) -> ToolQuery<Find>,
) -> Page {
    mount(host, move || {
        let list = configure(use_query(Find, move || query(input.get())));
        move || text(list.get())
    })
    .await
}

#[wasm_bindgen_test]
async fn an_initial_output_shows_until_the_server_answers_or_for_good_if_it_is_never_stale() {
    let host = echoing_host();
    let page = show(&host, RwSignal::new("slow"), |list| list.initial(found("given"))).await;
    assert_eq!(page.text(), "given");
    page.until(|| page.text() == "slow").await;

    let host = counting_host();
    let page = show(&host, RwSignal::new("a"), |list| list.initial(found("given")).stale_time(Duration::MAX)).await;
    assert_eq!((page.text(), host.calls(Find)), ("given".into(), vec![]));
}

#[wasm_bindgen_test]
async fn a_stale_output_is_fetched_again_when_it_or_the_widget_comes_back() {
    let host = counting_host();
    let input = RwSignal::new("a");
    let page = show(&host, input, |list| list.stale_time(Duration::ZERO)).await;
    for (next, shown) in [("b", "b2"), ("a", "a3")] {
        input.set(next);
        page.until(|| page.text() == shown).await;
    }
    host.set_visible(false);
    host.set_visible(true);
    page.until(|| page.text() == "a4").await;
}

#[wasm_bindgen_test]
async fn a_debounced_query_fetches_its_first_input_at_once_and_then_only_the_last() {
    let host = counting_host();
    let input = RwSignal::new("a");
    let page = show(&host, input, |list| list.debounce(Duration::from_millis(500))).await;
    assert_eq!(page.text(), "a1");
    for next in ["ab", "abc"] {
        input.set(next);
        host.settle().await;
    }
    page.until(|| page.text() == "abc2").await;
}

#[wasm_bindgen_test]
async fn a_poll_follows_its_input_and_runs_out_of_view_only_if_it_is_told_to() {
    let host = counting_host();
    let input = RwSignal::new("a");
    let page = show(&host, input, |list| list.poll(Duration::from_millis(5)).run_out_of_view(true)).await;
    host.set_visible(false);
    input.set("b");
    page.until(|| host.calls(Find).iter().filter(|call| call.text == "b").count() >= 3).await;

    let host = counting_host();
    let page = show(&host, input, |list| list.run_out_of_view(false)).await;
    host.set_visible(false);
    input.set("c");
    host.settle().await;
    assert_eq!(page.text(), "");
    host.set_visible(true);
    page.until(|| page.text() == "c2").await;
}

#[wasm_bindgen_test]
async fn a_passing_failure_of_a_read_is_retried() {
    let host = MockHost::new();
    fail_calls(&host, |count, _| (count == 1).then_some("The server is busy"), |_| json!(found("a")));
    let page = show(&host, RwSignal::new(""), |list| list).await;
    page.until(|| page.text() == "a").await;
}

#[wasm_bindgen_test]
async fn a_write_refreshes_every_page_that_is_shown() {
    let host = counting_host();
    let page = mount(&host, || {
        let pages = use_pages(Find, query("a"), |input, _| (input.text == "a").then(|| query("b")));
        let set = use_call_tool(Rename).refreshes(Find);
        view! {
            <button id="more" on:click=move |_| pages.load_more() />
            <button id="set" on:click=move |_| set.send(query("")) />
            {move || pages.pages().get().into_iter().map(Some).map(text).collect::<String>()}
        }
    })
    .await;
    page.click("#more").await;
    assert_eq!(page.text(), "a1b2");
    page.click("#set").await;
    assert_eq!(page.text(), "a3b4");
}

#[wasm_bindgen_test]
async fn a_refetch_that_changes_nothing_redraws_nothing() {
    let host = echoing_host();
    let draws = StoredValue::new(0);
    let page = mount(&host, move || {
        let list = use_query(Find, || query("a")).poll(Duration::from_millis(5));
        move || list.get().map(|_| *draws.write_value() += 1)
    })
    .await;
    page.until(|| host.calls(Find).len() > 3).await;
    assert_eq!(draws.get_value(), 1);
}

/// Leptos's own effect is skipped here: asking `is_long` recomputes `text`, which then says that it has not changed.
#[wasm_bindgen_test]
async fn a_component_follows_a_memo_that_it_also_reads_through_another() {
    let host = MockHost::new();
    let source = RwSignal::new("a");
    let page = mount(&host, move || {
        let text = Memo::new(move |_| source.get().to_uppercase());
        let is_long = Memo::new(move |_| text.read().len() > 5);
        view! { <Stat label="" value=move || if is_long.get() { "long".into() } else { text.get() } /> }
    })
    .await;
    source.set("b");
    host.settle().await;
    assert_eq!(page.text(), "B");
}
