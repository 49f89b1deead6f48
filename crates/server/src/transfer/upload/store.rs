use std::time::Duration;

use crate::{Identity, ToolError};
use mcp_widget_protocol::messages;

/// A store for the parts of unfinished uploads, which [`Uploads::new`](crate::Uploads::new) takes.
///
/// It also holds the receipts of finished uploads, which look like further uploads. Replicas must share one store, such
/// as `SqlStore`.
pub trait UploadStore: Send + Sync + 'static {
    /// Stores a part, replacing any that `upload` has at this index.
    fn put(&self, upload: &str, index: u32, bytes: Vec<u8>) -> impl Future<Output = Result<(), ToolError>> + Send;

    /// Stores a part on behalf of a caller. The default calls [`put`](Self::put).
    ///
    /// The server calls this method. Override it in a store that can fill up, to give each caller a share.
    fn put_for(
        &self,
        _caller: &Identity,
        upload: &str,
        index: u32,
        bytes: Vec<u8>,
    ) -> impl Future<Output = Result<(), ToolError>> + Send {
        self.put(upload, index, bytes)
    }

    /// Returns a part without removing it. The default takes all of the upload's parts and puts them back.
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

    /// Removes the parts of `upload` and returns them with their indices, in any order.
    ///
    /// If two calls run at once, each part must go to only one of them.
    fn take(&self, upload: &str) -> impl Future<Output = Result<Vec<(u32, Vec<u8>)>, ToolError>> + Send;

    /// Removes the uploads whose latest part was put longer ago than `age`.
    fn remove_older_than(&self, age: Duration) -> impl Future<Output = Result<(), ToolError>> + Send;
}

pub(crate) fn store_is_full() -> ToolError {
    ToolError::new(messages::TOO_MANY_UPLOADS)
}
