use std::cell::Cell;
use std::rc::Rc;

use leptos::prelude::*;
use send_wrapper::SendWrapper;

use crate::reactive::hold;
use crate::{ViewState, use_app};

/// Returns a signal whose value survives when the host remounts the widget.
///
/// The signal starts as the default, and changes when saved state is found. A value that cannot be saved stays in
/// memory, with a warning in the console.
///
/// ```no_run
/// # use leptos::prelude::*;
/// # use mcp_widget_leptos::*;
/// #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
/// struct Draft {
///     note: String,
/// }
/// impl ViewState for Draft {
///     const KEY: &str = "draft";
/// }
///
/// let draft = use_view_state::<Draft>();
/// draft.write().note = "Window seat".into();
/// ```
#[doc(alias = "persist", alias = "widgetState", alias = "setWidgetState")]
pub fn use_view_state<T: ViewState + Clone + Send + Sync>() -> RwSignal<T> {
    let saved = use_app().view_state::<T>();
    let signal = RwSignal::new(saved.watch().get());
    // Set while one side is copied to the other, so that a value which was only loaded does not count as an edit.
    let is_copying = Rc::new(Cell::new(true));

    let flag = is_copying.clone();
    hold(saved.watch().on_change(move |value| unless_copying(&flag, || drop(signal.try_set(value.clone())))));

    let state = SendWrapper::new((saved, is_copying.clone()));
    hold(ImmediateEffect::new(move || {
        let ((saved, flag), Some(value)) = (&*state, signal.try_get()) else { return };
        unless_copying(flag, || {
            if let Err(error) = saved.set(&value) {
                web_sys::console::warn_1(&error.to_string().into());
            }
        });
    }));
    is_copying.set(false);
    signal
}

fn unless_copying(is_copying: &Cell<bool>, copy: impl FnOnce()) {
    if !is_copying.replace(true) {
        copy();
        is_copying.set(false);
    }
}
