//! The `cargo mcp-widget` command.

mod build;
mod check;
mod dev;
mod new;
mod progress;
mod target;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Apart from 1, by which `check` says that it has found faults.
const COULD_NOT_RUN: u8 = 2;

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
    New(new::New),
    Dev(dev::Dev),
    Build(build::Build),
    Check(check::Check),
}

#[tokio::main]
async fn main() -> ExitCode {
    let Cargo::McpWidget(command) = Cargo::parse();
    let outcome = match command {
        Command::New(new) => new.run().map(|()| ExitCode::SUCCESS),
        Command::Dev(dev) => dev.run().await.map(|()| ExitCode::SUCCESS),
        Command::Build(build) => build.run().map(|()| ExitCode::SUCCESS),
        Command::Check(check) => check.run().await,
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        COULD_NOT_RUN.into()
    })
}
