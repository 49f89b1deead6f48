use std::cell::Cell;

use crate::components::parts::*;

#[derive(Clone, Copy)]
struct TabList {
    list: Stored<El>,
    tabs: RwSignal<Vec<El>>,
    selected: Bind<usize>,
}

/// Shows one of its [`Tab`] children at a time. The arrow keys, Home and End move between them.
#[component]
pub fn Tabs(
    /// The position of the tab that is shown, from 0.
    #[prop(optional, into)]
    selected: Bind<usize>,
    /// The tabs.
    children: Children,
) -> impl IntoView {
    use_style(include_str!("tabs.css"));
    let tabs = RwSignal::new(Vec::<El>::new());
    let list = el("div").role("tablist").on("keydown", move |event: &KeyboardEvent| {
        let count = tabs.read().len();
        let target = match (&*event.key(), arrow_step(&event.key())) {
            (_, Some(step)) => (selected.get().min(count - 1) + count).saturating_add_signed(step) % count,
            ("Home", _) => 0,
            ("End", _) => count - 1,
            _ => return,
        };
        event.prevent_default();
        selected.set(target);
        tabs.read()[target].focus();
    });
    scoped(|| {
        provide_context(TabList { list: Stored::new(list.clone()), tabs, selected });
        div("mw-tabs").child(list).view(children())
    })
}

/// One page of [`Tabs`]. Its content is made when it is first shown, and then kept.
#[component]
pub fn Tab(
    /// Its name.
    #[prop(into)]
    label: Text,
    /// The content.
    children: Children,
) -> impl IntoView {
    let TabList { list, tabs, selected } = use_context().expect("a `Tab` must be inside `Tabs`");
    let (id, tab) = (unique_id(), el("button"));
    let panel_id = format!("{id}-panel");
    let this = Stored::new(tab.clone());
    let position = move || tabs.read().iter().position(|other| other.node() == this.read().node());
    tabs.write().push(tab.clone());
    // Tabs that come later may be the one that is selected.
    let is_shown = move || position() == Some(selected.get());
    let tab = tab
        .attr("type", "button")
        .role("tab")
        .attr("id", &id)
        .attr("aria-controls", &panel_id)
        .state("aria-selected", is_shown)
        .bind("tabindex", move || {
            let is_entry = is_shown() || (selected.get() >= tabs.read().len() && position() == Some(0));
            (!is_entry).then(|| "-1".into())
        })
        .upon("click", move || selected.set(position().unwrap_or_default()))
        .says(label);
    list.get().child(tab.clone());
    on_cleanup(move || {
        tab.node().remove();
        tabs.try_update(|tabs| tabs.retain(|other| other.node() != tab.node()));
    });

    let panel = el("div").role("tabpanel").attr("id", &panel_id).attr("aria-labelledby", &id);
    let (content, owner, target) = (Cell::new(Some(children)), Owner::new(), panel.clone());
    effect(move || {
        target.node().set_hidden(!is_shown());
        if let Some(children) = is_shown().then(|| content.take()).flatten() {
            owner.with(|| untrack(|| target.clone().view(children())));
        }
    });
    panel
}
