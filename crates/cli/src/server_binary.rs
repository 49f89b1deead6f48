//! Finds and compiles the workspace's own server.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, bail, ensure};
use cargo_metadata::Message;
use mcp_widget_build::Workspace;
use mcp_widget_build::internal::run_cargo;

pub struct ServerBinary {
    pub package: String,
    pub name: String,
}

impl ServerBinary {
    /// `if_none` ends the error for a workspace that has no binary.
    pub fn find(workspace: &Workspace, name: Option<&str>, if_none: &str) -> anyhow::Result<Self> {
        let metadata = workspace.metadata();
        let members = metadata.workspace_packages().into_iter();
        let all: Vec<_> = members
            .flat_map(|package| package.targets.iter().filter(|it| it.is_bin()).map(move |it| (package, &it.name)))
            .collect();
        let fitting = all.iter().filter(|(package, binary)| match name.or(package.default_run.as_deref()) {
            Some(name) => name == *binary,
            None => all.len() == 1 || metadata.root_package().is_some_and(|root| root.id == package.id),
        });
        match fitting.collect::<Vec<_>>()[..] {
            [(package, binary)] => Ok(Self { package: package.name.to_string(), name: binary.to_string() }),
            _ if all.is_empty() => bail!("this workspace has no server. {if_none}"),
            _ => bail!(
                "name the server with --bin, one of {:?}",
                all.iter().map(|(_, binary)| binary).collect::<Vec<_>>()
            ),
        }
    }

    /// A `cargo build` of this binary, to which the caller adds its options before it calls [`compile`].
    pub fn cargo_build(&self) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--message-format=json-render-diagnostics"]);
        cargo.args(["-p", &self.package, "--bin", &self.name]);
        cargo
    }
}

/// Runs a command from [`ServerBinary::cargo_build`], and returns the path of the executable.
pub fn compile(cargo: &mut Command, report: impl Fn(&str) + Sync) -> anyhow::Result<PathBuf> {
    report("compiling");
    let mut program = None;
    let output = run_cargo(cargo, &report, &mut |line| {
        let Ok(Message::CompilerArtifact(artifact)) = serde_json::from_str(line) else { return };
        if !artifact.fresh {
            report(&format!("compiling ({} is done)", artifact.target.name));
        }
        program = artifact.executable.or(program.take());
    })?;
    ensure!(
        output.status.success(),
        "the server did not compile\n\n{}",
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(program.context("cargo reported no program")?.into())
}
