//! Runs a job through the tool that `Server::job` adds.

use mcp_widget_job::internal::{JobTool, Packed, decode, encode};
use mcp_widget_job::{Job, JobError};

use super::OnProgress;
use crate::app::App;
use crate::call::Call;

/// Runs the job on the server. The outer error says why the server did not run it.
pub(super) async fn run<J: Job>(
    app: &App,
    input: &J::Input,
    on_progress: OnProgress,
    on_start: impl FnOnce(),
) -> Result<Result<J::Output, JobError>, String> {
    let input = encode(input, J::SERVER_INPUT_LIMIT);
    let input = input.map_err(|error| format!("The input cannot go to the server: {error}."))?;
    on_start();
    let call = Call::typed::<JobTool<J>>(&app.0, &Packed::new(&input));
    let reply = call.on_progress(move |report| on_progress(report.progress)).await;
    let outcome = reply.map_err(|error| error.to_string()).and_then(|reply| decode(&reply.bytes()?));
    outcome.map_err(|cause| {
        let obstacle = format!("The server did not run `{}`: {cause}", J::NAME);
        web_sys::console::warn_1(&obstacle.as_str().into());
        obstacle
    })
}
