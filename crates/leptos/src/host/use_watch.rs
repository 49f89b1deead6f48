use leptos::prelude::*;
use mcp_widget::Watch;

use crate::reactive::hold;

/// Returns a signal that follows a [`Watch`].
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
