use mcp_widget_leptos::testing::Answer;

use crate::support::*;

#[wasm_bindgen_test]
async fn a_radio_group_holds_a_form_back_until_an_option_is_chosen() {
    let host = MockHost::new();
    let value = RwSignal::new(String::new());
    let submits = RwSignal::new(0);
    let page = mount(&host, move || {
        let options = vec![("s".into(), "Small".into()), ("l".into(), "Large".into())];
        view! { <Form on_submit=move || *submits.write() += 1><RadioGroup label="Size" value options required=true /></Form> }
    })
    .await;
    page.click_button("Submit").await;
    assert_eq!(page.texts("[data-invalid] .mw-field-note"), ["Fill this in"]);
    page.click("[value=l]").await;
    page.click_button("Submit").await;
    assert_eq!((value.get_untracked(), submits.get_untracked()), ("l".into(), 1));
    value.set("s".into());
    host.settle().await;
    assert_eq!(page.value(":checked"), "s");
}

#[wasm_bindgen_test]
async fn tags_are_split_trimmed_kept_once_and_removed() {
    let host = MockHost::new();
    let value = RwSignal::new(strings(["bug"]));
    let page =
        mount(&host, move || view! { <TagField label="Labels" value suggestions=strings(["bug", "docs"]) /> }).await;
    page.fill("input", " café ,, bug、東京, last").await;
    assert_eq!((value.get_untracked(), page.value("input")), (strings(["bug", "café", "東京", "last"]), String::new()));
    page.press("input", "Backspace").await;
    page.click_button("Remove café").await;
    assert_eq!(page.texts(".mw-chip"), ["bug", "東京"]);
    assert_eq!((page.value("option"), focused()), ("docs".into(), page.find("input").into()));
}

#[wasm_bindgen_test]
async fn a_file_field_names_each_file_that_it_refuses_and_keeps_the_others() {
    let host = echoing_host();
    let value = RwSignal::new(Vec::new());
    let page = mount(&host, move || {
        view! {
            <FileField label="Files" value accept=".txt" max_bytes=1500 multiple=true class="many" />
            <FileField label="File" value class="one" />
        }
    })
    .await;
    let files =
        [("é.txt", 1500), ("big.txt", 1501), ("a.exe", 1)].map(|(name, size)| LocalFile::new(name, "", &vec![7; size]));
    page.drop_files(".many", &files).await;
    page.drop_files(".one", &files).await;
    let refusals =
        "big.txt was not added. The most allowed is 1.5 kB.\na.exe was not added. The kinds allowed are .txt.";
    assert_eq!(page.texts("[role=alert]"), [refusals, "Drop one file only."]);
    assert_eq!(value.get_untracked(), files[..1]);
    assert_eq!(files[0].bytes().await, Ok(vec![7; 1500]));
    page.click_button("Remove é.txt").await;
    assert_eq!(value.get_untracked(), []);
}

#[wasm_bindgen_test]
async fn an_error_shows_at_the_innermost_field_that_holds_its_path_from_data_or_from_text() {
    let text = "Not saved.\n`lines[1].count`: Too many\n`lines[0]`: Sold out\nsince May\n`coupon`: Expired";
    let listed = json!({ protocol::FIELD_ERRORS_META: [
        { "path": "lines[1].count", "message": "Too many" },
        { "path": "lines[0]", "message": "Sold out\nsince May" },
        { "path": "coupon", "message": "Expired" },
    ] });
    for (meta, notes, rest) in [
        (listed, ["Sold out\nsince May", "Too many"], "Not saved.\n`coupon`: Expired"),
        (json!({}), ["Sold out", "Too many"], "Not saved.\nsince May\n`coupon`: Expired"),
    ] {
        let host = MockHost::new();
        let result = json!({ "isError": true, "content": [{ "type": "text", "text": text }], "_meta": meta });
        host.on(method::CallTool, move |_| Answer::Result(result.clone()));
        let page = mount(&host, || {
            let find = use_call_tool(Find);
            view! {
                <Form on_submit=move || find.send(query("")) error=find.error()>
                    <TagField label="Lines" name="lines" value=Bind::default() />
                    <TextField label="Count" name=format!("lines[{}].count", 1) value=Bind::default() />
                </Form>
            }
        })
        .await;
        page.click_button("Submit").await;
        assert_eq!(page.texts(".mw-field-note"), notes);
        assert_eq!(page.texts(".mw-alert"), [rest]);
    }
}

#[wasm_bindgen_test]
async fn bytes_reach_a_download_and_the_model() {
    let host = MockHost::new();
    let page = mount(&host, || {
        use_model_context(|| Some(ModelContext::from("A dot").with_image([255, 0], "image/png")));
        view! { <Download name="é.bin" bytes=|| vec![255, 0]>"Save"</Download> }
    })
    .await;
    page.click("button").await;
    let file = json!({ "uri": "file:///%C3%A9.bin", "mimeType": "application/octet-stream", "blob": "/wA=" });
    assert_eq!(json!(host.requests(method::DownloadFile)[0].contents[0])["resource"], file);
    page.until(|| !host.requests(method::UpdateModelContext).is_empty()).await;
    let blocks = vec!["A dot".into(), ContentBlock::image("/wA=", "image/png")];
    assert_eq!(host.requests(method::UpdateModelContext)[0].content, Some(blocks));
}

#[wasm_bindgen_test]
async fn enter_submits_from_a_forms_own_text_and_not_from_a_files_field_or_a_dialog() {
    let host = MockHost::new();
    let submits = RwSignal::new(0);
    let page = mount(&host, move || {
        view! {
            <Form on_submit=move || *submits.write() += 1>
                <TextField label="Name" name="own" value=Bind::default() />
                <FileField label="File" value=Bind::default() />
                <Dialog title="Find" open=RwSignal::new(true)><TextField label="Text" value=Bind::default() /></Dialog>
            </Form>
        }
    })
    .await;
    for (field, count) in [("[type=file]", 0), (":modal input", 0), ("[name=own]", 1)] {
        page.press(field, "Enter").await;
        assert_eq!(submits.get_untracked(), count);
    }
}
