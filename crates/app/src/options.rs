use std::time::Duration;

/// The timeouts of an [`App`](crate::App). A handshake reply, input or result that arrives late is still used.
///
/// ```no_run
/// # use mcp_widget::{App, Options};
/// let mut options = Options::default();
/// options.request_timeout = std::time::Duration::from_secs(120);
/// let app = App::connect_with(options);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How long to wait for the handshake before sending requests without it. The default is 5 seconds.
    pub handshake_timeout: Duration,
    /// How long to wait for the first notification about the tool call. The default is 15 seconds. It does not apply
    /// while ChatGPT waits for the user to approve the call.
    pub input_timeout: Duration,
    /// How long to wait for the result of a tool that has started. The default is 5 minutes.
    pub result_timeout: Duration,
    /// How long to wait for the reply to a request, unless the [`Call`](crate::Call) sets its own. The default is 60
    /// seconds.
    pub request_timeout: Duration,
    /// How long to wait for the widget's teardown handlers. The default is 3 seconds.
    pub teardown_timeout: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            handshake_timeout: Duration::from_secs(5),
            input_timeout: Duration::from_secs(15),
            result_timeout: Duration::from_secs(300),
            request_timeout: Duration::from_secs(60),
            teardown_timeout: Duration::from_secs(3),
        }
    }
}
