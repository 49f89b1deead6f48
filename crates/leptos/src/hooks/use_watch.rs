use std::any::Any;

use leptos::prelude::*;
use mcp_widget::Watch;
use send_wrapper::SendWrapper;

/// A signal that follows a [`Watch`].
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// let name = use_watch(use_app().tool_name());
/// # }
/// ```
pub fn use_watch<T: Clone + Send + Sync + 'static>(watch: Watch<T>) -> Signal<T> {
    let signal = RwSignal::new(watch.get());
    hold(watch.on_change(move |value| _ = signal.try_set(value.clone())));
    signal.into()
}

/// Keeps a value until the current component is removed.
pub(crate) fn hold(value: impl Sized + 'static) {
    fn hold_boxed(value: Box<dyn Any>) {
        let value = SendWrapper::new(value);
        on_cleanup(move || drop(value));
    }
    hold_boxed(Box::new(value));
}
