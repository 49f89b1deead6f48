//! What components keep through a remount, and through a change of width, locale or display mode.

use mcp_widget_leptos::protocol::Value;

use crate::support::*;

async fn remount<V: IntoView + 'static>(page: Page, host: &MockHost, view: impl FnOnce() -> V + 'static) -> Page {
    drop(page);
    mount(host, view).await
}

/// All that the widget has ever asked the host to keep.
async fn saved(host: &MockHost) -> String {
    host.tear_down().await;
    json!(host.requests(method::SetViewState)).to_string()
}

fn host_with_slots(slots: Value) -> MockHost {
    let host = echoing_host();
    host.set_context(|context| context.view_state = json!({ "mcpWidget": 1, "slots": slots }).as_object().cloned());
    host
}

fn sizes() -> Vec<(String, String)> {
    vec![("s".into(), "Small".into()), ("l".into(), "Large".into())]
}

fn values(page: &Page) -> Vec<String> {
    let value = |field: &web_sys::HtmlElement| js_sys::Reflect::get(field, &"value".into()).unwrap().as_string();
    page.all("input").iter().filter_map(value).collect()
}

/// Types without leaving the field.
async fn type_in(page: &Page, host: &MockHost, selector: &str, text: &str) {
    let field = page.find(selector);
    field.focus().unwrap();
    js_sys::Reflect::set(&field, &"value".into(), &text.into()).unwrap();
    let init = web_sys::EventInit::new();
    init.set_bubbles(true);
    field.dispatch_event(&web_sys::Event::new_with_event_init_dict("input", &init).unwrap()).unwrap();
    host.settle().await;
}

async fn set_mode(host: &MockHost, mode: DisplayMode) {
    host.set_context(|context| context.display_mode = Some(mode));
    host.settle().await;
}

async fn set_locale(host: &MockHost, locale: &str) {
    host.set_context(|context| context.locale = Some(locale.into()));
    host.settle().await;
}

fn note() -> impl IntoView {
    view! { <TextField label="Note" name="note" value=Bind::default() /> }
}

#[wasm_bindgen_test]
async fn every_field_of_a_form_comes_back_and_the_form_is_not_submitted() {
    let submits = RwSignal::new(0);
    let tags = RwSignal::new(Vec::new());
    let form = move || {
        tags.set(Vec::new());
        view! {
            <Form on_submit=move || *submits.write() += 1>
                <TextField label="Text" name="text" value=Bind::default() rows=2 />
                <NumberField label="Number" name="number" value=RwSignal::new(Some(5.0)) />
                <DateField label="Day" name="day" value=RwSignal::new("2031-01-01".to_owned()) />
                <Select label="Size" value=RwSignal::new("s".to_owned()) options=sizes() />
                <RadioGroup label="Fit" value=Bind::default() options=sizes() />
                <Checkbox label="Gift" name="gift" value=Bind::default() />
                <Slider label="Volume" name="volume" value=Bind::default() />
                <TagField label="Tags" name="tags" value=tags />
            </Form>
        }
    };
    let host = echoing_host();
    let page = mount(&host, form).await;
    let typed = [("text", "Two\nlines"), ("number", "12.5"), ("day", "3/2"), ("volume", "40")];
    for (name, text) in typed {
        page.fill(&format!("[name={name}]"), text).await;
    }
    page.fill("select", "l").await;
    page.click("[type=radio][value=l]").await;
    page.click("[name=gift]").await;
    type_in(&page, &host, "[name=tags]", "bug, hal").await;

    let page = remount(page, &host, form).await;
    for (name, text) in typed.into_iter().chain([("tags", "hal")]) {
        assert_eq!(page.value(&format!("[name={name}]")), text);
    }
    assert_eq!([page.value("select"), page.value("[type=radio]:checked")], ["l", "l"]);
    assert_eq!(page.all("[name=gift]:checked").len(), 1);
    assert_eq!((tags.get_untracked(), submits.get_untracked()), (strings(["bug"]), 0));

    page.fill("[name=day]", "").await;
    page.click_button("Submit").await;
    assert_eq!((tags.get_untracked(), submits.get_untracked()), (strings(["bug", "hal"]), 1));
}

#[wasm_bindgen_test]
async fn tabs_and_a_carousel_keep_their_place_and_each_tab_its_own_text() {
    let tabs = || {
        view! {
            <Tabs>
                <Tab label="One">{note()}</Tab>
                <Tab label="Two">{note()} <Carousel label="Tips"><p>"A"</p><p>"B"</p></Carousel></Tab>
            </Tabs>
        }
    };
    let host = echoing_host();
    let page = mount(&host, tabs).await;
    page.fill("input", "first").await;
    page.click_button("Two").await;
    page.fill("input", "second").await;
    page.click_button("Next").await;

    let page = remount(page, &host, tabs).await;
    assert_eq!(page.texts("[aria-selected=true]"), ["Two"]);
    assert_eq!(page.texts(".mw-carousel-slides > :not([inert])"), ["B"]);
    assert_eq!(page.value("input"), "second");
    page.click_button("One").await;
    assert_eq!(page.value("input"), "first");
}

#[wasm_bindgen_test]
async fn a_draft_waits_for_the_value_that_it_began_from_and_goes_when_the_author_sets_another() {
    let host = echoing_host();
    let value = RwSignal::new("old".to_owned());
    let field = move || view! { <TextField label="Title" value /> };
    let page = mount(&host, field).await;
    page.fill("input", "mine").await;
    drop(page);

    value.set("theirs".into());
    let page = mount(&host, field).await;
    assert_eq!(page.value("input"), "theirs");
    value.set("old".into());
    host.settle().await;
    assert_eq!(page.value("input"), "mine");

    value.set("old".into());
    host.settle().await;
    assert_eq!(remount(page, &host, field).await.value("input"), "old");
}

#[wasm_bindgen_test]
async fn an_author_who_keeps_the_value_is_not_written_to() {
    #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
    struct Reply(String);
    impl ViewState for Reply {
        const KEY: &str = "reply";
    }
    let writes = RwSignal::new(0);
    let form = move || {
        let reply = use_view_state::<Reply>();
        let write = move |text| {
            *writes.write() += 1;
            reply.set(Reply(text));
        };
        let value = Bind::new(move || reply.get().0, write);
        view! { <Form on_submit=move || reply.set(Reply::default())><TextField label="Reply" value /></Form> }
    };
    let host = echoing_host();
    let page = mount(&host, form).await;
    page.fill("input", "Hello").await;
    let page = remount(page, &host, form).await;
    assert_eq!((page.value("input"), writes.get_untracked()), ("Hello".into(), 1));
    page.click_button("Submit").await;
    assert_eq!(remount(page, &host, form).await.value("input"), "");
}

#[wasm_bindgen_test]
async fn restoring_repeats_no_action() {
    let sent = RwSignal::new(0);
    let controls = move || {
        let optimistic = || {
            let shown = RwSignal::new("s".to_owned());
            let send = move |value| {
                *sent.write() += 1;
                shown.set(value);
            };
            Bind::new(move || shown.get(), send)
        };
        view! {
            <Select label="Size" value=optimistic() options=sizes() />
            <TextField label="Title" name="title" value=optimistic() />
            <Switch label="Alerts" value=Bind::default() />
        }
    };
    let host = echoing_host();
    let page = mount(&host, controls).await;
    page.fill("select", "l").await;
    page.fill("[name=title]", "New").await;
    page.click("[role=switch]").await;
    let page = remount(page, &host, controls).await;
    assert_eq!((sent.get_untracked(), page.all("input:checked").len()), (2, 0));
}

#[wasm_bindgen_test]
async fn secrets_and_transient_fields_are_never_saved() {
    let is_shown = RwSignal::new(false);
    let is_hidden_later = RwSignal::new(false);
    let host = echoing_host();
    let page = mount(&host, move || {
        let kind = |is_secret: bool| if is_secret { "password" } else { "text" };
        view! {
            <TextField label="A" name="a" value=Bind::default() attr:r#type="password" />
            <TextField label="B" name="b" value=Bind::default() attr:r#type=move || kind(!is_shown.get()) />
            <TextField label="C" name="c" value=Bind::default() attr:autocomplete="billing cc-number" />
            <TextField label="D" name="d" value=Bind::default() attr:autocomplete="one-time-code" />
            <TextField label="Your password" name="e" value=Bind::default() />
            <TextField label="F" name="f" value=Bind::default() attr:r#type=move || kind(is_hidden_later.get()) />
            <Transient><Tabs><Tab label="Tab"><TextField label="G" name="g" value=Bind::default() /></Tab></Tabs></Transient>
            {note()}
        }
    })
    .await;
    is_shown.set(true);
    host.settle().await;
    page.fill("[name=f]", "hunter2").await;
    is_hidden_later.set(true);
    host.settle().await;
    for name in ["a", "b", "c", "d", "e", "g"] {
        page.fill(&format!("[name={name}]"), "swordfish").await;
    }
    page.fill("[name=note]", "harmless").await;
    assert!(!saved(&host).await.contains("swordfish"));
    let last = json!(host.requests(method::SetViewState).pop()).to_string();
    assert!(last.contains("harmless") && !last.contains("hunter2"), "{last}");
}

#[wasm_bindgen_test]
async fn a_removed_field_forgets_its_text_unless_the_host_caused_that() {
    let is_shown = RwSignal::new(true);
    let host = echoing_host();
    let page = mount(&host, move || {
        let mode = use_display_mode();
        let locale = use_locale();
        move || {
            let title = format!("{:?} {:?}", mode.get(), locale.get());
            let label = title.clone();
            is_shown.get().then(|| view! { <h2>{title}</h2> <Tabs><Tab label>{note()}</Tab></Tabs> })
        }
    })
    .await;
    page.fill("input", "Entwurf").await;
    set_locale(&host, "de-DE").await;
    assert_eq!(page.value("input"), "Entwurf");

    page.fill("input", "gone").await;
    for shown in [false, true] {
        is_shown.set(shown);
        host.settle().await;
    }
    assert_eq!(page.value("input"), "");
}

#[wasm_bindgen_test]
async fn a_form_that_is_made_again_for_another_display_mode_keeps_its_text() {
    let host = echoing_host();
    let page = mount(&host, || {
        let mode = use_display_mode();
        move || view! { <h2>{format!("{:?}", mode.get())}</h2> {note()} }
    })
    .await;
    page.fill("input", "kept").await;
    for mode in [DisplayMode::Fullscreen, DisplayMode::Inline] {
        set_mode(&host, mode).await;
        assert_eq!(page.value("input"), "kept");
    }
}

#[wasm_bindgen_test]
async fn like_fields_never_swap_texts() {
    let names = RwSignal::new(vec!["Ann", "Bo", "Cy"]);
    let list = move || view! { <For each=move || names.get() key=|name| *name let:name><p>{name} {note()}</p></For> };
    let host = echoing_host();
    let page = mount(&host, list).await;
    page.fill("p:nth-of-type(2) input", "for Bo").await;
    names.set(vec!["Di", "Ed", "Bo", "Cy"]);
    host.settle().await;
    let page = remount(page, &host, list).await;
    assert_eq!(values(&page), ["", "", "for Bo", ""]);

    drop(page);
    names.set(vec!["Bo", "Di", "Ed", "Cy"]);
    assert_eq!(values(&mount(&host, list).await), ["", "", "", ""]);
}

#[wasm_bindgen_test]
async fn a_state_scope_lets_text_follow_its_record() {
    let list = |names: [&'static str; 2]| move || names.map(|key| view! { <StateScope key>{note()}</StateScope> });
    let host = echoing_host();
    let page = mount(&host, list(["a", "b"])).await;
    page.fill("input", "for a").await;
    assert_eq!(values(&remount(page, &host, list(["b", "a"])).await), ["", "for a"]);
}

#[wasm_bindgen_test]
async fn text_comes_back_only_under_its_own_heading_or_title() {
    let order = RwSignal::new(2);
    let detail = move || {
        let title = move || format!("Order {}", order.get());
        move || view! { <h3>{title()}</h3> {note()} <Dialog title=title() open=RwSignal::new(true)>{note()}</Dialog> }
    };
    let host = echoing_host();
    let page = mount(&host, detail).await;
    page.fill("input", "outside").await;
    page.fill("dialog input", "inside").await;
    drop(page);
    order.set(1);
    let page = mount(&host, detail).await;
    assert_eq!(values(&page), ["", ""]);
    order.set(2);
    host.settle().await;
    assert_eq!(values(&page), ["outside", "inside"]);
}

#[wasm_bindgen_test]
async fn one_large_draft_does_not_keep_the_others_from_being_saved() {
    let fields = || view! { <TextField label="Essay" value=Bind::default() /> {note()} };
    let host = echoing_host();
    host.set_capabilities(|claims| claims.view_state.as_mut().unwrap().max_bytes = Some(1000));
    let page = mount(&host, fields).await;
    page.fill("input", &"long ".repeat(200)).await;
    page.fill("[name=note]", "short").await;
    assert_eq!(values(&remount(page, &host, fields).await), ["", "short"]);
}

#[wasm_bindgen_test]
async fn wrong_text_that_the_first_release_saved_is_restored() {
    let texts = json!({ "version": 1, "value": [["day", "3/2"], ["Count", "1,"], ["Count+", "2,"]] });
    let host = host_with_slots(json!({ "mcp-widget/texts": texts }));
    let fields = || {
        view! {
            <DateField label="Day" name="day" value=Bind::default() />
            <NumberField label="Count" value=Bind::default() />
            <NumberField label="Count" value=Bind::default() />
        }
    };
    let page = mount(&host, fields).await;
    assert_eq!(values(&page), ["3/2", "", "1,", "2,"]);
    assert_eq!(values(&remount(page, &host, fields).await), ["3/2", "", "1,", "2,"]);
}

#[wasm_bindgen_test]
async fn a_day_that_becomes_readable_in_another_locale_stays_and_is_taken() {
    let value = RwSignal::new(String::new());
    let host = echoing_host();
    let page = mount(&host, move || view! { <DateField label="Day" value /> }).await;
    type_in(&page, &host, "input", "25.03.2027").await;
    assert_eq!(value.get_untracked(), "");
    set_locale(&host, "de-DE").await;
    assert_eq!([page.value("input"), value.get_untracked()], ["25.03.2027", "2027-03-25"]);
    set_locale(&host, "en-US").await;
    assert_eq!([page.value("input"), value.get_untracked()], ["03/25/2027", "2027-03-25"]);
}

#[wasm_bindgen_test]
async fn a_control_whose_write_is_refused_shows_the_bound_value() {
    fn refused<T: Clone + Send + Sync + 'static>(value: T) -> Bind<T> {
        Bind::new(move || value.clone(), drop)
    }
    let host = echoing_host();
    let page = mount(&host, || {
        view! {
            <Select label="Size" value=refused("s".to_owned()) options=sizes() />
            <RadioGroup label="Fit" value=refused("s".to_owned()) options=sizes() />
            <Checkbox label="Gift" value=refused(false) />
            <Switch label="Alerts" value=refused(false) />
            <Slider label="Volume" name="volume" value=refused(10.0) />
            <TextField label="Text" name="text" value=refused("old".to_owned()) />
            <NumberField label="Number" name="number" value=refused(Some(1.0)) />
            <TagField label="Tags" name="tags" value=refused(strings(["bug"])) />
        }
    })
    .await;
    page.fill("select", "l").await;
    page.fill("[name=volume]", "40").await;
    for control in ["[type=radio][value=l]", "[role=checkbox]", "[role=switch]"] {
        page.click(control).await;
    }
    assert_eq!(
        [page.value("select"), page.value("[type=radio]:checked"), page.value("[name=volume]")],
        ["s", "s", "10"]
    );
    assert_eq!(page.all("[type=checkbox]:checked").len(), 0);

    for name in ["text", "number", "tags"] {
        page.fill(&format!("[name={name}]"), "7").await;
    }
    let shown = || [page.value("[name=text]"), page.value("[name=number]"), page.texts(".mw-chip").concat()];
    assert_eq!(shown(), ["7", "7", "bug7"]);
    page.until(|| shown() == ["old", "1", "bug"]).await;
}

#[wasm_bindgen_test]
async fn the_answer_to_an_earlier_keystroke_does_not_wipe_a_later_one() {
    let stored = RwSignal::new(String::new());
    let host = echoing_host();
    let page =
        mount(&host, move || view! { <TextField label="Title" value=Bind::new(move || stored.get(), drop) /> }).await;
    type_in(&page, &host, "input", "a").await;
    type_in(&page, &host, "input", "ab").await;
    for (answer, shown) in [("a", "ab"), ("ab", "ab"), ("", "")] {
        stored.set(answer.into());
        host.settle().await;
        assert_eq!(page.value("input"), shown);
    }
}

#[wasm_bindgen_test]
async fn a_dialog_warns_once_before_it_drops_typed_text() {
    const WARNING: &str = "Your edits are not saved.";
    let open = RwSignal::new(false);
    let closes = RwSignal::new(true);
    let host = echoing_host();
    let page = mount(&host, move || {
        view! {
            <Dialog title="Edit" open>
                <Form on_submit=move || open.set(!closes.get())>
                    {note()} <TagField label="Tags" name="tags" value=Bind::default() /> <textarea name="own" />
                </Form>
            </Dialog>
        }
    })
    .await;
    let reopen = async || {
        open.set(true);
        host.settle().await;
    };
    for field in ["[name=note]", "[name=tags]", "[name=own]"] {
        reopen().await;
        assert_eq!(page.value(field), "");
        type_in(&page, &host, field, "typed").await;
        page.press(field, "Escape").await;
        assert!(open.get_untracked() && page.text().contains(WARNING), "{field}");
        page.click_button("Close").await;
        assert!(!open.get_untracked());
    }

    reopen().await;
    page.fill("[name=note]", "typed").await;
    page.click_button("Submit").await;
    assert!(!open.get_untracked());

    closes.set(false);
    reopen().await;
    page.fill("[name=note]", "typed").await;
    page.fill("[name=own]", "typed").await;
    page.click_button("Submit").await;
    page.press("[name=note]", "Escape").await;
    assert!(!open.get_untracked());
}

#[wasm_bindgen_test]
async fn a_diff_keeps_its_place_and_choices_through_a_change_of_width_and_a_remount() {
    let diff = |width: RwSignal<u32>| {
        move || {
            let line = |at| format!("line {at} of a text that is long enough to wrap in a narrow frame, twice\n");
            let before: String = (0..600).map(line).collect();
            let comparison = Comparison::new(&before, before.replace("4 of", "4 in"));
            let choices = RwSignal::new(Vec::new());
            view! { <div style:width=move || format!("{}px", width.get())><Diff label="Text" comparison choices /></div> }
        }
    };
    let width = RwSignal::new(1400);
    let host = echoing_host();
    let page = mount(&host, diff(width)).await;
    let changes = |page: &Page| page.texts(".mw-diff-heading b");
    for _ in 0..16 {
        page.click_button("Next").await;
    }
    let change = changes(&page).remove(0);
    assert_ne!(change, "Change 1");
    page.click_button("Reject").await;
    for pixels in [280, 1400, 280] {
        let status = page.texts("[role=status]");
        width.set(pixels);
        page.until(|| page.texts("[role=status]") != status).await;
        assert!(changes(&page).contains(&change), "{:?} at {pixels}", changes(&page));
    }
    let page = remount(page, &host, diff(width)).await;
    assert!(changes(&page).contains(&change), "{:?}", changes(&page));
    assert_eq!(page.texts("[aria-pressed=true]"), ["Reject"]);
}

#[wasm_bindgen_test]
async fn a_dialog_has_its_text_when_it_is_next_opened_after_a_remount() {
    let dialog = || {
        let open = RwSignal::new(false);
        view! { <button on:click=move |_| open.set(true)>"Open"</button> <Dialog title="Edit" open>{note()}</Dialog> }
    };
    let host = echoing_host();
    let page = mount(&host, dialog).await;
    for button in ["Open", "Close", "Open"] {
        page.click_button(button).await;
    }
    page.fill("input", "typed").await;
    let page = remount(page, &host, dialog).await;
    page.click_button("Open").await;
    assert_eq!(page.value("input"), "typed");
}
