//! The author's say in what components keep through a remount.

use leptos::prelude::*;
use leptos::tachys::reactive_graph::OwnedView;

use crate::view_state::TextScope;

/// Keeps every component inside it from saving its place or its text, so that they start afresh after a remount. It
/// adds no element, and does not affect [`use_view_state`](crate::use_view_state).
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(diagnosis: RwSignal<String>) -> impl IntoView {
/// view! { <Transient><TextField label="Diagnosis" value=diagnosis /></Transient> }
/// # }
/// ```
#[component]
pub fn Transient(
    /// What is not kept.
    children: Children,
) -> impl IntoView {
    within(TextScope::opt_out, children)
}

/// Ties what the components inside it keep to a key, such as a record's id. Their text then follows that record through
/// a remount, wherever it is in a list. It adds no element.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(order_id: u32) -> impl IntoView {
/// view! { <StateScope key=order_id.to_string()><TextField label="Note" value=Bind::default() /></StateScope> }
/// # }
/// ```
#[component]
pub fn StateScope(
    /// Tells these components from like ones elsewhere, or at another time.
    #[prop(into)]
    key: String,
    /// What is kept under the key.
    children: Children,
) -> impl IntoView {
    within(move || TextScope::enter(&key, ""), children)
}

fn within(provide: impl FnOnce(), children: Children) -> OwnedView<AnyView> {
    let owner = Owner::new();
    let view = owner.with(|| {
        provide();
        children()
    });
    OwnedView::new_with_owner(view, owner)
}
