use leptos::prelude::*;
use mcp_widget::action::Tasks;
use mcp_widget::{Tool, ToolTaskState};

use super::failure_notice::use_failure_notice;
use crate::actions::WidgetAction;
use crate::host::{use_app, use_watch};

/// An action that runs one tool's task, of which a widget has one at a time.
pub type TaskAction<T> = WidgetAction<Tasks<T>>;

/// Runs a tool that is [`LONG_RUNNING`](Tool::LONG_RUNNING). The work goes on when the widget is removed, and the next
/// mounting shows its progress and its result. Any other tool, and any server that has no tasks, gets a plain call with
/// progress and cancellation, which a remount cuts off.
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
    /// Starts the task after the widget's earlier writes have ended, unless one runs.
    pub fn start(&self, input: T::Input) {
        self.with(|action| action.start(&input));
    }

    /// How the latest task stands on the server.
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
