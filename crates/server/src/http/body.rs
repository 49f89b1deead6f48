//! Reads a request's body within limits on size, time and the memory that all requests take together.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::StatusCode;
use futures_util::StreamExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::refusal::Refusal;
use crate::limits::{Limits, decoding_cost};

pub(super) const READ_TIMEOUT: Duration = Duration::from_secs(10);
/// A request that costs less is not counted, so that large ones cannot crowd it out.
const FREE_BYTES: usize = 64 << 10;

pub(super) struct Reader {
    limits: Limits,
    memory: Arc<Semaphore>,
}

impl Reader {
    pub fn new(limits: Limits) -> Self {
        Self { limits, memory: Arc::new(Semaphore::new(limits.memory())) }
    }

    /// The permit stands for the body's share of memory.
    pub async fn read(&self, body: Body) -> Result<(Bytes, Option<OwnedSemaphorePermit>), Refusal> {
        let late = |_| {
            Refusal::new(
                StatusCode::REQUEST_TIMEOUT,
                "too_slow",
                format!("The request must arrive within {READ_TIMEOUT:?}."),
            )
        };
        let mut share = None;
        let bytes = tokio::time::timeout(READ_TIMEOUT, self.collect(body, &mut share)).await.map_err(late)??;
        self.reserve(&mut share, decoding_cost(&bytes).map_err(too_large)?)?;
        Ok((bytes.into(), share))
    }

    async fn collect(&self, body: Body, share: &mut Option<OwnedSemaphorePermit>) -> Result<Vec<u8>, Refusal> {
        let within_limit = |length: u64| match length <= self.limits.bytes as u64 {
            true => Ok(()),
            false => Err(too_large(self.limits.too_long())),
        };
        within_limit(body.size_hint().lower())?;
        let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
        while let Some(chunk) = chunks.next().await {
            let chunk =
                chunk.map_err(|_| Refusal::new(StatusCode::BAD_REQUEST, "invalid", "The request broke off."))?;
            within_limit((bytes.len() + chunk.len()) as u64)?;
            self.reserve(share, bytes.len() + chunk.len())?;
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    }

    fn reserve(&self, share: &mut Option<OwnedSemaphorePermit>, total: usize) -> Result<(), Refusal> {
        if total > FREE_BYTES {
            let more = total - share.as_ref().map_or(0, OwnedSemaphorePermit::num_permits);
            let mut permit = self.memory.clone().try_acquire_many_owned(more as u32).map_err(|_| Refusal::busy())?;
            share.take().into_iter().for_each(|held| permit.merge(held));
            *share = Some(permit);
        }
        Ok(())
    }
}

fn too_large(message: String) -> Refusal {
    Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
}
