use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use leptos::prelude::*;
use leptos::reactive::owner::WeakOwner;
use mcp_widget::App;
use send_wrapper::SendWrapper;
use web_sys::HtmlElement;

/// A `Copy` reference to the [`App`], which any closure in a view can capture. See [`use_app`].
#[derive(Clone, Copy)]
pub struct AppRef(&'static SendWrapper<Mounted>);

struct Mounted {
    app: App,
    root: HtmlElement,
    owner: Option<WeakOwner>,
    shared: RefCell<Vec<Rc<dyn Any>>>,
}

impl AppRef {
    /// The element in which the widget is mounted.
    pub(crate) fn root(self) -> &'static HtmlElement {
        &self.0.root
    }

    /// Runs `make` as part of the whole widget, so that what it makes outlasts the current component.
    pub(crate) fn at_root(self, make: impl FnOnce()) {
        if let Some(owner) = self.0.owner.as_ref().and_then(WeakOwner::upgrade) {
            owner.with(make);
        }
    }

    /// Returns the widget's only value of type `T`, and creates it on first use.
    pub(crate) fn shared<T: 'static>(self, make: impl FnOnce() -> T) -> Rc<T> {
        let mut shared = self.0.shared.borrow_mut();
        if let Some(found) = shared.iter().find_map(|value| value.clone().downcast().ok()) {
            return found;
        }
        let made = Rc::new(make());
        shared.push(made.clone());
        made
    }
}

impl fmt::Debug for AppRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.app.fmt(f)
    }
}

impl Deref for AppRef {
    type Target = App;

    fn deref(&self) -> &App {
        &self.0.app
    }
}

/// Returns the widget's connection to its host, for anything that has no hook.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let app = use_app();
/// view! { <Button on_press=move || app.request_teardown()>"Done"</Button> }
/// # }
/// ```
///
/// # Panics
///
/// Panics outside a component that [`widget!`](crate::widget) or a test has mounted. So does every other hook that
/// needs the host.
#[track_caller]
pub fn use_app() -> AppRef {
    use_context()
        .expect("a hook was used outside the widget. Call it in the body of a component that `widget!` mounts.")
}

pub(crate) fn provide_app(app: App, root: HtmlElement) {
    // The value is leaked on purpose, because the connection lasts as long as the page.
    let mounted =
        Mounted { app, root, owner: Owner::current().map(|owner| owner.downgrade()), shared: RefCell::default() };
    provide_context(AppRef(Box::leak(Box::new(SendWrapper::new(mounted)))));
}
