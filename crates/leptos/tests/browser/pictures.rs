use crate::support::*;

#[wasm_bindgen_test]
async fn a_diff_marks_words_unfolds_and_takes_choices() {
    let before: String = (0..9).map(|line| format!("line {line} is here\r\n")).collect();
    let comparison = Comparison::new(&before, before.replace("7 is", "7 was"));
    let choices = RwSignal::new(Vec::new());
    let page = mount(&echoing_host(), move || view! { <Diff label="D" comparison choices /> }).await;
    assert_eq!(page.texts("mark"), ["is", "was"]);
    page.click_button("Show 4 unchanged lines").await;
    page.click_button("Reject").await;
    assert_eq!((&*page.texts("code")[0], choices.get_untracked()), ("line 0 is here", vec![Choice::Rejected]));
}

#[wasm_bindgen_test]
async fn a_map_pans_and_zooms_by_keyboard_and_comes_home() {
    let markers = vec![Marker::new(Position { latitude: 60.0, longitude: 10.0 }, "Oslo")];
    let page = mount(&MockHost::new(), move || view! { <Map label="M" markers /> }).await;
    let left = || page.find(".mw-marker").offset_left();
    let home = left();
    page.press("[role=group]", "ArrowRight").await;
    page.click_button("Zoom in").await;
    assert!((home - 96 - left()).abs() <= 1);
    page.press("[role=group]", "0").await;
    assert_eq!(left(), home);
}

#[wasm_bindgen_test]
fn wrong_geojson_is_refused_with_its_cause() {
    assert!(Shapes::from_geojson("\u{feff}{\"type\":\"Feature\",\r\n\"geometry\":null}").is_ok());
    for (text, cause) in [
        ("{", "not valid JSON"),
        (r#"{"type":"Topology"}"#, "\"Topology\""),
        (r#"{"type":"Point","coordinates":[10,120]}"#, "a longitude and then a latitude"),
    ] {
        assert!(Shapes::from_geojson(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[wasm_bindgen_test]
async fn markdown_makes_no_element_of_html_and_no_link_of_a_script() {
    let text =
        "\u{feff}# T\r\n\r\n<img src=x onerror=alert(1)> *a* [b](javascript:x) ![c](https://example.com/c.png)\n\n";
    let page =
        mount(&MockHost::new(), move || view! { <Markdown text=text.to_owned() + &">".repeat(10_000) + " deep" /> })
            .await;
    assert_eq!(page.texts("h1, em, a, img"), ["T", "a", "c"]);
    assert!(page.text().contains("<img src=x onerror=alert(1)>") && page.text().ends_with("deep"));
}

#[wasm_bindgen_test]
async fn markdown_breaks_a_line_in_a_cell_and_emphasises_beside_cjk_punctuation() {
    let text = "| a |\n|---|\n| one<br>two<BR />three <b>x</b> |\n\n**太字。**です `**a。**b<br>`";
    let page = mount(&MockHost::new(), move || view! { <Markdown text /> }).await;
    assert_eq!(page.all("td br").len(), 2);
    assert_eq!(page.texts("td, strong, code"), ["onetwothree <b>x</b>", "太字。", "**a。**b<br>"]);
}

#[wasm_bindgen_test]
fn a_geometry_without_coordinates_is_skipped() {
    let shapes = |geometries: &[&serde_json::Value]| {
        Shapes::from_geojson(&json!({ "type": "GeometryCollection", "geometries": geometries }).to_string()).unwrap()
    };
    let line = json!({ "type": "LineString", "coordinates": [[1, 2], [3, 4]] });
    for kind in ["Point", "MultiPoint", "LineString", "Polygon", "MultiPolygon"] {
        assert!(shapes(&[&json!({ "type": kind, "coordinates": [] }), &line]) == shapes(&[&line]), "{kind}");
    }
}

#[wasm_bindgen_test]
async fn a_carousel_stops_at_its_ends_and_a_missing_image_shows_its_text() {
    let slides = || view! { <Carousel label="C"><p>"one"</p><Image src="data:," alt="A cat" /></Carousel> };
    let page = mount(&echoing_host(), slides).await;
    page.click_button("Next").await;
    page.click_button("Next").await;
    assert_eq!(page.texts("[inert], bdi[role=status]"), ["one", "2 of 2"]);
    page.until(|| page.texts(".mw-image p") == ["The image could not be shown: A cat"]).await;
}
