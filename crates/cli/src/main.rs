//! The `cargo mcp-widget` command.

mod build;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Cargo passes a subcommand's own name as its first argument.
#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
enum Cargo {
    /// Tools for MCP Apps written in Rust.
    #[command(subcommand, version)]
    McpWidget(Command),
}

#[derive(Subcommand)]
enum Command {
    Build(build::Build),
}

fn main() -> ExitCode {
    let Cargo::McpWidget(command) = Cargo::parse();
    let outcome = match command {
        Command::Build(build) => build.run(),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
