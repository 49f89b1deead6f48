//! Generates Rust code from a server's tools, in these stages: `listing` → `schema` → `types` → `generator` → `source`.

mod comments;
mod drift;
mod file;
mod generator;
mod names;
mod outline;
mod schema;
mod source;
mod types;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use outline::Outline;
use reqwest::header::{HeaderName, HeaderValue};
use serde_json::Value;

use crate::listing;
use crate::target::{http_address, is_url, parse_header, stdio_address};

/// Write the Rust contract of any MCP server's tools
///
/// It lists the tools and calls none. The exit code is 1 if --check finds drift, and 2 if it could not run.
#[derive(clap::Args)]
pub struct Contract {
    /// The URL of an MCP server
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    url: Option<String>,
    /// The Rust file to write. One that this command did not write, or that has been edited, is never replaced
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write nothing, and fail if the server and the file differ
    #[arg(long)]
    check: bool,
    /// Write an enum of a number and a string where a schema allows either. By default that is taken for a decimal
    #[arg(long)]
    no_decimals: bool,
    /// Send this header to the URL, such as "Authorization: Bearer …"
    #[arg(long, value_name = "NAME: VALUE", value_parser = parse_header, conflicts_with = "command")]
    header: Vec<(HeaderName, HeaderValue)>,
    /// Read the MCP server that this command starts on stdio
    #[arg(last = true)]
    command: Vec<String>,
}

impl Contract {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let out = self.out.display();
        let saved = file::read(&self.out)?;
        ensure!(saved.is_some() || !self.check, "{out} is missing or empty. Write it first, without --check");

        let tools = listing::fetch(&self.address()?, "Check the URL and its --header, or the command").await?;
        let source = source::write(&tools, !self.no_decimals)?;
        for warning in &source.warnings {
            eprintln!("warning: {warning}");
        }
        let served = Outline::parse(&source.text).context("the generated code is not valid. Please report this")?;
        let is_edited = saved.as_ref().is_some_and(|saved| saved.is_edited);
        let differences = saved.map(|saved| drift::between(&saved.outline, &served));

        match differences {
            // The file is not rewritten, so it keeps the formatting and line endings that its project gave it.
            Some(differences) if differences.is_empty() => println!("{out} matches the server."),
            Some(differences) if self.check => {
                eprintln!("error: {out} and the server have drifted apart:\n");
                for difference in differences {
                    eprintln!("    {difference}");
                }
                eprintln!("\nIf the server is right, run this command again without --check.");
                return Ok(ExitCode::FAILURE);
            }
            _ => {
                ensure!(
                    !is_edited,
                    "{out} has been edited. --check shows how. Keep what you need, and remove the file"
                );
                let text = file::with_checksum(&source.text, &served);
                file::replace(&self.out, &text).with_context(|| format!("cannot write {out}"))?;
                println!("Wrote {out}. Tools: {}. Warnings: {}.", tools.len(), source.warnings.len());
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn address(&self) -> anyhow::Result<Value> {
        if let Some((program, arguments)) = self.command.split_first() {
            return stdio_address(program, arguments);
        }
        let url = self.url.as_deref().unwrap_or_default();
        ensure!(is_url(url), "`{url}` is not a URL that starts with http:// or https://. Put a command after `--`");
        http_address(url, &self.header)
    }
}
