use super::parts::*;

/// Gives `input` the look of a search box, and binds it to `query`.
pub(crate) fn search_box(input: El, placeholder: Text, query: Bind<String>) -> El {
    use_style!("search_box.css");
    let typed = input.clone();
    let input = input
        .attr("type", "text")
        .attr("autocomplete", "off")
        .attr("autocapitalize", "off")
        .attr("spellcheck", "false")
        .bind_attr_text("aria-label", placeholder)
        .bind_attr_text("placeholder", placeholder)
        .bind_property("value", move || query.get().into())
        .listen("input", move || query.set(typed.property("value").as_string().unwrap_or_default()));
    el("label").class("mw-search").child(icon(icon::SEARCH)).child(input)
}
