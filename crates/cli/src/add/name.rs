//! Validates the name of a new widget.

use anyhow::ensure;

/// With the prefix `show_`, this is the longest tool name that every host accepts.
const MAX_LENGTH: usize = 59;

/// Rust's keywords and built-in crates, the dependencies of a widget and its contract, and Windows' device names.
const RESERVED: &str = "\
    abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen if \
    impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try \
    type typeof unsafe unsized use virtual where while yield \
    alloc core proc-macro std test \
    egui gloo-events leptos schemars serde wasm-bindgen wasm-bindgen-test web-sys \
    aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

pub fn validate(name: &str) -> anyhow::Result<()> {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
    ensure!(
        name.starts_with(|first: char| first.is_ascii_lowercase()) && name.split(['-', '_']).all(is_word),
        "{name:?} cannot name a package. Use a to z and digits, joined by `-` or `_`, and start with a letter: order-list"
    );
    ensure!(name.len() <= MAX_LENGTH, "the name has {} characters. Keep it to {MAX_LENGTH}", name.len());
    let dashed = name.replace('_', "-");
    ensure!(
        !RESERVED.split(' ').any(|reserved| reserved == dashed) && !dashed.starts_with("mcp-widget"),
        "`{name}` is taken by Rust, Windows or a crate that a widget needs. Choose another name"
    );
    Ok(())
}
