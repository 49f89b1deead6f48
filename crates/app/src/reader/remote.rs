//! Fetches the blocks of a file on the server, through a tool.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use mcp_widget_data::{DEFAULT_RETRIES, Failure, backoff};
use mcp_widget_protocol::FileRange;

use super::ReadError;
use super::blocks::{BLOCK_BYTES, Blocks};
use crate::time::sleep;
use crate::{Call, Error};

/// Some hosts pass on only a result's text, and a server repeats a range of this length there.
const SHORT_RANGE_BYTES: u64 = BLOCK_BYTES / 2;

/// Makes the call for an offset and a length.
type Request = Box<dyn Fn(u64, u64) -> Call<FileRange>>;

struct Remote {
    request: Request,
    /// The reply to the first call, which has no bytes.
    opened: FileRange,
    max_length: Cell<u64>,
}

/// Returns the file's name and its blocks.
pub(super) async fn open(request: Request) -> Result<(String, Blocks), ReadError> {
    let opened = with_retries(request(0, 0)).await?;
    let name = opened.name.clone();
    let size = opened.size;
    let remote = Rc::new(Remote { request, opened, max_length: Cell::new(BLOCK_BYTES) });
    Ok((name, Blocks::new(size, Box::new(move |range| Box::pin(remote.clone().fetch(range))))))
}

impl Remote {
    async fn fetch(self: Rc<Self>, mut range: Range<u64>) -> Result<Vec<u8>, ReadError> {
        let mut bytes = Vec::new();
        while !range.is_empty() {
            let length = self.max_length.get().min(range.end - range.start);
            match with_retries((self.request)(range.start, length)).await {
                Err(Error::Decode { .. }) if length > SHORT_RANGE_BYTES => self.max_length.set(SHORT_RANGE_BYTES),
                reply => {
                    bytes.extend(self.check(&reply?, length)?);
                    range.start += length;
                }
            }
        }
        Ok(bytes)
    }

    fn check(&self, reply: &FileRange, length: u64) -> Result<Vec<u8>, ReadError> {
        let name = || self.opened.name.clone();
        if reply.version != self.opened.version || reply.size != self.opened.size {
            return Err(ReadError::Changed { name: name() });
        }
        reply.bytes().filter(|bytes| bytes.len() as u64 == length).ok_or_else(|| Error::Damaged { name: name() }.into())
    }
}

async fn with_retries(call: Call<FileRange>) -> Result<FileRange, Error> {
    let mut failures = 0;
    loop {
        match call.clone().await {
            Err(error) if error.failure() != Failure::Refused && failures < DEFAULT_RETRIES => {
                failures += 1;
                sleep(Duration::from_millis(backoff(failures))).await;
            }
            outcome => return outcome,
        }
    }
}
