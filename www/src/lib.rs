//! A web page that runs an MCP server's tools and shows their widgets, on the official host bridge and under the
//! specification's default content security policy.

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, X_FRAME_OPTIONS};
use axum::routing::get;

const FILES: [(&str, &str, &str); 3] = [
    ("/", "text/html; charset=utf-8", include_str!("../web/index.html")),
    ("/preview.css", "text/css; charset=utf-8", include_str!("../web/preview.css")),
    ("/preview.js", "text/javascript; charset=utf-8", include_str!(concat!(env!("OUT_DIR"), "/preview.js"))),
];

/// Serves the page at `/`. Merge it with a router that has MCP at `/mcp`.
pub fn router() -> Router {
    FILES.into_iter().fold(Router::new(), |router, (path, kind, body)| {
        // The page calls tools, so another page must not frame it.
        let headers = [(CONTENT_TYPE, kind), (CACHE_CONTROL, "no-cache"), (X_FRAME_OPTIONS, "DENY")];
        router.route(path, get(async move || (headers, body)))
    })
}
