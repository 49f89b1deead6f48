use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{JobContext, JobError};

/// A CPU-heavy computation from an input to an output, which can run in a web worker, on the server or in the page.
///
/// The job may run in another thread or process, so it must not use the DOM, a signal, or a static that other code has
/// set. Its input and output must survive a round trip through serde. The [crate's page](crate) has an example.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a job", note = "implement `mcp_widget_job::Job` for it")]
#[doc(alias("web worker", "background", "thread"))]
pub trait Job: 'static {
    /// The job's name, which is also the name of its tool on a server.
    const NAME: &'static str;
    /// The places where the job may run. The input is sent to the server only if this includes [`Place::Server`].
    const PLACES: &'static [Place] = &[Place::Worker, Place::Page];
    /// The largest input that may be sent to the server, in bytes of MessagePack.
    const SERVER_INPUT_LIMIT: usize = 256 * 1024;
    /// The OAuth scopes that a caller's token must have for the server to run it.
    const SCOPES: &'static [&'static str] = &[];
    /// The job's input. Keep bytes in a [`Buffer`](crate::Buffer).
    type Input: Serialize + DeserializeOwned + 'static;
    /// The job's output.
    type Output: Serialize + DeserializeOwned + 'static;

    /// Does the work. It should await a [checkpoint](JobContext::checkpoint) every few milliseconds.
    fn run(input: Self::Input, job: JobContext) -> impl Future<Output = Result<Self::Output, JobError>>;
}

/// A place where a job can run. The places are tried in the order in which they are declared here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// In a web worker. The host must allow WebAssembly and workers.
    Worker,
    /// On the server as native code, through a tool call. The server must have added the job.
    Server,
    /// On the page's main thread, in slices between its other work.
    Page,
}
