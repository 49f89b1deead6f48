//! Advice for a dependency that does not compile for a browser.

use cargo_metadata::Package;

use crate::config::workspace::Workspace;
use crate::system::process;
use crate::tools::toolchain::{self, TARGET};

/// What cargo prints before the name of a package that has failed.
const FAILURES: [&str; 2] = ["error: could not compile `", "error: failed to run custom build command for `"];

const NO_SYSTEM: &str = "A widget has no sockets, files or threads. Turn off the feature that needs them, such as \
                         Tokio's `net` or `rt-multi-thread`, or move that work to a tool of the server.";
const NEEDS_CLANG: &str = "It has C code, which only clang compiles for WebAssembly. Install clang and llvm-ar, and see \
                           \"Crates with C inside\" in the manual.";
const NEEDS_HEADERS: &str = "Its C code includes headers of a C library, and a browser has none. See \"Crates with C \
                             inside\" in the manual for how to provide them.";

/// Returns notes on each dependency that cargo's `output` says has failed: how the widget uses it, and the way out.
pub(crate) fn notes(workspace: &Workspace, widget: &Package, output: &str) -> String {
    let used = workspace.closure(widget);
    let mut notes = String::new();
    for name in failed_packages(output) {
        let versions: Vec<_> = used.iter().filter(|package| package.name == name && package.id != widget.id).collect();
        let is_named = |package: &&&&Package| output.contains(&format!("{name}-{}", package.version));
        let Some(package) = versions.iter().find(is_named).or(versions.first()) else { continue };
        let way_out = way_out(package, output);
        if way_out.is_some() || package.source.is_some() {
            notes += &format!("\n\nnote: the widget uses `{name}` through these crates:\n\n");
            notes += &users_of(workspace, widget, package);
        }
        notes.extend(way_out.map(|way_out| format!("\n\nhelp: {way_out}")));
    }
    notes
}

fn failed_packages(output: &str) -> impl Iterator<Item = &str> {
    let rests = output.lines().filter_map(|line| FAILURES.iter().find_map(|start| line.strip_prefix(start)));
    rests.filter_map(|rest| rest.split(['`', ' ']).next())
}

fn way_out(package: &Package, output: &str) -> Option<String> {
    let version = &package.version;
    let enable = |requirement: String, feature: &str| {
        format!(
            "Random numbers must come from the browser. Add this to the [dependencies] of the widget:\n\n    \
             {} = {{ version = \"{requirement}\", features = [\"{feature}\"] }}",
            package.name
        )
    };
    match package.name.as_str() {
        "getrandom" if version.minor <= 2 => Some(enable(format!("0.{}", version.minor), "js")),
        // Before 0.3.4, the feature needs a compiler flag too.
        "getrandom" if version.minor == 3 => Some(enable("0.3.4".into(), "wasm_js")),
        "getrandom" => Some(enable(format!("{}.{}", version.major, version.minor), "wasm_js")),
        "uuid" => Some(enable(version.major.to_string(), "js")),
        "mio" | "socket2" | "tokio" | "polling" | "errno" => Some(NO_SYSTEM.into()),
        _ if output.contains("failed to find tool") || output.contains("No available targets") => {
            Some(NEEDS_CLANG.into())
        }
        _ if output.contains(".h' file not found") => Some(NEEDS_HEADERS.into()),
        _ => None,
    }
}

/// Asks cargo, because the workspace's metadata also has the features that only other members turn on.
fn users_of(workspace: &Workspace, widget: &Package, package: &Package) -> String {
    let mut cargo = toolchain::cargo();
    cargo.current_dir(workspace.root()).args(["tree", "--frozen", "--edges=normal", "--color=never"]);
    cargo.args(["--target", TARGET, "--package", &widget.id.repr, "--invert", &package.id.repr]);
    process::run("cargo tree", &mut cargo).unwrap_or_else(|error| error.to_string()).trim_end().into()
}
