//! A ticket's files.

use leptos::prelude::*;
use mcp_widget_leptos::*;
use widget_contracts::tickets::*;

/// Shows a ticket's attachments. An upload starts as soon as a file is chosen, and continues after the dialog closes.
#[component]
pub fn Attachments(id: u32, detail: ToolQuery<GetTicket>) -> impl IntoView {
    let upload = use_upload(AttachFile).refreshes(GetTicket);
    let send = move |files: Vec<LocalFile>| files.into_iter().for_each(|file| upload.send(file, TicketId { id }));
    let list = move || {
        let attachments = detail.get()?.attachments.into_iter();
        Some(attachments.map(|attachment| view! { <Saver attachment /> }).collect_view())
    };
    view! {
        <FileField
            label="Add files"
            value=Bind::new(Vec::new, send)
            multiple=true
            max_bytes=MAX_ATTACHMENT_BYTES
            hint=format!("Up to {} each", use_format().bytes(MAX_ATTACHMENT_BYTES))
        />
        <Show when=move || upload.pending().get()>
            <div class="flex items-center gap-3">
                <Progress label="Sending" value=upload.fraction() class="flex-1" />
                <Button on_press=move || upload.cancel()>"Stop"</Button>
            </div>
        </Show>
        <ErrorAlert error=upload.error() />
        <ErrorAlert error=detail.error() />
        <Suspense fallback=|| view! { <Skeleton lines=1 /> }>
            <div class="flex flex-wrap gap-2">{list}</div>
        </Suspense>
    }
}

#[component]
fn Saver(attachment: Attachment) -> impl IntoView {
    let Attachment { id, name, size, .. } = attachment;
    let download = use_download(ReadAttachment);
    view! {
        <Button on_press=move || download.save(FileId { id: id.clone() }) busy=download.pending()>
            <bdi class="truncate">{name}</bdi>
            <bdi class="flex-none font-normal text-secondary">{use_format().bytes(size.into())}</bdi>
        </Button>
        <ErrorAlert error=download.error() class="w-full" />
    }
}
