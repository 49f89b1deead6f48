//! Finds secrets in a widget's HTML, where anyone who can read the widget could take them.

use std::io::Read;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use flate2::read::{DeflateDecoder, GzDecoder, ZlibDecoder};
use regex::bytes::Regex;

use crate::check::findings::About;
use crate::check::rule::Rule;

/// How many nested encodings are unpacked. A compressed script may itself hold base64.
const MAX_DEPTH: usize = 2;
const MAX_UNPACKED_BYTES: u64 = 64 << 20;

/// Strings in compiled code have no separators, so no pattern relies on a word boundary.
const PATTERNS: &[(&str, &str)] = &[
    ("an AWS access key", r"AKIA[A-Z2-7]{16}"),
    ("a GitHub token", r"gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{60}"),
    ("an Anthropic or OpenAI key", r"sk-(?:ant-[a-z]+\d\d|proj|svcacct)-[\w-]{32}|sk-[A-Za-z0-9]{20}T3BlbkFJ"),
    ("a Slack token", r"xox[abpr]-\d{8}[\w-]{10}"),
    ("a Stripe secret key", r"[sr]k_live_[A-Za-z0-9]{20}"),
    ("a private key", r"-----BEGIN [A-Z ]*PRIVATE KEY-----(?:\s|\\[rn])*[A-Za-z0-9+/]{40}"),
    ("a database password", r"(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|redis)://[\w-]+:[\w%!*.-]{6,}@\w"),
];

static KINDS: LazyLock<Vec<(&str, Regex)>> = LazyLock::new(|| {
    PATTERNS.iter().map(|&(kind, pattern)| (kind, Regex::new(&format!("(?-u){pattern}")).unwrap())).collect()
});

pub fn check(html: &str, about: &mut About<'_>) {
    search(html.as_bytes(), 0, &mut { MAX_UNPACKED_BYTES }, about);
}

fn search(bytes: &[u8], depth: usize, budget: &mut u64, about: &mut About<'_>) {
    for (kind, found) in KINDS.iter().filter_map(|(kind, pattern)| Some((kind, pattern.find(bytes)?))) {
        let start = String::from_utf8_lossy(&found.as_bytes()[..8]);
        let place = if depth == 0 { "It" } else { "An encoded part of it" };
        let fix = "Revoke it. Keep secrets on the server, and let the widget call a tool.";
        about.error(Rule::Secret, format!("{place} holds what looks like {kind}: {start}…"), fix);
    }
    let runs = bytes.split(|byte| !byte.is_ascii_alphanumeric() && !b"+/".contains(byte));
    for run in runs.filter(|run| depth < MAX_DEPTH && run.len() >= 24) {
        if let Ok(decoded) = BASE64_STANDARD_NO_PAD.decode(run) {
            search(&inflate(&decoded, budget).unwrap_or(decoded), depth + 1, budget, about);
        }
    }
}

/// Tries the three formats of `DecompressionStream`.
fn inflate(packed: &[u8], budget: &mut u64) -> Option<Vec<u8>> {
    let decoders: [&mut dyn Read; 3] =
        [&mut ZlibDecoder::new(packed), &mut GzDecoder::new(packed), &mut DeflateDecoder::new(packed)];
    decoders.into_iter().find_map(|decoder| {
        let mut bytes = Vec::new();
        let outcome = decoder.take(*budget).read_to_end(&mut bytes);
        *budget -= bytes.len() as u64;
        outcome.is_ok_and(|length| length > packed.len() / 2).then_some(bytes)
    })
}
