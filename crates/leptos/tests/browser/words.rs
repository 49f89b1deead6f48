use mcp_widget_leptos::protocol::messages;
use mcp_widget_leptos::testing::Answer;
use mcp_widget_leptos::words::{self, Catalogue, Word, plural_form, use_word};
use wasm_bindgen::JsValue;

use crate::support::*;

const SHIPPED: &[Catalogue] =
    &[words::GERMAN, words::FRENCH, words::SPANISH, words::JAPANESE, words::SIMPLIFIED_CHINESE, words::ARABIC];

fn host_in(locale: &'static str) -> MockHost {
    let host = MockHost::new();
    host.set_context(move |context| context.locale = Some(locale.into()));
    host
}

/// The positions of the values that a text shows.
fn shown_values(text: &str) -> Vec<usize> {
    let marks = ["\u{1}", "\u{2}", "\u{3}"];
    let filled = messages::fill(text, &marks);
    (0..marks.len()).filter(|&at| filled.contains(marks[at])).collect()
}

#[wasm_bindgen_test]
fn each_catalogue_has_every_word_with_its_values_and_its_plurals() {
    for catalogue in SHIPPED {
        assert_eq!(catalogue.missing_words(), [], "{}", catalogue.locale());
        for &word in words::ALL {
            let english = plural_form(word.english(), 100, "en");
            let needed = shown_values(&english.replace("{detail}", "{9}"));
            let text = catalogue.get(word).unwrap();
            let shown = shown_values(plural_form(text, 100, catalogue.locale()));
            assert!(needed.iter().all(|value| shown.contains(value)), "{text} lacks a value of {english}");
            assert!(shown.iter().all(|value| shown_values(english).contains(value)), "{text} has a stray value");
            if word.english().contains('|') || text.contains('|') {
                for category in plural_categories(catalogue.locale()).iter().filter(|it| *it != "other") {
                    assert!(
                        text.split('|').any(|form| form.starts_with(&format!("{category}:"))),
                        "{text}: {category}"
                    );
                }
            }
        }
    }
    assert_eq!(Catalogue::new("it", &[(words::CLOSE, "Chiudi")]).missing_words().len(), words::ALL.len() - 1);
}

/// Those that a count up to 200 can have.
fn plural_categories(locale: &str) -> Vec<String> {
    let locales = js_sys::Array::of1(&JsValue::from(locale));
    let rules = js_sys::Intl::PluralRules::new(&locales, &js_sys::Object::new());
    (0..=200).map(|count| rules.select(count.into()).into()).collect()
}

#[wasm_bindgen_test]
async fn words_follow_the_hosts_locale_and_stay_english_where_no_catalogue_suits() {
    let host = host_in("de-AT");
    let page = mount(&host, || {
        words::use_catalogues(SHIPPED);
        view! { <Form on_submit=|| ()>""</Form> }
    })
    .await;
    for (locale, submit) in
        [("de-AT", "Absenden"), ("zh_CN", "提交"), ("zh-TW", "Submit"), ("ar-EG", "إرسال"), ("?", "Submit")]
    {
        host.set_context(|context| context.locale = Some(locale.into()));
        host.settle().await;
        assert_eq!(page.texts("button"), [submit], "{locale}");
    }
}

#[wasm_bindgen_test]
async fn a_pinned_locale_holds_for_words_and_formats_whatever_the_host_says() {
    const ROWS: Word = Word::new("one:{} row|{} rows");
    const MINE: Catalogue = Catalogue::new("de", &[(ROWS, "one:{} Zeile|{} Zeilen"), (words::SUBMIT, "Los")]);
    let host = host_in("en-US");
    let page = mount(&host, || {
        use_app().pin_locale("de-DE");
        words::use_catalogues(&[words::GERMAN, MINE]);
        let rows = use_word(ROWS);
        let format = use_format();
        let count = move |count: usize| rows.fill_plural(count, &[&format.number(count as f64)]);
        view! { <Form on_submit=|| ()><b>{move || count(1)}</b><b>{move || count(12_000)}</b></Form> }
    })
    .await;
    host.set_context(|context| context.locale = Some("fr-FR".into()));
    host.settle().await;
    assert_eq!(page.texts("b, button"), ["1 Zeile", "12.000 Zeilen", "Los"]);
}

#[wasm_bindgen_test]
fn a_plural_is_chosen_by_the_rules_of_its_language() {
    let arabic = words::ARABIC.get(words::SHOW_LINES).unwrap();
    assert_eq!([2, 3].map(|count| plural_form(arabic, count, "ar").contains("سطرين")), [true, false]);
    assert_eq!(["fr", "en"].map(|locale| plural_form("one:a|b", 0, locale)), ["a", "b"]);
}

#[wasm_bindgen_test]
async fn errors_of_the_sdk_and_of_its_servers_are_translated_and_an_authors_are_left_alone() {
    let failure =
        |text: &str| Answer::Result(json!({ "isError": true, "content": [{ "type": "text", "text": text }] }));
    for (answer, at_field, above_button) in [
        (Answer::Error(-32000, "Tool call denied by user".into()), "", "Die Chat-App hat das abgelehnt."),
        (Answer::Error(-32603, "fetch failed".into()), "", "Es ist unklar, ob das ausgeführt wurde."),
        (failure("Error executing tool find"), "", "Der Vorgang ist ohne Angabe eines Grundes fehlgeschlagen."),
        (failure("Error executing tool find: `text`: Enter 1000.5 or less"), "Geben Sie höchstens 1.000,5 ein", ""),
        (failure("Parts of 1.5 are missing. Send it again."), "", "Von 1.5 fehlen Teile. Senden Sie die Datei erneut."),
        (failure("Out of tea\n`text`: Remove it"), "Remove it", "Out of tea"),
    ] {
        let host = host_in("de");
        host.on(method::CallTool, move |_| answer.clone());
        let page = mount(&host, || {
            words::use_catalogues(&[words::GERMAN]);
            let find = use_call_tool(Find);
            view! {
                <Form on_submit=move || find.send(query("a")) error=find.error()>
                    <TextField label="Text" name="text" value=Bind::default() />
                </Form>
            }
        })
        .await;
        page.click_button("Absenden").await;
        assert_eq!([page.texts(".mw-field-note").concat(), page.texts(".mw-alert").concat()], [at_field, above_button]);
    }
}
