//! Graceful shutdown. The server first stops accepting requests, and cancels the rest after a grace period.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::{FairPermit, FairSemaphore};

/// The time for the calls that are cut off to send or store their errors.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// The shutdown signals. A transport puts them into the extensions of each request. The default never fires.
#[derive(Clone, Default)]
pub(crate) struct Shutdown {
    pub begun: CancellationToken,
    pub deadline: CancellationToken,
    /// The server waits until every clone has dropped this permit. A task keeps a clone, so it is waited for too.
    _permit: Option<Arc<FairPermit>>,
}

impl Shutdown {
    pub fn on(begun: CancellationToken) -> Self {
        Self { begun, ..Self::default() }
    }

    pub fn waiting_for(&self, permit: FairPermit) -> Self {
        Self { begun: self.begun.child_token(), deadline: self.deadline.child_token(), _permit: Some(Arc::new(permit)) }
    }

    /// Starts the shutdown, and completes when no permit of `work` is held, or shortly after `grace`.
    pub async fn finish(&self, work: &FairSemaphore, grace: Duration) {
        self.begun.cancel();
        let _ = timeout(grace, work.idle()).await;
        self.deadline.cancel();
        let _ = timeout(LAST_WORDS, work.idle()).await;
    }
}
