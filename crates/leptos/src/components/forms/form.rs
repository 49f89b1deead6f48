use mcp_widget::protocol::FieldError;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

use crate::CallError;
use crate::components::parts::*;
use crate::components::shell::alert;

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    #[wasm_bindgen(js_name = commitUnfinished)]
    fn commit_unfinished(form: &HtmlElement);
    #[wasm_bindgen(js_name = reportSubmit)]
    fn report_submit(form: &HtmlElement);
}

#[derive(Clone, Copy)]
pub(super) struct FormState {
    failure: Cached<Failure>,
    /// The names of the fields, each of which shows its own errors.
    names: RwSignal<Vec<String>>,
    /// Whether an invalid field has stopped the latest attempt to submit. Every field then shows its error.
    pub was_blocked: RwSignal<bool>,
    /// The number of times that `on_submit` has been called.
    pub submits: RwSignal<u32>,
}

#[derive(Default, PartialEq)]
struct Failure {
    text: String,
    fields: Vec<FieldError>,
}

impl FormState {
    pub fn add_field(self, name: String) {
        self.names.write().push(name.clone());
        on_cleanup(move || {
            self.names.try_update(|names| {
                if let Some(at) = names.iter().position(|other| *other == name) {
                    names.remove(at);
                }
            });
        });
    }

    pub fn track_failure(self) {
        self.failure.track();
    }

    pub fn has_failed(self) -> bool {
        !self.failure.read().text.is_empty()
    }

    pub fn error_of(self, name: &str) -> Option<String> {
        let failure = self.failure.read();
        let own = failure.fields.iter().filter(|error| self.field_of(error).as_deref() == Some(name));
        let messages: Vec<_> = own.map(|error| error.message.as_str()).collect();
        (!messages.is_empty()).then(|| messages.join("\n"))
    }

    /// Returns the name of the innermost field that contains the invalid value.
    fn field_of(self, error: &FieldError) -> Option<String> {
        self.names.read().iter().filter(|name| error.is_within(name)).max_by_key(|name| name.len()).cloned()
    }

    /// Returns the failure's text, without the errors that the fields show.
    fn rest(self) -> String {
        let failure = self.failure.read();
        let mut rest = format!("{}\n", failure.text);
        for shown in failure.fields.iter().filter(|error| self.field_of(error).is_some()) {
            rest = rest.replacen(&format!("{shown}\n"), "", 1);
        }
        rest.trim().into()
    }
}

/// A form with validation and a submit button.
///
/// It works even if the host's sandbox forbids form submission. Enter in a field submits the form. If a field is
/// invalid, that field gets the focus instead.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::trips::*;
/// # fn view(destination: RwSignal<String>, trip: fn() -> TripRequest) -> impl IntoView {
/// let book = use_call_tool(BookTrip);
/// view! {
///     <Form submit="Book" on_submit=move || book.send(trip()) busy=book.pending() error=book.error()>
///         <TextField label="Destination" name="destination" value=destination />
///     </Form>
/// }
/// # }
/// ```
#[doc(alias = "validation")]
#[component(transparent)]
pub fn Form(
    /// Called when the user submits and all fields are valid.
    #[prop(into)]
    on_submit: Callback<()>,
    /// The label of the button.
    #[prop(optional, into)]
    submit: Option<Text>,
    /// Shows a spinner and blocks further submits.
    #[prop(optional, into)]
    busy: Signal<bool>,
    /// The error of the last submit. An error from the server's `ToolError::fields` is shown at the field whose `name`
    /// is its path, such as `address.city`, or contains it, as `labels` contains `labels[2]`. Any other error is shown
    /// above the button.
    #[prop(optional, into)]
    error: MaybeProp<CallError>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the component's `<form>` element.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The fields.
    children: Children,
) -> impl IntoView {
    use_style!("form.css");
    let failure = Cached::new(move || match error.get() {
        Some(error) => Failure { text: words::describe(&error), fields: error.field_errors() },
        None => Failure::default(),
    });
    let state =
        FormState { failure, names: RwSignal::default(), was_blocked: RwSignal::new(false), submits: RwSignal::new(0) };
    let form = StoredValue::new(el("form").class("mw-form").attr("novalidate", ""));
    let focus_first = move |selector: &str| {
        let field = form.try_get_value()?.node().query_selector(selector).ok()??;
        field.unchecked_into::<HtmlElement>().focus().ok()
    };
    let attempt = move || {
        commit_unfinished(form.read_value().node());
        if busy.get() {
            return;
        }
        let is_blocked = focus_first("[data-unfit]").is_some();
        state.was_blocked.set(is_blocked);
        if !is_blocked {
            *state.submits.write() += 1;
            report_submit(form.read_value().node());
            on_submit.run(());
        }
    };
    let on_key = move |event: &KeyboardEvent| {
        // A field in a dialog is not this form's, and Enter on a file's field opens the chooser.
        let is_own_input = |target: &Element| {
            let around = target.closest("form,dialog").ok().flatten();
            target.matches("input:not([type=file])") == Ok(true) && around.as_ref() == Some(form.read_value().node())
        };
        let in_input = event.target().is_some_and(|target| is_own_input(target.unchecked_ref()));
        if event.key() == "Enter" && in_input && !is_composing(event) && !event.default_prevented() {
            event.prevent_default();
            if !event.repeat() {
                attempt();
            }
        }
    };
    effect(move || {
        if state.has_failed() {
            // The timer waits until the fields show their errors.
            gloo_timers::callback::Timeout::new(0, move || _ = focus_first("[aria-invalid]")).forget();
        }
    });
    let label = submit.unwrap_or_else(|| words::SUBMIT.into());
    let fields = scoped(|| {
        provide_context(state);
        form.get_value().view(untrack(children))
    });
    fields
        .on("keydown", on_key)
        .on("submit", Event::prevent_default)
        .child(
            alert(Tone::Danger, None)
                .flag("hidden", move || state.rest().is_empty())
                .bind_text_with(move || state.rest()),
        )
        .child(button(el("button"), Variant::Primary, busy, attempt).bind_text(label))
        .customize(class, node_ref)
}
