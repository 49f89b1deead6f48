//! Builds the workspace's own server.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, bail, ensure};
use cargo_metadata::{Message, Package};
use mcp_widget_build::Workspace;
use mcp_widget_build::internal::{DEV_VARIABLE, PAGES_VARIABLE, write_stand_ins};

pub struct Server {
    pub package: String,
    binary: String,
}

impl Server {
    pub fn find(workspace: &Workspace, name: Option<&str>) -> anyhow::Result<Self> {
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
            [(package, binary)] => Ok(Self { package: package.name.to_string(), binary: binary.to_string() }),
            _ if all.is_empty() => bail!("this workspace has no server. Give --url, or a command after --"),
            _ => bail!(
                "name the server with --bin, one of {:?}",
                all.iter().map(|(_, binary)| binary).collect::<Vec<_>>()
            ),
        }
    }

    /// Gives a copy of the program, since Windows cannot replace one that runs.
    pub fn build(&self, workspace: &Workspace, report: impl Fn(&str)) -> anyhow::Result<PathBuf> {
        report("compiling");
        let metadata = workspace.metadata();
        let folder = metadata.target_directory.join("mcp-widget/servers");
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([
            "build",
            "--quiet",
            "--message-format=json-render-diagnostics",
            "-p",
            &self.package,
            "--bin",
            &self.binary,
        ]);
        if let Some(features) = defaults_without_builder(workspace.member(&self.package)?) {
            let pages = folder.join(".pages");
            write_stand_ins(workspace, pages.as_std_path())?;
            cargo.env(PAGES_VARIABLE, pages).args(["--no-default-features", "--features", &features.join(",")]);
        }
        // This program has stand-ins for its widgets, so it must not take the place of the one in `target/debug`. What
        // it is made of is still shared with `cargo run`.
        cargo.arg("--target-dir").arg(folder.join(".target"));
        cargo.env("CARGO_BUILD_BUILD_DIR", metadata.build_directory.as_ref().unwrap_or(&metadata.target_directory));
        let mut child = cargo
            .env(DEV_VARIABLE, "1")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .context("cannot run cargo")?;
        let stdout = child.stdout.take().context("cargo has no output")?;
        let ending = std::thread::spawn(move || child.wait_with_output());
        let mut program = None;
        for message in Message::parse_stream(BufReader::new(stdout)) {
            if let Message::CompilerArtifact(artifact) = message? {
                if !artifact.fresh {
                    report(&format!("compiling ({} is done)", artifact.target.name));
                }
                program = artifact.executable.or(program);
            }
        }
        let output = ending.join().ok().context("cargo broke off")??;
        ensure!(
            output.status.success(),
            "the server did not compile\n\n{}",
            String::from_utf8_lossy(&output.stderr).trim_end()
        );

        let copies = folder.join(&self.binary);
        // A copy that still runs may not be removable, and then goes the next time.
        let _ = fs::remove_dir_all(&copies);
        fs::create_dir_all(&copies)?;
        let copy = tempfile::tempdir_in(copies)?.keep().join(format!("{}{EXE_SUFFIX}", self.binary));
        fs::copy(program.context("cargo reported no program")?, &copy)?;
        Ok(copy)
    }
}

/// The other default features of `package`, if one does nothing but bring in the builder. That takes long to compile,
/// and this command does its work.
fn defaults_without_builder(package: &Package) -> Option<Vec<&str>> {
    let is_builder = |feature: &&str| package.features.get(*feature).is_some_and(|it| it == &["dep:mcp-widget-build"]);
    let (builders, others): (Vec<_>, Vec<_>) =
        package.features.get("default")?.iter().map(String::as_str).partition(is_builder);
    // `--features` cannot name a `dep:`.
    (!builders.is_empty() && !others.iter().any(|feature| feature.starts_with("dep:"))).then_some(others)
}
