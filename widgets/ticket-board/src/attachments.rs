//! A ticket's files.

use leptos::prelude::*;
use leptos::task::spawn_local;
use mcp_widget_leptos::*;
use widget_contracts::tickets::*;

/// A file is sent as soon as it is chosen, and goes on after the dialog has closed.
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
    let (app, is_busy, failure) = (use_app(), RwSignal::new(false), RwSignal::new(None::<String>));
    let (name, size) = (attachment.name.clone(), use_format().bytes(attachment.size.into()));
    let save = move || {
        let attachment = attachment.clone();
        is_busy.set(true);
        spawn_local(async move {
            let outcome = download(&app, attachment).await;
            failure.try_set(outcome.err().map(|error| error.to_string()));
            is_busy.try_set(false);
        });
    };
    view! {
        <Button on_press=save busy=is_busy>
            <bdi class="truncate">{name}</bdi>
            <bdi class="flex-none font-normal text-secondary">{size}</bdi>
        </Button>
        <Toast message=failure tone=Tone::Danger class="w-full" />
    }
}

async fn download(app: &App, Attachment { id, name, mime_type, .. }: Attachment) -> Result<(), CallError> {
    let mut base64 = String::new();
    for index in 0..=u16::MAX {
        let piece = app.call(ReadAttachment, &PieceId { id: id.clone(), index }).await?;
        base64 += &piece.base64;
        if piece.is_last {
            break;
        }
    }
    app.download_file(protocol::ResourceContents::blob(file_uri(&name), mime_type, base64)).await
}
