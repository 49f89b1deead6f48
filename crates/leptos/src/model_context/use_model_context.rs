use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use mcp_widget::ContentBlock;
use mcp_widget::protocol::Value;
use mcp_widget::protocol::method::ModelContext;

use super::tell_chat::offer_to_tell_chat;
use super::user_action::UserAction;
use crate::actions::use_update_model_context;
use crate::components::Text;
use crate::reactive::{Cached, effect, hold};

const QUIET_MILLIS: u32 = 300;

/// Keeps the model informed of what the user sees.
///
/// `describe` runs again whenever a signal that it read changes. Its text is sent after a debounce of 300 ms, and
/// `None` sends nothing. If the host refuses the context, a notice at the end of the widget lets the user send the text
/// as a message.
///
/// A host attaches the context to the user's next message, even if they have only scrolled past the widget. If the view
/// has a description before the user does anything, use [`use_model_context_on_change`].
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(city: RwSignal<String>) -> impl IntoView {
/// use_model_context(move || Some(format!("The user is looking at {}.", quoted(&city.get()))));
/// # }
/// ```
///
/// `describe` can also return a [`ModelContext`], for example with a picture of what the user has drawn.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(png: Signal<Vec<u8>>) -> impl IntoView {
/// use_model_context(move || Some(ModelContext::from("The user's sketch").with_image(png.get(), "image/png")));
/// # }
/// ```
#[doc(alias = "updateModelContext")]
pub fn use_model_context<C>(describe: impl Fn() -> Option<C> + Send + Sync + 'static)
where
    C: Clone + PartialEq + Into<ModelContext> + Send + Sync + 'static,
{
    let update = use_update_model_context();
    let context = Cached::new(describe);
    // The last refusal counts while the next update is under way, or the notice would blink at each change.
    let is_refused = move || matches!(*update.result().read(), Some(Err(_)));
    let refused = move || context.get().filter(|_| is_refused()).map(|context| text_of(context.into()));
    offer_to_tell_chat(Text::from(move || refused().unwrap_or_default()));
    effect(move || {
        if let Some(context) = context.get() {
            hold(Timeout::new(QUIET_MILLIS, move || update.send(context)));
        }
    });
}

/// Keeps the model informed as [`use_model_context`] does, but only of changes that the user causes.
///
/// A change counts if it directly follows a click, a key or an edit, or the end of a tool call or of a table's
/// sort or filter that one of those started. Showing the widget, restoring its view state, and data that changes by
/// itself send nothing.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*;
/// # fn view(filter: RwSignal<String>) -> impl IntoView {
/// use_model_context_on_change(move || Some(format!("The table is filtered by {}.", quoted(&filter.get()))));
/// # }
/// ```
pub fn use_model_context_on_change(describe: impl Fn() -> Option<String> + Send + Sync + 'static) {
    let description = Cached::new(describe);
    let reported = RwSignal::new(None);
    // The description just before the user's action, or as last reported during it.
    let before = StoredValue::new(None);
    let action = UserAction::follow(move || before.set_value(untrack(|| description.get())));
    effect(move || {
        if !action.is_under_way() {
            return;
        }
        let now = description.get();
        // What the user does to a view that is still loading is reported once it can be described.
        action.prolong(now.is_none() && before.read_value().is_none());
        if now != *before.read_value() {
            before.set_value(now.clone());
            reported.set(now);
        }
    });
    use_model_context(move || reported.get());
}

fn text_of(context: ModelContext) -> String {
    let data = context.structured_content.map(|data| Value::Object(data).to_string());
    let texts = context.content.iter().flatten().filter_map(ContentBlock::as_text);
    texts.chain(data.as_deref()).collect::<Vec<_>>().join("\n")
}
