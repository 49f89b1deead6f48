//! A ledger's dashboard, in German, for the Python server in the folder above.

mod bookings;
mod charts;
mod closing;
mod contract;
mod figures;
mod import;
mod shown;

use bookings::Bookings;
use charts::Charts;
use closing::{ClosingDialog, ClosingStatus};
use contract::*;
use figures::KeyFigures;
use import::{ImportDialog, ImportStatus};
use leptos::prelude::*;
use mcp_widget_leptos::*;
use shown::Shown;

widget!(Ledger);

const CURRENCY: &str = "EUR";

/// The whole widget.
#[component]
pub fn Ledger() -> impl IntoView {
    use_app().pin_locale("de-DE");
    words::use_catalogues(&[words::GERMAN]);
    view! { <ToolView tool=ShowLedger let:first><Dashboard first /></ToolView> }
}

#[component]
fn Dashboard(first: Overview) -> impl IntoView {
    let shown = use_view_state::<Shown>();
    let first_year = first.year;
    let year = Memo::new(move |_| shown.read().year.unwrap_or(first_year));
    let query = use_query(GetOverview, move || GetOverviewInput { year: year.get() });
    // The previous figures stay on screen while those of another year are loading.
    let overview =
        Memo::new(move |last: Option<&Overview>| query.get().unwrap_or_else(|| last.unwrap_or(&first).clone()));

    let closing = use_task(CloseMonth);
    let import = use_upload(ImportStatement);
    let export = use_download(ExportBookings);
    let is_closing_open = RwSignal::new(false);
    let is_import_open = RwSignal::new(false);
    let year_item = move |option: i64| {
        let select = move || shown.set(Shown { year: Some(option), ..Shown::default() });
        view! { <MenuItem checked=move || year.get() == option on_select=select>{option}</MenuItem> }
    };
    let toolbar = move || {
        view! {
            <Toolbar fullscreen=true>
                <Menu label=move || year.get().to_string()>
                    <For each=move || overview.read().years.clone() key=|year| *year children=year_item />
                </Menu>
                <Menu label="Aktionen">
                    <MenuItem on_select=move || is_import_open.set(true)>"Kontoauszug importieren"</MenuItem>
                    <MenuItem disabled=export.pending() on_select=move || export.save(Empty {})>"Alles exportieren"</MenuItem>
                    <MenuItem disabled=closing.pending() on_select=move || is_closing_open.set(true)>"Monat abschließen"</MenuItem>
                </Menu>
            </Toolbar>
        }
    };
    view! {
        <Card title="Hauptbuch" actions=toolbar class="ledger">
            <ClosingStatus closing />
            <ImportStatus import />
            <Show when=move || export.pending().get()>
                <Running label="Export" fraction=export.fraction() on_cancel=move || export.cancel() />
            </Show>
            <ErrorAlert title="Der Export ist fehlgeschlagen" error=export.error() />
            <ErrorAlert title="Die Kennzahlen sind nicht aktuell" error=query.error() />
            <KeyFigures overview />
            <Charts overview shown />
            <Bookings year shown />
            <ClosingDialog open=is_closing_open closing overview />
            <ImportDialog open=is_import_open import />
        </Card>
    }
}

/// Shows a long-running operation, with a button that cancels it.
#[component]
fn Running(
    #[prop(into)] label: Text,
    fraction: Signal<Option<f64>>,
    #[prop(into)] on_cancel: Callback<()>,
) -> impl IntoView {
    view! {
        <div class="ledger-line">
            <Progress label value=fraction />
            <Button on_press=on_cancel>"Abbrechen"</Button>
        </div>
    }
}
