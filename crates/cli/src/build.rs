use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use mcp_widget_build::{Bridge, Engine, Overrides, Workspace};
use mcp_widget_protocol::{Manifest, parts};
use sha2::{Digest, Sha256};

use crate::files;
use crate::progress::Progress;

/// Build a widget into one HTML file that any MCP server can serve
#[derive(clap::Args)]
pub struct Build {
    /// The widget's package, unless the workspace has only one
    #[arg(short, long)]
    package: Option<String>,
    /// Where to write the HTML. Its resource metadata goes beside it, with the extension .json
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// In place of the widget's setting: ext-apps, ext-apps-2 or native
    #[arg(long)]
    bridge: Option<Bridge>,
    /// In place of the widget's setting: auto, wasm or js
    #[arg(long)]
    engine: Option<Engine>,
    /// Write static scripts, for hosts that run no others
    #[arg(long)]
    no_compress: bool,
    /// In place of the widget's setting: whether its code goes into a file beside the HTML, with the extension .parts.json
    #[arg(long, value_name = "BOOL")]
    split: Option<bool>,
    /// Fail if Cargo.lock is missing or out of date, and leave it as it is
    #[arg(long)]
    locked: bool,
    /// Build a larger page in less time, for this project's own tests
    #[arg(long, hide = true)]
    quick: bool,
}

impl Build {
    pub fn run(self) -> anyhow::Result<()> {
        let metadata_file = self.out.with_extension("json");
        ensure!(metadata_file != self.out, "--out names the HTML, so end it in .html");
        ensure!(
            is_free(&metadata_file),
            "{} is not a widget's metadata. Move it, or choose another --out",
            metadata_file.display()
        );

        let mut overrides = Overrides::default();
        overrides.bridge = self.bridge;
        overrides.engine = self.engine;
        overrides.compress = self.no_compress.then_some(false);
        overrides.split = self.split;
        overrides.is_quick = self.quick;
        let workspace = if self.locked { Workspace::open_locked(".") } else { Workspace::open(".") }?;
        let package = self.package.map_or_else(|| only_widget(&workspace), Ok)?;
        let progress = Progress::start();
        let name = package.clone();
        let workspace = workspace.with_progress(move |step| progress.step(&format!("{name}: {step}")));
        let built = workspace.build(&package, &overrides)?;

        let manifest = Manifest::from_html(&built.html).context("the widget carries no settings")?;
        let resource = manifest.to_resource(&Sha256::digest(&built.html).into());
        files::write(&self.out, &built.html)?;
        files::write(&metadata_file, serde_json::to_string_pretty(&resource)? + "\n")?;
        let parts_file = self.out.with_extension(parts::EXTENSION);
        if let Some(parts) = &built.parts {
            files::write(&parts_file, parts)?;
        }
        let default_size = workspace.size_without_opt_level(&package, &overrides, &built)?;
        // The workspace owns the progress spinner, so dropping it clears the spinner.
        drop(workspace);
        for weight in &built.weights {
            println!("{:>9}  {}", weight.bytes, weight.part);
        }
        println!("{:>9}  bytes in {}, described by {}", built.html.len(), self.out.display(), metadata_file.display());
        if let Some(parts) = &built.parts {
            println!("{:>9}  bytes in {}, which the server must serve too", parts.len(), parts_file.display());
        }
        if let Some(size) = default_size {
            let cost = built.size() as i64 - size as i64;
            println!("{cost:>+9}  of them for `opt-level`, without which there would be {size}");
        }
        for warning in built.warnings {
            eprintln!("warning: {warning}");
        }
        Ok(())
    }
}

/// Whether the metadata file may be written: it is missing, or holds a widget's metadata. The user names only the HTML
/// file, so `--out package.html` must not overwrite a `package.json`.
fn is_free(metadata_file: &Path) -> bool {
    fs::read_to_string(metadata_file)
        .map_or(!metadata_file.exists(), |text| text.contains(mcp_widget_protocol::MIME_TYPE))
}

fn only_widget(workspace: &Workspace) -> anyhow::Result<String> {
    match (&workspace.widgets()[..], &workspace.metadata().workspace_packages()[..]) {
        ([widget], _) => Ok(widget.to_string()),
        ([], [lone]) => Ok(lone.name.to_string()),
        (widgets, _) => bail!("name the widget with -p. Those with [package.metadata.mcp-widget] are {widgets:?}"),
    }
}
