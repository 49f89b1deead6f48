//! Components with which the author controls what is kept across a remount.

use leptos::prelude::*;
use leptos::tachys::reactive_graph::OwnedView;

use crate::view_state::TextScope;

/// Prevents the components inside it from saving their position or text, so that they start afresh after a remount.
///
/// It adds no element, and does not affect [`use_view_state`](crate::use_view_state).
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(diagnosis: RwSignal<String>) -> impl IntoView {
/// view! { <Transient><TextField label="Diagnosis" value=diagnosis /></Transient> }
/// # }
/// ```
#[component]
pub fn Transient(
    /// The components whose state is not saved.
    children: Children,
) -> impl IntoView {
    within(TextScope::opt_out, children)
}

/// Ties the saved state of the components inside it to a key, such as a record's id.
///
/// After a remount, their text follows that record to wherever it is in a list. The scope adds no element.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(order_id: u32) -> impl IntoView {
/// view! { <StateScope key=order_id.to_string()><TextField label="Note" value=Bind::default() /></StateScope> }
/// # }
/// ```
#[component]
pub fn StateScope(
    /// The key that distinguishes these components from similar ones elsewhere, or for another record.
    #[prop(into)]
    key: String,
    /// The components whose state is saved under the key.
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
