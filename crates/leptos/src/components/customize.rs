//! Routes an author's classes, attributes, listeners and node reference to the right element of a component.
//!
//! The components are `transparent`. A built widget would otherwise erase each to an `AnyView`, whose attributes go to
//! its outer element, and whose listeners are lost when it is rebuilt. Such a component's body is tracked by the view
//! around it, so it reads signals only in effects, and runs the author's children in `untrack`.

use std::fmt;
use std::sync::Arc;

use leptos::attr::{Attribute, NamedAttributeKey};
use leptos::html::ElementType;
use leptos::prelude::*;
use leptos::tachys::html::node_ref::NodeRefContainer;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::element::El;
use crate::Text;
use crate::reactive::{effect, hold};

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    #[wasm_bindgen(js_name = setTargets)]
    fn set_targets(root: &Element, styled: &Element, control: &Element);
    #[wasm_bindgen(js_name = attributeTarget)]
    fn attribute_target(root: &Element, has_styling: bool) -> Element;
    #[wasm_bindgen(js_name = followId)]
    fn follow_id(root: &Element);
}

/// The type of a component's `node_ref` property. Any [`NodeRef`] converts into it.
#[derive(Clone)]
pub struct ElementRef(Arc<dyn Fn(&Element) + Send + Sync>);

impl<E: ElementType<Output: JsCast> + 'static> From<NodeRef<E>> for ElementRef {
    fn from(node_ref: NodeRef<E>) -> Self {
        Self(Arc::new(move |element| node_ref.load(element)))
    }
}

impl fmt::Debug for ElementRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ElementRef").finish_non_exhaustive()
    }
}

impl El {
    /// Applies the author's classes and node reference to this element.
    pub fn customize(self, class: Option<Text>, node_ref: Option<ElementRef>) -> Self {
        if let Some(class) = class {
            self.add_classes(class);
        }
        if let Some(ElementRef(load)) = node_ref {
            load(self.node());
        }
        self
    }

    /// Applies the author's classes and styles to `styled`, and everything else to `control`.
    pub fn customize_parts(self, styled: &El, control: &El, class: Option<Text>, node_ref: Option<ElementRef>) -> Self {
        styled.clone().customize(class, None);
        control.clone().customize(None, node_ref);
        set_targets(self.node(), styled.node(), control.node());
        self
    }

    /// Applies the author's classes and styles to this element, and everything else to `control`.
    pub fn customize_around(self, control: &El, class: Option<Text>, node_ref: Option<ElementRef>) -> Self {
        self.clone().customize_parts(&self, control, class, node_ref)
    }

    /// Keeps the author's classes up to date. Only classes added here are removed, so that the component's own and
    /// those of `class:` stay.
    fn add_classes(&self, class: Text) {
        let list = self.node().class_list();
        let mut added = Vec::<String>::new();
        effect(move || {
            for name in added.drain(..) {
                let _ = list.remove_1(&name);
            }
            for name in class.get().split_ascii_whitespace() {
                if !list.contains(name) {
                    let _ = list.add_1(name);
                    added.push(name.into());
                }
            }
        });
    }

    pub(super) fn add_attributes(&self, attributes: impl Attribute + 'static) {
        let target = attribute_target(self.node(), attributes.keys().iter().any(is_styling));
        hold(attributes.build(&target));
        follow_id(self.node());
    }
}

fn is_styling(key: &NamedAttributeKey) -> bool {
    matches!(key, NamedAttributeKey::Attribute(name) if matches!(&**name, "class" | "style" | "hidden"))
}
