//! Runs cargo, and reports what it is waiting for. With `--quiet` it would wait for a lock in silence.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::process::{Command, Output, Stdio};

use crate::error::Result;
use crate::system::process;

/// Cargo right-aligns the first word of a status line to this width.
const STATUS_WIDTH: usize = 12;

/// Runs `cargo` to its end, and passes each line of its stdout to `on_line`. The returned stderr has no status lines.
pub fn run_cargo(cargo: &mut Command, report: &(dyn Fn(&str) + Sync), on_line: &mut dyn FnMut(&str)) -> Result<Output> {
    cargo.arg("--color=never").stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut run = || {
        let mut child = cargo.spawn()?;
        let stdout = child.stdout.take().ok_or(ErrorKind::BrokenPipe)?;
        let stderr = child.stderr.take().ok_or(ErrorKind::BrokenPipe)?;
        let stderr = std::thread::scope(|scope| {
            let messages = scope.spawn(|| follow_status(stderr, report));
            BufReader::new(stdout).lines().try_for_each(|line| line.map(|line| on_line(&line)))?;
            messages.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        Ok(Output { status: child.wait()?, stdout: Vec::new(), stderr })
    };
    run().map_err(|source| process::cannot_run(cargo, source))
}

/// Reports the status lines that explain a delay, and returns the lines that are not status lines.
fn follow_status(stderr: impl Read, report: &dyn Fn(&str)) -> io::Result<Vec<u8>> {
    let mut messages = Vec::new();
    let mut was_delayed = false;
    for line in BufReader::new(stderr).split(b'\n') {
        let line = line?;
        let text = String::from_utf8_lossy(&line);
        let (verb, rest) = text.split_at_checked(STATUS_WIDTH).unwrap_or_default();
        let delay = match verb.trim_start() {
            "Blocking" => format!("waiting for another cargo, which has the {}", lock_in(rest)),
            "Updating" | "Downloading" | "Downloaded" => "downloading crates".into(),
            "Compiling" => {
                if std::mem::take(&mut was_delayed) {
                    report("compiling");
                }
                continue;
            }
            "Locking" | "Adding" | "Finished" => continue,
            _ => {
                messages.extend(line.into_iter().chain(*b"\n"));
                continue;
            }
        };
        report(&delay);
        was_delayed = true;
    }
    Ok(messages)
}

fn lock_in(status: &str) -> &str {
    status.trim().trim_start_matches("waiting for ")
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn a_wait_is_reported_and_only_messages_are_kept() {
        let stderr = "    Blocking waiting for file lock on build directory\r\n   Compiling a v1.0.0\n   \
                      Compiling b v1.0.0\nerror: expected `;`\n  |\n    Finished `dev` profile\n";
        let steps = RefCell::new(Vec::new());
        let messages = follow_status(stderr.as_bytes(), &|step| steps.borrow_mut().push(step.to_owned())).unwrap();
        assert_eq!(messages, b"error: expected `;`\n  |\n");
        assert_eq!(
            steps.take(),
            ["waiting for another cargo, which has the file lock on build directory", "compiling"]
        );
    }
}
