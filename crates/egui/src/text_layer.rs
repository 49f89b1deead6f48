//! Repeats the canvas's text as transparent elements over it, for screen readers, the browser's search, and tests.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use egui::epaint::ClippedShape;
use egui::{Galley, Rect, Shape};
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

use crate::page::{pixels, set_style};

/// The elements follow the canvas at most this often, since an animation changes it in every frame.
const THROTTLE_MS: u32 = 100;

pub(crate) struct TextLayer {
    parent: Element,
    /// Each text of the latest frame, with the part of it that can be seen.
    pub texts: RefCell<Vec<(Arc<Galley>, Rect)>>,
    is_due: Cell<bool>,
}

impl TextLayer {
    pub fn new(parent: Element) -> Rc<Self> {
        Rc::new(Self { parent, texts: RefCell::default(), is_due: Cell::new(false) })
    }

    pub fn update(self: &Rc<Self>, shapes: &[ClippedShape]) {
        let mut texts = Vec::new();
        shapes.iter().for_each(|clipped| collect(&clipped.shape, clipped.clip_rect, &mut texts));
        let before = self.texts.replace(texts);
        let key = |(galley, rect): &(Arc<Galley>, Rect)| (Arc::as_ptr(galley), *rect);
        if before.iter().map(key).eq(self.texts.borrow().iter().map(key)) || self.is_due.replace(true) {
            return;
        }
        let layer = self.clone();
        match before.is_empty() {
            true => layer.write(),
            false => _ = Timeout::new(THROTTLE_MS, move || layer.write()).forget(),
        }
    }

    /// Reuses the elements, so that a screen reader keeps its place.
    fn write(&self) {
        self.is_due.set(false);
        let mut next = self.parent.first_element_child();
        for (galley, rect) in self.texts.borrow().iter() {
            let element: HtmlElement = next.unwrap_or_else(|| self.add_element()).unchecked_into();
            if element.text_content().as_deref() != Some(galley.text()) {
                element.set_text_content(Some(galley.text()));
            }
            let sides =
                [("left", rect.left()), ("top", rect.top()), ("width", rect.width()), ("height", rect.height())];
            sides.into_iter().for_each(|(side, length)| set_style(&element, side, &pixels(length)));
            next = element.next_element_sibling();
        }
        while let Some(surplus) = next {
            next = surplus.next_element_sibling();
            surplus.remove();
        }
    }

    fn add_element(&self) -> Element {
        let element = gloo_utils::document().create_element("div").unwrap_throw();
        self.parent.append_child(&element).unwrap_throw();
        element
    }
}

fn collect(shape: &Shape, clip: Rect, texts: &mut Vec<(Arc<Galley>, Rect)>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect(shape, clip, texts)),
        Shape::Text(text) => {
            let rect = text.galley.rect.translate(text.pos.to_vec2()).intersect(clip);
            if rect.is_positive() && !text.galley.text().trim().is_empty() {
                texts.push((text.galley.clone(), rect));
            }
        }
        _ => {}
    }
}
