//! Placeholder pages that hold only a widget's settings. The server embeds them under `cargo mcp-widget dev`, which
//! builds the widgets itself, so that editing a widget does not relink the server.

use std::path::Path;

use cargo_metadata::Package;

use crate::config::settings::Settings;
use crate::error::Result;
use crate::{Overrides, Workspace};

/// The environment variable that `cargo mcp-widget dev` sets when it builds the server.
pub const DEV_VARIABLE: &str = "MCP_WIDGET_DEV";
/// The environment variable that names the folder in which `include_widget!` finds `PACKAGE.html`.
pub const PAGES_VARIABLE: &str = "MCP_WIDGET_PAGES";

pub(crate) fn write(widget: &Package, folder: &Path) -> Result<()> {
    let settings = Settings::resolve(widget, &Overrides::default())?.manifest.to_html();
    let page = format!("<!doctype html>\n{settings}{}", include_str!("../../page/dev-stand-in.html"));
    super::write_page(folder, &widget.name, &page, "")
}

/// Writes a placeholder page for every member of the workspace, since a widget need not have a settings table.
pub fn write_stand_ins(workspace: &Workspace, folder: &Path) -> Result<()> {
    workspace.metadata.workspace_packages().into_iter().try_for_each(|member| write(member, folder))
}
