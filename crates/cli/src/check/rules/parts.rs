//! Checks that the parts of a split widget can be read, and searches them as the page itself is searched.

use mcp_widget_protocol::parts;

use super::secrets;
use crate::check::facts::Widget;
use crate::check::findings::About;
use crate::check::rule::Rule;

pub fn check(widget: &Widget, html: &str, about: &mut About<'_>) {
    for names in parts::listed_in(html) {
        let found: Option<String> = names.iter().map(|name| widget.parts.get(*name).map(String::as_str)).collect();
        let Some(base64) = found else {
            let fix = "Serve each entry of the `.parts.json` file beside the HTML as a blob, under the widget's URI \
                       with `?part=` and the entry's name.";
            return about.error(Rule::Unreadable, "It is split, and its parts cannot be read.", fix);
        };
        secrets::check(&base64, about);
    }
}
