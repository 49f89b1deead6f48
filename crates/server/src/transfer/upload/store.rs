use std::time::Duration;

use crate::{Identity, ToolError};
use mcp_widget_protocol::messages;

/// Keeps the parts of files until they are whole, and then their receipts, each as the one part of a further upload.
/// Replicas need a store that they share, such as `SqlStore`.
pub trait UploadStore: Send + Sync + 'static {
    /// Keeps a part, in place of any that `upload` has at this index.
    fn put(&self, upload: &str, index: u32, bytes: Vec<u8>) -> impl Future<Output = Result<(), ToolError>> + Send;

    /// As [`put`](Self::put), and the method that the server calls. A store that can fill up implements it to give each
    /// caller a share.
    fn put_for(
        &self,
        _caller: &Identity,
        upload: &str,
        index: u32,
        bytes: Vec<u8>,
    ) -> impl Future<Output = Result<(), ToolError>> + Send {
        self.put(upload, index, bytes)
    }

    /// Gives a part, and keeps it. By default it takes the upload's parts and puts them back.
    fn get(&self, upload: &str, index: u32) -> impl Future<Output = Result<Option<Vec<u8>>, ToolError>> + Send {
        async move {
            let mut found = None;
            for (at, bytes) in self.take(upload).await? {
                found = found.or_else(|| (at == index).then(|| bytes.clone()));
                self.put(upload, at, bytes).await?;
            }
            Ok(found)
        }
    }

    /// Removes the parts of `upload` and gives them, with their indices, in any order. Of two calls at once, only one
    /// may get a part.
    fn take(&self, upload: &str) -> impl Future<Output = Result<Vec<(u32, Vec<u8>)>, ToolError>> + Send;

    /// Removes the uploads whose latest part was put longer ago than `age`.
    fn remove_older_than(&self, age: Duration) -> impl Future<Output = Result<(), ToolError>> + Send;
}

pub(crate) fn store_is_full() -> ToolError {
    ToolError::new(messages::TOO_MANY_UPLOADS)
}
