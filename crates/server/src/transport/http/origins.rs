//! Checks `Origin` and `Host`, to block other sites' pages and DNS rebinding.

use axum::http::header::{HOST, ORIGIN};
use axum::http::request::Parts;
use axum::http::uri::{Authority, Uri};
use axum::http::{HeaderValue, StatusCode};

use super::refusal::Refusal;
use crate::Error;
use crate::limits::size::{LOOPBACK_HOSTS, is_loopback};
use crate::settings::Settings;
use crate::util::text::one_line;

const MAX_SHOWN_CHARACTERS: usize = 200;

pub(super) struct Origins {
    /// The allowed hosts. A host without a port allows every port.
    hosts: Vec<Authority>,
    /// The origins that are allowed in addition to loopback, in the form in which a browser sends them.
    pub pages: Vec<HeaderValue>,
}

impl Origins {
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        let host = |name: &str| {
            let problem = || Error::Setup(format!("`allow_host` needs a name such as example.com, and not {name:?}."));
            // An IPv6 address may come without its brackets.
            name.trim().parse().or_else(|_| format!("[{name}]").parse()).map_err(|_| problem())
        };
        let page = |origin: &String| {
            let problem = || format!("`allow_origin` needs an origin such as https://example.com, and not {origin:?}.");
            normalize(origin).ok_or_else(|| Error::Setup(problem()))
        };
        let names = LOOPBACK_HOSTS.into_iter().chain(settings.hosts.iter().map(String::as_str));
        Ok(Self {
            hosts: names.map(host).collect::<Result<_, _>>()?,
            pages: settings.origins.iter().map(page).collect::<Result<_, _>>()?,
        })
    }

    pub fn check(&self, parts: &Parts) -> Result<(), Refusal> {
        let host = match parts.headers.get(HOST) {
            Some(header) => header.as_bytes(),
            None => parts.uri.authority().map(Authority::as_str).unwrap_or_default().as_bytes(),
        };
        if !Authority::try_from(host).is_ok_and(|host| self.has_host(&host)) {
            return Err(forbidden("Host", host, "allow_host"));
        }
        match parts.headers.get(ORIGIN) {
            Some(origin) if !origin.to_str().is_ok_and(|origin| self.has_page(origin)) => {
                Err(forbidden("Origin", origin.as_bytes(), "allow_origin"))
            }
            _ => Ok(()),
        }
    }

    fn has_host(&self, host: &Authority) -> bool {
        self.hosts.iter().any(|allowed| {
            allowed.host().eq_ignore_ascii_case(host.host())
                && allowed.port_u16().is_none_or(|port| host.port_u16() == Some(port))
        })
    }

    fn has_page(&self, origin: &str) -> bool {
        let is_local = |uri: Uri| uri.scheme_str() == Some("http") && uri.host().is_some_and(is_loopback);
        origin.parse().is_ok_and(is_local) || normalize(origin).is_some_and(|origin| self.pages.contains(&origin))
    }
}

/// An origin as a browser sends it: in lower case, and without its scheme's usual port.
fn normalize(origin: &str) -> Option<HeaderValue> {
    let uri: Uri = origin.to_ascii_lowercase().parse().ok()?;
    if uri.path() != "/" || origin.contains('*') {
        return None;
    }
    let scheme = uri.scheme_str()?;
    let usual_port = if scheme == "https" { 443 } else { 80 };
    let port = uri.port_u16().filter(|&port| port != usual_port).map(|port| format!(":{port}"));
    format!("{scheme}://{}{}", uri.host()?, port.unwrap_or_default()).parse().ok()
}

fn forbidden(header: &str, value: &[u8], option: &str) -> Refusal {
    let value = one_line(&String::from_utf8_lossy(value), MAX_SHOWN_CHARACTERS);
    let message = format!("The {header} header `{value}` is not allowed. The server's `{option}` can allow it.");
    tracing::warn!("{message}");
    Refusal::new(StatusCode::FORBIDDEN, "forbidden", message).unread()
}
