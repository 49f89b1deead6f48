use std::time::Duration;

use mcp_widget_protocol::Tool;

use crate::app::App;
use crate::error::Error;
use crate::watch::Watch;

impl App {
    /// Polls a tool with a fixed input, and returns a watch of the latest result.
    ///
    /// This is shorthand for a [query](Self::query) that [polls](super::Query::poll). The calls stop when the watch and
    /// its subscriptions are dropped.
    pub fn poll<T: Tool<Output: Clone>>(
        &self,
        tool: T,
        input: T::Input,
        pause: Duration,
    ) -> Watch<Option<Result<T::Output, Error>>> {
        let query = self.query(tool);
        query.poll(pause);
        query.set_input(Some(input));
        query.watch().map(|state| state.error().cloned().map(Err).or_else(|| state.output().cloned().map(Ok)))
    }
}
