//! The builder's side of cargo's build script protocol.

use std::env;
use std::path::PathBuf;

use crate::compile::NESTED_VARIABLE;
use crate::error::{Error, Result};
use crate::files;
use crate::pipeline::Overrides;
use crate::settings::Settings;
use crate::workspace::Workspace;

const SKIP_VARIABLE: &str = "MCP_WIDGET_SKIP";
/// Set by `cargo mcp-widget dev`, which builds the widgets itself. The server then embeds only their settings.
pub const DEV_VARIABLE: &str = "MCP_WIDGET_DEV";

/// Builds each of `packages`, which are members of this workspace, for `include_widget!`. Call it from `build.rs`.
///
/// With `MCP_WIDGET_SKIP=1`, and on docs.rs, it builds nothing: the server then compiles, but refuses to start.
pub fn widgets<'a>(packages: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let output = PathBuf::from(cargo_variable("OUT_DIR")?).join("mcp-widget");
    let file_of = |package: &str| output.join(format!("{package}.html"));
    println!("cargo::rerun-if-env-changed={SKIP_VARIABLE}");
    println!("cargo::rerun-if-env-changed={DEV_VARIABLE}");
    if env::var_os(SKIP_VARIABLE).is_some_and(|skip| skip == "1") || env::var_os("DOCS_RS").is_some() {
        return packages.into_iter().try_for_each(|package| files::write(&file_of(package), ""));
    }

    let builder = cargo_variable("CARGO_PKG_NAME")?;
    // Going on would wait for ever on a lock that the build above holds.
    if let Ok(widget) = env::var(NESTED_VARIABLE) {
        return Err(circular(&widget, &builder));
    }
    let workspace = Workspace::open(cargo_variable("CARGO_MANIFEST_DIR")?)?;
    for package in packages {
        if workspace.closure(workspace.member(package)?).iter().any(|needed| needed.name == builder) {
            return Err(circular(package, &builder));
        }
        if env::var_os(DEV_VARIABLE).is_some() {
            let member = workspace.member(package)?;
            println!("cargo::rerun-if-changed={}", member.manifest_path);
            let settings = Settings::resolve(member, &Overrides::default())?.manifest.to_html();
            files::write(&file_of(package), settings + include_str!("../page/dev-stand-in.html"))?;
            continue;
        }
        let built = workspace.build(package, &Overrides::default())?;
        files::write(&file_of(package), built.html)?;
        for source in built.sources {
            println!("cargo::rerun-if-changed={}", source.display());
        }
        for warning in built.warnings {
            println!("cargo::warning={warning}");
        }
    }
    Ok(())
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
