use crate::support::*;

fn host_in(locale: &str) -> MockHost {
    let host = MockHost::new();
    host.set_context(|context| context.locale = Some(locale.into()));
    host
}

#[wasm_bindgen_test]
async fn numbers_and_days_are_read_and_written_as_the_locale_does() {
    for (locale, typed_number, typed_day, shown_day) in [
        ("en-US", "1,234.5", "3/4/2031", "03/04/2031"),
        ("de-DE", "1.234,5", "4.3.2031", "04.03.2031"),
        ("fr-FR", "1\u{202f}234,5", "2031-03-04", "04/03/2031"),
        ("ja-JP", "１２３４．５", "2031年3月4日", "2031/03/04"),
        ("ar-EG", "١٢٣٤٫٥", "٤/٣/٢٠٣١", "04\u{200f}/03\u{200f}/2031"),
    ] {
        let number = RwSignal::new(None);
        let day = RwSignal::new(String::new());
        let fields = move || view! { <NumberField label="N" name="n" value=number /> <DateField label="D" name="d" value=day /> };
        let page = mount(&host_in(locale), fields).await;
        page.fill("[name=n]", typed_number).await;
        page.fill("[name=d]", typed_day).await;
        let read = (number.get_untracked(), day.get_untracked(), page.value("[name=d]"));
        assert_eq!(read, (Some(1234.5), "2031-03-04".into(), shown_day.into()), "{locale}");
    }
}

#[wasm_bindgen_test]
async fn a_day_is_read_whole_or_refused() {
    for (locale, typed, read) in [
        ("en-US", "March 4th, 2031", "2031-03-04"),
        ("en-US", "Tue, Mar 4, 2031", "2031-03-04"),
        ("en-US", "Wed, Mar 4, 2031", ""),
        ("en-US", "3/4/2031 5pm", ""),
        ("en-US", "3/4/31", ""),
        ("en-US", "3-4 March 2031", ""),
        ("de-DE", "4. März 2031", "2031-03-04"),
        ("fr-FR", "1er mars 2031", "2031-03-01"),
        ("vi-VN", "4 tháng 3, 2031", "2031-03-04"),
        ("th-TH", "4/3/2574", "2031-03-04"),
        ("th-TH", "4/3/2031", "2031-03-04"),
        ("fa-IR", "۱۴۰۹/۱۲/۱۳", "2031-03-04"),
    ] {
        let day = RwSignal::new(String::new());
        let page = mount(&host_in(locale), move || view! { <DateField label="D" name="d" value=day /> }).await;
        page.fill("input", typed).await;
        assert_eq!(day.get_untracked(), read, "{locale}: {typed}");
    }
}

#[wasm_bindgen_test]
async fn a_number_is_read_whole_or_refused() {
    for (locale, typed) in
        [("en-US", "1,5"), ("de-DE", "1.5"), ("en-US", "2 3"), ("en-US", "5k"), ("en-US", "9007199254740993")]
    {
        let number = RwSignal::new(None);
        let page = mount(&host_in(locale), move || view! { <NumberField label="N" name="n" value=number /> }).await;
        page.fill("input", typed).await;
        assert_eq!(number.get_untracked(), None, "{locale}: {typed}");
    }
}

#[wasm_bindgen_test]
async fn a_wrong_field_keeps_its_text_and_holds_the_form_back() {
    let day = RwSignal::new("2031-01-01".to_owned());
    let submits = RwSignal::new(0);
    let form = move || view! { <Form on_submit=move || *submits.write() += 1><DateField label="D" name="d" value=day /></Form> };
    let page = mount(&host_in("en-US"), form).await;
    page.fill("[name=d]", "2/30/2031").await;
    page.press("[name=d]", "Enter").await;
    assert_eq!(
        (submits.get_untracked(), day.get_untracked(), page.value("[aria-invalid]")),
        (0, String::new(), "2/30/2031".into())
    );
    page.fill("[name=d]", "2/28/2031").await;
    page.press("[name=d]", "Enter").await;
    assert_eq!((submits.get_untracked(), page.all("[aria-invalid]").len()), (1, 0));
}

#[wasm_bindgen_test]
async fn a_servers_errors_show_at_their_fields_until_those_are_edited() {
    let host = MockHost::new();
    host.stub(Find, |_| Err("`text`: is taken\n`skip`: is odd".into()));
    let page = mount(&host, || {
        let find = use_call_tool(Find);
        view! {
            <Form on_submit=move || find.send(query("")) error=find.error()>
                <TextField label="Name" name="text" value=Bind::default() />
            </Form>
        }
    })
    .await;
    page.click_button("Submit").await;
    assert_eq!(page.texts(".mw-field p, [role=alert]"), ["is taken", "`skip`: is odd"]);
    page.fill("input", "other").await;
    assert_eq!(page.texts(".mw-field p"), [""]);
}

#[wasm_bindgen_test]
async fn choices_follow_their_signals_both_ways() {
    let size = RwSignal::new("b".to_owned());
    let is_on = RwSignal::new(false);
    let volume = RwSignal::new(0.5);
    let options = ["a", "b"].map(|name| (name.to_owned(), name.to_uppercase())).to_vec();
    let page = mount(&MockHost::new(), move || {
        view! {
            <Select label="S" value=size options />
            <Switch label="W" value=is_on />
            <Slider label="V" value=volume max=1.0 step=0.25 />
        }
    })
    .await;
    assert_eq!([page.value("select"), page.value("[type=range]")], ["b", "0.5"]);
    page.fill("select", "a").await;
    page.fill("[type=range]", "0.75").await;
    page.click("[role=switch]").await;
    assert_eq!(untrack(|| (size.get(), is_on.get(), volume.get())), ("a".into(), true, 0.75));
}

#[wasm_bindgen_test]
async fn a_form_that_is_emptied_after_a_submit_shows_no_error_until_the_user_causes_one() {
    let text = RwSignal::new(String::new());
    let form = move || view! { <Form on_submit=|| ()><TextField label="T" name="t" value=text required=true /></Form> };
    let host = host_in("en-US");
    let page = mount(&host, form).await;
    let errors = || page.all("[aria-invalid]").len();
    for _ in 0..2 {
        page.press("[name=t]", "Enter").await;
        assert_eq!(errors(), 1);
        page.fill("[name=t]", "Tea").await;
        page.press("[name=t]", "Enter").await;
        // The user leaves the field while the write is under way.
        page.find("[name=t]").dispatch_event(&web_sys::Event::new("change").unwrap()).unwrap();
        text.set(String::new());
        host.settle().await;
        assert_eq!(errors(), 0);
    }
    page.fill("[name=t]", " ").await;
    assert_eq!(errors(), 1);
}
