use mcp_widget::protocol::ResourceContents;

use crate::components::parts::*;
use crate::use_download_file;

/// A button that asks the host to save a text file. If the host refuses, it says so.
#[component]
pub fn Download(
    /// The file's name, such as `report.csv`.
    #[prop(into)]
    name: Text,
    /// The file's format.
    #[prop(default = "text/plain")]
    mime_type: &'static str,
    /// Makes the file's text. It is called only on a press.
    #[prop(into)]
    contents: Callback<(), String>,
    /// Its label.
    children: Children,
) -> impl IntoView {
    use_style(include_str!("refusal.css"));
    let download = use_download_file();
    let save = move || {
        let uri = format!("file:///{}", String::from(js_sys::encode_uri_component(&name.get())));
        download.send(ResourceContents::text(uri, mime_type, contents.run(())));
    };
    let refusal = move || download.error().map(|error| error.to_string()).unwrap_or_default();
    let press = button(el("button"), Variant::Secondary, download.pending(), save);
    el("span")
        .child(press.child(icon(icon::DOWNLOAD)).view(children()))
        .child(el("span").class("mw-refusal").role("alert").live(refusal))
}
