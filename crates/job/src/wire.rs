//! Encodes a job's input and outcome. MessagePack preserves what JSON would not: NaN, large integers and map keys.

use std::io::{self, Write};
use std::marker::PhantomData;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use mcp_widget_protocol::{Hints, Tool, Visibility};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::{Job, JobError};

/// How deep an input or an output may nest. Decoding recurses, so a deeper one could overflow the stack.
const MAX_DEPTH: usize = 128;

/// The tool through which a server runs `J`.
pub struct JobTool<J>(pub PhantomData<J>);

impl<J: Job> Tool for JobTool<J> {
    const NAME: &str = J::NAME;
    const TITLE: Option<&str> = Some("Computation for a widget");
    const DESCRIPTION: &str = "Do a computation for a widget.";
    const VISIBILITY: Visibility = Visibility::AppOnly;
    const HINTS: Hints = Hints::READ_ONLY;
    const SCOPES: &[&str] = J::SCOPES;
    type Input = Packed;
    type Output = Packed;
}

/// A job's input, or its outcome.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Packed {
    /// MessagePack, in base64.
    data: String,
}

impl Packed {
    /// Wraps the bytes that [`encode`] returned.
    pub fn new(bytes: &[u8]) -> Self {
        Self { data: BASE64_STANDARD.encode(bytes) }
    }

    /// Returns the bytes to pass to [`decode`].
    pub fn bytes(&self) -> Result<Vec<u8>, String> {
        BASE64_STANDARD.decode(&self.data).map_err(|error| format!("it is not base64: {error}"))
    }
}

/// Why a value was not encoded.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum EncodeError {
    /// The encoding exceeds this limit in bytes.
    #[error("it has more than {0} bytes")]
    TooLarge(usize),
    /// The value's `Serialize` failed with this message.
    #[error("{0}")]
    Refused(String),
}

struct Bounded {
    bytes: Vec<u8>,
    limit: usize,
    is_full: bool,
}

impl Write for Bounded {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.is_full |= more.len() > self.limit - self.bytes.len();
        if self.is_full {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Encodes `value` as MessagePack, and stops as soon as it exceeds `limit` bytes.
pub fn encode(value: &impl Serialize, limit: usize) -> Result<Vec<u8>, EncodeError> {
    let mut output = Bounded { bytes: Vec::new(), limit, is_full: false };
    match rmp_serde::encode::write_named(&mut output, value) {
        Ok(()) => Ok(output.bytes),
        Err(_) if output.is_full => Err(EncodeError::TooLarge(limit)),
        Err(error) => Err(EncodeError::Refused(error.to_string())),
    }
}

/// Encodes a job's outcome. An output that cannot be encoded becomes an error.
pub fn encode_outcome<T: Serialize>(outcome: &Result<T, JobError>) -> Vec<u8> {
    encode(outcome, usize::MAX).unwrap_or_else(|error| {
        let failure = JobError::Unavailable(format!("its output cannot be encoded: {error}"));
        encode_outcome::<T>(&Err(failure))
    })
}

/// Decodes MessagePack. The error describes the mismatch.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    check_depth(bytes)?;
    rmp_serde::from_slice(bytes).map_err(|error| error.to_string())
}

/// Checks the depth in an untyped pass. rmp-serde does not count an enum's depth, but untyped it reads an enum as a
/// map, which it does count.
fn check_depth(bytes: &[u8]) -> Result<(), String> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(bytes);
    // One extra level because the limit is exclusive, and one for the `Result` around an output.
    decoder.set_max_depth(MAX_DEPTH + 2);
    match IgnoredAny::deserialize(&mut decoder) {
        Ok(_) => Ok(()),
        Err(rmp_serde::decode::Error::DepthLimitExceeded) => Err(format!("it nests more than {MAX_DEPTH} deep")),
        Err(error) => Err(error.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Buffer;

    #[test]
    fn a_buffer_takes_its_own_length_and_the_limit_is_exact() {
        let buffer = Buffer::from(vec![200; 1000]);
        assert_eq!(encode(&buffer, 1003).map(|bytes| bytes.len()), Ok(1003));
        assert_eq!(encode(&buffer, 1002), Err(EncodeError::TooLarge(1002)));
    }

    #[test]
    fn deep_nesting_is_refused() {
        const LIST_OF_ONE: u8 = 0x91;
        let error = decode::<IgnoredAny>(&[LIST_OF_ONE; 100_000]).unwrap_err();
        assert!(error.contains("128 deep"), "{error}");
    }
}
