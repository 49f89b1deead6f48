use std::path::PathBuf;

use anyhow::ensure;

use crate::sdk::Sdk;
use crate::template::{self, Names, Template, Ui};

const SERVER_AND_CONTRACT: &[(&str, Template)] = &[("", template::PROJECT), ("contract/", template::CONTRACT)];
const CONTRACT_ALONE: &[(&str, Template)] = &[("", template::NO_SERVER)];

/// Write a small project: a contract, a widget with a test, a server, a Dockerfile and a CI workflow
#[derive(clap::Args)]
pub struct New {
    /// Its folder, in which nothing is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Where the project gets mcp-widget. The default is where this command came from
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    sdk: Option<String>,
    /// Write only the widget and its contract, for a server in another language
    #[arg(long)]
    no_server: bool,
    /// What the widget's interface is written with
    #[arg(long, value_enum, default_value_t)]
    ui: Ui,
}

impl New {
    pub fn run(self) -> anyhow::Result<()> {
        let sdk = self.sdk.as_deref().map_or_else(Sdk::of_this_command, Sdk::parse)?;
        let mut parts = Vec::from(if self.no_server { CONTRACT_ALONE } else { SERVER_AND_CONTRACT });
        parts.extend(self.ui.widget().iter().map(|&files| ("widget/", files)));
        let paths =
            parts.iter().flat_map(|(folder, files)| files.iter().map(move |(path, _)| format!("{folder}{path}")));
        let taken: Vec<_> = paths.filter(|path| self.folder.join(path).symlink_metadata().is_ok()).collect();
        ensure!(taken.is_empty(), "{} already has {}. Choose another folder", self.folder.display(), taken.join(", "));

        let name = package_name(&std::path::absolute(&self.folder)?.file_name().unwrap_or_default().to_string_lossy());
        let names = Names {
            widget: "widget".into(),
            widget_folder: "widget".into(),
            contract: "contract".into(),
            tool: "greet".into(),
            title: "Greeting".into(),
            uri: format!("ui://{name}/greeting.html"),
            // A contract that is generated from a server's schemas names its types in another way.
            input_of_name: if self.no_server { "GreetInput { name: Some(name) }" } else { template::PERSON_OF_NAME },
        };
        let dependencies = sdk.to_toml();
        let install = sdk.install_command()?;
        let fill = |text: &str| {
            names
                .fill(&self.ui.fill(text))
                .replace("{{name}}", &name)
                .replace("{{sdk}}", &dependencies)
                .replace("{{install}}", &install)
        };
        for (folder, files) in parts {
            template::write(files, &self.folder.join(folder), fill)?;
        }
        if self.no_server {
            println!(
                "Wrote {name}. {} says how to connect it to your server.",
                self.folder.join("README.md").display()
            );
            return Ok(());
        }
        println!("Wrote {name}. To see its widget, and again each time that you save:\n");
        println!("    cd \"{}\"\n    cargo mcp-widget dev", self.folder.display());
        if sdk.is_local() {
            println!(
                "\nIt takes mcp-widget from a folder of this machine. Before others, Docker or its CI workflow can \
                 build it, name a git URL in Cargo.toml and .github/workflows/ci.yml, as --sdk does."
            );
        }
        Ok(())
    }
}

/// Derives the package's name from the folder's. A suffix keeps it from colliding with keywords, and with the project's
/// other crates and dependencies.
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
