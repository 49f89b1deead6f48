//! An image editor whose pixel work is done in jobs, so that the page never waits for it.

mod controls;
mod history;
mod lab;
mod stage;

use leptos::ev::DragEvent;
use leptos::prelude::*;
use mcp_widget_leptos::*;

use crate::controls::Controls;
use crate::lab::Lab;
use crate::stage::Stage;

widget!(ImageLab);

/// The whole widget.
#[component]
pub fn ImageLab() -> impl IntoView {
    let lab = Lab::new();
    let mode = use_display_mode();
    let on_drop = move |event: DragEvent| {
        // If the default is prevented, the file field has already handled the drop.
        if !event.default_prevented() {
            event.prevent_default();
            lab.open(LocalFile::dropped(&event));
        }
    };
    let toolbar = move || {
        view! {
            <Toolbar fullscreen=true>
                <Button
                    variant=Variant::Quiet
                    every_click=true
                    disabled=Signal::derive(move || !lab.history.can_undo())
                    on_press=move || lab.history.undo()
                >
                    "Undo"
                </Button>
            </Toolbar>
        }
    };
    view! {
        <div
            class="lab"
            data-fullscreen=move || mode.get() == DisplayMode::Fullscreen
            on:dragover=|event| event.prevent_default()
            on:drop=on_drop
            on:change=move |_| lab.history.end_gesture()
        >
            <Card title=move || lab.name().unwrap_or_else(|| "Image lab".into()) actions=toolbar>
                <div class="workbench">
                    <Stage lab />
                    <Controls lab />
                </div>
                <Status lab />
            </Card>
        </div>
    }
}

#[component]
fn Status(lab: Lab) -> impl IntoView {
    let work = move || {
        view! {
            <Progress label=move || lab.work().map_or("", |work| work.0).to_owned() value=Signal::derive(move || lab.work().map(|work| work.1)) />
            <Button on_press=move || lab.cancel()>"Cancel"</Button>
        }
    };
    view! {
        <div class="status">
            <Show when=move || lab.work().is_some()>{work}</Show>
            <p role="alert">{move || lab.notice.get().err()}</p>
            <p role="status">{move || lab.notice.get().ok()}</p>
        </div>
    }
}
