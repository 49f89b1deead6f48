//! The two steps in which a server stops: it takes no more requests, and after a grace period it waits no longer.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::{FairPermit, FairSemaphore};

/// The time for the calls that are cut off to send or store their errors.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// A transport puts one into the extensions of each request. The default never fires.
#[derive(Clone, Default)]
pub(crate) struct Shutdown {
    pub begun: CancellationToken,
    pub deadline: CancellationToken,
    /// The server waits until each clone has let go of it. A task keeps one, and so is waited for as a request is.
    _permit: Option<Arc<FairPermit>>,
}

impl Shutdown {
    pub fn on(begun: CancellationToken) -> Self {
        Self { begun, ..Self::default() }
    }

    pub fn waiting_for(&self, permit: FairPermit) -> Self {
        Self { begun: self.begun.child_token(), deadline: self.deadline.child_token(), _permit: Some(Arc::new(permit)) }
    }

    /// Completes when nothing holds a permit of `work`, or soon after `grace`.
    pub async fn finish(&self, work: &FairSemaphore, grace: Duration) {
        self.begun.cancel();
        let _ = timeout(grace, work.idle()).await;
        self.deadline.cancel();
        let _ = timeout(LAST_WORDS, work.idle()).await;
    }
}
