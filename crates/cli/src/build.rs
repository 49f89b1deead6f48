use std::fs;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use mcp_widget_build::{Bridge, Engine, Overrides, Workspace};

/// Build a widget into one HTML file that any MCP server can serve.
#[derive(clap::Args)]
pub struct Build {
    /// The widget's package.
    #[arg(short, long)]
    package: String,
    /// Where to write the HTML.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// In place of the widget's setting: ext-apps, ext-apps-2 or native.
    #[arg(long)]
    bridge: Option<Bridge>,
    /// In place of the widget's setting: auto, wasm or js.
    #[arg(long)]
    engine: Option<Engine>,
    /// Write static scripts, for hosts that run no others.
    #[arg(long)]
    no_compress: bool,
}

impl Build {
    pub fn run(self) -> anyhow::Result<()> {
        let mut overrides = Overrides::default();
        overrides.bridge = self.bridge;
        overrides.engine = self.engine;
        overrides.compress = self.no_compress.then_some(false);
        let built = Workspace::open(".")?.build(&self.package, &overrides)?;

        fs::create_dir_all(self.out.parent().unwrap_or(Path::new(".")))
            .and_then(|()| fs::write(&self.out, &built.html))
            .map_err(|error| anyhow!("cannot write {}: {error}", self.out.display()))?;
        for warning in built.warnings {
            eprintln!("warning: {warning}");
        }
        eprintln!("Wrote {} ({} bytes)", self.out.display(), built.html.len());
        Ok(())
    }
}
