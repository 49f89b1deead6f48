use std::cell::Cell;
use std::rc::Rc;

use mcp_widget_leptos::protocol::{DownloadPart, DownloadStep, Hints};
use mcp_widget_leptos::testing::Answer;
use sha2::{Digest, Sha256};

use crate::support::*;

struct Export;

impl Tool for Export {
    const NAME: &str = "export";
    const DESCRIPTION: &str = "Gives a file.";
    const HINTS: Hints = Hints::READ_ONLY;
    type Input = DownloadStep;
    type Output = DownloadPart;
}

fn contents() -> Vec<u8> {
    (0..200_000u32).map(|at| (at % 251) as u8).collect()
}

fn part_of(bytes: &[u8], step: &DownloadStep) -> DownloadPart {
    let rest = &bytes[step.offset as usize..];
    DownloadPart::new("reçu 1.bin".into(), "a/b".into(), bytes.len() as u64, &Sha256::digest(bytes))
        .with_bytes(&rest[..rest.len().min(step.part_bytes as usize)])
}

/// `answer` is given the number of the call, and the right part.
async fn save(answer: impl Fn(u32, DownloadPart) -> Answer + 'static) -> (MockHost, Page) {
    let host = MockHost::new();
    let count = Rc::new(Cell::new(0));
    host.on(method::CallTool, move |params| {
        let step = protocol::decode(&params["arguments"]).unwrap();
        answer(count.replace(count.get() + 1), part_of(&contents(), &step))
    });
    let page = mount(&host, || {
        let download = use_download(Export);
        view! {
            <Button on_press=move || download.save(Empty {})>"Save"</Button>
            <Button on_press=move || download.cancel()>"Stop"</Button>
            <b>{move || format!("{} {:?}", download.pending().get(), download.fraction().get())}</b>
        }
    })
    .await;
    page.click_button("Save").await;
    (host, page)
}

fn structured(part: DownloadPart) -> Answer {
    Answer::Result(json!({ "structuredContent": part }))
}

fn saved(host: &MockHost) -> Vec<serde_json::Value> {
    let requests = host.take_wire().into_iter().filter(|message| message["method"] == "ui/download-file");
    requests.map(|request| request["params"]["contents"][0]["resource"].clone()).collect()
}

fn expected() -> serde_json::Value {
    json!(protocol::ResourceContents::bytes("file:///re%C3%A7u%201.bin", "a/b", contents()))
}

#[wasm_bindgen_test]
async fn a_file_comes_whole_though_a_part_must_be_asked_for_again() {
    let busy = || Answer::Error(-32603, "Too many requests".into());
    let (host, page) = save(move |call, part| if call == 1 { busy() } else { structured(part) }).await;
    assert_eq!(page.texts("b"), ["true Some(0.45)"]);
    page.until(|| page.texts("b") == ["false None"]).await;
    assert_eq!(host.calls(Export).iter().map(|step| step.offset).collect::<Vec<_>>(), [0, 90_000, 90_000, 180_000]);
    assert!(saved(&host) == [expected()]);
}

#[wasm_bindgen_test]
async fn a_host_that_passes_on_only_text_gets_parts_that_fit_there() {
    let (host, page) = save(|_, part| {
        let json = json!(part).to_string();
        let text = if json.len() < 65_000 { &json } else { "The result is in `structuredContent`." };
        Answer::Result(json!({ "content": [{ "type": "text", "text": text }] }))
    })
    .await;
    page.until(|| page.texts("b") == ["false None"]).await;
    assert!(saved(&host) == [expected()]);
}

#[wasm_bindgen_test]
async fn a_damaged_or_short_file_is_not_saved_and_the_user_is_told() {
    for wrong in [vec![0; 90_000], Vec::new()] {
        let (host, page) =
            save(move |call, part| structured(if call == 1 { part.with_bytes(&wrong) } else { part })).await;
        page.until(|| page.text().contains("export: reçu 1.bin was damaged on its way.")).await;
        assert!(saved(&host).is_empty());
    }
}

#[wasm_bindgen_test]
async fn a_cancelled_download_asks_for_no_more_and_saves_nothing() {
    let (host, page) = save(|call, part| if call == 0 { structured(part) } else { Answer::Silence }).await;
    page.click_button("Stop").await;
    assert_eq!((page.texts("b, .mw-alert"), host.calls(Export).len()), (strings(["false None"]), 2));
    assert!(saved(&host).is_empty());
}
