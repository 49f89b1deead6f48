//! Reads a request's body within limits on size, time and the memory that all requests take together.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::StatusCode;
use futures_util::StreamExt;
use serde::Deserialize;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::refusal::Refusal;

pub(super) const READ_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_VALUES: usize = 50_000;
const MAX_DEPTH: usize = 64;
/// About what rmcp needs to decode one JSON value, however short it is written.
const BYTES_PER_VALUE: usize = 256;
/// A request that costs less is not counted, so that large ones cannot crowd it out.
const FREE_BYTES: usize = 64 << 10;
const PARSE_ERROR: i32 = -32700;

pub(super) struct Reader {
    limit: usize,
    memory: Arc<Semaphore>,
}

impl Reader {
    pub fn new(limit: usize) -> Self {
        let limit = limit.min(1 << 30);
        Self { limit, memory: Arc::new(Semaphore::new(2 * limit + MAX_VALUES * BYTES_PER_VALUE)) }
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
        self.reserve(&mut share, bytes.len() + count_values(&bytes)? * BYTES_PER_VALUE)?;
        Ok((bytes.into(), share))
    }

    async fn collect(&self, body: Body, share: &mut Option<OwnedSemaphorePermit>) -> Result<Vec<u8>, Refusal> {
        let within_limit = |length: u64| match length <= self.limit as u64 {
            true => Ok(()),
            false => Err(too_large(format!("The request has more than {} bytes. Send less at once.", self.limit))),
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

/// Counts without decoding, since decoding is what a wide or deep body makes costly.
fn count_values(json: &[u8]) -> Result<usize, Refusal> {
    let (mut values, mut depth, mut in_string, mut bytes) = (1, 0usize, false, json.iter());
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) => (values, depth) = (values + 1, depth + 1),
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            (b',' | b':', false) => values += 1,
            _ => continue,
        }
        if values > MAX_VALUES || depth > MAX_DEPTH {
            return Err(too_large(format!(
                "The request's JSON may have {MAX_VALUES} keys and values, nested {MAX_DEPTH} deep. Send less at once."
            )));
        }
    }
    Ok(values)
}

/// The tool that a message calls, if it calls one.
pub(super) fn called_tool(json: &[u8]) -> Result<Option<String>, Refusal> {
    #[derive(Deserialize)]
    #[serde(expecting = "one JSON-RPC message")]
    struct Message<'a> {
        #[serde(borrow)]
        method: Option<Cow<'a, str>>,
        params: Option<Params>,
    }
    #[derive(Deserialize)]
    #[serde(expecting = "an object")]
    struct Params {
        name: Option<serde_json::Value>,
    }
    let Message { method, params } = serde_json::from_slice(json).map_err(|error| {
        let mut refusal = Refusal::new(
            StatusCode::BAD_REQUEST,
            "invalid",
            format!("The request cannot be read: {:.200}.", error.to_string()),
        );
        if !error.is_data() {
            refusal.code = PARSE_ERROR;
        }
        refusal
    })?;
    let name = params.and_then(|params| params.name).filter(|_| method.as_deref() == Some("tools/call"));
    Ok(name.as_ref().and_then(|name| name.as_str()).map(Into::into))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_inside_a_string_does_not_count() {
        let text = serde_json::json!({ "a": "\\\"[{,:".repeat(MAX_VALUES) + "\\", "b": [1, 2] }).to_string();
        assert_eq!(count_values(text.as_bytes()).ok(), Some(7));
        assert!(count_values("[".repeat(MAX_DEPTH).as_bytes()).is_ok());
        assert!(count_values("[".repeat(MAX_DEPTH + 1).as_bytes()).is_err());
    }
}
