mod sdk;

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use sdk::Sdk;

macro_rules! template {
    ($($path:literal),*) => { &[$(($path, include_str!(concat!("../../template/", $path, ".in")))),*] };
}

/// Each has a suffix, since `cargo package` leaves out a folder with a `Cargo.toml`.
const FILES: &[(&str, &str)] = template![
    ".gitignore",
    "Cargo.toml",
    "README.md",
    "build.rs",
    "src/main.rs",
    "src/tools.rs",
    "contract/Cargo.toml",
    "contract/src/lib.rs",
    "widget/Cargo.toml",
    "widget/src/lib.rs",
    "widget/tests/widget.rs"
];

/// Write a small project: a contract, a widget with a test, and a server
#[derive(clap::Args)]
pub struct New {
    /// Its folder, in which nothing is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Where the project gets mcp-widget. The default is where this command came from
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    sdk: Option<String>,
}

impl New {
    pub fn run(self) -> anyhow::Result<()> {
        let sdk = self.sdk.as_deref().map_or_else(Sdk::of_this_command, Sdk::parse)?;
        let paths = FILES.iter().map(|(path, _)| *path);
        let taken: Vec<_> = paths.filter(|path| self.folder.join(path).symlink_metadata().is_ok()).collect();
        ensure!(taken.is_empty(), "{} already has {}. Choose another folder", self.folder.display(), taken.join(", "));

        let name = package_name(&std::path::absolute(&self.folder)?.file_name().unwrap_or_default().to_string_lossy());
        for (path, text) in FILES {
            let text = text.replace("{{name}}", &name).replace("{{sdk}}", &sdk.to_toml());
            let file = self.folder.join(path);
            fs::create_dir_all(file.parent().unwrap_or(&self.folder))
                .and_then(|()| File::create_new(&file)?.write_all(text.as_bytes()))
                .with_context(|| format!("cannot write {}", file.display()))?;
        }
        println!("Wrote {name}. To see its widget, and again each time that you save:\n");
        println!("    cd \"{}\"\n    cargo mcp-widget dev", self.folder.display());
        Ok(())
    }
}

/// The suffix keeps it apart from keywords, and from the names of the project's other crates and dependencies.
fn package_name(folder: &str) -> String {
    let ascii = deunicode::deunicode(folder).to_ascii_lowercase();
    let start = ascii.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic());
    let words: Vec<_> =
        start.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{}-mcp", if words.is_empty() { "my".into() } else { words.join("-") })
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_folder_gives_a_name_that_cargo_takes() {
        let names = ["Mon café", "3d_view", "test", "42", "\"; x"].map(super::package_name);
        assert_eq!(names, ["mon-cafe-mcp", "d-view-mcp", "test-mcp", "my-mcp", "x-mcp"]);
    }
}
