//! How far the widget and its dependencies are optimized, and whether for size or for speed.

use std::collections::BTreeMap;

use cargo_metadata::Package;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::config::workspace::Workspace;
use crate::error::{Error, Result};

/// Cargo's optimization levels. Where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) enum OptLevel {
    Zero,
    #[default]
    Smallest,
    Small,
    One,
    Two,
    Three,
}

impl OptLevel {
    const ALL: [Self; 6] = [Self::Zero, Self::Smallest, Self::Small, Self::One, Self::Two, Self::Three];

    fn written(self) -> Value {
        match self {
            Self::Zero => json!(0),
            Self::Smallest => json!("z"),
            Self::Small => json!("s"),
            Self::One => json!(1),
            Self::Two => json!(2),
            Self::Three => json!(3),
        }
    }

    /// Returns the level as a setting of a cargo profile.
    pub fn setting(self) -> String {
        format!("opt-level={}", self.written())
    }

    pub fn wasm_opt_flag(self) -> String {
        format!("-O{}", self.written()).replace('"', "")
    }
}

impl TryFrom<Value> for OptLevel {
    type Error = String;

    fn try_from(value: Value) -> std::result::Result<Self, String> {
        let level = Self::ALL.into_iter().find(|level| level.written() == value);
        level.ok_or_else(|| format!("{value} is no level. Give 0, 1, 2 or 3 for speed, or \"s\" or \"z\" for size"))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct OptLevels {
    pub widget: OptLevel,
    pub packages: BTreeMap<String, OptLevel>,
}

impl OptLevels {
    /// Returns the level for `wasm-opt`. It optimizes the whole module, and a lower level would undo work for speed.
    pub fn greatest(&self) -> OptLevel {
        self.packages.values().copied().fold(self.widget, Ord::max)
    }

    /// Returns the profile settings for each configured package, and for the dependencies that only those packages use.
    /// Other crates are left alone, so that Leptos is neither recompiled nor made larger.
    pub fn package_settings(&self, workspace: &Workspace, widget: &Package) -> Result<Vec<String>> {
        let is_chosen = |package: &Package| self.packages.contains_key(package.name.as_str());
        let all = workspace.linked(widget, |_| true);
        let others = workspace.linked(widget, |it| !is_chosen(it));
        let mut levels = BTreeMap::<_, OptLevel>::new();
        for (name, &level) in &self.packages {
            let versions: Vec<_> = all.iter().filter(|package| package.name == name.as_str()).collect();
            if versions.is_empty() {
                return Err(Error::Settings(format!(
                    "{} sets `package.{name}.opt-level`, but the widget does not depend on `{name}`. Give the name as \
                     `cargo tree` does, or remove the setting.",
                    widget.manifest_path
                )));
            }
            for chosen in versions {
                let brought_in = workspace.linked(chosen, |it| !is_chosen(it) && !others.contains(&it));
                for package in brought_in {
                    let known = levels.entry(format!("{}@{}", package.name, package.version)).or_insert(level);
                    *known = level.max(*known);
                }
            }
        }
        Ok(levels.iter().map(|(spec, level)| format!("package.{}.{}", json!(spec), level.setting())).collect())
    }
}
