//! The two messages of a widget's handshake. The builder writes them into the page, and the page's loader sends them
//! before the widget runs. `App` sends any that the loader has not sent.

use crate::method::{Initialize, InitializeParams, Initialized, Notification, Request};
use crate::{BRIDGE_VERSION, JsonObject, Manifest, Value};

/// The id of the `ui/initialize` request. The widget's later requests have higher ids.
pub const ID: u32 = 0;

/// Returns the `ui/initialize` request, which introduces the widget.
pub fn request(manifest: &Manifest, offers_tools: bool) -> Value {
    let mut params = InitializeParams { protocol_version: BRIDGE_VERSION.into(), ..InitializeParams::default() };
    params.app_info.name = manifest.name.clone();
    params.app_info.version = manifest.version.clone();
    params.app_capabilities.available_display_modes = manifest.ui.available_display_modes.clone();
    if offers_tools {
        params.app_capabilities.tools.get_or_insert_default().list_changed = Some(true);
    }
    let mut request = message(Initialize::METHOD, serde_json::to_value(params).unwrap_or_default());
    request.insert("id".into(), ID.into());
    request.into()
}

/// Returns the notification that follows the host's answer, and says that the widget is listening.
pub fn acknowledgement() -> Value {
    message(Initialized::METHOD, JsonObject::new().into()).into()
}

fn message(method: &str, params: Value) -> JsonObject {
    let mut message = JsonObject::new();
    message.insert("jsonrpc".into(), "2.0".into());
    message.insert("method".into(), method.into());
    message.insert("params".into(), params);
    message
}
