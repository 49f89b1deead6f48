use leptos::html;

use crate::support::*;

#[wasm_bindgen_test]
async fn every_component_takes_a_class_a_style_an_attribute_and_a_reference() {
    let word = RwSignal::new("a");
    macro_rules! check {
        ($($styled:literal $control:literal <$name:ident [$($props:tt)*] [$($children:tt)*]>)*) => {$(
            let host = echoing_host();
            let class = RwSignal::new("one two");
            let node_ref = NodeRef::<html::Div>::new();
            let runs = StoredValue::new(0);
            let page = mount(&host, move || {
                move || {
                    *runs.write_value() += 1;
                    view! { <$name $($props)* class=class node_ref=node_ref style:order="7" attr:data-mine="yes">$($children)*</$name> }.into_any()
                }
            })
            .await;
            class.set("two three");
            word.notify();
            host.set_context(|context| (context.locale, context.display_mode) = (Some("de".into()), Some(DisplayMode::Fullscreen)));
            host.settle().await;
            assert_eq!(runs.get_value(), 1, "what {} reads is tracked by the view around it", stringify!($name));
            let root = gloo_utils::body().last_element_child().unwrap();
            let find = |selector: &str| root.query_selector(selector).unwrap();
            assert!(find(concat!($styled, r#".two.three:not(.one)[style*="order: 7"]"#)).is_some(), "{page:?}");
            let control = find(concat!($control, "[data-mine=yes]"));
            assert!(control.is_some(), "{page:?}");
            assert_eq!(node_ref.get_untracked().map(Into::into), control);
            drop(page);
        )*};
    }
    let text = || Bind::<String>::default();
    let no_error = RwSignal::new(None::<CallError>);
    check! {
        ".mw-alert" ".mw-alert" <Alert [] [{word.get()}]>
        ".mw-badge" ".mw-badge" <Badge [] [{word.get()}]>
        ".mw-button" "button" <Button [on_press=|| ()] [{word.get()}]>
        ".mw-card" ".mw-card" <Card [actions=move || word.get()] [{word.get()}]>
        ".mw-carousel" ".mw-carousel" <Carousel [label=word] [<p>{word.get()}</p>]>
        ".mw-chart" ".mw-chart" <Chart [label=word data=ChartData::default()] []>
        ".mw-field" "input" <Checkbox [label=word value=Bind::default()] []>
        ".mw-confirm" "button" <Confirm [label=word question="b" on_confirm=|| ()] []>
        ".mw-field" "input" <DateField [label=word value=text()] []>
        ".mw-dialog" "dialog" <Dialog [title="a" open=Bind::default()] [{word.get()}]>
        ".mw-diff" ".mw-diff" <Diff [label=word comparison=Comparison::new("a", "b")] []>
        ".mw-button" "button" <Download [name="a" contents=String::new] [{word.get()}]>
        ".mw-field" "input" <FileField [label=word value=Bind::default()] []>
        ".mw-form" "form" <Form [on_submit=|| ()] [{word.get()}]>
        ".mw-image" ".mw-image" <Image [src="data:," alt="a"] []>
        ".mw-link" "a" <Link [href="https://example.com"] [{word.get()}]>
        ".mw-map" ".mw-map" <Map [label=word] []>
        ".mw-markdown" ".mw-markdown" <Markdown [text="a"] []>
        ".mw-menu" "button" <Menu [label=word] [{word.get()}]>
        ".mw-field" "input" <NumberField [label=word value=Bind::default()] []>
        ".mw-picker" "input" <Picker [items=vec![1] label=u8::to_string on_pick=drop] []>
        ".mw-progress" ".mw-progress" <Progress [label=word] []>
        ".mw-field" "fieldset" <RadioGroup [label=word value=text() options=Vec::new()] []>
        ".mw-field" "select" <Select [label=word value=text() options=Vec::new()] []>
        ".mw-skeleton" ".mw-skeleton" <Skeleton [] []>
        ".mw-field" "input" <Slider [label=word value=Bind::default()] []>
        ".mw-stack" ".mw-stack" <Stack [] [{word.get()}]>
        ".mw-stat" "dl" <Stat [label=word value="b"] []>
        ".mw-field" "input" <Switch [label=word value=Bind::default()] []>
        ".mw-table" ".mw-table" <Table [label=word data=Dataset::default()] []>
        ".mw-tabs" ".mw-tabs" <Tabs [] [{word.get()}]>
        ".mw-field" "input" <TagField [label=word value=Bind::default()] []>
        ".mw-field" "input" <TextField [label=word value=text()] []>
        ".mw-toast" ".mw-toast" <Toast [message=Bind::default()] []>
        ".mw-toolbar" ".mw-toolbar" <Toolbar [] [{word.get()}]>
        ".mw-tool-notice" ".mw-tool-notice" <ToolView [tool=Find children=|_| ()] []>
        ".mw-alert" ".mw-alert" <UnsentMessage [error=no_error text="a"] []>
    }
}

#[wasm_bindgen_test]
async fn a_field_keeps_its_label_and_the_authors_listeners_when_it_is_made_again() {
    let host = MockHost::new();
    let round = RwSignal::new(0);
    let heard = RwSignal::new(0);
    let page = mount(&host, move || {
        move || {
            view! {
                <TextField
                    label=round.get().to_string()
                    value=Bind::default()
                    attr:id="mine"
                    class:loud=move || heard.get() != 0
                    on:blur=move |_| *heard.write() += 1
                />
            }
        }
    })
    .await;
    round.set(1);
    host.settle().await;
    page.find("input").dispatch_event(&web_sys::Event::new("blur").unwrap()).unwrap();
    host.settle().await;
    assert_eq!(page.texts(".mw-field.loud > label[for=mine]"), ["1"]);
}

#[wasm_bindgen_test]
async fn text_and_values_come_from_any_kind_of_signal() {
    let (host, (name, set_name)) = (MockHost::new(), signal("a".to_owned()));
    let page = mount(&host, move || {
        let loud = Memo::new(move |_| name.get().to_uppercase());
        view! {
            <TextField label=name value=(name, set_name) attr:id="pair" />
            <TextField label=loud hint=Signal::derive(move || name.get()) value=loud attr:id="memo" />
        }
    })
    .await;
    page.fill("#pair", "b").await;
    page.fill("#memo", "ignored").await;
    assert_eq!((page.text(), page.value("#memo")), ("bBb".into(), "B".into()));
}

#[wasm_bindgen_test]
async fn tabs_and_slides_follow_children_that_come_go_and_move() {
    let host = echoing_host();
    let names = RwSignal::new(vec!["a", "c"]);
    let selected = RwSignal::new(1);
    let page = mount(&host, move || {
        view! {
            <Tabs selected>
                <For each=move || names.get() key=|name| *name let:name><Tab label=name class="mine">{name}</Tab></For>
            </Tabs>
            <Carousel label="Slides" selected>
                <For each=move || names.get() key=|name| *name let:name><p>{name}</p></For>
            </Carousel>
        }
    })
    .await;
    for (order, shown, position) in
        [(vec!["a", "b", "c"], "b", "2 of 3"), (vec!["b", "c", "a"], "c", "2 of 3"), (vec!["a"], "a", "1 of 1")]
    {
        names.set(order.clone());
        host.settle().await;
        assert_eq!(page.texts("[role=tab]"), order);
        assert_eq!(page.texts("[aria-selected=true], .mine[role=tabpanel], p:not([inert])"), [shown; 3]);
        assert_eq!(page.texts("[role=status]"), [position]);
    }
}

#[wasm_bindgen_test]
async fn a_select_and_a_picker_follow_their_items_and_enter_picks_the_one_that_was_moved_to() {
    let host = MockHost::new();
    let names = RwSignal::new(strings(["b", "c"]));
    let picked = RwSignal::new(String::new());
    let page = mount(&host, move || {
        let options = move || names.get().into_iter().map(|name| (name.clone(), name)).collect::<Vec<_>>();
        let view = |name: String| view! { <Badge>{name.to_uppercase()}</Badge> };
        view! {
            <Select label="Name" value=RwSignal::new("c".to_owned()) options />
            <Picker items=names label=String::clone view on_pick=move |name| picked.set(name) />
        }
    })
    .await;
    page.press("input", "ArrowDown").await;
    names.set(strings(["a", "b", "c"]));
    host.settle().await;
    page.press("input", "Enter").await;
    assert_eq!(page.texts("[role=option] .mw-badge"), ["A", "B", "C"]);
    assert_eq!((picked.get_untracked(), page.value("select"), page.all("option").len()), ("b".into(), "c".into(), 3));
}

#[wasm_bindgen_test]
async fn a_search_takes_closures_that_capture() {
    let host = echoing_host();
    let prefix = "Dr ".to_owned();
    let page = mount(&host, move || {
        let search = use_search(Find, move |text, _| query(&format!("{prefix}{text}")), |found| (found.names, 1));
        view! { <Picker items=Vec::new() label=String::clone search on_pick=drop /> }
    })
    .await;
    page.fill("input", "No").await;
    page.until(|| page.texts(".mw-picker-label") == ["Dr No"]).await;
}

#[wasm_bindgen_test]
async fn a_chart_writes_values_in_the_authors_formats_and_reports_a_chosen_point() {
    let host = echoing_host();
    let chosen = RwSignal::new(None);
    let page = mount(&host, move || {
        view! {
            <Chart
                label="Sales"
                data=ChartData::numbers([2.0, 1.0]).series("a", [None, Some(5.0)]).series("b", [7.0, 8.0])
                x_format=|week: f64| format!("W{week}")
                y_format=|value: f64| format!("{value} kg")
                tooltip_format=|point: ChartPoint| format!("{}/{}", point.y, point.series)
                on_point=move |point: ChartPoint| chosen.set(Some((point.series, point.index, point.x, point.y)))
            />
        }
    })
    .await;
    page.press(".mw-chart-plot", "End").await;
    page.press(".mw-chart-plot", "Enter").await;
    assert_eq!(page.texts("text"), ["5 kg", "6 kg", "7 kg", "8 kg", "W1", "W2"]);
    assert_eq!(page.texts(".mw-tooltip b"), ["W2", "–", "7/1"]);
    assert_eq!(chosen.get_untracked(), Some((1, 0, 2.0, 7.0)));
    // A click by script is at the page's corner.
    page.click(".mw-chart-plot").await;
    assert_eq!(chosen.get_untracked(), Some((1, 1, 1.0, 8.0)));
}
