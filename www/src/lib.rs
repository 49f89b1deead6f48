//! A local web page that calls an MCP server's tools and shows their widgets, without a chat host.
//!
//! The page uses the official host bridge and the specification's double iframe, and emulates the host that you choose.
//! `cargo mcp-widget dev` serves it for you, so you need this crate only to serve it from your own binary.
//!
//! ```no_run
//! # async fn serve(mcp: axum::Router) -> std::io::Result<()> {
//! let app = mcp.merge(mcp_widget_preview::router().await?);
//! # Ok(())
//! # }
//! ```
//!
//! [`router`] is the whole API. The crate has no Cargo features.

mod guard;
mod sandbox;

use std::io;

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, X_FRAME_OPTIONS};
use axum::routing::get;
use axum::{Router, middleware};

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const FILES: &[(&str, &str, &str)] = &[
    ("/", HTML, include_str!("../web/index.html")),
    ("/preview.css", CSS, include_str!("../web/preview.css")),
    ("/frame.css", CSS, include_str!("../web/frame.css")),
    ("/preview.js", SCRIPT, include_str!(concat!(env!("OUT_DIR"), "/preview.js"))),
    ("/inspect.html", HTML, include_str!("../web/inspect.html")),
    ("/inspect.js", SCRIPT, include_str!(concat!(env!("OUT_DIR"), "/inspect.js"))),
];

/// Returns a router that serves the preview at `/`. Merge it with a router that serves MCP at `/mcp`.
///
/// The preview answers only requests for a loopback host name. This function also starts listening on a free port of
/// 127.0.0.1, which is the origin of the widgets' frames.
pub async fn router() -> io::Result<Router> {
    internal::router(Router::new(), internal::Features::default()).await
}

/// For `cargo mcp-widget`. It may change in any release.
#[doc(hidden)]
pub mod internal {
    use super::*;

    /// The emulated hosts, as a JSON object by name.
    pub const PROFILES: &str = include_str!("../web/profiles.json");

    /// A module that the page shares with the scripts of `check`.
    pub const PARAM_HEADERS_JS: &str = include_str!("../web/param-headers.js");

    #[derive(Clone, Copy, Debug, Default)]
    pub struct Features {
        /// Whether the routes `/dev/status` and `/dev/widget` exist.
        pub is_dev: bool,
        /// The server is at `/stdio` and not at `/mcp`.
        pub is_stdio: bool,
    }

    /// Adds the page to `routes`, and guards them all.
    pub async fn router(routes: Router, Features { is_dev, is_stdio }: Features) -> io::Result<Router> {
        let origin = sandbox::start().await?;
        let settings = serde_json::json!({ "sandboxOrigin": origin, "isDev": is_dev, "isStdio": is_stdio });
        // The page calls tools, so another page must not frame it.
        let headers = |kind| [(CONTENT_TYPE, kind), (CACHE_CONTROL, "no-cache"), (X_FRAME_OPTIONS, "DENY")];
        let routes = routes.route("/preview.json", get((headers("application/json"), settings.to_string())));
        let routes = FILES.iter().fold(routes, |all, &(path, kind, body)| all.route(path, get((headers(kind), body))));
        Ok(routes.route_layer(middleware::from_fn(guard::own_page_only)))
    }
}
