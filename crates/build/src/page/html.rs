//! The last stage: compresses the parts, encodes them in base64, and writes them into one ASCII HTML file.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use libdeflater::{CompressionLvl, Compressor};
use mcp_widget_protocol::Manifest;
use mcp_widget_protocol::parts::ATTRIBUTE;
use serde::Serialize;

use crate::page::parts::{self, Parts};
use crate::{Engine, Weight};

/// Levels of compression.
const FASTEST: i32 = 1;
const SMALLEST: i32 = 12;

#[derive(Serialize)]
pub(crate) struct Page<'a> {
    pub manifest: &'a Manifest,
    pub notices: &'a str,
    pub css: &'a str,
    pub loader: &'a str,
    pub skeleton: &'a str,
    /// The script that adds the fonts and the assets. It may be empty.
    pub assets: &'a str,
    /// The official bundle, which the loader evaluates after the first paint.
    pub bridge: Option<&'a str>,
    pub code: Code<'a>,
    /// A second build, for hosts that allow WebAssembly.
    pub simd_code: Option<Code<'a>>,
    pub engine: Engine,
    pub js_engine: Option<&'a str>,
    pub compression: Compression,
    /// Whether the assets and the code are left out of the page, as parts.
    pub is_split: bool,
}

/// A module, and the glue that goes with it.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Code<'a> {
    pub glue: &'a str,
    #[serde(skip)]
    pub module: &'a [u8],
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) enum Compression {
    Off,
    /// Compresses only the module, and quickly. A browser takes longer to pass a large page from frame to frame.
    Draft,
    Best,
}

impl Page<'_> {
    /// Returns the HTML, the parts that it leaves out, and the size of each of its sections.
    pub fn to_html(&self) -> (String, Parts, Vec<Weight>) {
        let title = escape_text(self.manifest.title.as_deref().unwrap_or(&self.manifest.name));
        let head = format!(
            "<!doctype html>\n<html><head><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width,initial-scale=1,viewport-fit=cover\">\
             <title>{title}</title>\n{}\n",
            self.manifest.to_html(),
        );
        let engine = serde_json::json!(self.engine);
        let notices = escape_text(self.notices);
        let end = format!("<script>McpWidget.start({engine})</script>\n<!--\n{notices}-->\n</body></html>\n");
        let mut parts = Parts::new();
        let sections = [
            ("settings", Some(head)),
            ("style sheets", Some(style_element(self.css) + "\n</head>")),
            ("skeleton", Some(format!("<body>{}", escape_markup(self.skeleton)))),
            ("loader", Some(format!("<script>{}</script>\n", escape_script(self.loader)))),
            (
                "fonts and assets",
                (!self.assets.is_empty()).then(|| self.large_script("assets", self.assets, &mut parts)),
            ),
            ("glue", Some(self.large_script("glue", self.code.glue, &mut parts))),
            ("official bridge", self.bridge.map(|bundle| self.bridge_script(bundle))),
            ("compiled code and data", Some(self.module("module", self.code.module, &mut parts))),
            ("glue for SIMD", self.simd_code.map(|code| self.large_script("simd-glue", code.glue, &mut parts))),
            ("code and data for SIMD", self.simd_code.map(|code| self.module("simd-module", code.module, &mut parts))),
            ("JavaScript engine", self.js_engine.map(|script| self.script("engine", script))),
            ("licence notices", Some(end)),
        ];
        let present = sections.iter().filter_map(|(part, html)| Some((*part, html.as_deref()?)));
        let (html, weights) =
            present.map(|(part, html)| (html, Weight { part: part.into(), bytes: html.len() })).unzip();
        (html, parts, weights)
    }

    fn module(&self, name: &str, bytes: &[u8], parts: &mut Parts) -> String {
        if self.is_split { left_out(name, bytes, parts) } else { self.packed(name, bytes) }
    }

    fn large_script(&self, name: &str, source: &str, parts: &mut Parts) -> String {
        if self.is_split { left_out(name, source.as_bytes(), parts) } else { self.script(name, source) }
    }

    fn script(&self, name: &str, source: &str) -> String {
        if self.compression == Compression::Best {
            self.packed(name, source.as_bytes())
        } else {
            format!("<script>{}</script>\n", escape_script(source))
        }
    }

    fn bridge_script(&self, bundle: &str) -> String {
        if self.compression == Compression::Best {
            self.script("bridge", bundle)
        } else {
            self.script("bridge", &format!("McpWidget.evaluateBridge=()=>{{{bundle}}}"))
        }
    }

    /// An inert element that js/unpack.js reads.
    fn packed(&self, name: &str, bytes: &[u8]) -> String {
        let (mark, data) = match self.compression {
            Compression::Off => ("", bytes.into()),
            Compression::Draft => (" data-deflate", deflate(bytes, FASTEST)),
            Compression::Best => (" data-deflate", deflate(bytes, SMALLEST)),
        };
        let data = BASE64_STANDARD.encode(data);
        format!("<script type=\"text/plain\" id=\"mcp-widget-{name}\"{mark}>{data}</script>\n")
    }
}

/// An empty element, which js/parts.js fills.
fn left_out(name: &str, bytes: &[u8], parts: &mut Parts) -> String {
    let names = parts::cut(&deflate(bytes, SMALLEST), parts).join(" ");
    format!("<script type=\"text/plain\" id=\"mcp-widget-{name}\" data-deflate {ATTRIBUTE}=\"{names}\"></script>\n")
}

/// The preview finds the element by its id, to replace a draft's styles in place.
pub(crate) fn style_element(css: &str) -> String {
    format!("<style id=\"mcp-widget-styles\">{}</style>", escape_style(css))
}

fn deflate(bytes: &[u8], level: i32) -> Vec<u8> {
    let mut compressor = Compressor::new(CompressionLvl::new(level).expect("the level is in range"));
    let mut packed = vec![0; compressor.zlib_compress_bound(bytes.len())];
    let length = compressor.zlib_compress(bytes, &mut packed).expect("the bound is enough");
    packed.truncate(length);
    packed
}

/// Copies `text`, and escapes each character that is not ASCII or that `is_unsafe` given the text before it.
fn escape(text: &str, is_unsafe: fn(&[u8], char) -> bool, write_escape: fn(&mut String, char)) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        if !character.is_ascii() || is_unsafe(&text.as_bytes()[..at], character) {
            write_escape(&mut escaped, character);
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn ends_with(before: &[u8], ending: &str) -> bool {
    before.len().checked_sub(ending.len()).is_some_and(|at| before[at..].eq_ignore_ascii_case(ending.as_bytes()))
}

fn escape_text(text: &str) -> String {
    escape(text, |_, next| matches!(next, '&' | '<' | '>'), |out, next| _ = write!(out, "&#{};", u32::from(next)))
}

/// Escapes the characters that are not ASCII, and leaves the tags as they are.
fn escape_markup(html: &str) -> String {
    escape(html, |_, _| false, |out, next| _ = write!(out, "&#{};", u32::from(next)))
}

/// Escapes the last character of `</script` and `<!--`. That is valid in a string, a regular expression and a comment,
/// the only places where minified code can hold them.
fn escape_script(source: &str) -> String {
    escape(
        source,
        |before, next| match next {
            't' | 'T' => ends_with(before, "</scrip"),
            '-' => ends_with(before, "<!-"),
            _ => false,
        },
        |out, next| next.encode_utf16(&mut [0; 2]).iter().for_each(|unit| _ = write!(out, "\\u{unit:04x}")),
    )
}

fn escape_style(css: &str) -> String {
    escape(
        css,
        |before, next| matches!(next, 'e' | 'E') && ends_with(before, "</styl"),
        |out, next| _ = write!(out, "\\{:x} ", u32::from(next)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_can_leave_its_element() {
        assert_eq!(escape_script("'</SCRIPT><!--é👋'"), r"'</SCRIP\u0054><!-\u002d\u00e9\ud83d\udc4b'");
        assert_eq!(escape_style("'</Style>é'"), r"'</Styl\65 >\e9 '");
        assert_eq!(escape_text("</title>-->&é"), "&#60;/title&#62;--&#62;&#38;&#233;");
    }
}
