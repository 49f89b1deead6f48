//! All tickets as a file, which the server may take a while to make.

use leptos::prelude::*;
use mcp_widget_leptos::*;
use widget_contracts::tickets::*;

/// Shows the export's status, once an export has been started.
#[component]
pub fn ExportStatus(export: TaskAction<ExportTickets>) -> impl IntoView {
    let dismiss = move || view! { <Button on_press=move || export.clear()>"Dismiss"</Button> };
    let ready = move |file: Export| {
        let download = use_download(ReadExport);
        let save = move || download.save(FileId { id: file.uri.clone() });
        let count = use_format().number(file.tickets.into());
        view! {
            <div class="flex flex-wrap items-center gap-3">
                <span role="status" class="flex-1">{count} " tickets exported"</span>
                <Button variant=Variant::Primary on_press=save busy=download.pending()>"Save CSV"</Button>
                {dismiss()}
                <ErrorAlert error=download.error() class="w-full" />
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
