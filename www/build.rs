//! Bundles the pages' scripts with the official client and host bridge.

use std::path::{Path, PathBuf};

use mcp_widget_build::internal::{Packages, bundle_page_script};

const PACKAGES: Packages =
    Packages { name: "preview", manifest: include_str!("package.json"), lockfile: include_str!("package-lock.json") };

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for script in ["preview.js", "inspect.js"] {
        let output = PathBuf::from(std::env::var("OUT_DIR")?).join(script);
        if std::env::var_os("DOCS_RS").is_some() {
            std::fs::write(output, "")?;
            continue;
        }
        let entry = Path::new(&std::env::var("CARGO_MANIFEST_DIR")?).join("web").join(script);
        for input in bundle_page_script(&entry, &PACKAGES, &output)? {
            println!("cargo::rerun-if-changed={}", input.display());
        }
    }
    Ok(())
}
