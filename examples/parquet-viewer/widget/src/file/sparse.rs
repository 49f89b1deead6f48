//! Lets the `parquet` crate, which reads synchronously, read a file that arrives asynchronously.
//!
//! The crate runs on the ranges that have been fetched so far. When it asks for another, it gets an error, the range is
//! fetched, and it runs again.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use mcp_widget::FileReader;
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use super::error::{Error, damaged};

/// The crate reads a page's header without saying how long it is.
const HEADER_BYTES: u64 = 1024;
/// A damaged length must not make the viewer fetch the whole file, or run out of memory.
const MAX_FETCHED_BYTES: u64 = 256 << 20;

pub struct Sparse<'a> {
    reader: &'a FileReader,
    file: Arc<Fetched>,
    fetched_bytes: u64,
    /// Whether each fetch is at least as long as all before it. That bounds the runs of a decoder that skips nothing.
    pub reads_ahead: bool,
}

/// The crate's traits need `Send` and `Sync`, hence the locks.
struct Fetched {
    size: u64,
    ranges: Mutex<Vec<(u64, Bytes)>>,
    missing: Mutex<Option<Range<u64>>>,
}

/// The file as the crate sees it.
#[derive(Clone)]
pub struct File(Arc<Fetched>);

impl<'a> Sparse<'a> {
    pub fn new(reader: &'a FileReader) -> Self {
        let file = Arc::new(Fetched { size: reader.size(), ranges: Mutex::default(), missing: Mutex::default() });
        Self { reader, file, fetched_bytes: 0, reads_ahead: false }
    }

    pub async fn decode<T>(&mut self, decode: impl Fn(Arc<File>) -> Result<T>) -> Result<T, Error> {
        loop {
            let outcome = decode(Arc::new(File(self.file.clone())));
            let Some(Range { start, end }) = self.file.missing.lock().unwrap().take() else {
                return outcome.map_err(Error::Parquet);
            };
            let length = if self.reads_ahead { self.fetched_bytes.max(end - start) } else { end - start };
            self.fetched_bytes += length;
            if self.fetched_bytes > MAX_FETCHED_BYTES {
                return Err(damaged("a few rows would need more than 256 MiB of it"));
            }
            let bytes = self.reader.read_range(start..start + length).await.map_err(Error::Read)?;
            self.file.ranges.lock().unwrap().push((start, bytes.into()));
        }
    }
}

impl Fetched {
    /// Returns the bytes from `start` on, if there are at least `needed` of them. Otherwise it asks for `wanted`.
    fn bytes_from(&self, start: u64, needed: u64, wanted: u64) -> Result<Bytes> {
        if start.checked_add(needed).is_none_or(|end| end > self.size) {
            return Err(ParquetError::EOF("it ends too early".into()));
        }
        let ranges = self.ranges.lock().unwrap();
        let found = ranges.iter().rfind(|(at, bytes)| *at <= start && start + needed <= at + bytes.len() as u64);
        found.map(|(at, bytes)| bytes.slice((start - at) as usize..)).ok_or_else(|| {
            *self.missing.lock().unwrap() = Some(start..start + wanted);
            ParquetError::General("the range has not been fetched".into())
        })
    }
}

impl Length for File {
    fn len(&self) -> u64 {
        self.0.size
    }
}

impl ChunkReader for File {
    type T = Stream;

    fn get_read(&self, start: u64) -> Result<Stream> {
        Ok(Stream { file: self.0.clone(), position: start })
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        // The header of the next page follows, and fetching it now saves decoding this page again.
        let length_and_header = length as u64 + HEADER_BYTES;
        Ok(self.0.bytes_from(start, length as u64, length_and_header)?.slice(..length))
    }
}

pub struct Stream {
    file: Arc<Fetched>,
    position: u64,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.file.size || buffer.is_empty() {
            return Ok(0);
        }
        let wanted = HEADER_BYTES.max(buffer.len() as u64);
        let length = self.file.bytes_from(self.position, 1, wanted).map_err(io::Error::other)?.as_ref().read(buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}
