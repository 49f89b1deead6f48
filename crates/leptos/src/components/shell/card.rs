use crate::components::parts::*;

/// The frame of a view: padding, a heading, and its children in a column. Outside the inline mode, a list among them
/// takes the height that is left.
#[component]
pub fn Card(
    /// The heading.
    #[prop(optional, into)]
    title: Option<Text>,
    /// A line under the heading.
    #[prop(optional, into)]
    subtitle: Option<Text>,
    /// Goes at the end of the heading's row, such as a [`Toolbar`](crate::Toolbar).
    #[prop(optional, into)]
    actions: Option<ViewFnOnce>,
    /// Draws a border. Leave it off on the outermost card, which the host frames.
    #[prop(optional)]
    bordered: bool,
    /// The content.
    children: Children,
) -> impl IntoView {
    use_style(include_str!("card.css"));
    let header = (title.is_some() || subtitle.is_some() || actions.is_some()).then(|| {
        let heading = el("div")
            .children(title.map(|title| el("h2").child(el("bdi").says(title))))
            .children(subtitle.map(|subtitle| el("p").child(el("bdi").says(subtitle))));
        actions.map(ViewFnOnce::run).into_iter().fold(div("mw-card-header").child(heading), El::view)
    });
    let card = div("mw-card").children(header).view(children());
    card.set("data-bordered", bordered.then_some(""));
    card
}
