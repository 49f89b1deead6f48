//! Reads a request's body within limits on size, time and the caller's share of memory.

use std::time::Duration;

use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use axum::http::StatusCode;
use futures_util::StreamExt;
use mcp_widget_protocol::Value;
use tokio::time::timeout;

use super::refusal::Refusal;
use crate::limits::size::{FREE_BYTES, Limits, decoding_cost};
use crate::transport::id_finder::IdFinder;
use crate::{FairPermit, FairSemaphore, Identity};

pub(super) const READ_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a refusal waits for the rest of its request, to learn the id.
const ID_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct Reader {
    limits: Limits,
    memory: FairSemaphore,
}

impl Reader {
    pub fn new(limits: Limits) -> Self {
        Self { limits, memory: FairSemaphore::new(limits.shared_memory()) }
    }

    /// Reads a body. The permit accounts for its memory.
    pub async fn read(&self, body: Body, caller: &Identity) -> Result<(Bytes, FairPermit), Refusal> {
        let late = |_| {
            let message = format!("The request must arrive within {READ_TIMEOUT:?}.");
            Refusal::new(StatusCode::REQUEST_TIMEOUT, "too_slow", message).unread()
        };
        let mut permit = self.memory.empty_permit(caller);
        let bytes = timeout(READ_TIMEOUT, self.collect(body, &mut permit)).await.map_err(late)??;
        let refusal = match decoding_cost(&bytes) {
            Ok(cost) if reserve(&mut permit, cost) => return Ok((bytes.into(), permit)),
            Ok(_) => Refusal::busy(),
            Err(problem) => too_large(problem),
        };
        Err(refusal.with_id(IdFinder::after(&bytes).json_id()))
    }

    /// Adds the request's id to a refusal, and discards the rest of the body.
    pub async fn refuse(&self, body: Body, refusal: Refusal) -> Refusal {
        refusal.unread().with_id(self.find_id(IdFinder::default(), body.into_data_stream()).await)
    }

    async fn collect(&self, body: Body, permit: &mut FairPermit) -> Result<Vec<u8>, Refusal> {
        let within_limit = |length: u64| match length <= self.limits.bytes as u64 {
            true => Ok(()),
            false => Err(too_large(self.limits.too_long()).unread()),
        };
        within_limit(body.size_hint().lower())?;
        let mut chunks = body.into_data_stream();
        let mut bytes = Vec::new();
        while let Some(chunk) = chunks.next().await {
            let broken = |_| Refusal::new(StatusCode::BAD_REQUEST, "invalid", "The request broke off.").unread();
            bytes.extend_from_slice(&chunk.map_err(broken)?);
            within_limit(bytes.len() as u64)?;
            if !reserve(permit, bytes.len()) {
                let finder = IdFinder::after(&std::mem::take(&mut bytes));
                return Err(Refusal::busy().unread().with_id(self.find_id(finder, chunks).await));
            }
        }
        Ok(bytes)
    }

    async fn find_id(&self, mut finder: IdFinder, mut chunks: BodyDataStream) -> Option<Value> {
        let search = async {
            let mut length = 0;
            while length <= self.limits.bytes
                && let Some(Ok(chunk)) = chunks.next().await
            {
                length += chunk.len();
                finder.feed(&chunk);
            }
        };
        let _ = timeout(ID_TIMEOUT, search).await;
        finder.json_id()
    }
}

fn reserve(permit: &mut FairPermit, bytes: usize) -> bool {
    bytes <= FREE_BYTES || permit.try_grow_to(bytes)
}

fn too_large(message: String) -> Refusal {
    Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
}
