use mcp_widget::protocol::ResourceContents;

use crate::components::parts::*;
use crate::use_download_file;

/// A button that asks the host to save a file. If the host refuses, it says so.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(note: RwSignal<String>, png: fn() -> Vec<u8>) -> impl IntoView {
/// view! {
///     <Download name="note.txt" contents=move || note.get()>"Save the text"</Download>
///     <Download name="note.png" mime_type="image/png" bytes=png>"Save a picture"</Download>
/// }
/// # }
/// ```
#[component(transparent)]
pub fn Download(
    /// The file's name, such as `report.csv`.
    #[prop(into)]
    name: Text,
    /// The file's format. The default is `text/plain`, or with `bytes` it is `application/octet-stream`.
    #[prop(optional)]
    mime_type: Option<&'static str>,
    /// Makes the file's text. It is called only on a press.
    #[prop(optional, into)]
    contents: Option<Callback<(), String>>,
    /// Makes the file's bytes, in place of `contents`.
    #[prop(optional, into)]
    bytes: Option<Callback<(), Vec<u8>>>,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<button>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// Its label.
    children: Children,
) -> impl IntoView {
    use_style!("refusal.css");
    assert!(contents.is_some() != bytes.is_some(), "give `Download` either `contents` or `bytes`");
    let download = use_download_file();
    let save = move || {
        let uri = file_uri(&name.get());
        if let Some(contents) = contents {
            download.send(ResourceContents::text(uri, mime_type.unwrap_or("text/plain"), contents.run(())));
        } else if let Some(bytes) = bytes {
            download.send(ResourceContents::bytes(uri, mime_type.unwrap_or("application/octet-stream"), bytes.run(())));
        }
    };
    let refusal = move || download.error().map(|error| error.to_string()).unwrap_or_default();
    let press = button(el("button"), Variant::Secondary, download.pending(), save);
    span("mw-download")
        .child(press.clone().child(icon(icon::DOWNLOAD)).view(untrack(children)))
        .child(span("mw-refusal").role("alert").bind_text_with(refusal))
        .customize_parts(&press, &press, class, node_ref)
}

/// The URI under which a host saves a file as `name`, for [`use_download_file`].
pub fn file_uri(name: &str) -> String {
    format!("file:///{}", String::from(js_sys::encode_uri_component(name)))
}
