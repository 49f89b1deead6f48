//! `cargo mcp-widget check`: gathers facts in Node with the official client and a real browser, and then judges them
//! with the rules in `rules`.

mod facts;
mod findings;
mod rule;
mod rules;
mod survey;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use findings::Findings;
use mcp_widget_protocol::{JsonObject, MIME_TYPE, Manifest, parts};
use reqwest::header::{HeaderName, HeaderValue};
use rule::Rule;
use serde_json::{Value, json};

use crate::target::{find_program, http_address, is_url, parse_header, stdio_address};

const MAX_FILE_BYTES: u64 = 64 << 20;

/// Find why an MCP App would be blank, or be refused, in some host
///
/// It calls only the tools that are marked read-only or that --call names. The exit code is 1 if it finds an error,
/// and 2 if it could not run.
#[derive(clap::Args)]
pub struct Check {
    /// The URL of an MCP server, or a widget's HTML file
    #[arg(value_name = "URL_OR_FILE", required_unless_present = "command", conflicts_with = "command")]
    target: Option<String>,
    /// Also call this tool, with these arguments or those of its schema's examples
    #[arg(long, value_name = "TOOL[=JSON]", value_parser = parse_call)]
    call: Vec<(String, Option<JsonObject>)>,
    /// Send this header to the URL, such as "Authorization: Bearer …"
    #[arg(long, value_name = "NAME: VALUE", value_parser = parse_header)]
    header: Vec<(HeaderName, HeaderValue)>,
    /// Mount the widgets only in this host's profile
    #[arg(long, value_parser = clap::builder::PossibleValuesParser::new(survey::profiles()))]
    profile: Vec<String>,
    /// Mount the widgets in this locale, such as de-DE
    #[arg(long, value_name = "TAG", default_value = "en-US", value_parser = parse_locale)]
    locale: String,
    /// Chrome, Chromium or Edge, if it is not found by itself
    #[arg(long, value_name = "PROGRAM", conflicts_with = "no_browser")]
    browser: Option<String>,
    /// Mount nothing
    #[arg(long)]
    no_browser: bool,
    /// Where to save a screenshot of each mounting
    #[arg(long, value_name = "DIR", default_value = "target/mcp-widget-check")]
    screenshots: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Accept this rule's warnings, so that --strict does not fail on them
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    allow: Vec<Rule>,
    /// Check the MCP server that this command starts on stdio
    #[arg(last = true)]
    command: Vec<String>,
}

impl Check {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let mut job = self.subject()?;
        job["calls"] = self.call.iter().map(|(name, input)| (name, json!(input))).collect();
        let mut findings = Findings::default();
        let browser = match &self.browser {
            Some(program) => Some(find_program(program)?),
            None => survey::find_browser().filter(|_| !self.no_browser),
        };
        match browser {
            Some(program) => {
                job["browsing"] = survey::browsing(&program, &self.profile, &self.locale, &self.screenshots).await?;
            }
            None if self.no_browser => {}
            None => findings.about("check").warning(
                Rule::NoBrowser,
                "No browser was found, so nothing was mounted.",
                "Install Chrome, Chromium or Edge, or name one with --browser.",
            ),
        }

        let facts = survey::run(&job).await?;
        let is_listed =
            |name: &String| facts.unreachable.is_some() || facts.tools.iter().any(|tool| tool["name"] == **name);
        if let Some((name, _)) = self.call.iter().find(|(name, _)| !is_listed(name)) {
            bail!("--call names `{name}`, which is not one of the server's tools");
        }
        rules::apply(&facts, &mut findings);
        findings.allow(&self.allow);
        match self.json {
            true => println!("{:#}", findings.to_json(&facts.observations)),
            false => print!("{}", findings.to_text(&facts.observations)),
        }
        Ok(if findings.fail(self.strict) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    /// Returns the part of survey.js's `Job` that says what to check.
    fn subject(&self) -> anyhow::Result<Value> {
        if let Some((program, arguments)) = self.command.split_first() {
            return Ok(json!({ "server": stdio_address(program, arguments)? }));
        }
        let target = self.target.as_deref().unwrap_or_default();
        if !is_url(target) {
            let file = Path::new(target);
            let parts = read_sidecar(&file.with_extension(parts::EXTENSION))?.unwrap_or_else(|| json!({}));
            return Ok(json!({ "resource": read_file(file)?, "parts": parts }));
        }
        Ok(json!({ "server": http_address(target, &self.header)? }))
    }
}

/// Reads an HTML file as the contents of a resource. Its settings come from a JSON file beside it, or from the HTML.
fn read_file(file: &Path) -> anyhow::Result<Value> {
    let advice =
        || format!("cannot read {}. Give an HTML file in UTF-8, or a URL that starts with http", file.display());
    ensure!(
        file.metadata().with_context(advice)?.len() <= MAX_FILE_BYTES,
        "{} is over 64 MiB, which no host shows",
        file.display()
    );
    let html = read_text(file).with_context(advice)?;
    let beside = read_sidecar(&file.with_extension("json"))?;
    let carried = Manifest::from_html(&html).map(|manifest| json!(manifest.to_resource(&[0; 32]).meta));
    let meta = beside.and_then(|resource| resource.get("_meta").cloned()).or(carried);
    Ok(
        json!({ "uri": file.file_name().map(|name| name.to_string_lossy()), "mimeType": MIME_TYPE, "text": html, "_meta": meta }),
    )
}

/// Returns `None` only if the file does not exist. Ignoring a broken one would report the widget's settings as missing.
fn read_sidecar(file: &Path) -> anyhow::Result<Option<Value>> {
    let text = match read_text(file) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
        other => other.with_context(|| format!("cannot read {}", file.display()))?,
    };
    serde_json::from_str(&text).map(Some).with_context(|| format!("{} is not valid JSON", file.display()))
}

fn read_text(file: &Path) -> std::io::Result<String> {
    Ok(std::fs::read_to_string(file)?.trim_start_matches('\u{feff}').into())
}

fn parse_call(text: &str) -> anyhow::Result<(String, Option<JsonObject>)> {
    let Some((name, input)) = text.split_once('=') else { return Ok((text.into(), None)) };
    Ok((name.into(), Some(serde_json::from_str(input).context("write it as TOOL='{\"field\": \"value\"}'")?)))
}

fn parse_locale(tag: &str) -> anyhow::Result<String> {
    let mut subtags = tag.split('-');
    let is_language = |subtag: &str| matches!(subtag.len(), 2 | 3) && subtag.bytes().all(|it| it.is_ascii_alphabetic());
    let is_subtag = |subtag: &str| matches!(subtag.len(), 1..=8) && subtag.bytes().all(|it| it.is_ascii_alphanumeric());
    ensure!(
        subtags.next().is_some_and(is_language) && subtags.all(is_subtag),
        "write a BCP 47 tag, such as de or pt-BR"
    );
    Ok(tag.into())
}
