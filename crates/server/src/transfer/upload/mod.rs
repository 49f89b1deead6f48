//! Receives a file that a widget sends in parts.

mod memory;
mod receipt;
mod store;

use std::sync::Arc;
use std::time::Duration;

use mcp_widget_protocol::messages;
use mcp_widget_protocol::{UPLOAD_PART_BYTES, UploadAction, UploadReceipt, UploadStep};
pub use memory::MemoryUploadStore;
use receipt::Receipt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use sha2::{Digest, Sha256};
pub use store::UploadStore;
#[cfg(feature = "sql")]
pub(crate) use store::store_is_full;

use crate::{Identity, ToolError};

/// How long an upload is kept after its latest part, and a receipt after its file.
const EXPIRY: Duration = Duration::from_secs(10 * 60);
const MAX_NAME_LENGTH: usize = 255;
const FILES_IN_MEMORY: u64 = 32;

/// An uploaded file that is complete and matches its checksum.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UploadedFile {
    /// The file's name on the user's device. It contains no path separator or control character.
    pub name: String,
    /// The MIME type that the sender claims. It may be empty or wrong.
    pub mime_type: String,
    /// The file's contents.
    pub bytes: Vec<u8>,
    /// The SHA-256 of the contents, in lower-case hexadecimal.
    pub sha256: String,
}

/// Receives files from a widget in parts, as the server's side of `use_upload`. Clones share their store.
///
/// ```
/// use mcp_widget_server::protocol::{UploadReceipt, UploadStep};
/// use mcp_widget_server::{Context, Empty, ToolError, Uploads};
///
/// async fn import(step: UploadStep, context: Context<Uploads>) -> Result<UploadReceipt, ToolError> {
///     let keep = |_, file: mcp_widget_server::UploadedFile| async move {
///         println!("{} has {} bytes", file.name, file.bytes.len());
///         Ok(Empty {})
///     };
///     context.state().receive(step, context.caller(), keep).await
/// }
///
/// let state = Uploads::in_memory(10_000_000);
/// ```
#[derive(Debug)]
pub struct Uploads<S = MemoryUploadStore> {
    store: Arc<S>,
    max_bytes: u64,
}

impl Uploads {
    /// Creates a receiver for files of up to `max_bytes`, on a server that has no replicas.
    ///
    /// It holds the parts of up to 32 such files in memory.
    pub fn in_memory(max_bytes: u64) -> Self {
        Self::new(MemoryUploadStore::new(max_bytes.max(UPLOAD_PART_BYTES).saturating_mul(FILES_IN_MEMORY)), max_bytes)
    }
}

impl<S: UploadStore> Uploads<S> {
    /// Creates a receiver for files of up to `max_bytes`, which keeps their parts in `store`.
    ///
    /// A whole file is held in memory while it is checked.
    pub fn new(store: S, max_bytes: u64) -> Self {
        Self { store: Arc::new(store), max_bytes }
    }

    /// Handles one step of an upload, and calls `keep` with the target and the file after the last step.
    ///
    /// `keep` is called only if the file is complete and matches its checksum. A file that is too large is refused at
    /// its first part. A repeat of the last step gets the same receipt, and does not call `keep` again.
    pub async fn receive<M, O, Work>(
        &self,
        step: UploadStep<M>,
        caller: &Identity,
        keep: impl FnOnce(M, UploadedFile) -> Work,
    ) -> Result<UploadReceipt<O>, ToolError>
    where
        M: Serialize,
        O: Serialize + DeserializeOwned,
        Work: Future<Output = Result<O, ToolError>>,
    {
        let key = key_of(&step.upload_id, caller);
        let action = step.action;
        if action == UploadAction::Cancel {
            self.store.take(&key).await?;
            return Ok(UploadReceipt::new(action, None));
        }
        self.check_file(&step)?;
        if action == UploadAction::Part {
            let bytes = checked_part(&step)?;
            if step.index == 0 {
                self.store.remove_older_than(EXPIRY).await?;
            }
            self.store.put_for(caller, &key, step.index, bytes).await?;
            return Ok(UploadReceipt::new(action, None));
        }

        let file_id = serde_json::to_string(&(&step.upload_id, &step.target, &step.name, &step.sha256))?;
        let receipt = Receipt { store: &*self.store, caller, key: key_of(&file_id, caller) + "-receipt" };
        let last_part = (!step.data.is_empty()).then(|| checked_part(&step)).transpose()?;
        let mut parts = self.store.take(&key).await?;
        let earlier = if parts.is_empty() { receipt.wait_for_output().await? } else { receipt.output().await? };
        if earlier.is_some() {
            return Ok(UploadReceipt::new(action, earlier));
        }
        if let Some(bytes) = last_part {
            parts.retain(|(index, _)| *index != step.index);
            parts.push((step.index, bytes));
        }
        let file = assemble(&step, parts)?;
        Ok(UploadReceipt::new(action, Some(receipt.record(keep(step.target, file)).await?)))
    }

    fn check_file<M>(
        &self,
        UploadStep { name, mime_type, size, part_bytes, .. }: &UploadStep<M>,
    ) -> Result<(), ToolError> {
        let is_line = |text: &str| text.chars().count() <= MAX_NAME_LENGTH && !text.contains(char::is_control);
        if !is_line(name) || name.contains(['/', '\\']) || matches!(name.trim(), "" | "." | "..") {
            return Err(ToolError::new(messages::fill(messages::BAD_FILE_NAME, &[&MAX_NAME_LENGTH.to_string()])));
        }
        if !is_line(mime_type) {
            return Err(ToolError::fields([("mime_type", "this must be one short line")]));
        }
        if *part_bytes < UPLOAD_PART_BYTES {
            return Err(ToolError::fields([("part_bytes", format!("this must be at least {UPLOAD_PART_BYTES}"))]));
        }
        if *size > self.max_bytes {
            let values: [&str; 3] = [name, &size.to_string(), &self.max_bytes.to_string()];
            return Err(ToolError::new(messages::fill(messages::FILE_OVER_LIMIT, &values)));
        }
        Ok(())
    }
}

impl<S> Clone for Uploads<S> {
    fn clone(&self) -> Self {
        Self { store: self.store.clone(), max_bytes: self.max_bytes }
    }
}

/// The key includes the subject, so one user cannot add to or finish another's upload. It does not include the address,
/// since a host's address may change.
fn key_of(upload_id: &str, caller: &Identity) -> String {
    hex::encode(Sha256::digest(json!([caller.subject(), upload_id]).to_string()))
}

fn assemble<M>(step: &UploadStep<M>, mut parts: Vec<(u32, Vec<u8>)>) -> Result<UploadedFile, ToolError> {
    parts.sort_by_key(|(index, _)| *index);
    if !parts.iter().map(|(index, _)| *index).eq(0..step.part_count()) {
        return Err(ToolError::new(messages::fill(messages::PARTS_MISSING, &[&step.name])));
    }
    let bytes = parts.into_iter().map(|(_, bytes)| bytes).collect::<Vec<_>>().concat();
    let sha256 = hex::encode(Sha256::digest(&bytes));
    if bytes.len() as u64 != step.size || sha256 != step.sha256 {
        return Err(ToolError::new(messages::fill(messages::UPLOAD_DAMAGED, &[&step.name])));
    }
    Ok(UploadedFile { name: step.name.clone(), mime_type: step.mime_type.clone(), bytes, sha256 })
}

/// Checks a part's index and length, which bounds what one upload can store.
fn checked_part<M>(step: &UploadStep<M>) -> Result<Vec<u8>, ToolError> {
    if step.index >= step.part_count() {
        return Err(ToolError::fields([("index", format!("this must be less than {}", step.part_count()))]));
    }
    let length = step.part_bytes.min(step.size - u64::from(step.index) * step.part_bytes);
    match step.part() {
        Some(bytes) if bytes.len() as u64 == length => Ok(bytes),
        _ => Err(ToolError::fields([("data", format!("this must be {length} bytes in base64"))])),
    }
}

#[cfg(test)]
mod tests;
