use crate::components::parts::*;

/// Grey lines that hold the place of content while it loads.
#[component]
pub fn Skeleton(
    /// How many lines.
    #[prop(default = 3)]
    lines: usize,
) -> impl IntoView {
    skeleton(lines)
}

pub(super) fn skeleton(lines: usize) -> El {
    use_style(include_str!("skeleton.css"));
    div("mw-skeleton")
        .role("status")
        .attr("aria-busy", "true")
        .bind_text("aria-label", words::LOADING.text())
        .children((0..lines).map(|_| el("div")))
}
