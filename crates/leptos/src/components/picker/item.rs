use std::fmt;
use std::sync::Arc;

use leptos::prelude::*;

use crate::components::element::El;

/// A function that returns a line of text for a picker's item. Any `Fn(&T) -> String` converts into it.
pub struct ItemText<T>(pub(super) Arc<dyn Fn(&T) -> String + Send + Sync>);

impl<T, F: Fn(&T) -> String + Send + Sync + 'static> From<F> for ItemText<T> {
    fn from(text: F) -> Self {
        Self(Arc::new(text))
    }
}

impl<T> fmt::Debug for ItemText<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ItemText").finish_non_exhaustive()
    }
}

/// A function that returns the view of a picker's item. Any `Fn(T) -> impl IntoView` converts into it.
pub struct ItemView<T>(pub(super) Arc<Draw<T>>);

/// Keeps an element filled with the view of the item that a closure returns.
type Draw<T> = dyn Fn(El, Box<dyn Fn() -> Option<T>>) -> El + Send + Sync;

impl<T: 'static, V: IntoView + 'static, F: Fn(T) -> V + Send + Sync + 'static> From<F> for ItemView<T> {
    fn from(view: F) -> Self {
        let view = Arc::new(view);
        Self(Arc::new(move |element, item| {
            let view = view.clone();
            element.redraw(move |element| element.optional_view(item().map(|item| untrack(|| view(item).into_any()))))
        }))
    }
}

impl<T> fmt::Debug for ItemView<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ItemView").finish_non_exhaustive()
    }
}
