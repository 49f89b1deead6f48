use crate::components::parts::*;
use crate::use_open_link;

/// A link that the host opens.
///
/// Only `http`, `https` and `mailto` addresses become links, and any other is shown as plain text. If the host refuses,
/// the address is shown for the user to copy.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! { <Link href="https://example.com/terms">"Terms"</Link> }
/// # }
/// ```
#[component(transparent)]
pub fn Link(
    /// The URL to open.
    #[prop(into)]
    href: String,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<a>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The link's text.
    children: Children,
) -> impl IntoView {
    let (whole, text) = link(&href);
    let text = text.view(untrack(children));
    whole.customize_parts(&text, &text, class, node_ref)
}

/// Creates a link. Returns the outer element, and the inner one that takes the text.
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
        // Following the link would navigate the widget's frame.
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
