//! Work that goes on while a component is shown.

use std::time::Duration;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use mcp_widget::{Error, Tool};

use super::hold;
use crate::erased::Cached;
use crate::{use_app, use_update_model_context, use_watch};

/// The latest reply of a tool that is called again `pause` after each reply, while the widget is visible.
pub fn use_poll<T: Tool<Output: Clone + Send + Sync>>(
    tool: T,
    input: T::Input,
    pause: Duration,
) -> Signal<Option<Result<T::Output, Error>>> {
    use_watch(use_app().poll(tool, input, pause))
}

/// Keeps the model told of what the user sees. `describe` runs when a signal that it read has changed, and its text is
/// sent once it has stayed the same for 300 ms. With `None`, nothing is sent.
pub fn use_model_context(describe: impl Fn() -> Option<String> + Send + Sync + 'static) {
    const QUIET_MILLIS: u32 = 300;
    let (update, text) = (use_update_model_context(), Cached::new(describe));
    hold(RenderEffect::new(move |_| text.get().map(|text| Timeout::new(QUIET_MILLIS, move || update.send(text)))));
}

/// Turns true once another instance shows `topic` with a greater `order`. See [`App::superseded`](crate::App::superseded).
pub fn use_superseded(topic: &str, order: f64) -> Signal<bool> {
    use_watch(use_app().superseded(topic, order))
}

/// Runs `handler` when the host is about to remove the widget. Many hosts give no such warning.
pub fn use_teardown<F: Future<Output = ()> + 'static>(handler: impl Fn() -> F + 'static) {
    hold(use_app().on_teardown(handler));
}

/// Offers a tool to the model while the component is shown.
#[cfg(feature = "tools")]
pub fn use_offer<T, F, E>(tool: T, handler: impl Fn(T::Input) -> F + 'static)
where
    T: Tool<Input: schemars::JsonSchema, Output: schemars::JsonSchema>,
    F: Future<Output = Result<T::Output, E>> + 'static,
    E: std::fmt::Display,
{
    hold(use_app().offer(tool, handler));
}
