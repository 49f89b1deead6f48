use std::ops::Deref;

use leptos::prelude::*;
use mcp_widget::App;
use send_wrapper::SendWrapper;

/// The [`App`], as a value that any closure of a view can capture.
#[derive(Clone, Copy, Debug)]
pub struct AppRef(&'static SendWrapper<App>);

impl Deref for AppRef {
    type Target = App;

    fn deref(&self) -> &App {
        self.0
    }
}

/// The widget's link to its host, for whatever has no hook.
///
/// # Panics
///
/// Outside a component that [`widget!`](crate::widget) or a test has mounted.
#[track_caller]
pub fn use_app() -> AppRef {
    use_context()
        .expect("a hook was used outside the widget. Call it in the body of a component that `widget!` mounts.")
}

pub(crate) fn provide_app(app: App) {
    // The link lasts as long as the page.
    provide_context(AppRef(Box::leak(Box::new(SendWrapper::new(app)))));
}
