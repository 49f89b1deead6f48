//! Keeps other web pages from driving the preview.

use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

pub(crate) async fn own_page_only(request: Request, next: Next) -> Response {
    if is_from_own_page(&request) {
        return next.run(request).await;
    }
    (StatusCode::FORBIDDEN, "The preview answers only its own page, at 127.0.0.1 or localhost.").into_response()
}

fn is_from_own_page(request: &Request) -> bool {
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = header("host").unwrap_or_default();
    // Any other name may be a DNS rebinding attack.
    let is_loopback =
        host.parse::<Authority>().is_ok_and(|it| ["127.0.0.1", "localhost", "[::1]"].contains(&it.host()));
    let is_own_origin = header("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    // An image or a script has no `Origin`. A link to the page itself is harmless.
    let is_own_site =
        request.uri().path() == "/" || matches!(header("sec-fetch-site"), None | Some("same-origin" | "none"));
    is_loopback && is_own_origin && is_own_site
}
