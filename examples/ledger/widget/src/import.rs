//! Reads a bank's statement in a job, shows what it has found, and uploads that.

use ledger_statement::{Line, ReadStatement};
use leptos::prelude::*;
use leptos::task::spawn_local;
use mcp_widget_leptos::words::Word;
use mcp_widget_leptos::*;

use crate::contract::{ImportStatement, Imported};
use crate::{CURRENCY, Running};

const MAX_BYTES: u64 = 5_000_000;
const FOUND: Word = Word::new("one:{} Buchung über {} gefunden.|{} Buchungen über zusammen {} gefunden.");
const IMPORTED: Word =
    Word::new("one:{} Buchung importiert, {} schon vorhanden.|{} Buchungen importiert, {} schon vorhanden.");

#[component]
pub fn ImportDialog(open: RwSignal<bool>, import: Upload<ImportStatement>) -> impl IntoView {
    view! { <Dialog title="Kontoauszug importieren" open><Statement open import /></Dialog> }
}

#[component]
fn Statement(open: RwSignal<bool>, import: Upload<ImportStatement>) -> impl IntoView {
    let format = use_format();
    let reading = use_job(ReadStatement);
    let files = RwSignal::new(Vec::<LocalFile>::new());
    let unreadable = RwSignal::new(None::<String>);
    let choose = move |chosen: Vec<LocalFile>| {
        reading.cancel();
        reading.clear();
        unreadable.set(None);
        files.set(chosen.clone());
        spawn_local(async move {
            let Some(file) = chosen.first() else { return };
            let bytes = file.bytes().await;
            // The user may have chosen another file meanwhile, or closed the dialog.
            match bytes {
                _ if files.try_get_untracked().as_ref() != Some(&chosen) => {}
                Ok(bytes) => reading.start(bytes.into()),
                Err(error) => unreadable.set(Some(error.to_string())),
            }
        });
    };
    let offer = move |lines: Vec<Line>| {
        let sum = format.money(lines.iter().map(|line| line.amount).sum(), CURRENCY);
        let summary = FOUND.fill_plural(lines.len(), &[&format.number(lines.len() as f64), &sum]);
        let send = move || {
            let name = files.read().first().map(LocalFile::name).unwrap_or_default();
            let json = serde_json::to_vec(&lines).unwrap_or_default();
            import.send(LocalFile::new(&name, "application/json", &json), Empty {});
            open.set(false);
        };
        view! {
            <Alert>{summary}</Alert>
            <Button variant=Variant::Primary on_press=send>"Importieren"</Button>
        }
    };
    view! {
        <FileField
            label="Kontoauszug"
            value=Bind::new(move || files.get(), choose)
            accept=".xlsx"
            max_bytes=MAX_BYTES
            hint="Eine Excel-Datei mit den Spalten Buchungstag, Verwendungszweck und Betrag"
            error=unreadable
        />
        <Show when=move || reading.pending().get()>
            <Running label="Die Datei wird gelesen" fraction=reading.fraction() on_cancel=move || choose(Vec::new()) />
        </Show>
        <ErrorAlert title="Der Auszug kann nicht gelesen werden" error=reading.error() />
        {move || reading.output().get().map(offer)}
    }
}

#[component]
pub fn ImportStatus(import: Upload<ImportStatement>) -> impl IntoView {
    let format = use_format();
    let done = move |Imported { added, known }| {
        let text = IMPORTED.fill_plural(added as usize, &[&format.number(added as f64), &format.number(known as f64)]);
        view! {
            <div class="ledger-line">
                <Alert tone=Tone::Success>{text}</Alert>
                <Button on_press=move || import.clear()>"Ausblenden"</Button>
            </div>
        }
    };
    view! {
        <Show when=move || import.pending().get() fallback=move || move || import.output().get().map(done)>
            <Running label="Import" fraction=import.fraction() on_cancel=move || import.cancel() />
        </Show>
        <ErrorAlert title="Der Import ist fehlgeschlagen" error=import.error() />
    }
}
