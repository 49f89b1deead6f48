//! Serves each widget's outer frame from a second origin.

use std::io;
use std::net::Ipv4Addr;

use axum::Router;
use axum::extract::Query;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::get;
use serde::Deserialize;
use tokio::net::TcpListener;

use crate::{HTML, SCRIPT};

#[derive(Deserialize)]
struct Options {
    policy: String,
}

/// Starts the sandbox's server and returns its origin.
pub(crate) async fn start() -> io::Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let origin = format!("http://{}", listener.local_addr()?);
    let script = get(([(CONTENT_TYPE, SCRIPT)], include_str!("../web/sandbox.js")));
    tokio::spawn(axum::serve(listener, Router::new().route("/", get(page)).route("/sandbox.js", script)).into_future());
    Ok(origin)
}

/// Serves the outer frame. The widget's frame inherits its CSP, and cannot loosen a policy that came in a header.
async fn page(Query(Options { policy }): Query<Options>) -> impl IntoResponse {
    // After a comma comes a second policy, which the first cannot override.
    let policies = format!("{policy}, frame-ancestors http://127.0.0.1:* http://localhost:*");
    ([(CONTENT_TYPE, HTML.into()), (CONTENT_SECURITY_POLICY, policies)], include_str!("../web/sandbox.html"))
}
