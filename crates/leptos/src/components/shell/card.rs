use leptos::prelude::*;

use crate::Text;
use crate::style::use_style;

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
        view! {
            <div class="mw-card-header">
                <div>
                    {title.map(|title| view! { <h2>{title.view()}</h2> }.into_any())}
                    {subtitle.map(|subtitle| view! { <p>{subtitle.view()}</p> }.into_any())}
                </div>
                {actions.map(ViewFnOnce::run)}
            </div>
        }
        .into_any()
    });
    view! { <div class="mw-card" data-bordered=bordered>{header} {children()}</div> }.into_any()
}
