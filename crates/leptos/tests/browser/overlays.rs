use crate::support::*;

#[wasm_bindgen_test]
async fn a_dialog_takes_the_focus_and_gives_it_back_unless_the_author_keeps_it_open() {
    let host = MockHost::new();
    let is_open = RwSignal::new(false);
    let may_close = RwSignal::new(false);
    let page = mount(&host, move || {
        let open = Bind::new(move || is_open.get(), move |open| is_open.set(open || !may_close.get()));
        view! {
            <Button on_press=move || is_open.set(true) attr:id="opener">"Edit"</Button>
            <Dialog title="Note" open>
                <TextField label="Text" value=Bind::default() attr:autofocus=true />
                <Confirm label="Delete" question="Sure?" on_confirm=|| () />
            </Dialog>
        }
    })
    .await;
    page.find("#opener").focus().unwrap();
    page.click("#opener").await;
    assert_eq!(focused(), page.find(":modal input").into());
    page.fill("input", "draft").await;
    page.press("input", "Escape").await;
    assert_eq!(page.value(":modal input"), "draft");

    may_close.set(true);
    page.click_button("Delete").await;
    page.press("[role=alertdialog]", "Escape").await;
    assert!(is_open.get_untracked());
    page.press("input", "Escape").await;
    assert_eq!((page.all(":modal, input").len(), focused().id()), (0, "opener".into()));
}

#[wasm_bindgen_test]
async fn a_menu_moves_by_keys_skips_no_disabled_item_and_can_open_a_dialog() {
    let host = MockHost::new();
    let open = RwSignal::new(false);
    let page = mount(&host, move || {
        view! {
            <Menu label="More" compact=true attr:id="opener">
                <MenuItem on_select=move || open.set(true) disabled=true>"Copy"</MenuItem>
                <hr />
                <MenuItem on_select=move || open.set(true) class="mine">"Édit"</MenuItem>
                <MenuItem on_select=|| () checked=true>"Wrap"</MenuItem>
            </Menu>
            <Dialog title="Edit" open>"Text"</Dialog>
        }
    })
    .await;
    page.press("#opener", "ArrowDown").await;
    page.click_button("Copy").await;
    for (from, key, to) in [("[aria-disabled]", "ArrowUp", "Wrap"), ("[aria-checked=true]", "e", "Édit")] {
        page.press(from, key).await;
        assert_eq!(focused().text_content().unwrap(), to);
    }
    page.click(".mine").await;
    assert_eq!(page.texts(":modal"), ["EditText"]);
    page.click_button("Close").await;
    assert_eq!((page.all("[role=menu]").len(), focused().id()), (0, "opener".into()));
}

#[wasm_bindgen_test]
async fn a_toast_goes_by_itself_but_not_while_it_is_pointed_at() {
    let host = MockHost::new();
    let message = RwSignal::new(None);
    let page = mount(&host, move || view! { <Toast message duration=Duration::from_millis(50) /> }).await;
    assert_eq!((page.all("[role=status]").len(), page.all("button").len()), (1, 0));
    let point = |name| page.find(".mw-toast").dispatch_event(&web_sys::Event::new(name).unwrap()).unwrap();
    message.set(Some("Saved".into()));
    point("pointerenter");
    sleep(Duration::from_millis(150)).await;
    assert_eq!(page.texts("[data-open] [role=status]"), ["Saved"]);
    point("pointerleave");
    page.until(|| message.get_untracked().is_none()).await;
}
