//! `El`, the one element type from which all components are built.
//!
//! `view!` generates code for each tag, attribute and closure, and a widget would contain all of it. Elements of this
//! type share a few functions instead. An element is created immediately, and its effects and listeners last as long as
//! the reactive owner under which it was made.

use gloo_events::{EventListener, EventListenerOptions};
use gloo_utils::document;
use leptos::attr::Attribute;
use leptos::attr::any_attribute::AnyAttribute;
use leptos::prelude::*;
use leptos::tachys::hydration::Cursor;
use leptos::tachys::view::{Position, PositionState};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlElement};

use super::text::Text;
use crate::reactive::{effect, hold};

#[derive(Clone)]
pub(crate) struct El(Element);

pub(crate) fn el(tag: &str) -> El {
    El(document().create_element(tag).unwrap_throw())
}

pub(crate) fn div(class: &str) -> El {
    el("div").class(class)
}

pub(crate) fn span(class: &str) -> El {
    el("span").class(class)
}

pub(crate) fn svg(tag: &str) -> El {
    El(document().create_element_ns(Some("http://www.w3.org/2000/svg"), tag).unwrap_throw())
}

/// Makes a part of the view whose contexts its siblings do not see.
pub(crate) fn scoped<T>(make: impl FnOnce() -> T) -> T {
    let owner = Owner::new();
    let made = owner.with(make);
    hold(owner);
    made
}

impl El {
    /// Returns the DOM node. For an SVG element, only the methods that it shares with HTML elements work.
    pub fn node(&self) -> &HtmlElement {
        self.0.unchecked_ref()
    }

    pub fn set(&self, name: &str, value: Option<&str>) {
        let _ = match value {
            Some(value) => self.0.set_attribute(name, value),
            None => self.0.remove_attribute(name),
        };
    }

    pub fn focus(&self) {
        let _ = self.node().focus();
    }

    pub fn attr(self, name: &str, value: &str) -> Self {
        self.set(name, Some(value));
        self
    }

    pub fn class(self, class: &str) -> Self {
        self.attr("class", class)
    }

    pub fn role(self, role: &str) -> Self {
        self.attr("role", role)
    }

    /// Runs `update` now, and again when a signal that it read changes. Setting several attributes in one call is
    /// cheaper than an effect for each.
    pub fn bind(self, update: impl Fn(&El) + 'static) -> Self {
        let this = self.clone();
        effect(move || update(&this));
        self
    }

    /// An attribute that follows signals, and is absent for `None`.
    pub fn bind_attr(self, name: &'static str, value: impl Fn() -> Option<String> + 'static) -> Self {
        self.bind(move |this| this.set(name, value().as_deref()))
    }

    pub fn bind_attr_text(self, name: &'static str, text: Text) -> Self {
        self.bind_attr(name, move || Some(text.get()))
    }

    /// Binds a single style property, so that the author's `style:` is not overwritten.
    pub fn bind_style(self, name: &'static str, value: impl Fn() -> String + 'static) -> Self {
        let style = self.node().style();
        effect(move || _ = style.set_property(name, &value()));
        self
    }

    /// An attribute that is `"true"` or absent.
    pub fn flag(self, name: &'static str, is_on: impl Fn() -> bool + 'static) -> Self {
        self.bind_attr(name, move || is_on().then(|| "true".into()))
    }

    /// An attribute that is `"true"` or `"false"`.
    pub fn state(self, name: &'static str, is_on: impl Fn() -> bool + 'static) -> Self {
        self.bind_attr(name, move || Some(is_on().to_string()))
    }

    pub fn property(&self, name: &str) -> JsValue {
        js_sys::Reflect::get(&self.0, &name.into()).unwrap_or_default()
    }

    /// Sets a property if it differs. Setting a field's value again would move the caret and end an IME composition.
    pub fn set_property(&self, name: &str, value: &JsValue) {
        if self.property(name) != *value {
            let _ = js_sys::Reflect::set(&self.0, &name.into(), value);
        }
    }

    pub fn bind_property(self, name: &'static str, value: impl Fn() -> JsValue + 'static) -> Self {
        self.bind(move |this| this.set_property(name, &value()))
    }

    pub fn on<E: JsCast>(self, event: &'static str, handle: impl Fn(&E) + 'static) -> Self {
        self.add_listener(event, Box::new(move |event| handle(event.unchecked_ref())));
        self
    }

    /// Like [`on`](Self::on), for a handler that needs no event.
    pub fn listen(self, event: &'static str, handle: impl Fn() + 'static) -> Self {
        self.on(event, move |_: &Event| handle())
    }

    fn add_listener(&self, name: &'static str, handle: Box<dyn Fn(&Event)>) {
        // The owner holds the listener, so the listener must not hold the owner.
        let owner = Owner::current().map(|owner| owner.downgrade());
        let run = move |event: &Event| {
            if let Some(owner) = owner.as_ref().and_then(|owner| owner.upgrade()) {
                owner.with(|| untrack(|| handle(event)));
            }
        };
        hold(EventListener::new_with_options(&self.0, name, EventListenerOptions::enable_prevent_default(), run));
    }

    pub fn text(self, text: &str) -> Self {
        let _ = self.0.append_with_str_1(text);
        self
    }

    /// Adds text that follows signals.
    pub fn bind_text_with(self, text: impl Fn() -> String + 'static) -> Self {
        let node = document().create_text_node("");
        let _ = self.0.append_child(&node);
        effect(move || node.set_data(&text()));
        self
    }

    pub fn bind_text(self, text: Text) -> Self {
        self.bind_text_with(move || text.get())
    }

    pub fn child(self, child: El) -> Self {
        let _ = self.0.append_child(&child.0);
        self
    }

    pub fn children(self, children: impl IntoIterator<Item = El>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    /// Adds a view of the author's.
    pub fn view(self, view: AnyView) -> Self {
        let mut state = view.build();
        state.mount(&self.0, None);
        hold(state);
        self
    }

    pub fn optional_view(self, view: Option<AnyView>) -> Self {
        match view {
            Some(view) => self.view(view),
            None => self,
        }
    }

    /// Empties the element and lets `fill` fill it, now and whenever a signal that `fill` read changes.
    pub fn redraw(self, fill: impl Fn(El) -> El + 'static) -> Self {
        let this = self.clone();
        effect(move || {
            this.0.set_text_content(None);
            fill(this.clone());
        });
        self
    }
}

impl Render for El {
    type State = Element;

    fn build(self) -> Element {
        self.0
    }

    fn rebuild(self, shown: &mut Element) {
        let _ = shown.replace_with_with_node_1(&self.0);
        *shown = self.build();
    }
}

impl AddAnyAttr for El {
    type Output<A: Attribute> = Self;

    fn add_any_attr<A: Attribute>(self, attribute: A) -> Self {
        self.add_attributes(attribute.into_cloneable_owned());
        self
    }
}

/// Every view must have this trait, though a widget is only ever rendered in the browser.
impl RenderHtml for El {
    type AsyncOutput = Self;
    type Owned = Self;

    const MIN_LENGTH: usize = 0;

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }

    fn to_html_with_buf(self, html: &mut String, _: &mut Position, _: bool, _: bool, _: Vec<AnyAttribute>) {
        html.push_str(&self.0.outer_html());
    }

    fn hydrate<const FROM_SERVER: bool>(self, _: &Cursor, _: &PositionState) -> Element {
        self.build()
    }

    fn into_owned(self) -> Self {
        self
    }
}
