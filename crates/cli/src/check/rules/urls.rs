//! Checks the URLs that the HTML loads against the widget's CSP.

use std::sync::LazyLock;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use mcp_widget_protocol::Csp;
use regex::bytes::Regex;
use reqwest::Url;

use crate::check::findings::{About, Level, shorten};
use crate::check::rule::Rule;

static IN_STYLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?-u)(?:url\(\s*["']?|@import\s*["'])(https?://[^"')\s]+)"#).unwrap());
static IN_SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"(?-u)\b(?:(fetch|WebSocket|EventSource)\(|import\s*\(?|from)\s*["'`]((?:https?|wss?)://[\w.:-]+)[/"'`?]"#,
    )
    .unwrap()
});

pub fn check(html: &str, csp: &Csp, about: &mut About<'_>) {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut open = Vec::new();
    let mut has_base = false;
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => {
                let attribute =
                    |name: &str| tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value));
                let (url, kind) = match &tag.name[..] {
                    b"script" | b"img" | b"audio" | b"video" | b"source" => (attribute("src"), "resource"),
                    b"link" if attribute("rel").is_some_and(|rel| rel.contains("stylesheet")) => {
                        (attribute("href"), "resource")
                    }
                    b"iframe" => (attribute("src"), "frame"),
                    b"base" => (attribute("href"), "baseUri"),
                    _ => (None, ""),
                };
                has_base |= kind == "baseUri";
                match url.as_deref().map(str::trim).filter(|url| !url.is_empty()) {
                    Some(url) if url.starts_with("//") => {
                        judge(&format!("https:{url}"), kind, Level::Error, csp, about)
                    }
                    Some(url) if Url::parse(url).is_ok() || has_base => judge(url, kind, Level::Error, csp, about),
                    Some(url) => about.error(
                        Rule::RelativeUrl,
                        format!("It loads \"{}\", but a host has only the HTML.", shorten(url, 200)),
                        "Inline the file.",
                    ),
                    None => {}
                }
                open = tag.name.to_vec();
            }
            // A CSS rule or a call in a script may never be used, so these are only warnings.
            Token::String(text) if open == b"style" => {
                for found in IN_STYLE.captures_iter(&text) {
                    judge(&String::from_utf8_lossy(&found[1]), "resource", Level::Warning, csp, about);
                }
            }
            Token::String(text) if open == b"script" => {
                for found in IN_SCRIPT.captures_iter(&text) {
                    let kind = if found.get(1).is_some() { "connect" } else { "resource" };
                    judge(&String::from_utf8_lossy(&found[2]), kind, Level::Warning, csp, about);
                }
            }
            Token::EndTag(_) => open.clear(),
            _ => {}
        }
    }
}

fn judge(url: &str, kind: &str, level: Level, csp: &Csp, about: &mut About<'_>) {
    let Some(origin) = Url::parse(url).ok().filter(Url::has_host).map(|url| url.origin().ascii_serialization()) else {
        return;
    };
    let declared = match kind {
        "connect" => &csp.connect_domains,
        "frame" => &csp.frame_domains,
        "baseUri" => &csp.base_uri_domains,
        _ => &csp.resource_domains,
    };
    if !declared.iter().flatten().any(|source| allows(source, &origin)) {
        let fix = format!("Add \"{origin}\" to `_meta.ui.csp.{kind}Domains` of the resource, or inline what it loads.");
        about.add(level, Rule::UndeclaredOrigin, format!("It uses {origin}, which its CSP does not declare."), fix);
    }
}

/// Whether a CSP source allows `origin`. The source may lack a scheme or have a path.
fn allows(source: &str, origin: &str) -> bool {
    let (scheme, host) = origin.split_once("://").unwrap_or_default();
    let (allowed_scheme, rest) = source.split_once("://").unwrap_or((scheme, source));
    let allowed = rest.split('/').next().unwrap_or_default().trim_end_matches(":443").to_ascii_lowercase();
    scheme.starts_with(allowed_scheme)
        && allowed.strip_prefix('*').map_or(host == allowed, |suffix| host.ends_with(suffix))
}
