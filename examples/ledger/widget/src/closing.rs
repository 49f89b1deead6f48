//! Closes a month. This runs as a task on the server, so it continues if the widget is remounted.

use leptos::prelude::*;
use mcp_widget_leptos::words::Word;
use mcp_widget_leptos::*;

use crate::contract::{CloseMonth, CloseMonthInput, Closing, Overview};
use crate::shown::month_name;
use crate::{CURRENCY, Running};

const CLOSED: Word =
    Word::new("one:{} ist abgeschlossen: {} Buchung, Saldo {}.|{} ist abgeschlossen: {} Buchungen, Saldo {}.");

#[component]
pub fn ClosingDialog(open: RwSignal<bool>, closing: TaskAction<CloseMonth>, overview: Memo<Overview>) -> impl IntoView {
    let format = use_format();
    let options = Signal::derive(move || {
        let months = overview.get().months.into_iter().filter(|month| !month.is_closed);
        months.map(|month| (month.month.clone(), month_name(format, &month.month))).collect::<Vec<_>>()
    });
    let form = move || {
        let month = RwSignal::new(options.read_untracked().first().map(|(month, _)| month.clone()).unwrap_or_default());
        let start = move || {
            closing.start(CloseMonthInput { month: month.get() });
            open.set(false);
        };
        view! {
            <Form submit="Abschließen" on_submit=start>
                <Select label="Monat" value=month options required=true hint="Danach lassen sich seine Buchungen nicht mehr ändern." />
            </Form>
        }
    };
    view! { <Dialog title="Monat abschließen" open>{form()}</Dialog> }
}

#[component]
pub fn ClosingStatus(closing: TaskAction<CloseMonth>) -> impl IntoView {
    let format = use_format();
    let state = closing.state();
    let step = move || match closing.progress().get().and_then(|progress| progress.message) {
        Some(message) => format!("Abschluss: {message}"),
        None => "Abschluss".into(),
    };
    let done = move |Closing { month, bookings, balance }| {
        let values = [month_name(format, &month), format.number(bookings as f64), format.money(balance, CURRENCY)];
        CLOSED.fill_plural(bookings as usize, &values.each_ref().map(String::as_str))
    };
    let outcome = Memo::new(move |_| match state.get() {
        ToolTaskState::Done(closing) => Some((Tone::Success, done(closing))),
        ToolTaskState::Failed(error) => Some((Tone::Danger, error.to_string())),
        ToolTaskState::Cancelled => Some((Tone::Neutral, "Der Abschluss wurde abgebrochen.".into())),
        _ => None,
    });
    let notice = move |(tone, text): (Tone, String)| {
        view! {
            <div class="ledger-line">
                <Alert tone>{text}</Alert>
                <Button on_press=move || closing.clear()>"Ausblenden"</Button>
            </div>
        }
    };
    view! {
        <Show when=move || closing.pending().get()>
            <Running label=step fraction=closing.fraction() on_cancel=move || closing.cancel() />
        </Show>
        {move || outcome.get().map(notice)}
    }
}
