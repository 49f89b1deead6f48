use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, MessageEvent};

use crate::{App, Subscription, Watch};

impl App {
    /// Returns a watch that turns true once a newer instance of the widget shows the same `topic`.
    ///
    /// An instance is newer if it has a greater `order`, as a later view of one shopping cart would. Take both values
    /// from the tool's output, since hosts remount old instances in any order.
    ///
    /// Instances can reach each other only in hosts that give them a common origin. Elsewhere the watch stays false.
    pub fn superseded(&self, topic: &str, order: f64) -> Watch<bool> {
        let name = format!("mcp-widget {} {topic}", self.0.manifest.uri);
        let watch = Watch::fed_by(false, |set| {
            let Ok(channel) = BroadcastChannel::new(&name) else { return Subscription::new(|| {}) };
            let sender = channel.clone();
            let announce = move || drop(sender.post_message(&order.into()));
            announce();
            let listener = EventListener::new(&channel, "message", move |event| {
                match event.unchecked_ref::<MessageEvent>().data().as_f64() {
                    Some(other) if other > order => set(true),
                    // An older instance has just been mounted, and has not heard of this one.
                    Some(other) if other < order => announce(),
                    _ => {}
                }
            });
            Subscription::new(move || {
                drop(listener);
                channel.close();
            })
        });
        watch.distinct()
    }
}
