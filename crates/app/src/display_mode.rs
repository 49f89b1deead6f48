//! Changes the display mode by the specification's rules: a widget asks only for a mode that both sides have declared.

use mcp_widget_protocol::Value;
use mcp_widget_protocol::method::{DisplayModeChoice, Request, RequestDisplayMode};

use crate::json::{self, Json};
use crate::reply::check;
use crate::session::Session;
use crate::{App, Call, DisplayMode, Error, HostContext, Watch};

impl App {
    /// Requests a display mode, such as fullscreen, and returns the mode that the widget is in afterwards.
    ///
    /// The host may choose another mode. For a mode that is not [available](Self::is_display_mode_available), nothing
    /// is sent.
    #[doc(alias = "requestDisplayMode")]
    pub fn request_display_mode(&self, mode: DisplayMode) -> Call<DisplayMode> {
        let mut params = DisplayModeChoice::default();
        params.mode = mode;
        Call::new(&self.0, RequestDisplayMode::METHOD, json::encode(&params), adopt).unless_answered_by(stay)
    }

    /// Returns a watch of whether the host offers a display mode, and the widget's settings allow it.
    #[doc(alias = "availableDisplayModes")]
    pub fn is_display_mode_available(&self, mode: DisplayMode) -> Watch<bool> {
        let declared = self.0.manifest.ui.available_display_modes.clone();
        self.0.context.map(move |context| is_available(mode, declared.as_deref(), context)).distinct()
    }
}

fn is_available(mode: DisplayMode, declared: Option<&[DisplayMode]>, context: &HostContext) -> bool {
    // A host that names no modes is still able to show a widget inline, so there is always a way back.
    let offered = context.available_display_modes.as_deref().unwrap_or(&[DisplayMode::Inline]);
    offered.contains(&mode) && declared.is_none_or(|declared| declared.contains(&mode))
}

/// Answers a request for a mode that is not available, with a reply that changes nothing.
fn stay(session: &Session, params: &Value) -> Option<Result<Json, Error>> {
    let mode = Json::from(&params["mode"]).decode().ok()?;
    let declared = session.manifest.ui.available_display_modes.as_deref();
    session.context.with(|context| !is_available(mode, declared, context)).then(|| Ok(Json::default()))
}

/// Applies the mode in the host's reply to the context, since not every host sends a context change afterwards.
fn adopt(session: &Session, reply: Json) -> Result<DisplayMode, Error> {
    check(&reply)?;
    let mut change = HostContext::default();
    change.display_mode = reply.get("mode").and_then(|mode| mode.decode().ok());
    session.change_context(change);
    Ok(session.context.with(|context| context.display_mode.unwrap_or_default()))
}
