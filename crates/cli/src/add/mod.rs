//! `cargo mcp-widget add`: adds a widget and its contract to an existing workspace.

mod layout;
mod manifest;
mod name;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use cargo_metadata::Package;
use layout::Layout;
use manifest::Manifest;

use crate::sdk::Sdk;
use crate::template::{self, Names, Ui};

/// Add a widget, its contract and its test to this workspace
///
/// It overwrites nothing, and prints the lines that are left for you to add to the server.
#[derive(clap::Args)]
pub struct Add {
    /// The widget's package, such as order-list
    name: String,
    /// Where to get mcp-widget, if the workspace does not use it yet. The default is where this command came from
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    sdk: Option<String>,
    /// What the widget's interface is written with
    #[arg(long, value_enum, default_value_t)]
    ui: Ui,
}

impl Add {
    pub fn run(self) -> anyhow::Result<()> {
        name::validate(&self.name)?;
        let layout = Layout::read()?;
        let names = layout.names_for(&self.name);
        let contract_folder = format!("{}-contract", names.widget_folder);
        let folders = [&names.widget_folder, &contract_folder].map(|folder| layout.root().join(folder));
        for (package, folder) in [&names.widget, &names.contract].into_iter().zip(&folders) {
            ensure!(
                !layout.has_package(package),
                "this workspace already has or uses `{package}`. Choose another name"
            );
            ensure!(folder.symlink_metadata().is_err(), "{} already exists. Choose another name", folder.display());
        }
        let sdk = match (layout.sdk()?, &self.sdk) {
            (Some(_), Some(_)) => bail!("this workspace already has a source of mcp-widget. Leave out --sdk"),
            (Some(in_use), None) => in_use,
            (None, Some(given)) => Sdk::parse(given)?,
            (None, None) => Sdk::of_this_command()?,
        };

        let manifests = edit_manifests(&layout, &names, &contract_folder, &sdk, self.ui)?;
        if let Err(error) = write(&names, self.ui, &folders, &manifests) {
            manifests.iter().try_for_each(Manifest::restore)?;
            folders.iter().filter(|folder| folder.exists()).try_for_each(fs::remove_dir_all)?;
            return Err(error.context("nothing was added"));
        }
        println!("Added {} and {contract_folder}.\n", names.widget_folder);
        print!("{}", names.fill(&next_steps(layout.server())));
        Ok(())
    }
}

/// Returns the edited manifests, with the root's first. None of them is saved yet.
fn edit_manifests(
    layout: &Layout,
    names: &Names,
    contract_folder: &str,
    sdk: &Sdk,
    ui: Ui,
) -> anyhow::Result<Vec<Manifest>> {
    let root_file = layout.root().join("Cargo.toml");
    let mut root = Manifest::read(&root_file)?;
    root.add_member(&names.widget_folder)?;
    root.add_member(contract_folder)?;
    let shared = ["workspace", "dependencies"];
    ensure!(
        !root.has(&shared, &names.contract),
        "[workspace.dependencies] already has `{}`. Choose another name",
        names.contract
    );
    root.add(&shared, &names.contract, &format!("{{ path = {} }}", serde_json::json!(contract_folder)))?;
    let builder = layout.server().map(|_| "mcp-widget-build");
    for name in ui.crates().iter().copied().chain(["mcp-widget-protocol"]).chain(builder) {
        root.add(&shared, name, &sdk.dependency(name))?;
    }
    for (name, source) in sdk.patches() {
        root.add(&["patch", "crates-io"], name, &source)?;
    }

    let mut manifests = vec![root];
    if let Some(server) = layout.server() {
        if server.manifest_path != root_file {
            manifests.push(Manifest::read(server.manifest_path.as_ref())?);
        }
        let manifest = manifests.last_mut().context("there is a manifest")?;
        manifest.add(&["dependencies"], &names.contract, "{ workspace = true }")?;
        manifest.add(&["build-dependencies"], "mcp-widget-build", "{ workspace = true }")?;
    }
    Ok(manifests)
}

fn write(names: &Names, ui: Ui, [widget, contract]: &[PathBuf; 2], manifests: &[Manifest]) -> anyhow::Result<()> {
    for files in ui.widget() {
        template::write(files, widget, |text| names.fill(text))?;
    }
    template::write(template::CONTRACT, contract, |text| names.fill(text))?;
    manifests.iter().try_for_each(Manifest::save)?;
    ensure!(
        Layout::read()?.has_package(&names.widget),
        "cargo leaves {} out of the workspace. Take it out of `workspace.exclude`",
        names.widget_folder
    );
    Ok(())
}

fn next_steps(server: Option<&Package>) -> String {
    let build = match server {
        None => include_str!("no-server.txt"),
        Some(server) if server.targets.iter().any(|target| target.is_custom_build()) => {
            include_str!("build-script.txt")
        }
        Some(_) => include_str!("no-build-script.txt"),
    };
    let package = server.map_or("", |server| &server.name);
    format!("{build}\n{}", include_str!("tool.txt")).replace("{{server}}", package)
}
