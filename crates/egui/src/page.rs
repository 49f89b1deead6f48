//! The elements of a mounted view.

use gloo_utils::{document, document_element};
use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlCanvasElement, HtmlElement, HtmlTextAreaElement};

pub(crate) struct Page {
    pub root: HtmlElement,
    pub canvas: HtmlCanvasElement,
    /// Has the focus while the user types, because only a real field gets an input method and a phone's keyboard.
    pub field: HtmlTextAreaElement,
    /// The parent of the text layer.
    pub texts: Element,
}

impl Page {
    pub fn new(parent: &Element) -> Self {
        let root: HtmlElement = document().create_element("div").unwrap_throw().unchecked_into();
        root.set_class_name("mw-egui");
        root.set_inner_html(concat!("<style>", include_str!("page.css"), "</style>", include_str!("page.html")));
        parent.append_child(&root).unwrap_throw();
        let find = |selector| root.query_selector(selector).ok().flatten().unwrap_throw();
        Self {
            canvas: find("canvas").unchecked_into(),
            field: find("textarea").unchecked_into(),
            texts: find("div"),
            root,
        }
    }

    /// Returns whether the keyboard's input goes to the view.
    pub fn has_focus(&self) -> bool {
        self.root.matches(":focus-within").unwrap_or(false)
    }

    pub fn is_typing(&self) -> bool {
        document().active_element().is_some_and(|active| active == **self.field)
    }
}

/// Returns whether the widget's height follows its content, as opposed to its frame.
pub(crate) fn follows_content() -> bool {
    document_element().get_attribute("data-sizing").as_deref() != Some("frame")
}

/// Moves the focus without scrolling the chat, which would move a control away from under the pointer.
pub(crate) fn focus(element: &HtmlElement) {
    // This is bound by hand, because another feature of web-sys would make a project recompile all that uses it.
    #[wasm_bindgen]
    extern "C" {
        type Focusable;
        #[wasm_bindgen(method)]
        fn focus(this: &Focusable, options: &Object);
    }
    let options = Object::new();
    let _ = Reflect::set(&options, &"preventScroll".into(), &true.into());
    element.unchecked_ref::<Focusable>().focus(&options);
}

pub(crate) fn set_style(element: &HtmlElement, property: &str, value: &str) {
    let _ = element.style().set_property(property, value);
}

/// Whole pixels are enough for these elements, and save linking the formatter of floats.
pub(crate) fn pixels(length: f32) -> String {
    format!("{}px", length.ceil() as i32)
}
