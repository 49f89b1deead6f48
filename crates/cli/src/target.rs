//! An MCP server that the user points at.

use std::path::PathBuf;

use anyhow::Context;
use reqwest::header::{HeaderName, HeaderValue};

/// Reads `Name: value`.
pub fn parse_header(text: &str) -> anyhow::Result<(HeaderName, HeaderValue)> {
    let (name, value) = text.split_once(':').context("write it as \"Name: value\"")?;
    Ok((name.trim().parse()?, value.trim().parse()?))
}

/// Also finds `npx.cmd` for `npx` on Windows.
pub fn find_program(name: &str) -> anyhow::Result<PathBuf> {
    which::which(name).ok().with_context(|| format!("`{name}` was not found. Install it on PATH, or give its path"))
}
