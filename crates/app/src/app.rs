use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

use mcp_widget_protocol::HostContext;

use crate::session::Session;
use crate::transport::Transport;
use crate::{Connection, Host, Options, Subscription, Watch, chatgpt_output, inbound, loader, page, parent};

/// The widget's link to its host. Clones share one link.
#[derive(Clone)]
pub struct App(pub(crate) Rc<Session>);

thread_local! {
    static PAGE_APP: OnceCell<App> = const { OnceCell::new() };
}

impl App {
    /// Connects to the host, and from then on keeps the page's theme and size in step with it and shows a panic as a
    /// message. It returns at once: calls wait for the handshake. A page has one link, which every call returns.
    pub fn connect() -> Self {
        Self::connect_with(Options::default())
    }

    /// Like [`connect`](Self::connect). The options count only if the page is not yet connected.
    pub fn connect_with(options: Options) -> Self {
        PAGE_APP.with(|app| app.get_or_init(|| Self::connect_page(options)).clone())
    }

    /// Whether the code runs in a page that `mcp-widget-build` made, and not in a test.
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

    /// Where the link to the host stands.
    pub fn connection(&self) -> Watch<Connection> {
        self.0.connection.clone()
    }

    /// The host's name and capabilities, which are empty until the handshake.
    pub fn host(&self) -> Watch<Host> {
        self.0.host()
    }

    /// The host's theme, locale, display mode and so on, with every change merged in.
    pub fn context(&self) -> Watch<HostContext> {
        self.0.context.clone()
    }

    /// False while the widget is scrolled out of view or its tab is hidden.
    pub fn visible(&self) -> Watch<bool> {
        self.0.visible.clone()
    }

    /// Runs `handler` when the host is about to remove the widget. The host gets its reply when every handler has
    /// finished, or after [`Options::teardown_timeout`]. Many hosts remove a widget without this warning.
    pub fn on_teardown<F: Future<Output = ()> + 'static>(&self, handler: impl Fn() -> F + 'static) -> Subscription {
        self.0.teardown.add(Rc::new(move || Box::pin(handler())))
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App").field("connection", &self.0.connection.get()).finish_non_exhaustive()
    }
}
