use mcp_widget_protocol::Png;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use crate::json::{self, Json};

/// The size limit of a picture. It leaves room for text within the result size that every known host passes on.
const MAX_BASE64_CHARACTERS: u32 = 100_000;

#[wasm_bindgen(module = "/js/picture.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = toPng)]
    async fn draw(element: &Element, max_characters: u32) -> Result<JsValue, JsValue>;
}

/// The error of [`to_png`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", crate::words::NO_PICTURE.fill(&[.0]))]
pub struct PictureError(pub(crate) String);

/// Renders an `<svg>` or a `<canvas>` to a PNG, in the theme's colours and on the page's background.
///
/// The picture is scaled down until it fits in a tool's result.
///
/// An SVG is drawn outside the page, so system fonts replace its web fonts, and its `<foreignObject>`s are left out.
#[doc(alias = "screenshot", alias = "snapshot")]
pub async fn to_png(element: &Element) -> Result<Png, PictureError> {
    let problem = |error: JsValue| PictureError(json::get(&error, "message").as_string().unwrap_or_default());
    let picture = draw(element, MAX_BASE64_CHARACTERS).await.map_err(problem)?;
    Ok(Json::from_js(&picture).and_then(|picture| picture.decode().ok()).unwrap_throw())
}
