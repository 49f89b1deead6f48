//! Mounts a component on a mock host, for `wasm-pack test`.
//!
//! ```no_run
//! # use leptos::prelude::*;
//! # use mcp_widget_leptos::{testing::*, *};
//! # #[component] fn Greeter() -> impl IntoView {}
//! # async fn test() {
//! let host = MockHost::new();
//! let page = mount(&host, Greeter).await;
//! page.click("button").await;
//! assert_eq!(host.messages(), ["Hello"]);
//! # }
//! ```

use std::any::Any;
use std::cell::Cell;
use std::time::Duration;

use gloo_utils::{body, document};
use leptos::prelude::*;
pub use mcp_widget::testing::{Answer, MockDocument, MockHost};
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventInit, HtmlElement, KeyboardEvent, KeyboardEventInit};

use crate::density::mark_density;
use crate::focus::keep_focus;
use crate::host::provide_app;
use crate::{App, LocalFile};

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    #[wasm_bindgen(js_name = abandonTexts)]
    fn abandon_texts(store: &JsValue);
    #[wasm_bindgen(js_name = flushStore)]
    fn flush_store(store: &JsValue);
}

// This is bound by hand, because enabling the web-sys feature would make every project recompile Leptos for its tests.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Event)]
    type PointerEvent;
    #[wasm_bindgen(constructor)]
    fn new(kind: &str, init: &JsValue) -> PointerEvent;
}

thread_local! {
    /// The latest mount, whose view state must reach its host before the next mount starts.
    static LATEST: Cell<Option<(MockHost, App)>> = const { Cell::new(None) };
}

/// A mounted component under test. The [module documentation](self) has an example.
///
/// Each interaction waits until the widget and the host have settled. Dropping the page simulates a host that removes
/// the frame: the view state is saved, and the next [`mount`] finds it.
///
/// # Panics
///
/// A method panics if its selector is not valid CSS, or if it needs an element and none matches.
pub struct Page {
    host: MockHost,
    app: App,
    root: HtmlElement,
    _mounted: Box<dyn Any>,
}

/// Connects to `host` and mounts the view.
///
/// Mounting again on the same host is a remount, with the saved view state.
pub async fn mount<V: IntoView + 'static>(host: &MockHost, view: impl FnOnce() -> V + 'static) -> Page {
    if let Some((host, app)) = LATEST.take() {
        flush_store(&app.__view_state_store());
        host.settle().await;
    }
    let root: HtmlElement = document().create_element("div").unwrap_throw().unchecked_into();
    body().append_child(&root).unwrap_throw();
    keep_focus(&root);
    let app = host.connect();
    mark_density(&app);
    LATEST.set(Some((host.clone(), app.clone())));
    let parent = root.clone();
    let provided = app.clone();
    let mounted = mount_to(root.clone(), move || {
        provide_app(provided, parent);
        view()
    });
    host.settle().await;
    Page { host: host.clone(), app, root, _mounted: Box::new(mounted) }
}

impl Page {
    /// Returns all of the page's text, including that of hidden elements.
    pub fn text(&self) -> String {
        self.root.text_content().unwrap_or_default()
    }

    /// Returns the text of each element that matches a CSS selector.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        self.all(selector).iter().map(|element| element.text_content().unwrap_or_default()).collect()
    }

    /// Returns each element that matches a CSS selector, and is not `hidden` or inside one that is.
    pub fn all(&self, selector: &str) -> Vec<HtmlElement> {
        let found = self.root.query_selector_all(selector).expect("the selector is valid CSS");
        let found = (0..found.length()).filter_map(|at| found.item(at)).map(JsCast::unchecked_into::<HtmlElement>);
        found.filter(|element| element.closest("[hidden]") == Ok(None)).collect()
    }

    /// Returns the first visible element that matches a CSS selector.
    ///
    /// # Panics
    ///
    /// Panics if no element matches.
    #[track_caller]
    pub fn find(&self, selector: &str) -> HtmlElement {
        let Some(found) = self.all(selector).into_iter().next() else {
            panic!("nothing matches `{selector}` in {}", self.root.inner_html());
        };
        found
    }

    /// Returns the value of the first field that matches a CSS selector.
    #[track_caller]
    pub fn value(&self, selector: &str) -> String {
        js_sys::Reflect::get(&self.find(selector), &"value".into()).unwrap_throw().as_string().unwrap_or_default()
    }

    /// Clicks the first element that matches a CSS selector.
    pub async fn click(&self, selector: &str) {
        self.find(selector).click();
        self.host.settle().await;
    }

    /// Clicks the button whose text or `aria-label` is `name`.
    ///
    /// # Panics
    ///
    /// Panics if there is no such button.
    pub async fn click_button(&self, name: &str) {
        let has_name = |button: &HtmlElement| {
            [button.text_content(), button.get_attribute("aria-label")].iter().flatten().any(|text| text.trim() == name)
        };
        let Some(button) = self.all("button").into_iter().find(has_name) else {
            panic!("no button is called `{name}` among {:?}", self.texts("button"));
        };
        button.click();
        self.host.settle().await;
    }

    /// Replaces the value of a field, as typing or choosing would.
    pub async fn fill(&self, selector: &str, value: &str) {
        let field = self.find(selector);
        js_sys::Reflect::set(&field, &"value".into(), &value.into()).unwrap_throw();
        let init = EventInit::new();
        init.set_bubbles(true);
        for name in ["input", "change"] {
            field.dispatch_event(&Event::new_with_event_init_dict(name, &init).unwrap_throw()).unwrap_throw();
        }
        self.host.settle().await;
    }

    /// Drops files on an element, such as the `.mw-field` of a [`FileField`](crate::FileField).
    pub async fn drop_files(&self, selector: &str, files: &[LocalFile]) {
        let transfer = js_sys::Object::new();
        js_sys::Reflect::set(&transfer, &"files".into(), &files.iter().collect::<js_sys::Array>()).unwrap_throw();
        let init = EventInit::new();
        init.set_bubbles(true);
        let event = Event::new_with_event_init_dict("drop", &init).unwrap_throw();
        js_sys::Reflect::set(&event, &"dataTransfer".into(), &transfer).unwrap_throw();
        self.find(selector).dispatch_event(&event).unwrap_throw();
        self.host.settle().await;
    }

    /// Drags the mouse from the middle of an element by the given number of pixels.
    ///
    /// All pointer events go to that element, as they do when it captures the pointer.
    pub async fn drag(&self, selector: &str, right: f64, down: f64) {
        let element = self.find(selector);
        let bounds = element.get_bounding_client_rect();
        for (kind, share) in [("pointerdown", 0.0), ("pointermove", 0.5), ("pointermove", 1.0), ("pointerup", 1.0)] {
            let init = serde_json::json!({
                "bubbles": true,
                "cancelable": true,
                "isPrimary": true,
                "pointerId": 1,
                "pointerType": "mouse",
                "buttons": u8::from(kind != "pointerup"),
                "clientX": bounds.left() + bounds.width() / 2.0 + right * share,
                "clientY": bounds.top() + bounds.height() / 2.0 + down * share,
            });
            let init = js_sys::JSON::parse(&init.to_string()).unwrap_throw();
            element.dispatch_event(&PointerEvent::new(kind, &init)).unwrap_throw();
            self.host.settle().await;
        }
    }

    /// Sends a `keydown` of a key such as `"Enter"` or `"ArrowDown"` to an element.
    pub async fn press(&self, selector: &str, key: &str) {
        let init = KeyboardEventInit::new();
        init.set_key(key);
        init.set_bubbles(true);
        init.set_cancelable(true);
        let event = KeyboardEvent::new_with_keyboard_event_init_dict("keydown", &init).unwrap_throw();
        self.find(selector).dispatch_event(&event).unwrap_throw();
        self.host.settle().await;
    }

    /// Waits until `is_done` returns true, for work that runs on a timer, such as a debounced search.
    ///
    /// # Panics
    ///
    /// Panics after 10 seconds.
    pub async fn until(&self, is_done: impl Fn() -> bool) {
        const STEP: Duration = Duration::from_millis(20);
        for _ in 0..500 {
            self.host.settle().await;
            if is_done() {
                return;
            }
            gloo_timers::future::sleep(STEP).await;
        }
        panic!("what the test waits for has not happened. The page is {}", self.root.inner_html());
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        abandon_texts(&self.app.__view_state_store());
        self.root.remove();
    }
}

impl std::fmt::Debug for Page {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Page").field(&self.root.inner_html()).finish()
    }
}
