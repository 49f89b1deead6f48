//! Records the outcome of an upload, so that a repeated last step gets the same answer from any replica and does not
//! store the file twice.

use std::time::Duration;

use mcp_widget_protocol::messages;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, sleep};

use super::UploadStore;
use crate::util::text::for_log;
use crate::{Identity, ToolError};

/// The part indices under which a receipt is stored. They differ so that neither record can overwrite the other.
const STARTED: u32 = 0;
const OUTPUT: u32 = 1;
/// How long another call may take from getting the parts to noting that it has started.
const START_TIME: Duration = Duration::from_millis(500);
const KEEP_TIME: Duration = Duration::from_secs(20);
const PAUSE: Duration = Duration::from_millis(50);

pub(super) struct Receipt<'a, S> {
    pub store: &'a S,
    pub caller: &'a Identity,
    pub key: String,
}

impl<S: UploadStore> Receipt<'_, S> {
    pub async fn output<O: DeserializeOwned>(&self) -> Result<Option<O>, ToolError> {
        let json = self.store.get(&self.key, OUTPUT).await?;
        Ok(json.map(|json| serde_json::from_slice(&json)).transpose()?)
    }

    /// Waits for another call that has taken the parts. Returns `None` if there is no such call, or if it fails.
    pub async fn wait_for_output<O: DeserializeOwned>(&self) -> Result<Option<O>, ToolError> {
        let start = Instant::now();
        loop {
            if let Some(output) = self.output().await? {
                return Ok(Some(output));
            }
            if start.elapsed() > START_TIME && self.store.get(&self.key, STARTED).await?.is_none() {
                return Ok(None);
            }
            if start.elapsed() > KEEP_TIME {
                return Err(ToolError::new(messages::STILL_STORING));
            }
            sleep(PAUSE).await;
        }
    }

    /// Runs `keep` and records its output. A failure to store the receipt does not fail the upload.
    pub async fn record<O: Serialize>(&self, keep: impl Future<Output = Result<O, ToolError>>) -> Result<O, ToolError> {
        log_failure(self.store.put_for(self.caller, &self.key, STARTED, Vec::new()).await);
        let outcome = keep.await;
        let json = outcome.as_ref().ok().and_then(|output| serde_json::to_vec(output).ok());
        log_failure(match json {
            Some(json) => self.store.put_for(self.caller, &self.key, OUTPUT, json).await,
            None => self.store.take(&self.key).await.map(drop),
        });
        outcome
    }
}

fn log_failure(outcome: Result<(), ToolError>) {
    if let Err(cause) = outcome {
        tracing::warn!(cause = for_log(&cause), "an upload's receipt cannot be stored");
    }
}
