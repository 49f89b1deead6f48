//! The views that wait on this replica, by document.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use tokio::sync::watch;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::SqlStore;
use crate::sql::document_changes::Subscribers;

const RECONNECT_PAUSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Waiters {
    channels: Arc<Channels>,
    /// Stops the task that relays changes from other replicas. The first wait starts that task.
    relay: OnceLock<DropGuard>,
}

#[derive(Default)]
struct Channels(Mutex<HashMap<String, watch::Sender<()>>>);

/// One view's subscription to a document, which ends when it is dropped.
pub(super) struct Waiter {
    channels: Arc<Channels>,
    document: String,
    receiver: watch::Receiver<()>,
}

impl Waiters {
    pub fn add(&self, document: &str, store: &SqlStore) -> Waiter {
        self.relay.get_or_init(|| {
            let stop = CancellationToken::new();
            tokio::spawn(stop.clone().run_until_cancelled_owned(relay(store.clone(), self.channels.clone())));
            stop.drop_guard()
        });
        let receiver = self.channels.lock().entry(document.into()).or_default().subscribe();
        Waiter { channels: self.channels.clone(), document: document.into(), receiver }
    }

    pub fn wake(&self, document: &str) {
        self.channels.wake(document);
    }
}

async fn relay(store: SqlStore, channels: Arc<Channels>) {
    while let Err(error) = store.relay_news(&*channels).await {
        tracing::warn!(%error, "cannot hear of other replicas' edits. Trying again");
        tokio::time::sleep(RECONNECT_PAUSE).await;
    }
}

impl Waiter {
    /// Completes when the document may have changed since the last call.
    pub async fn woken(&mut self) {
        // The sender lives as long as any receiver.
        let _ = self.receiver.changed().await;
    }
}

impl Drop for Waiter {
    fn drop(&mut self) {
        let mut channels = self.channels.lock();
        // The receiver is dropped under the lock, so that if two waiters leave at once, the second removes the channel.
        self.receiver = watch::channel(()).1;
        if channels.get(&self.document).is_some_and(watch::Sender::is_closed) {
            channels.remove(&self.document);
        }
    }
}

impl Channels {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, watch::Sender<()>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Subscribers for Channels {
    fn any(&self) -> bool {
        !self.lock().is_empty()
    }

    fn wake(&self, document: &str) {
        if let Some(channel) = self.lock().get(document) {
            channel.send_replace(());
        }
    }

    fn wake_all(&self) {
        self.lock().values().for_each(|channel| channel.send_replace(()));
    }
}
