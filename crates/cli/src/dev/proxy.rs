//! Passes the page's requests to a server at a URL, which then needs no CORS.

use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use axum::response::IntoResponse;
use axum::routing::any;
use reqwest::{Client, Url, redirect};

pub fn routes(url: Url, headers: Vec<(HeaderName, HeaderValue)>) -> anyhow::Result<Router> {
    // A redirect would take the user's headers to a server that they have not named.
    let client =
        Client::builder().default_headers(headers.into_iter().collect()).redirect(redirect::Policy::none()).build()?;
    let forward = async move |method: Method, headers: HeaderMap, body: Bytes| match client
        .request(method, url.clone())
        .headers(of_mcp(&headers))
        .body(body)
        .send()
        .await
    {
        Ok(reply) => {
            let reply = axum::http::Response::from(reply);
            (reply.status(), of_mcp(reply.headers()), Body::new(reply.into_body())).into_response()
        }
        Err(error) => (StatusCode::BAD_GATEWAY, format!("{:#}", anyhow::Error::from(error))).into_response(),
    };
    Ok(Router::new().route("/mcp", any(forward)).layer(axum::extract::DefaultBodyLimit::disable()))
}

/// The page's cookies and origin are not the server's business.
fn of_mcp(headers: &HeaderMap) -> HeaderMap {
    let is_of_mcp =
        |name: &str| name.starts_with("mcp-") || ["accept", "content-type", "last-event-id"].contains(&name);
    headers
        .iter()
        .filter(|(name, _)| is_of_mcp(name.as_str()))
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect()
}
