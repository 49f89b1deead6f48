use crate::components::parts::*;
use crate::use_open_link;

/// A link that the host opens. Only `http`, `https` and `mailto` addresses are links; any other shows as plain text.
/// If the host refuses, the address is shown, for the user to copy.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Link href="https://example.com/terms">"Terms"</Link> }
/// # }
/// ```
#[component(transparent)]
pub fn Link(
    /// The address.
    #[prop(into)]
    href: String,
    /// Classes to add to its own.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Gets its `<a>`.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// Its text.
    children: Children,
) -> impl IntoView {
    let (whole, text) = link(&href);
    let text = text.view(untrack(children));
    whole.customize_parts(&text, &text, class, node_ref)
}

/// A link, and the element in it that takes its text.
pub(crate) fn link(href: &str) -> (El, El) {
    let href = href.trim().to_owned();
    if !may_open(&href) {
        let text = el("span");
        return (text.clone(), text);
    }
    use_style!("link.css");
    use_style!("refusal.css");
    let open = use_open_link();
    let refused = use_word(words::LINK_REFUSED);
    let address = href.clone();
    let anchor = el("a").class("mw-link").attr("href", &href).on("click", move |click: &MouseEvent| {
        // Following it would replace the widget.
        click.prevent_default();
        if !is_second_click(click) {
            open.send(href.clone());
        }
    });
    let refusal = move || open.error().get().map(|_| refused.fill(&[&address])).unwrap_or_default();
    (el("span").child(anchor.clone()).child(span("mw-refusal").role("alert").bind_text_with(refusal)), anchor)
}

fn may_open(href: &str) -> bool {
    let href = href.to_ascii_lowercase();
    ["http://", "https://", "mailto:"].iter().any(|scheme| href.starts_with(scheme))
}
