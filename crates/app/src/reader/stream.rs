//! The standard traits of a seekable async reader, for libraries that take one.

use std::io::{self, ErrorKind, SeekFrom};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_io::{AsyncRead, AsyncSeek};

use super::FileReader;
use super::blocks::BLOCK_BYTES;

/// The `io::Error` of a failed read has the [`ReadError`](super::ReadError) inside it.
impl AsyncRead for FileReader {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context<'_>, buffer: &mut [u8]) -> Poll<io::Result<usize>> {
        let Self { blocks, position, reading, .. } = self.get_mut();
        if *position >= blocks.size || buffer.is_empty() {
            return Poll::Ready(Ok(0));
        }
        let future = reading.get_or_insert_with(|| Box::pin(blocks.clone().block(*position / BLOCK_BYTES)));
        let outcome = ready!(future.as_mut().poll(context));
        *reading = None;
        let rest = &outcome.map_err(io::Error::other)?[(*position % BLOCK_BYTES) as usize..];
        let length = rest.len().min(buffer.len());
        buffer[..length].copy_from_slice(&rest[..length]);
        *position += length as u64;
        Poll::Ready(Ok(length))
    }
}

impl AsyncSeek for FileReader {
    fn poll_seek(mut self: Pin<&mut Self>, _: &mut Context<'_>, target: SeekFrom) -> Poll<io::Result<u64>> {
        let position = match target {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.size().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(ErrorKind::InvalidInput)?;
        self.reading = None;
        Poll::Ready(Ok(self.position))
    }
}
