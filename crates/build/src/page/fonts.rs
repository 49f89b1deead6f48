//! Moves inlined fonts from a style sheet into a script, since hosts block a font at a `data:` URL.

use std::fmt::Write;
use std::path::Path;

use serde_json::json;

use crate::error::Result;
use crate::system::files;
use crate::tools::esbuild;

/// The start of a font rule, as esbuild writes it when it minifies.
const RULE_START: &str = "@font-face{";

#[derive(Debug, PartialEq)]
struct Font<'a> {
    /// The `@font-face` rule, with a placeholder for each URL.
    rule: String,
    base64: &'a str,
}

/// Returns `css` without its inlined fonts, and the script that adds them.
pub(crate) fn extract(package: &str, css: &str, scratch: &Path) -> Result<(String, String)> {
    let (css, fonts) = split(css);
    if fonts.is_empty() {
        return Ok((css, String::new()));
    }
    files::write(&scratch.join("fonts.js"), include_str!("../../js/fonts.js"))?;
    let mut source = String::from("import { addFont } from './fonts.js';\n");
    for font in fonts {
        let _ = writeln!(source, "addFont({}, {});", json!(font.rule), json!(font.base64));
    }
    Ok((css, esbuild::bundle_script(package, &source, scratch)?))
}

fn split(mut css: &str) -> (String, Vec<Font<'_>>) {
    let mut kept = String::new();
    let mut fonts = Vec::new();
    while let Some(start) = css.find(RULE_START)
        && let Some(length) = css[start..].find('}')
    {
        let rule = &css[start..=start + length];
        kept += &css[..start];
        match inlined_font(rule) {
            Some(font) => fonts.push(font),
            None => kept += rule,
        }
        css = &css[start + rule.len()..];
    }
    (kept + css, fonts)
}

/// If a rule lists several files, this takes the first, as a browser that supports every format does.
fn inlined_font(rule: &str) -> Option<Font<'_>> {
    let mut pieces = rule.split("url(");
    let mut rule = pieces.next()?.to_owned();
    let mut first = None;
    for piece in pieces {
        let (url, after) = piece.split_once(')')?;
        let data = url.trim_matches('"').strip_prefix("data:").and_then(|data| data.split_once(";base64,"));
        first = first.or(data.map(|(_, base64)| base64));
        let _ = write!(rule, "url(#){after}");
    }
    Some(Font { rule, base64: first? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rules_with_an_inlined_file_are_taken_out() {
        let remote = "@font-face{font-family:B;src:url(https://b.example/b.woff2)}";
        let css = format!(
            "a{{color:red}}@font-face{{font-family:A;src:local(A),url(data:font/woff2;base64,QQ==)format(\"woff2\"),\
             url(\"data:font/woff;base64,Qg==\");font-weight:300 900}}{remote}b{{top:0}}"
        );
        let rule = "@font-face{font-family:A;src:local(A),url(#)format(\"woff2\"),url(#);font-weight:300 900}".into();
        assert_eq!(split(&css), (format!("a{{color:red}}{remote}b{{top:0}}"), vec![Font { rule, base64: "QQ==" }]));
    }
}
