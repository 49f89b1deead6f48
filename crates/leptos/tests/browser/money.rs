use crate::support::*;

fn amount(text: &str) -> Option<Decimal> {
    Some(text.parse().unwrap())
}

async fn field(locale: &'static str, currency: &'static str) -> (Page, RwSignal<Option<Decimal>>) {
    let host = MockHost::new();
    host.set_context(|context| context.locale = Some(locale.into()));
    let value = RwSignal::new(None);
    (mount(&host, move || view! { <MoneyField label="Price" value currency /> }).await, value)
}

#[wasm_bindgen_test]
async fn what_a_locale_writes_is_read_back_with_every_digit() {
    for locale in ["de-DE", "de-AT", "de-CH", "en-US", "en-IN", "fr-FR", "fr-CH", "nl-NL", "ja-JP", "ar-EG", "sv-SE"] {
        for currency in ["EUR", "USD", "CHF", "EGP"] {
            let (page, value) = field(locale, currency).await;
            for exact in ["-2598.5", "90071992547409931.07"] {
                value.set(amount(exact));
                page.until(|| !page.value("input").is_empty()).await;
                let written = page.value("input");
                page.fill("input", "").await;
                page.fill("input", &written).await;
                assert_eq!(value.get_untracked(), amount(exact), "{written} in {locale}");
            }
        }
    }
}

#[wasm_bindgen_test]
async fn an_amount_is_typed_with_or_without_its_currency_and_is_never_rounded_or_guessed() {
    let (page, value) = field("de-DE", "EUR").await;
    for typed in ["2.598,50 €", "2598,5", "EUR 2 598,50"] {
        page.fill("input", typed).await;
        assert_eq!((value.get_untracked(), &*page.value("input")), (amount("2598.5"), "2.598,50\u{a0}€"), "{typed}");
    }
    let wrong = "Enter an amount, such as 1.250,00\u{a0}€";
    for (typed, message) in [("2598.50", wrong), ("5 $", wrong), ("1,005", "Enter at most 2 decimal places")] {
        page.fill("input", typed).await;
        assert_eq!((value.get_untracked(), &*page.texts("p")[0]), (None, message), "{typed}");
    }
}

#[wasm_bindgen_test]
async fn a_field_shows_the_authors_error_and_keeps_a_hidden_label_for_screen_readers() {
    let error = RwSignal::new(Some("Taken".to_owned()));
    let field = move || view! { <TextField label="Name" value=Bind::default() hint="Any" error hide_label=true /> };
    let page = mount(&MockHost::new(), field).await;
    assert_eq!((page.texts("label, p"), page.all("[aria-invalid]").len()), (strings(["Name", "Taken"]), 1));
    assert_eq!(page.find("label").offset_width(), 1);
    error.set(None);
    page.until(|| page.texts("p") == ["Any"]).await;
}
