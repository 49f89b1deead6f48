//! All tickets as a file, which the server may take a while to make.

use leptos::prelude::*;
use mcp_widget_leptos::*;
use widget_contracts::tickets::*;

/// How the export stands. It shows nothing until one is started.
#[component]
pub fn ExportStatus(export: TaskAction<ExportTickets>) -> impl IntoView {
    let dismiss = move || view! { <Button on_press=move || export.clear()>"Dismiss"</Button> };
    let ready = move |file: Export| {
        let count = use_format().number(file.tickets.into());
        view! {
            <div class="flex flex-wrap items-center gap-3">
                <span role="status" class="flex-1">{count} " tickets exported"</span>
                <Saver uri=file.uri />
                {dismiss()}
            </div>
        }
    };
    let failed = move |error: CallError| {
        view! {
            <div class="flex items-center gap-3">
                <Alert tone=Tone::Danger class="flex-1">{error.to_string()}</Alert>
                {dismiss()}
            </div>
        }
    };
    view! {
        <Show when=move || export.pending().get()>
            <div class="flex items-center gap-3">
                <Progress label="Exporting" value=export.fraction() class="flex-1" />
                <Button on_press=move || export.cancel()>"Stop"</Button>
            </div>
        </Show>
        {move || export.output().get().map(ready)}
        {move || export.error().get().map(failed)}
    }
}

#[component]
fn Saver(uri: String) -> impl IntoView {
    let failure = RwSignal::new(None::<String>);
    let fail = move |error: &CallError| failure.set(Some(error.to_string()));
    let download = use_download_file().on_error(fail);
    let read = use_read_resource().on_error(fail).on_success(move |contents| {
        match contents.iter().find_map(|contents| contents.text.clone()) {
            Some(csv) => download.send(protocol::ResourceContents::text(file_uri("tickets.csv"), "text/csv", csv)),
            None => failure.set(Some("The host gave no text for the export.".into())),
        }
    });
    let save = move || {
        failure.set(None);
        read.send(uri.clone());
    };
    view! {
        <Button variant=Variant::Primary on_press=save busy=move || read.pending().get() || download.pending().get()>
            "Save CSV"
        </Button>
        <Toast message=failure tone=Tone::Danger class="order-last w-full" />
    }
}
