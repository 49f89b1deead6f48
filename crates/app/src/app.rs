use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

use mcp_widget_protocol::HostContext;

use crate::session::Session;
use crate::transport::Transport;
use crate::{Connection, Host, Options, Subscription, Watch, chatgpt_output, inbound, loader, page, parent};

/// The widget's connection to its host.
///
/// Get one from [`App::connect`]. Clones share the same connection.
///
/// ```no_run
/// # async fn example() -> Result<(), mcp_widget::Error> {
/// let app = mcp_widget::App::connect();
/// app.send_message("Show me the next page.").await?;
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct App(pub(crate) Rc<Session>);

thread_local! {
    static PAGE_APP: OnceCell<App> = const { OnceCell::new() };
}

impl App {
    /// Connects to the host.
    ///
    /// From then on, the page follows the host's theme, reports its size, and shows any panic as a message. This
    /// function returns immediately, and calls wait for the handshake. A page has one connection, so calling it again
    /// returns the same `App`.
    pub fn connect() -> Self {
        Self::connect_with(Options::default())
    }

    /// Connects as [`connect`](Self::connect) does, with custom timeouts.
    ///
    /// The options are ignored if the page is already connected.
    pub fn connect_with(options: Options) -> Self {
        PAGE_APP.with(|app| app.get_or_init(|| Self::connect_page(options)).clone())
    }

    /// Returns whether the code runs in a page built by `mcp-widget-build`, as opposed to a test.
    pub fn is_widget_page() -> bool {
        loader::has_loader()
    }

    fn connect_page(options: Options) -> Self {
        loader::show_panics();
        let head_start = page::HeadStart::take();
        let session = Session::start(Transport::new(parent::post), loader::manifest(), options, head_start.posted());
        head_start.replay(&session);
        page::follow(&session);
        chatgpt_output::follow_tool_output(&session);
        let receiver = session.clone();
        parent::listen(move |data| inbound::receive(&receiver, data)).forget();
        Self(session)
    }

    /// Returns a watch of the connection's state.
    pub fn connection(&self) -> Watch<Connection> {
        self.0.connection.clone()
    }

    /// Returns a watch of the host's name and capabilities, which are empty until the handshake.
    #[doc(alias = "getHostCapabilities", alias = "getHostVersion")]
    pub fn host(&self) -> Watch<Host> {
        self.0.host()
    }

    /// Returns a watch of the host's context, such as its theme, locale and display mode.
    ///
    /// Each partial update from the host is merged into the value.
    #[doc(alias = "getHostContext", alias = "onhostcontextchanged")]
    pub fn context(&self) -> Watch<HostContext> {
        self.0.context.clone()
    }

    /// Returns a watch that is false while the widget is scrolled out of view or its tab is hidden.
    pub fn visible(&self) -> Watch<bool> {
        self.0.visible.clone()
    }

    /// Returns a watch that turns false once a call has shown that the host does not let widgets call tools.
    ///
    /// The host's capabilities cannot tell that, because some hosts forward calls without declaring it.
    pub fn has_server(&self) -> Watch<bool> {
        self.0.has_server.clone()
    }

    /// Runs `handler` when the host is about to remove the widget.
    ///
    /// The host gets its reply when every handler has finished, or after [`Options::teardown_timeout`]. Many hosts
    /// remove a widget without this warning.
    #[doc(alias = "onteardown")]
    pub fn on_teardown<F: Future<Output = ()> + 'static>(&self, handler: impl Fn() -> F + 'static) -> Subscription {
        self.0.teardown.add(Rc::new(move || Box::pin(handler())))
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App").field("connection", &self.0.connection.get()).finish_non_exhaustive()
    }
}
