//! Starts a job's child process, and reads its reports.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use tokio::io::{AsyncWriteExt, BufReader};
use tokio::process::Command;
use tokio::sync::watch;

use super::child::{JOB_VARIABLE, NOT_STARTED};
use super::report::{JobExit, Report, input_message};

/// A process that Windows starts with this flag ignores Ctrl-C.
#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Returns `None` if the job crashed. Dropping the future kills the process.
pub(super) async fn run(
    name: &str,
    offset: usize,
    input: &[u8],
    progress: &watch::Sender<f64>,
) -> io::Result<Option<JobExit>> {
    let mut command = Command::new(executable()?);
    // The argument only labels the process in tools such as `ps`.
    command.arg(format!("--mcp-widget-job={name}")).env(JOB_VARIABLE, format!("{offset} {name}"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
    // Ctrl-C goes to the terminal's whole group, and the server lets its calls finish before it stops.
    #[cfg(unix)]
    command.process_group(0);
    #[cfg(windows)]
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    let mut child = command.spawn()?;
    let mut stdin = child.stdin.take().expect("it is piped");
    let mut stdout = BufReader::new(child.stdout.take().expect("it is piped"));

    stdin.write_all(&input_message(input)).await?;
    stdin.flush().await?;
    loop {
        match Report::read(&mut stdout).await {
            Ok(Report::Progress(done)) => _ = progress.send(done),
            Ok(Report::End(ending)) => {
                child.wait().await?;
                return Ok(Some(ending));
            }
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(error) => return Err(error),
        }
    }
    let status = child.wait().await?;
    if status.code() == Some(NOT_STARTED) {
        return Err(io::Error::other(format!("the process of the job `{name}` did not start")));
    }
    tracing::error!("the job `{name}` panicked, or ran out of stack or memory. Its process ended with {status}");
    Ok(None)
}

fn executable() -> io::Result<PathBuf> {
    // On Linux this link still leads to the running program after a deployment has replaced the file. On Windows it
    // would be an ordinary file on the current drive, which any user may create.
    let own = Path::new("/proc/self/exe");
    if cfg!(target_os = "linux") && own.exists() { Ok(own.into()) } else { std::env::current_exe() }
}
