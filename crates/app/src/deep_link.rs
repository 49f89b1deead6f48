//! The place inside the widget that a link has asked for.

use std::rc::Rc;

use js_sys::decode_uri_component;
use mcp_widget_protocol::openai::DEEP_LINK;

use crate::registry::Registry;
use crate::time::spawn_until_dropped;
use crate::view_state::Store;
use crate::{App, HostContext, Subscription, Watch};

/// The view state slot that holds the last link that was followed.
const FOLLOWED: &str = "mcp-widget/link";

type Navigators = Registry<dyn Fn(&DeepLink)>;

/// A link to a place inside the widget, such as `/tickets/12?tab=files`.
///
/// Anyone can write such a link, so use it to choose what to show, and never to change data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeepLink(String);

impl DeepLink {
    /// Returns the path and the query, as the host sent them.
    pub fn url(&self) -> &str {
        &self.0
    }

    /// Returns the decoded parts of the path, such as `["tickets", "12"]`. The path `/` has none.
    pub fn segments(&self) -> Vec<String> {
        let path = self.0.split('?').next().unwrap_or_default();
        path.split('/').filter(|segment| !segment.is_empty()).map(decode).collect()
    }

    /// Returns the decoded value of the query's first parameter with this name.
    pub fn parameter(&self, name: &str) -> Option<String> {
        let query = self.0.split_once('?')?.1.replace('+', " ");
        let mut pairs = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        pairs.find(|(key, _)| decode(key) == name).map(|(_, value)| decode(value))
    }

    fn of(context: &HostContext) -> Option<Self> {
        Some(Self(context.other.get(DEEP_LINK)?["url"].as_str()?.into()))
    }
}

/// A `%` that starts no escape stays as it is.
fn decode(text: &str) -> String {
    decode_uri_component(text).map_or_else(|_| text.into(), Into::into)
}

impl App {
    /// Returns a watch of the deep link that opened the widget, or that the user has followed since.
    ///
    /// The host repeats the link after a remount. To navigate, use [`on_deep_link`](Self::on_deep_link), which does not.
    pub fn deep_link(&self) -> Watch<Option<DeepLink>> {
        self.0.context.map(DeepLink::of).distinct()
    }

    /// Calls `navigate` once for each deep link, after the tool's result and the view state have arrived.
    ///
    /// A remount does not follow the same link again, so the widget stays where the user has gone since.
    pub fn on_deep_link(&self, navigate: impl Fn(&DeepLink) + 'static) -> Subscription {
        let store = Store::of(&self.0);
        let links = self.deep_link();
        let navigators: Rc<Navigators> = self.0.extension(Rc::default);
        let registered = navigators.add(Rc::new(navigate));
        let following = spawn_until_dropped(async move {
            store.until_loaded().await;
            let _following = links.subscribe(move |link| follow(&store, link.as_ref(), &navigators));
            std::future::pending().await
        });
        Subscription::new(move || drop((registered, following)))
    }
}

/// The first listener to see a new link marks it as followed, so it calls the others too.
fn follow(store: &Rc<Store>, link: Option<&DeepLink>, navigators: &Navigators) {
    if let Some(link) = link.filter(|link| store.slot(FOLLOWED.into()).get() != link.url()) {
        let _ = store.set(FOLLOWED, link.url().into());
        navigators.iter().for_each(|navigate| navigate(link));
    }
}
