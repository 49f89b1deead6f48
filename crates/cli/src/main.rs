//! The `cargo mcp-widget` command.

mod add;
mod build;
mod check;
mod contract;
mod dev;
mod files;
mod listing;
mod new;
mod node;
mod package;
mod process_tree;
mod progress;
mod sdk;
mod server_binary;
mod target;
mod template;
mod transfer;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The exit code when a command could not run. Code 1 means that `check` found faults, or `contract --check` found
/// drift.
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
    Add(add::Add),
    Dev(dev::Dev),
    Build(build::Build),
    Check(check::Check),
    Contract(contract::Contract),
    Package(package::Package),
}

fn main() -> ExitCode {
    let Cargo::McpWidget(command) = Cargo::parse();
    let outcome = match command {
        Command::New(new) => new.run().map(|()| ExitCode::SUCCESS),
        Command::Add(add) => add.run().map(|()| ExitCode::SUCCESS),
        Command::Dev(dev) => block_on(dev.run()).map(|()| ExitCode::SUCCESS),
        Command::Build(build) => build.run().map(|()| ExitCode::SUCCESS),
        Command::Check(check) => block_on(check.run()),
        Command::Contract(contract) => block_on(contract.run()),
        Command::Package(package) => block_on(package.run()).map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        COULD_NOT_RUN.into()
    })
}

fn block_on<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(work);
    // After Ctrl-C, do not wait for a release build that the preview page has requested.
    runtime.shutdown_background();
    outcome
}
