use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use crate::CallError;
use crate::components::parts::*;
use crate::components::shell::alert;

#[derive(Clone, Copy)]
pub(super) struct FormState {
    /// The last failure, as lines.
    failure: Cached<String>,
    /// The names of the fields that show their own line of it.
    pub names: RwSignal<Vec<&'static str>>,
    pub was_submitted: RwSignal<bool>,
}

impl FormState {
    pub fn error_of(&self, name: &str) -> Option<String> {
        self.failure.read().lines().filter_map(by_field).find(|(field, _)| *field == name).map(|(_, text)| text.into())
    }
}

/// Reads a line as `ToolError::fields` writes it.
fn by_field(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix('`')?.split_once("`: ")
}

/// Fields and a submit button. It works where the host does not allow forms to be submitted. Enter in a field submits;
/// while a field is wrong, that field gets the focus instead.
#[component]
pub fn Form(
    /// Called when the user submits and no field is wrong.
    #[prop(into)]
    on_submit: Callback<()>,
    /// The label of the button.
    #[prop(optional, into)]
    submit: Option<Text>,
    /// Shows a spinner and holds back further submits.
    #[prop(optional, into)]
    busy: Signal<bool>,
    /// Why the last submit failed. What a server says with `ToolError::fields` shows at the field of that `name`, and
    /// all else above the button.
    #[prop(optional, into)]
    error: MaybeProp<CallError>,
    /// The fields.
    children: Children,
) -> impl IntoView {
    use_style(include_str!("form.css"));
    let failure = Cached::new(move || error.get().map(|error| error.to_string()).unwrap_or_default());
    let state = FormState { failure, names: RwSignal::default(), was_submitted: RwSignal::new(false) };
    let form = StoredValue::new(el("form").class("mw-form").attr("novalidate", ""));
    let focus_first = move |selector: &str| {
        let field = form.try_get_value()?.node().query_selector(selector).ok()??;
        field.unchecked_into::<HtmlElement>().focus().ok()
    };
    let attempt = move || {
        state.was_submitted.set(true);
        if !busy.get() && focus_first("[data-unfit]").is_none() {
            on_submit.run(());
        }
    };
    let on_key = move |event: &KeyboardEvent| {
        let in_input = event.target().is_some_and(|target| target.unchecked_ref::<Element>().tag_name() == "INPUT");
        if event.key() == "Enter" && in_input && !is_composing(event) && !event.default_prevented() {
            event.prevent_default();
            if !event.repeat() {
                attempt();
            }
        }
    };
    effect(move || {
        if !failure.read().is_empty() {
            // By then the fields show their errors.
            gloo_timers::callback::Timeout::new(0, move || _ = focus_first("[aria-invalid]")).forget();
        }
    });
    let rest = move || {
        let is_shown = |line| by_field(line).is_some_and(|(field, _)| state.names.read().contains(&field));
        let failure = failure.get();
        let rest: Vec<_> = failure.lines().filter(|&line| !is_shown(line)).collect();
        rest.join("\n")
    };
    let label = submit.unwrap_or_else(|| words::SUBMIT.text());
    let fields = scoped(|| {
        provide_context(state);
        form.get_value().view(children())
    });
    fields
        .on("keydown", on_key)
        .on("submit", Event::prevent_default)
        .child(alert(Tone::Danger, None).flag("hidden", move || rest().is_empty()).live(rest))
        .child(button(el("button"), Variant::Primary, busy, attempt).says(label))
}
