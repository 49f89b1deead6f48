use web_sys::DragEvent;

use super::chips::chips;
use super::field::{Field, presence, report_edit};
use crate::LocalFile;
use crate::components::parts::*;

/// A field in which the user chooses or drops files from their device.
///
/// A rejected file is listed with the reason. Use [`use_upload`](crate::use_upload) to send a file to the server.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(files: RwSignal<Vec<LocalFile>>) -> impl IntoView {
/// view! { <FileField label="Receipt" value=files accept="image/*,.pdf" max_bytes=5_000_000 /> }
/// # }
/// ```
#[doc(alias = "dropzone", alias = "attachment")]
#[component(transparent)]
pub fn FileField(
    /// The field's label.
    #[prop(into)]
    label: Text,
    /// The chosen files.
    #[prop(into)]
    value: Bind<Vec<LocalFile>>,
    /// The allowed file types, in the syntax of HTML's `accept`, such as `image/*,.pdf`. By default, all are allowed.
    #[prop(optional, into)]
    accept: String,
    /// The maximum size of a file, in bytes.
    #[prop(default = u64::MAX)]
    max_bytes: u64,
    /// Allows several files. Otherwise a new file replaces the previous one.
    #[prop(optional)]
    multiple: bool,
    /// The path of the tool argument whose errors the field shows. See [`Form`](crate::Form).
    #[prop(optional, into)]
    name: String,
    /// Help text under the field.
    #[prop(optional, into)]
    hint: Option<Text>,
    /// An error to show in place of the hint. It does not prevent the form from being submitted.
    #[prop(optional, into)]
    error: MaybeProp<String>,
    /// Hides the label visually, but keeps it for screen readers.
    #[prop(optional)]
    hide_label: bool,
    /// Prevents the form from being submitted while the field is empty.
    #[prop(optional)]
    required: bool,
    /// Disables the field.
    #[prop(optional, into)]
    disabled: Signal<bool>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<input>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
) -> impl IntoView {
    use_style!("file.css");
    let input = el("input").attr("type", "file").attr("accept", &accept);
    input.set("multiple", multiple.then_some(""));
    let input = Stored::new(input);
    let accept = Stored::new(accept);
    let format = use_format();
    let [too_many, wrong_kind, too_large] =
        [words::ONE_FILE, words::WRONG_FILE_KIND, words::FILE_TOO_LARGE].map(use_word);
    let refusal_of = move |file: &LocalFile| {
        if !is_accepted(&accept.read(), &file.name(), &file.mime_type()) {
            Some(wrong_kind.fill(&[&file.name(), &accept.read()]))
        } else if file.size() > max_bytes {
            Some(too_large.fill(&[&file.name(), &format.bytes(max_bytes)]))
        } else {
            None
        }
    };
    let refusals = RwSignal::new(String::new());
    let is_hovered = RwSignal::new(false);
    let take = move |mut files: Vec<LocalFile>| {
        if !multiple && files.len() > 1 {
            return refusals.set(too_many.get());
        }
        refusals.set(files.iter().filter_map(refusal_of).collect::<Vec<_>>().join("\n"));
        files.retain(|file| refusal_of(file).is_none());
        if !files.is_empty() {
            value.set(if multiple { [value.get(), files].concat() } else { files });
        }
    };
    let on_change = move || {
        take(LocalFile::all_in(&input.read().property("files")));
        // The input is reset so that a file that was removed can be chosen again.
        input.read().set_property("value", &"".into());
    };
    let on_drop = move |event: &DragEvent| {
        // The browser would show the file in place of the widget.
        event.prevent_default();
        is_hovered.set(false);
        if !disabled.get() {
            take(LocalFile::dropped(event));
            report_edit(&input.read());
        }
    };
    let remove = move |at: usize| {
        let mut files = value.get();
        if at < files.len() {
            files.remove(at);
            value.set(files);
        }
    };
    let control = input.get().listen("change", on_change);
    let prompt = if multiple { words::CHOOSE_FILES } else { words::CHOOSE_FILE };
    let beside = div("mw-files")
        .child(span("mw-drop-zone").attr("aria-hidden", "true").child(icon(icon::UP)).bind_text(prompt.into()))
        .child(chips(&control, move || value.get().iter().map(LocalFile::name).collect(), remove, disabled))
        .child(span("mw-file-refusals").role("alert").bind_text_with(move || refusals.get()));
    let problem = presence(required, move || value.get().is_empty());
    Field { label, name, hint, error, hide_label, disabled, class, node_ref }
        .wrap(control, Some(beside), problem)
        .flag("data-drop-target", move || is_hovered.get())
        .on("dragover", move |event: &DragEvent| {
            event.prevent_default();
            is_hovered.set(!disabled.get());
        })
        .listen("dragleave", move || is_hovered.set(false))
        .on("drop", on_drop)
}

/// Checks a file against `accept`. Browsers do not enforce it for dropped files, or for those chosen under "All files".
fn is_accepted(accept: &str, name: &str, mime_type: &str) -> bool {
    let [accept, name, mime_type] = [accept, name, mime_type].map(str::to_ascii_lowercase);
    let matches = |kind: &str| match kind.strip_suffix('*') {
        Some(family) => family == "*/" || mime_type.starts_with(family),
        None if kind.starts_with('.') => name.ends_with(kind),
        None => !kind.is_empty() && mime_type == kind,
    };
    accept.trim().is_empty() || accept.split(',').map(str::trim).any(matches)
}

#[cfg(test)]
mod tests {
    use super::is_accepted;

    #[test]
    fn a_file_is_accepted_by_its_extension_or_its_type() {
        assert!(is_accepted("", "a", ""));
        assert!(is_accepted("*/*", "a", ""));
        assert!(is_accepted("image/*, .pdf", "SCAN.PDF", ""));
        assert!(is_accepted("image/*, .pdf", "a.png", "image/png"));
        assert!(!is_accepted("image/*, .pdf,", "a.pdf.exe", ""));
        assert!(!is_accepted("text/csv", "a.txt", "text/plain"));
    }
}
