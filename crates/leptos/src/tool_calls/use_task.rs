use leptos::prelude::*;
use mcp_widget::action::Tasks;
use mcp_widget::{Tool, ToolTaskState};

use super::failure_notice::use_failure_notice;
use crate::actions::WidgetAction;
use crate::host::{use_app, use_watch};

/// The action that [`use_task`] returns. A widget has one task per tool at a time.
pub type TaskAction<T> = WidgetAction<Tasks<T>>;

/// Returns an action that runs a [`LONG_RUNNING`](Tool::LONG_RUNNING) tool as a task on the server.
///
/// The task continues when the widget is removed, and a remounted widget shows its progress and result. If the tool is
/// not long-running, or the server does not support tasks, the action makes a plain call with progress and
/// cancellation. A remount interrupts that call.
///
/// ```
/// # use leptos::prelude::*; use mcp_widget_leptos::*; use widget_contracts::tickets::*;
/// # fn view() -> impl IntoView {
/// let export = use_task(ExportTickets);
/// view! {
///     <Button busy=export.pending() on_press=move || export.start(Empty {})>"Export"</Button>
///     <Show when=move || export.pending().get()>
///         <Progress label="Exporting" value=export.fraction() />
///         <Button on_press=move || export.cancel()>"Stop"</Button>
///     </Show>
///     {move || export.output().get().map(|file| format!("{} tickets", file.tickets))}
///     <ErrorAlert error=export.error() />
/// }
/// # }
/// ```
pub fn use_task<T: Tool<Output: Send + Sync>>(tool: T) -> TaskAction<T> {
    use_failure_notice();
    WidgetAction::new(use_app().task(tool))
}

impl<T: Tool<Output: Send + Sync>> TaskAction<T> {
    /// Starts the task after the widget's earlier writes have finished. Does nothing if the task is already running.
    pub fn start(&self, input: T::Input) {
        self.with(|action| action.start(&input));
    }

    /// Returns a signal of the latest task's state on the server.
    ///
    /// Calling this marks the action's errors as handled, so the widget must show them.
    pub fn state(&self) -> Signal<ToolTaskState<T::Output>>
    where
        T::Output: Clone,
    {
        let state = self.with(|action| {
            action.mark_errors_handled();
            use_watch(action.state())
        });
        state.unwrap_or_else(|| Signal::stored(ToolTaskState::Idle))
    }
}
