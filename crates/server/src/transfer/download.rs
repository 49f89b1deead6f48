//! Sends a file to a widget in parts.

use std::fmt;
use std::io::SeekFrom;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use lru::LruCache;
use mcp_widget_protocol::{DOWNLOAD_PART_BYTES, DownloadPart, DownloadStep, messages};
use serde::Serialize;
use sha2::{Digest, Sha256};
use tokio::fs::File;
use tokio::io::{AsyncReadExt, AsyncSeekExt};

use crate::{Identity, ToolError};

/// How long a file is kept after its latest part.
const EXPIRY: Duration = Duration::from_secs(10 * 60);
const MAX_FILES: usize = 256;
const DEFAULT_CAPACITY: usize = 64 << 20;
const READ_BYTES: usize = 1 << 20;

/// A file to download, from memory or from disk, for [`Downloads::send`].
pub struct DownloadFile {
    name: String,
    mime_type: String,
    contents: Contents,
}

enum Contents {
    Bytes(Vec<u8>),
    Path(PathBuf),
}

impl DownloadFile {
    /// Creates a file from bytes in memory.
    pub fn from_bytes(name: impl Into<String>, mime_type: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), mime_type: mime_type.into(), contents: Contents::Bytes(bytes.into()) }
    }

    /// Refers to a file on the server's disk. It may have any size, since it is read one part at a time.
    pub fn from_path(name: impl Into<String>, mime_type: impl Into<String>, path: impl Into<PathBuf>) -> Self {
        Self { name: name.into(), mime_type: mime_type.into(), contents: Contents::Path(path.into()) }
    }
}

/// Sends files to a widget in parts, as the server's side of `use_download`. Clones share their open files.
///
/// ```
/// use mcp_widget_server::protocol::{DownloadPart, DownloadStep};
/// use mcp_widget_server::{Context, DownloadFile, Downloads, ToolError};
///
/// async fn export(step: DownloadStep, context: Context<Downloads>) -> Result<DownloadPart, ToolError> {
///     let open = |_| async { Ok(DownloadFile::from_path("report.pdf", "application/pdf", "/srv/report.pdf")) };
///     context.state().send(step, context.caller(), open).await
/// }
///
/// let state = Downloads::default();
/// ```
#[derive(Clone, Debug)]
pub struct Downloads {
    files: Arc<Mutex<OpenFiles>>,
    capacity: usize,
}

/// The open files, keyed by a hash of the caller, the download's id and the target. Each has the time of its last use.
type OpenFiles = LruCache<Vec<u8>, (Arc<OpenFile>, Instant)>;

#[derive(Debug)]
struct OpenFile {
    description: DownloadPart,
    contents: Contents,
}

impl Downloads {
    /// Creates a sender that caches up to `capacity` bytes of files between their parts. The default is 64 MiB.
    ///
    /// A single larger file is still cached, in place of all others.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { files: Arc::new(Mutex::new(LruCache::unbounded())), capacity }
    }

    /// Returns the part of a file that `step` asks for. Check the caller's right to `step.target` before you call this.
    ///
    /// `open` is called for the first part, and the file is cached for the later ones. A replica that does not have the
    /// file calls `open` too, and fails the download if the file has changed.
    pub async fn send<M: Serialize, Work>(
        &self,
        step: DownloadStep<M>,
        caller: &Identity,
        open: impl FnOnce(M) -> Work,
    ) -> Result<DownloadPart, ToolError>
    where
        Work: Future<Output = Result<DownloadFile, ToolError>>,
    {
        let key = Sha256::digest(serde_json::to_vec(&(caller.subject(), &step.download_id, &step.target))?).to_vec();
        let kept = self.files().peek(&key).map(|(file, _)| file.clone());
        let file = match kept {
            Some(file) => file,
            None => Arc::new(OpenFile::new(open(step.target).await?).await?),
        };
        self.keep(key, file.clone());

        let DownloadPart { name, size, sha256, .. } = &file.description;
        let changed = || ToolError::new(messages::fill(messages::FILE_CHANGED, &[name]));
        if !step.sha256.is_empty() && step.sha256 != *sha256 {
            return Err(changed());
        }
        if step.offset > *size {
            return Err(ToolError::fields([("offset", format!("this must be at most {size}"))]));
        }
        let length = step.part_bytes.clamp(1, DOWNLOAD_PART_BYTES).min(size - step.offset);
        let bytes = file.contents.read(step.offset, length).await?;
        if bytes.len() as u64 != length {
            return Err(changed());
        }
        Ok(file.description.clone().with_bytes(&bytes))
    }

    fn files(&self) -> MutexGuard<'_, OpenFiles> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep(&self, key: Vec<u8>, file: Arc<OpenFile>) {
        let mut files = self.files();
        files.put(key, (file, Instant::now()));
        let mut held: usize = files.iter().map(|(_, (file, _))| file.contents.bytes_in_memory()).sum();
        while let Some((_, (oldest, last_used))) = files.peek_lru().filter(|_| files.len() > 1) {
            if held <= self.capacity && files.len() <= MAX_FILES && last_used.elapsed() < EXPIRY {
                break;
            }
            held -= oldest.contents.bytes_in_memory();
            files.pop_lru();
        }
    }
}

impl Default for Downloads {
    fn default() -> Self {
        Self::with_capacity(DEFAULT_CAPACITY)
    }
}

impl OpenFile {
    async fn new(DownloadFile { name, mime_type, contents }: DownloadFile) -> std::io::Result<Self> {
        let mut hasher = Sha256::new();
        let mut size = 0;
        loop {
            let bytes = contents.read(size, READ_BYTES as u64).await?;
            if bytes.is_empty() {
                return Ok(Self {
                    description: DownloadPart::new(name, mime_type, size, &hasher.finalize()),
                    contents,
                });
            }
            hasher.update(&bytes);
            size += bytes.len() as u64;
            // Hashing a large file must not hold up other calls.
            tokio::task::yield_now().await;
        }
    }
}

impl Contents {
    fn bytes_in_memory(&self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes.len(),
            Self::Path(_) => 0,
        }
    }

    /// Returns fewer than `length` bytes only at the end of the file.
    async fn read(&self, offset: u64, length: u64) -> std::io::Result<Vec<u8>> {
        match self {
            Self::Bytes(bytes) => {
                let rest = bytes.get(offset as usize..).unwrap_or_default();
                Ok(rest[..rest.len().min(length as usize)].to_vec())
            }
            Self::Path(path) => {
                let mut file = File::open(path).await?;
                let mut bytes = Vec::with_capacity(length as usize);
                file.seek(SeekFrom::Start(offset)).await?;
                file.take(length).read_to_end(&mut bytes).await?;
                Ok(bytes)
            }
        }
    }
}

impl fmt::Debug for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bytes(bytes) => write!(f, "{} bytes", bytes.len()),
            Self::Path(path) => path.fmt(f),
        }
    }
}

impl fmt::Debug for DownloadFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DownloadFile").field("name", &self.name).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU8, Ordering};

    use super::*;

    #[tokio::test]
    async fn a_file_is_opened_once_for_each_user_and_again_when_a_newer_one_has_taken_its_room() {
        let downloads = Downloads::with_capacity(25);
        let openings = AtomicU8::new(0);
        let first_byte = async |user: &str| {
            let open =
                |()| async { Ok(DownloadFile::from_bytes("a", "", [openings.fetch_add(1, Ordering::Relaxed); 10])) };
            let part = downloads.send(DownloadStep::new("id".into(), ()), &Identity::new(user), open).await;
            part.unwrap().bytes().unwrap()[0]
        };
        let mut seen = Vec::new();
        for user in ["a", "b", "a", "c", "a", "b"] {
            seen.push(first_byte(user).await);
        }
        assert_eq!(seen, [0, 1, 0, 2, 0, 3]);
    }
}
