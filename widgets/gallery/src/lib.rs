//! Every component in every state. Inline it shows one specimen, and in full screen all of them.

mod bridge;
mod data;
mod forms;
mod pictures;
mod shell;

use leptos::prelude::*;
use mcp_widget_leptos::*;
use serde::{Deserialize, Serialize};

widget!(Gallery);

type Specimen = (&'static str, fn() -> AnyView);

const SPECIMENS: &[Specimen] = &[
    ("Cards and tabs", shell::cards),
    ("Alerts and badges", shell::tones),
    ("Tool states", shell::tool_states),
    ("Actions", shell::actions),
    ("Form", forms::form),
    ("Choices", forms::choices),
    ("Lists of values", forms::lists),
    ("Overlays", shell::overlays),
    ("Picker", data::picker),
    ("Table", data::table),
    ("Editable table", data::editable_table),
    ("Diff", data::diff),
    ("Charts", pictures::charts),
    ("Stacks and shares", pictures::shares),
    ("Map", pictures::map),
    ("Images", pictures::images),
    ("Markdown", pictures::markdown),
    ("Requests to the host", bridge::requests),
];

#[derive(Clone, Default, Serialize, Deserialize)]
struct Chosen(String);

impl ViewState for Chosen {
    const KEY: &str = "specimen";
}

/// The whole widget.
#[component]
pub fn Gallery() -> impl IntoView {
    let saved = use_view_state::<Chosen>();
    let mode = use_display_mode();
    let chosen = Memo::new(move |_| SPECIMENS.iter().position(|(name, _)| *name == saved.read().0).unwrap_or_default());
    let value = Bind::new(move || SPECIMENS[chosen.get()].0.into(), move |name| saved.set(Chosen(name)));
    let one = move || {
        let options = named(SPECIMENS.iter().map(|(name, _)| *name));
        view! { <Select label="Component" value options /> {move || untrack(SPECIMENS[chosen.get()].1)} }.into_any()
    };
    let all = || {
        let card = |&(title, specimen): &Specimen| view! { <Card title bordered=true>{specimen()}</Card> };
        view! { <div class="specimens">{SPECIMENS.iter().map(card).collect_view()}</div> }.into_any()
    };
    view! {
        <Card attr:id="gallery" title="Component gallery" actions=|| view! { <Toolbar fullscreen=true /> }>
            {move || if mode.get() == DisplayMode::Inline { untrack(one) } else { untrack(all) }}
        </Card>
    }
}

/// Options of a `Select` whose values are their labels.
fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<(String, String)> {
    names.into_iter().map(|name| (name.into(), name.into())).collect()
}

/// Shows a control that chooses one of several cases, above the view of the chosen case.
fn cases(label: &'static str, names: &'static [&'static str], show: fn(usize) -> AnyView) -> AnyView {
    let value = RwSignal::new(names[0].to_owned());
    let shown = move || {
        let case = names.iter().position(|name| *name == *value.read()).unwrap_or_default();
        untrack(|| show(case))
    };
    view! { <Select label value options=named(names.iter().copied()) /> {shown} }.into_any()
}
