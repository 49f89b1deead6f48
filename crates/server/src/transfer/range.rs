//! Reads one range of a file on the server's disk.

use std::io::SeekFrom;
use std::path::Path;
use std::time::UNIX_EPOCH;

use mcp_widget_protocol::{FileRange, MAX_RANGE_BYTES, RangeRequest};
use tokio::fs::File;
use tokio::io::{AsyncReadExt, AsyncSeekExt};

use crate::ToolError;

/// Returns the range of the file at `path` that `request` asks for, as the server's side of `App::read_file`.
///
/// The path is not checked. Make sure that the caller may read the file, and never join a path with text from the
/// request that you have not checked.
///
/// The file's version is the time of its last change, so replicas must see the same time. For a file elsewhere, such as
/// in object storage, build the [`FileRange`] yourself.
///
/// ```
/// use mcp_widget_server::protocol::{FileRange, RangeRequest};
/// use mcp_widget_server::{Context, ToolError, read_range};
///
/// async fn read_log(request: RangeRequest, _: Context) -> Result<FileRange, ToolError> {
///     read_range("/srv/app.log", &request).await
/// }
/// ```
pub async fn read_range<M>(path: impl AsRef<Path>, request: &RangeRequest<M>) -> Result<FileRange, ToolError> {
    read(path.as_ref(), request.offset, request.length).await
}

async fn read(path: &Path, offset: u64, length: u64) -> Result<FileRange, ToolError> {
    if length > MAX_RANGE_BYTES {
        return Err(ToolError::fields([("length", format!("this must be at most {MAX_RANGE_BYTES}"))]));
    }
    let mut file = File::open(path).await?;
    let mut bytes = Vec::new();
    // A system refuses to seek far past the end.
    file.seek(SeekFrom::Start(offset.min(file.metadata().await?.len()))).await?;
    (&mut file).take(length).read_to_end(&mut bytes).await?;
    // The version is taken last, so that it also shows a change during the read.
    let metadata = file.metadata().await?;
    let changed_at = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_else(|earlier| earlier.duration());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(FileRange::new(name, metadata.len(), changed_at.as_nanos().to_string(), &bytes))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn a_range_ends_with_the_file_and_its_version_follows_a_change() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("données.txt");
        std::fs::write(&path, "0123456789").unwrap();
        for (offset, length, expected) in [(2, 3, "234"), (8, 5, "89"), (0, 0, ""), (u64::MAX, 1, "")] {
            let range = read(&path, offset, length).await.unwrap();
            assert_eq!((range.bytes().unwrap(), range.size, &*range.name), (expected.into(), 10, "données.txt"));
        }
        assert!(read(&path, 0, MAX_RANGE_BYTES + 1).await.is_err());

        let before = read(&path, 0, 0).await.unwrap().version;
        let file = std::fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_secs(1)).unwrap();
        assert_ne!(read(&path, 0, 0).await.unwrap().version, before);
    }
}
