//! Stops a process together with all its descendants. A server is often the child of a wrapper, such as `npx`.

use std::io;
use std::time::Duration;

use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use tokio::process::{ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

/// How long a program has to end by itself, after its stdin is closed and again after SIGTERM.
const GRACE: Duration = Duration::from_millis(500);

/// A process group on Unix, and a job object on Windows. Dropping it kills the processes that are still running.
pub struct ProcessTree(Box<dyn ChildWrapper>);

impl ProcessTree {
    /// Starts `command`, with pipes for its stdin and stdout.
    pub fn spawn(mut command: Command) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        command.stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::piped());
        let mut command = CommandWrap::from(command);
        command.wrap(KillOnDrop);
        #[cfg(unix)]
        command.wrap(process_wrap::tokio::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::tokio::JobObject);
        let mut tree = Self(command.spawn()?);
        let (stdin, stdout) = tree.0.stdin().take().zip(tree.0.stdout().take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((tree, stdin, stdout))
    }

    /// Waits only for the root process. On Windows, the job object's own `wait` would wait for all the processes.
    pub async fn wait(&mut self) -> io::Result<std::process::ExitStatus> {
        self.0.inner_mut().wait().await
    }

    /// Shuts the processes down as MCP specifies: gracefully first, and then by force. The caller must have closed
    /// stdin.
    pub async fn end(mut self) {
        let _ = timeout(GRACE, self.wait()).await;
        #[cfg(unix)]
        if self.0.signal(tokio::signal::unix::SignalKind::terminate().as_raw_value()).is_ok() {
            tokio::time::sleep(GRACE).await;
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // This fails if all the processes have already exited.
        let _ = self.0.start_kill();
    }
}

/// Resolves when the user or the system stops this command. A terminal's signals do not reach another process group, so
/// the owner of a [`ProcessTree`] must await this.
#[cfg(unix)]
pub async fn stop_requested() -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut quit = signal(SignalKind::quit())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hang_up = signal(SignalKind::hangup())?;
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = quit.recv() => {}
        _ = terminate.recv() => {}
        _ = hang_up.recv() => {}
    }
    Ok(())
}

/// Resolves on Ctrl-C. If this command ends in any other way, Windows terminates its job objects.
#[cfg(windows)]
pub async fn stop_requested() -> io::Result<()> {
    tokio::signal::ctrl_c().await
}
