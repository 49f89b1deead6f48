//! A flow chart that grows while the model writes it, and that the model and the user then edit together.

mod arrows;
mod board;
mod camera;
mod controls;
mod keyboard;
mod label_editor;
mod nodes;
mod pointer;
mod surface;

use std::sync::Arc;

use flow_contract::{DrawFlow, Flow};
use leptos::prelude::*;
use mcp_widget_leptos::*;

use crate::board::Board;
use crate::controls::{EditBar, HistoryBar};
use crate::surface::Surface;

widget!(FlowBoard);

/// The whole widget. `draw_flow` and `show_flow` have the same output, so it need not tell them apart.
#[component]
pub fn FlowBoard() -> impl IntoView {
    let call = use_tool(DrawFlow);
    let document = use_document::<Flow>(Signal::derive(move || call.read().ready().map(|it| it.flow_id.clone())));

    // The arguments are shown only if they were streamed, which happens once. A host also replays them at each remount,
    // but by then they are outdated.
    let has_streamed = Memo::new(move |before| before == Some(&true) || *call.read() == ToolState::Streaming);
    let sketch = use_streamed_input(DrawFlow);
    let flow = Memo::new(move |_| {
        // If the server is unreachable, as in a host that forbids tool calls, only the arguments can be shown.
        let is_offline = matches!(document.status().get(), DocumentStatus::Offline(_));
        let is_wanted = has_streamed.get() || (is_offline && !sketch.read().nodes.is_empty());
        let is_sketched = is_wanted && call.with(|call| call.is_pending() || call.ready().is_some());
        document.get().or_else(|| is_sketched.then(|| Arc::new(sketch.read().to_flow().0)))
    });
    let has_flow = Memo::new(move |_| flow.read().is_some());

    let waiting = move || {
        let is_loading = move || document.status().get() == DocumentStatus::Loading;
        view! { <ToolView tool=DrawFlow let:_handle><Show when=is_loading><Card><Skeleton /></Card></Show></ToolView> }
    };
    let shown = Signal::derive(move || flow.get().unwrap_or_default());
    view! { <Show when=move || has_flow.get() fallback=waiting>{untrack(|| editor(Board::new(document, shown)))}</Show> }
}

fn editor(board: Board) -> impl IntoView {
    let title = move || Some(board.flow.read().title.clone()).filter(|it| !it.is_empty()).unwrap_or("Flow".into());
    view! {
        <Card class="flow" title actions=move || view! { <HistoryBar board /> }>
            <Surface board />
            <EditBar board />
        </Card>
    }
}
