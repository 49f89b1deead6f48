//! The board on the mock host.

#![cfg(target_arch = "wasm32")]

use flow_board::FlowBoard;
use flow_contract::*;
use mcp_widget_leptos::testing::{MockDocument, MockHost, Page, mount};
use mcp_widget_leptos::{Empty, TakePicture};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const PACK: &str = "[aria-label=Pack]";

fn sketch() -> Sketch {
    let nodes = ["Order", "Pack", "Ship"].map(|label| SketchNode { id: label.to_lowercase(), label: label.into() });
    Sketch {
        title: "Shop".into(),
        nodes: nodes.into(),
        edges: vec![SketchEdge { from: "order".into(), to: "pack".into() }],
    }
}

fn served() -> (MockHost, MockDocument<Flow>) {
    let host = MockHost::new();
    let flow = MockDocument::new(sketch().to_flow().0);
    host.serve(&flow);
    (host, flow)
}

async fn finish_call(host: &MockHost, flow: &MockDocument<Flow>) {
    host.send_input(DrawFlow, &sketch());
    host.send_output(DrawFlow, &FlowHandle { flow_id: flow.id() });
    host.settle().await;
}

async fn show(host: &MockHost, flow: &MockDocument<Flow>) -> Page {
    let page = mount(host, FlowBoard).await;
    finish_call(host, flow).await;
    // A test has none of the widget's style sheets, and so no size for the surface.
    page.find(".surface > svg").set_attribute("style", "width: 800px; height: 600px").unwrap();
    page.until(|| page.find(".surface > svg").get_attribute("viewBox").unwrap().ends_with("800 600")).await;
    page
}

#[wasm_bindgen_test]
async fn it_grows_while_the_model_writes_and_rebuilds_nothing() {
    let (host, flow) = served();
    let page = mount(&host, FlowBoard).await;
    host.send_input_prefix(r#"{"title":"Shop","nodes":[{"id":"order","label":"Order"},{"id":"pack","label":"Pa"#);
    host.settle().await;
    assert_eq!(page.texts(".node"), ["Order "]);
    let first = page.find(".node");
    finish_call(&host, &flow).await;
    assert_eq!(page.texts(".node"), ["Order ", "Pack ", "Ship "]);
    assert_eq!((page.find(".node"), page.texts(".status")), (first, vec!["Saved".into()]));
}

#[wasm_bindgen_test]
async fn a_drag_is_kept_through_the_models_edits_and_undone_without_them() {
    let (host, flow) = served();
    let page = show(&host, &flow).await;
    let laid_out = Layout::of(&Structure::of(&flow.get())).draw(&flow.get()).nodes[1].bounds.centre;
    page.drag(PACK, 120.0, 40.0).await;
    let place = Point::new((laid_out.x + 120.0).round(), (laid_out.y + 40.0).round());
    assert_eq!(flow.get().nodes["pack"].place, Some(place));

    flow.edit([FlowEdit::AddEdge { from: "ship".into(), to: "order".into() }]).unwrap();
    host.settle().await;
    assert_eq!(page.find(PACK).get_attribute("transform").unwrap(), format!("translate({} {})", place.x, place.y));
    page.click_button("Undo").await;
    assert_eq!((flow.get().nodes["pack"].place, page.all(".arrow").len()), (None, 2));
    assert!(flow.ask(TakePicture, &Empty {}).await.unwrap().base64.starts_with("iVBOR"));
}

#[wasm_bindgen_test]
async fn a_half_typed_label_survives_a_remount_and_the_removal_of_its_node() {
    let (host, flow) = served();
    let page = show(&host, &flow).await;
    page.drag(PACK, 0.0, 0.0).await;
    page.press(PACK, "Enter").await;
    page.fill("input", "Wrap").await;
    drop(page);

    let page = show(&host, &flow).await;
    flow.edit([FlowEdit::RemoveNode { id: "pack".into() }]).unwrap();
    host.settle().await;
    page.press("input", "Enter").await;
    assert_eq!(page.value("input"), "Wrap");
    assert!(page.text().contains("That change was not madeThere is no node \"pack\"."));
}

#[wasm_bindgen_test]
async fn a_host_that_lets_it_call_no_tools_gets_the_flow_as_it_was_drawn() {
    let host = MockHost::new();
    let page = show(&host, &MockDocument::new(Flow::default())).await;
    assert_eq!((page.all(".node").len(), page.texts(".status")), (3, vec!["As first drawn".into()]));
}

#[wasm_bindgen_test]
async fn a_label_that_the_user_has_left_alone_does_not_undo_the_models_rename() {
    let (host, flow) = served();
    let page = show(&host, &flow).await;
    page.drag(PACK, 0.0, 0.0).await;
    page.press(PACK, "Enter").await;
    flow.edit([FlowEdit::RenameNode { id: "pack".into(), label: "Wrap".into() }]).unwrap();
    host.settle().await;
    page.press("input", "Enter").await;
    assert_eq!((&*flow.get().nodes["pack"].label, page.all("input").len()), ("Wrap", 0));
}
