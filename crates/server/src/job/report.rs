//! The messages between the server and a job's process. Each is a kind, a length and that many bytes.

use std::io::{self, Read, Write};

use tokio::io::{AsyncRead, AsyncReadExt};

/// The server holds an outcome in memory, so a job cannot be allowed to choose its size.
const MAX_REPORT_BYTES: u64 = 64 << 20;

const INPUT: u8 = 0;
const PROGRESS: u8 = 1;
const OUTCOME: u8 = 2;
const INVALID_INPUT: u8 = 3;

/// What the job's process tells the server.
pub(super) enum Report {
    Progress(f64),
    End(JobExit),
}

pub(super) enum JobExit {
    /// The job's `Result`, as MessagePack.
    Outcome(Vec<u8>),
    InvalidInput(String),
}

impl Report {
    pub fn write(&self, to: &mut impl Write) -> io::Result<()> {
        to.write_all(&match self {
            Self::Progress(done) => message(PROGRESS, &done.to_be_bytes()),
            Self::End(JobExit::Outcome(outcome)) => message(OUTCOME, outcome),
            Self::End(JobExit::InvalidInput(problem)) => message(INVALID_INPUT, problem.as_bytes()),
        })
    }

    pub async fn read(from: &mut (impl AsyncRead + Unpin)) -> io::Result<Self> {
        let kind = from.read_u8().await?;
        let length = from.read_u64().await?;
        if length > MAX_REPORT_BYTES {
            return Err(io::Error::other(format!("a job's output has {length} bytes, which is over 64 MiB")));
        }
        let mut bytes = vec![0; length as usize];
        from.read_exact(&mut bytes).await?;
        match (kind, bytes.first_chunk()) {
            (PROGRESS, Some(done)) => Ok(Self::Progress(f64::from_be_bytes(*done))),
            (OUTCOME, _) => Ok(Self::End(JobExit::Outcome(bytes))),
            (INVALID_INPUT, _) => Ok(Self::End(JobExit::InvalidInput(String::from_utf8_lossy(&bytes).into()))),
            _ => Err(io::Error::other("a job's process wrote something other than a report")),
        }
    }
}

pub(super) fn input_message(input: &[u8]) -> Vec<u8> {
    message(INPUT, input)
}

pub(super) fn read_input(from: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut header = [0; 9];
    from.read_exact(&mut header)?;
    let [_kind, length @ ..] = header;
    let mut input = vec![0; u64::from_be_bytes(length) as usize];
    from.read_exact(&mut input)?;
    Ok(input)
}

fn message(kind: u8, bytes: &[u8]) -> Vec<u8> {
    [&[kind][..], &(bytes.len() as u64).to_be_bytes(), bytes].concat()
}
