//! Lets the tests change a widget without recompiling the server. A server of your own needs only `include_widget!`.

use std::path::Path;
use std::{env, fs};

use mcp_widget_server::Widget;

/// The environment variable that names a folder of `PACKAGE.html` files.
const FOLDER_VARIABLE: &str = "MCP_WIDGET_DEMO_PAGES";
/// With this variable set, `build.rs` embeds placeholder pages, which hold only the settings of each widget.
const HAS_STAND_INS: bool = option_env!("MCP_WIDGET_DEV").is_some();

/// Works like `include_widget!`, but replaces a placeholder with the page that the tests have built.
macro_rules! widget {
    ($package:literal) => {
        $crate::widgets::built_for_tests($package).unwrap_or_else(|| mcp_widget_server::include_widget!($package))
    };
}
pub(crate) use widget;

pub fn built_for_tests(package: &str) -> Option<Widget> {
    let folder = env::var_os(FOLDER_VARIABLE).filter(|folder| HAS_STAND_INS && !folder.is_empty())?;
    fs::read_to_string(Path::new(&folder).join(format!("{package}.html"))).ok().map(Widget::from_html)
}
