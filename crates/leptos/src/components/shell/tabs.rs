use std::cell::Cell;

use web_sys::Node;

use crate::components::children::{arrange, on_children_change};
use crate::components::draft::keep_position;
use crate::components::parts::*;
use crate::view_state::TextScope;

/// A tab's button, and its panel.
type Pair = (El, El);

#[derive(Clone, Copy)]
struct TabList {
    list: Stored<El>,
    tabs: RwSignal<Vec<Pair>>,
    selected: Bind<usize>,
    /// False while the initial tabs are being created, when the selected tab may not exist yet.
    is_complete: RwSignal<bool>,
}

impl TabList {
    fn shown(self) -> usize {
        let last = if self.is_complete.get() { self.tabs.read().len().saturating_sub(1) } else { usize::MAX };
        self.selected.get().min(last)
    }

    fn on_key(self, event: &KeyboardEvent) {
        let count = self.tabs.read().len();
        let key = event.key();
        let target = match (&*key, arrow_step(&key)) {
            (_, Some(step)) => (self.shown() + count).saturating_add_signed(step) % count,
            ("Home", _) => 0,
            ("End", _) => count - 1,
            _ => return,
        };
        event.prevent_default();
        self.selected.set(target);
        self.tabs.read()[target].0.focus();
    }

    /// Puts the buttons in the order in which the author's view has put the panels.
    fn follow_panels(self) {
        let precedes = |first: &El, second: &El| {
            first.node().compare_document_position(second.node()) & Node::DOCUMENT_POSITION_FOLLOWING != 0
        };
        let mut ordered = Vec::<Pair>::new();
        for tab in self.tabs.get() {
            ordered.insert(ordered.partition_point(|other| precedes(&other.1, &tab.1)), tab);
        }
        arrange(&self.list.read(), ordered.iter().map(|(button, _)| button));
        self.tabs.set(ordered);
        self.is_complete.set(true);
    }
}

/// A tabbed view that shows one of its [`Tab`] children at a time.
///
/// The arrow keys, Home and End move between the tabs. Tabs may be added, removed and reordered.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view() -> impl IntoView {
/// view! {
///     <Tabs>
///         <Tab label="Open">"Three orders"</Tab>
///         <Tab label="Sent">"None"</Tab>
///     </Tabs>
/// }
/// # }
/// ```
#[component(transparent)]
pub fn Tabs(
    /// The index of the visible tab. If it is out of range, the last tab is shown. The user's choice survives a
    /// remount.
    #[prop(optional, into)]
    selected: Bind<usize>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<div>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The tabs.
    children: Children,
) -> impl IntoView {
    use_style!("tabs.css");
    let list = div("mw-tab-list").role("tablist");
    let state = TabList {
        list: Stored::new(list.clone()),
        tabs: RwSignal::default(),
        selected: keep_position("tabs", selected),
        is_complete: RwSignal::new(false),
    };
    let root = div("mw-tabs").child(list.on("keydown", move |event| state.on_key(event)));
    on_children_change(&root, move || state.follow_panels());
    scoped(|| {
        provide_context(state);
        root.view(untrack(children)).customize(class, node_ref)
    })
}

/// One panel of [`Tabs`]. Its content is created when it is first shown, and is then kept.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(count: RwSignal<u32>) -> impl IntoView {
/// view! { <Tabs><Tab label=move || format!("Open ({})", count.get())>"Orders"</Tab></Tabs> }
/// # }
/// ```
///
/// # Panics
///
/// Panics if it is not inside [`Tabs`].
#[component(transparent)]
pub fn Tab(
    /// The label of the tab's button.
    #[prop(into)]
    label: Text,
    /// Extra CSS classes for the tab's panel.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<button>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The content.
    children: Children,
) -> impl IntoView {
    let state: TabList = use_context().expect("a `Tab` must be inside `Tabs`");
    let id = unique_id();
    let panel_id = unique_id();
    let tab = el("button").class("mw-tab");
    let panel = div("mw-tab-panel").role("tabpanel").attr("id", &panel_id).attr("aria-labelledby", &id);
    let this = Stored::new(tab.clone());
    let position = move || state.tabs.read().iter().position(|(other, _)| other.node() == this.read().node());
    state.tabs.write().push((tab.clone(), panel.clone()));
    let is_shown = move || position() == Some(state.shown());
    let tab = tab
        .attr("type", "button")
        .role("tab")
        .attr("id", &id)
        .attr("aria-controls", &panel_id)
        .state("aria-selected", is_shown)
        .bind_attr("tabindex", move || (!is_shown()).then(|| "-1".into()))
        .listen("click", move || state.selected.set(position().unwrap_or_default()))
        .bind_text(label);
    state.list.get().child(tab.clone());
    let removed = tab.clone();
    on_cleanup(move || {
        removed.node().remove();
        state.tabs.try_update(|tabs| tabs.retain(|(other, _)| other.node() != removed.node()));
    });

    let content = Cell::new(Some(children));
    let owner = Owner::new();
    let target = panel.clone();
    effect(move || {
        target.node().set_hidden(!is_shown());
        if is_shown()
            && let Some(children) = content.take()
        {
            owner.with(|| {
                untrack(|| enter_tab(position().unwrap_or_default(), &label.get()));
                target.clone().view(untrack(children))
            });
        }
    });
    panel.customize_around(&tab, class, node_ref)
}

/// Separates the saved text of this tab's components from that of similar components in other tabs.
fn enter_tab(position: usize, label: &str) {
    // A count, as in "Open (3)", is left out because it may differ after a remount.
    let name = label.split('(').next().unwrap_or_default();
    TextScope::enter(&["tab ", &position.to_string()].concat(), name);
}
