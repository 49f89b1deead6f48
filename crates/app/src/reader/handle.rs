use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use futures_util::future::LocalBoxFuture;
use mcp_widget_protocol::{FileRange, RangeRequest, Tool};

use super::blocks::{BlockFuture, Blocks};
use super::{ReadError, remote};
use crate::{App, LocalFile};

/// A seekable async reader of a file of any size, with a bounded cache.
///
/// [`App::read_file`] opens a file on the server, and `FileReader::from` takes a [`LocalFile`], whose bytes stay in the
/// browser. Read with [`read_range`](Self::read_range), or through the `AsyncRead` and `AsyncSeek` traits of the
/// `futures` crate. Clones share the cache, and each has its own position.
///
/// ```no_run
/// # use mcp_widget::{FileReader, ReadError};
/// async fn is_parquet(file: &FileReader) -> Result<bool, ReadError> {
///     let end = file.size();
///     Ok(file.read_range(end.saturating_sub(4)..end).await? == b"PAR1")
/// }
/// ```
#[doc(alias = "range request", alias = "random access")]
pub struct FileReader {
    name: Rc<str>,
    pub(super) blocks: Rc<Blocks>,
    pub(super) position: u64,
    /// The block that `poll_read` is waiting for.
    pub(super) reading: Option<BlockFuture>,
}

impl App {
    /// Opens the file that `target` names on the server, and reads none of its bytes yet.
    ///
    /// The tool's handler on the server calls `read_range`.
    pub fn read_file<T, M>(
        &self,
        _tool: T,
        target: M,
    ) -> impl Future<Output = Result<FileReader, ReadError>> + use<T, M>
    where
        T: Tool<Input = RangeRequest<M>, Output = FileRange>,
        M: Clone + 'static,
    {
        let session = self.0.clone();
        let opening = remote::open(Box::new(move |offset, length| {
            crate::Call::typed::<T>(&session, &RangeRequest::new(target.clone(), offset, length))
        }));
        async { opening.await.map(|(name, blocks)| FileReader::new(&name, blocks)) }
    }
}

impl FileReader {
    fn new(name: &str, blocks: Blocks) -> Self {
        Self { name: name.into(), blocks: Rc::new(blocks), position: 0, reading: None }
    }

    /// Returns the file's name, without a folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the file's size in bytes.
    pub fn size(&self) -> u64 {
        self.blocks.size
    }

    /// Reads a range of the file. The result is shorter only if the range reaches past the end.
    ///
    /// It does not move the reader's position. Dropping the future cancels the calls that no other read is waiting for.
    pub async fn read_range(&self, range: Range<u64>) -> Result<Vec<u8>, ReadError> {
        self.blocks.read(range).await
    }

    /// Sets how many bytes the cache may hold. The default is 8 MiB.
    pub fn set_cache_capacity(&self, bytes: usize) {
        self.blocks.set_capacity(bytes);
    }

    /// Returns how many bytes have been read from the server or the device, as opposed to the cache.
    pub fn bytes_fetched(&self) -> u64 {
        self.blocks.fetched.get()
    }
}

impl From<LocalFile> for FileReader {
    fn from(file: LocalFile) -> Self {
        let name = file.name();
        let size = file.size();
        let fetch = move |range| -> LocalBoxFuture<'static, _> {
            let file = file.clone();
            Box::pin(async move { Ok(file.read(range).await?) })
        };
        Self::new(&name, Blocks::new(size, Box::new(fetch)))
    }
}

impl Clone for FileReader {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), blocks: self.blocks.clone(), position: self.position, reading: None }
    }
}

impl fmt::Debug for FileReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FileReader").field("name", &self.name).field("size", &self.size()).finish_non_exhaustive()
    }
}
