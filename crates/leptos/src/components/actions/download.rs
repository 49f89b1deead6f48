pub use mcp_widget::file_uri;
use mcp_widget::protocol::ResourceContents;

use crate::components::parts::*;
use crate::use_download_file;

/// A button that asks the host to save a file, and shows the error if the host refuses.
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
///
/// Pass exactly one of `contents`, for text, and `bytes`. The function is called only when the button is pressed.
/// Passing neither does not compile:
///
/// ```compile_fail,E0061
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Download name="note.txt">"Save"</Download> }
/// # }
/// ```
#[doc(alias = "export", alias = "save")]
#[component(transparent)]
pub fn Download(
    /// The file's name, such as `report.csv`.
    #[prop(into)]
    name: Text,
    /// The file's MIME type. The default is `text/plain`, or `application/octet-stream` with `bytes`.
    #[prop(optional)]
    mime_type: Option<&'static str>,
    /// The source of the file. Set it through the `contents` or the `bytes` property.
    contents_or_bytes: FileSource,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<button>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The button's label.
    children: Children,
) -> impl IntoView {
    use_style!("refusal.css");
    let download = use_download_file();
    let save = move || {
        let uri = file_uri(&name.get());
        download.send(match contents_or_bytes {
            FileSource::Text(text) => ResourceContents::text(uri, mime_type.unwrap_or("text/plain"), text.run(())),
            FileSource::Bytes(bytes) => {
                ResourceContents::bytes(uri, mime_type.unwrap_or("application/octet-stream"), bytes.run(()))
            }
        });
    };
    let refusal = move || download.error().get().map(|error| words::describe(&error)).unwrap_or_default();
    let press = button(el("button"), Variant::Secondary, download.pending(), save);
    span("mw-download")
        .child(press.clone().child(icon(icon::DOWNLOAD)).view(untrack(children)))
        .child(span("mw-refusal").role("alert").bind_text_with(refusal))
        .customize_parts(&press, &press, class, node_ref)
}

/// The function that produces the file of a [`Download`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum FileSource {
    Text(Callback<(), String>),
    Bytes(Callback<(), Vec<u8>>),
}

/// The builder of the properties, once it has a source.
type WithSource<Name, Mime, Class, Ref, Label> = DownloadPropsBuilder<(Name, Mime, (FileSource,), Class, Ref, Label)>;

// Both properties set the same required field, so passing neither or both is a compile error.
impl<Name, Mime, Class, Ref, Label> DownloadPropsBuilder<(Name, Mime, (), Class, Ref, Label)> {
    /// Sets the function that produces the file's text.
    pub fn contents<M>(
        self,
        text: impl IntoReactiveValue<Callback<(), String>, M>,
    ) -> WithSource<Name, Mime, Class, Ref, Label> {
        self.contents_or_bytes(FileSource::Text(text.into_reactive_value()))
    }

    /// Sets the function that produces the file's bytes.
    pub fn bytes<M>(
        self,
        bytes: impl IntoReactiveValue<Callback<(), Vec<u8>>, M>,
    ) -> WithSource<Name, Mime, Class, Ref, Label> {
        self.contents_or_bytes(FileSource::Bytes(bytes.into_reactive_value()))
    }
}
