//! The files that the widget's Rust code reads with `mcp_widget::asset`.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::config::settings::Settings;
use crate::error::Result;
use crate::system::files;

/// Returns a script that holds each asset as a `data:` URL.
pub(crate) fn script(settings: &Settings) -> Result<String> {
    if settings.assets.is_empty() {
        return Ok(String::new());
    }
    let mut urls = BTreeMap::new();
    for path in &settings.assets {
        let mime_type = mime_guess::from_path(path).first_or_octet_stream();
        let data = BASE64_STANDARD.encode(files::read(&settings.folder.join(path))?);
        urls.insert(path, format!("data:{mime_type};base64,{data}"));
    }
    Ok(format!("McpWidget.assets={};", serde_json::json!(urls)))
}
