use mcp_widget::Error;
use send_wrapper::SendWrapper;

use super::alert;
use super::skeleton::skeleton;
use crate::components::parts::*;
use crate::words::Word;
use crate::{Silence, Tool, ToolState, Watch, use_app, use_watch};

/// Shows its children once the tool's output is ready, and a skeleton or a notice in every other state.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::contacts::*;
/// # fn view() -> impl IntoView {
/// view! { <ToolView tool=PickContact let:page>{page.total} " contacts"</ToolView> }
/// # }
/// ```
#[component]
pub fn ToolView<T, F, V>(
    /// The contract of the tool.
    tool: T,
    /// The view to show instead of a [`Skeleton`](crate::Skeleton) while the call is waiting, streaming or running.
    #[prop(optional, into)]
    pending: Option<ViewFn>,
    /// A state to show instead of the opening tool call's, such as the state of a call that you made.
    #[prop(optional, into)]
    state: Option<Signal<ToolState<T::Output>>>,
    /// Extra CSS classes for the component.
    #[prop(optional, into)]
    class: Option<Text>,
    /// Receives the `<div>` of a notice. Like `class`, it does not apply to your own views.
    #[prop(optional, into)]
    node_ref: Option<ElementRef>,
    /// The view of the output. Name the output with `let:`.
    children: F,
) -> impl IntoView
where
    T: Tool<Output: Clone + Send + Sync>,
    F: Fn(T::Output) -> V + Send + 'static,
    V: IntoView + 'static,
{
    let (read, is_pending): (ReadState<T::Output>, _) = match state {
        Some(state) => (Box::new(move || state.get()), Signal::derive(move || state.read().is_pending())),
        None => follow(use_app().tool(tool)),
    };
    // The pending view is built once, and not again at each of its three states.
    let is_pending = Cached::new(move || is_pending.get());
    move || {
        let notice = |state| notice(state).customize(class, node_ref.clone()).into_any();
        if is_pending.get() {
            return untrack(|| pending.as_ref().map_or_else(|| notice(ToolState::Waiting), ViewFn::run));
        }
        let state = read();
        untrack(|| match state {
            ToolState::Ready(output) => children(output).into_any(),
            other => notice(other.map(|_| ())),
        })
    }
}

type ReadState<T> = Box<dyn Fn() -> ToolState<T> + Send>;

/// Reads the state, and whether it is pending. A signal of the state would copy the output once more.
fn follow<T: Clone + 'static>(watch: Watch<ToolState<T>>) -> (ReadState<T>, Signal<bool>) {
    let is_pending = use_watch(watch.map(ToolState::is_pending));
    let watch = SendWrapper::new(watch);
    let read = move || {
        is_pending.track();
        watch.get()
    };
    (Box::new(read), is_pending)
}

/// The view of a state other than `Ready`.
fn notice(state: ToolState<()>) -> El {
    use_style!("tool_view.css");
    let alert = |tone, title: Option<Word>, body: Text| alert(tone, title.map(Text::from)).bind_text(body);
    let is_pending = state.is_pending();
    let content = match state {
        ToolState::Failed(Error::Decode { cause, text, .. }) => {
            web_sys::console::warn_1(&format!("The tool's result does not fit its contract: {cause}").into());
            let text = if text.trim().is_empty() { words::REPLY_UNREADABLE.fill(&[&cause.to_string()]) } else { text };
            alert(Tone::Neutral, Some(words::UNREADABLE), text.into())
        }
        ToolState::Failed(error) => {
            alert(Tone::Danger, Some(words::FAILED), Text::from(move || words::describe(&error)))
        }
        ToolState::Cancelled(reason) => alert(Tone::Neutral, Some(words::CANCELLED), reason.unwrap_or_default().into()),
        ToolState::Unavailable(silence) => {
            let word = match silence {
                Silence::NoHost => words::NO_HOST,
                Silence::NoResult => words::NO_RESULT,
                _ => words::NO_INPUT,
            };
            alert(Tone::Neutral, None, Text::from(word))
        }
        _ => skeleton(3),
    };
    let notice = div("mw-tool-notice").child(content);
    // At the root of the page, this mark keeps the page's own skeleton on show.
    if is_pending { notice.attr("data-pending", "") } else { notice }
}
