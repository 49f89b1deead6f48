//! Observes and reorders an element's children.

use js_sys::Function;
use leptos::prelude::*;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;

use super::element::El;

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    #[wasm_bindgen(js_name = observeChildren)]
    fn observe_children(parent: &web_sys::Element, report: &Closure<dyn Fn()>) -> Function;
}

/// Calls `report` once the author's views have filled `parent`, and whenever they add, remove or move a child of it.
pub(crate) fn on_children_change(parent: &El, report: impl Fn() + 'static) {
    let report = Closure::<dyn Fn()>::new(move || untrack(&report));
    let held = SendWrapper::new((observe_children(parent.node(), &report), report));
    on_cleanup(move || _ = held.0.call0(&JsValue::UNDEFINED));
}

/// Puts `children` in `parent`, in this order. The one that holds the focus is not moved, since it would lose it.
pub(crate) fn arrange<'a>(parent: &El, children: impl Iterator<Item = &'a El>) {
    let parent = parent.node();
    let focused = gloo_utils::document().active_element();
    for (at, child) in (0..).zip(children.map(El::node)) {
        while let occupant = parent.children().item(at)
            && occupant.as_ref() != Some(child)
        {
            let _ = match &occupant {
                Some(occupant) if child.contains(focused.as_deref()) => parent.append_child(occupant),
                _ => parent.insert_before(child, occupant.as_deref()),
            };
        }
    }
}
