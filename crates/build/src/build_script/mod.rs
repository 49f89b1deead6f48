//! The builder's side of cargo's build script protocol.

pub(crate) mod outer_cargo;
pub(crate) mod stand_in;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, thread};

use mcp_widget_protocol::parts;

use self::stand_in::{DEV_VARIABLE, PAGES_VARIABLE};
use crate::config::workspace::Workspace;
use crate::error::{Error, Result};
use crate::pipeline::Overrides;
use crate::system::files;
use crate::wasm::compile::{NESTED_VARIABLE, RUSTFLAGS_VARIABLE};

const SKIP_VARIABLE: &str = "MCP_WIDGET_SKIP";

/// Builds the widgets `packages` for `include_widget!`. Call it from `build.rs`, as on the [crate's page](crate).
///
/// Each package must be a member of the same workspace.
///
/// Nothing is built for a command that produces no binary, such as an editor's `cargo check`. Nothing is built with
/// `MCP_WIDGET_SKIP=1` either: the server then compiles, but refuses to start.
pub fn widgets<'a>(packages: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let packages: Vec<_> = packages.into_iter().collect();
    let output = PathBuf::from(cargo_variable("OUT_DIR")?).join("mcp-widget");
    let leave_empty = || packages.iter().try_for_each(|package| write_page(&output, package, "", ""));
    println!("cargo::rustc-env={PAGES_VARIABLE}={}", output.display());
    for variable in [SKIP_VARIABLE, DEV_VARIABLE, RUSTFLAGS_VARIABLE] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    if env::var_os(SKIP_VARIABLE).is_some_and(|skip| skip == "1") || env::var_os("DOCS_RS").is_some() {
        return leave_empty();
    }
    if outer_cargo::only_checks() {
        // A check and a build share this script's output. Depending on a missing file makes the next build run it
        // again.
        rerun_if_changed(&output.join("never-written"));
        return leave_empty();
    }

    let workspace = open_workspace(&packages)?;
    if env::var_os(DEV_VARIABLE).is_some() {
        for package in packages {
            let member = workspace.member(package)?;
            rerun_if_changed(member.manifest_path.as_std_path());
            stand_in::write(member, &output)?;
        }
        return Ok(());
    }
    in_parallel(&packages, |package| write_widget(&workspace, package, &output))
}

/// Opens the workspace, and refuses a widget that depends on the package whose build script is running.
fn open_workspace(packages: &[&str]) -> Result<Workspace> {
    let builder = cargo_variable("CARGO_PKG_NAME")?;
    // Continuing would deadlock on a lock that the outer widget build holds.
    if let Ok(widget) = env::var(NESTED_VARIABLE) {
        return Err(circular(&widget, &builder));
    }
    let workspace = Workspace::open(cargo_variable("CARGO_MANIFEST_DIR")?)?;
    for package in packages {
        if workspace.closure(workspace.member(package)?).iter().any(|needed| needed.name == builder) {
            return Err(circular(package, &builder));
        }
    }
    Ok(workspace)
}

fn write_widget(workspace: &Workspace, package: &str, folder: &Path) -> Result<()> {
    let built = workspace.build(package, &Overrides::default())?;
    for source in &built.sources {
        rerun_if_changed(source);
    }
    for warning in built.warnings {
        println!("cargo::warning={warning}");
    }
    write_page(folder, package, &built.html, built.parts.as_deref().unwrap_or_default())
}

/// Writes the two files that `include_widget!` embeds. The parts of a widget that is not split are empty.
fn write_page(folder: &Path, package: &str, html: &str, parts: &str) -> Result<()> {
    files::write(&folder.join(format!("{package}.html")), html)?;
    files::write(&folder.join(format!("{package}.{}", parts::EXTENSION)), parts)
}

/// Most of a widget's build uses one core, so this builds as many widgets at once as cargo has jobs.
fn in_parallel(packages: &[&str], build: impl Fn(&str) -> Result<()> + Sync) -> Result<()> {
    let jobs = env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok()).unwrap_or(1);
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some(package) = packages.get(next.fetch_add(1, Ordering::Relaxed)) {
            build(package).inspect_err(|_| next.store(packages.len(), Ordering::Relaxed))?;
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..packages.len().min(jobs)).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn rerun_if_changed(file: &Path) {
    println!("cargo::rerun-if-changed={}", file.display());
}

fn cargo_variable(name: &str) -> Result<String> {
    env::var(name).map_err(|_| {
        Error::Settings(format!("{name} is not set. Call `widgets` from build.rs; elsewhere use `Workspace::build`."))
    })
}

fn circular(widget: &str, builder: &str) -> Error {
    Error::Settings(format!(
        "the widget `{widget}` depends on `{builder}`, whose build script builds widgets. Move what they share into a \
         third crate that both depend on."
    ))
}
