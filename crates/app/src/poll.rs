use std::time::Duration;

use crate::time::{sleep, spawn_until_dropped};
use crate::{App, Error, Tool, Watch};

/// After this many failures in a row the pause stops doubling.
const MAX_DOUBLINGS: u32 = 4;

impl App {
    /// Calls a tool now and again `pause` after each reply, but only while the widget is [visible](Self::visible).
    /// Each failure in a row doubles the pause, up to 16 times its length. The watch holds the latest reply, and the
    /// calls stop when it and its subscriptions are dropped.
    pub fn poll<T: Tool>(&self, _tool: T, input: T::Input, pause: Duration) -> Watch<Option<Result<T::Output, Error>>> {
        let app = self.clone();
        Watch::fed_by(None, |set| {
            spawn_until_dropped(async move {
                let mut failures = 0;
                loop {
                    app.visible().wait_for(|visible| visible.then_some(())).await;
                    let reply = app.call_tool::<T>(&input).await;
                    failures = if reply.is_ok() { 0 } else { MAX_DOUBLINGS.min(failures + 1) };
                    set(Some(reply));
                    sleep(pause.saturating_mul(1 << failures)).await;
                }
            })
        })
    }
}
