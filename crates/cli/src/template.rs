//! The files that `new` and `add` write.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::Context;
use heck::{ToTitleCase, ToUpperCamelCase};

/// The path and the text of each file. The texts contain `{{placeholders}}`.
pub type Template = &'static [(&'static str, &'static str)];

/// Embeds a template's files. They are stored with a suffix, because `cargo package` skips any folder that has a
/// `Cargo.toml`.
macro_rules! template {
    ($folder:literal: $($path:literal),*) => {
        &[$(($path, include_str!(concat!("../template/", $folder, $path, ".in")))),*]
    };
}

pub const PROJECT: Template = template![
    "": ".dockerignore", ".github/workflows/ci.yml", ".gitignore", "AGENTS.md", "Cargo.toml", "Dockerfile", "README.md", "build.rs",
    "src/main.rs", "src/settings.rs", "src/tools.rs"
];
pub const NO_SERVER: Template = template!["no-server/": ".gitignore", "AGENTS.md", "Cargo.toml", "README.md", "contract/Cargo.toml", "contract/src/lib.rs"];
pub const CONTRACT: Template = template!["contract/": "Cargo.toml", "src/lib.rs"];

const LEPTOS_WIDGET: Template = template!["widget/": "Cargo.toml", "src/lib.rs", "tests/widget.rs"];
const EGUI_WIDGET: Template = template!["egui/": "Cargo.toml", "src/lib.rs", "tests/widget.rs"];
const PLAIN_WIDGET: Template = template!["none/": "Cargo.toml", "src/lib.rs", "src/widget.css", "tests/widget.rs"];
/// The two widgets that use `App` directly share their state.
const STATE: Template = &[("src/state.rs", include_str!("../template/state.rs.in"))];

/// What a widget's interface is written with.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Ui {
    /// Leptos, with the SDK's components
    #[default]
    Leptos,
    /// egui, on a canvas
    Egui,
    /// The browser's own elements, through web-sys
    None,
}

impl Ui {
    pub fn widget(self) -> &'static [Template] {
        match self {
            Self::Leptos => &[LEPTOS_WIDGET],
            Self::Egui => &[EGUI_WIDGET, STATE],
            Self::None => &[PLAIN_WIDGET, STATE],
        }
    }

    /// The SDK's crates that the widget takes from `[workspace.dependencies]`.
    pub fn crates(self) -> &'static [&'static str] {
        match self {
            Self::Leptos => &["mcp-widget-leptos"],
            Self::Egui => &["mcp-widget-egui", "mcp-widget"],
            Self::None => &["mcp-widget"],
        }
    }

    /// Fills in what `AGENTS.md` says about the interface, which is the same with and without a server.
    pub fn fill(self, text: &str) -> String {
        let shared = include_str!("../template/ui-rules.md.in");
        let (name, rules) = match self {
            Self::Leptos => ("Leptos", ["", include_str!("../template/widget-rules.md.in")]),
            Self::Egui => ("egui", [shared, include_str!("../template/egui/rules.md.in")]),
            Self::None => ("web-sys", [shared, include_str!("../template/none/rules.md.in")]),
        };
        text.replace("{{widget_rules}}\n", &rules.concat())
            .replace("{{ui}}", name)
            .replace("{{ui_crate}}", &self.crates().join(" -p "))
    }
}

/// What a widget and its contract are called.
pub struct Names {
    pub widget: String,
    /// The path from the workspace's root, with `/` as the separator on every system.
    pub widget_folder: String,
    pub contract: String,
    /// The tool's name, in snake case.
    pub tool: String,
    pub title: String,
    pub uri: String,
    /// The Rust expression that makes the tool's input from the variable `name`.
    pub input_of_name: &'static str,
}

/// The input of the contract in [`CONTRACT`].
pub const PERSON_OF_NAME: &str = "Person { name }";

impl Names {
    pub fn fill(&self, text: &str) -> String {
        text.replace("{{widget}}", &self.widget)
            .replace("{{widget_crate}}", &self.widget.replace('-', "_"))
            .replace("{{widget_folder}}", &self.widget_folder)
            .replace("{{contract}}", &self.contract)
            .replace("{{contract_crate}}", &self.contract.replace('-', "_"))
            .replace("{{tool}}", &self.tool)
            .replace("{{Tool}}", &self.tool.to_upper_camel_case())
            .replace("{{tool_title}}", &self.tool.to_title_case())
            .replace("{{title}}", &self.title)
            .replace("{{uri}}", &self.uri)
            .replace("{{input_of_name}}", self.input_of_name)
    }
}

/// Writes the files of `template` under `folder`, and overwrites none.
pub fn write(template: Template, folder: &Path, fill: impl Fn(&str) -> String) -> anyhow::Result<()> {
    for (path, text) in template {
        let file = folder.join(path);
        fs::create_dir_all(file.parent().unwrap_or(folder))
            .and_then(|()| File::create_new(&file)?.write_all(fill(text).as_bytes()))
            .with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(())
}
