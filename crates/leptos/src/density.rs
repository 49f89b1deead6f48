//! Chooses the controls' density. They are sized for touch, unless a mouse is the only pointer.

use gloo_utils::{document_element, window};
use leptos::prelude::*;
use mcp_widget::protocol::Platform;

use crate::{App, HostContext, use_app, use_watch};

/// Keeps the `data-density` attribute up to date for the style sheets.
pub(crate) fn mark_density(app: &App) {
    let mark = |context: &HostContext| {
        let _ = document_element().set_attribute("data-density", if is_compact(context) { "compact" } else { "touch" });
    };
    app.context().subscribe(mark).forget();
}

pub(crate) fn use_is_compact() -> Signal<bool> {
    use_watch(use_app().context().map(is_compact).distinct())
}

/// A host may know of a touch screen that the browser does not, and the other way round.
fn is_compact(context: &HostContext) -> bool {
    let device = context.device_capabilities.clone().unwrap_or_default();
    let matches = |query| window().match_media(query).ok().flatten().is_some_and(|list| list.matches());
    let is_touched =
        device.touch == Some(true) || context.platform == Some(Platform::Mobile) || matches("(any-pointer: coarse)");
    !is_touched && device.hover.unwrap_or_else(|| matches("(pointer: fine)"))
}
