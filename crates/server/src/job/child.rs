//! The code that runs in a job's child process.
//!
//! The process is the server's own executable. A hook takes it over before `main`, and exits without returning. So the
//! author's `main` needs no change, and does not bind its port or migrate its database a second time.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, process, thread};

use filedescriptor::{FileDescriptor, StdioDescriptor};

use super::entry::{Entry, offset_in_executable};
use super::report::{Report, read_input};

/// The environment variable that holds the offset of the job's entry, and the job's name.
pub(super) const JOB_VARIABLE: &str = "MCP_WIDGET_JOB";
/// The exit code when the job's code has not run, so that the widget can try another place.
pub(super) const NOT_STARTED: i32 = 69;

const STACK_BYTES: usize = 8 << 20;
const PROGRESS_EVERY: Duration = Duration::from_millis(20);

static HAS_HOOK_RUN: AtomicBool = AtomicBool::new(false);

ctor::declarative::ctor! {
    #[ctor(unsafe)]
    fn hook() {
        HAS_HOOK_RUN.store(true, Ordering::Relaxed);
        if let Ok(job) = env::var(JOB_VARIABLE) {
            process::exit(serve(job));
        }
    }
}

/// Whether a new process of this executable would run the hook too, and so never reach `main`.
pub(super) fn is_hook_in_executable() -> bool {
    HAS_HOOK_RUN.load(Ordering::Relaxed) && offset_in_executable((&raw const HAS_HOOK_RUN).addr()).is_some()
}

/// Runs the job and returns the exit code.
fn serve(job: String) -> i32 {
    let thread = thread::Builder::new().name("job".into()).stack_size(STACK_BYTES).spawn(move || run(&job));
    match thread.map_err(Into::into).map(thread::JoinHandle::join) {
        Ok(Ok(Ok(()))) => 0,
        Ok(Ok(Err(error))) | Err(error) => {
            eprintln!("A job could not be run: {error}");
            NOT_STARTED
        }
        // The panic has printed its message.
        Ok(Err(_)) => 101,
    }
}

fn run(job: &str) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let entry = job.split_once(' ').and_then(|(offset, name)| Entry::at(offset.parse().ok()?, name));
    let entry = entry.ok_or("the executable has changed since the server started. Restart the server.")?;
    // Stdout is redirected, so that what the job prints is not mistaken for a report.
    let mut reports = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout)?;
    let input = read_input(&mut io::stdin())?;
    // The server holds stdin open, so its end means that the server has gone.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(1);
    });
    // When memory runs out, Linux then kills this process and not the server.
    #[cfg(target_os = "linux")]
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let handle = runtime.handle().clone();
    // A handle alone cannot drive the timers and sockets of a current-thread runtime.
    thread::spawn(move || runtime.block_on(std::future::pending::<()>()));

    let mut next_report = Instant::now();
    let ending = (entry.run)(&input, &handle, &mut |done| {
        let now = Instant::now();
        if now < next_report {
            return true;
        }
        next_report = now + PROGRESS_EVERY;
        Report::Progress(done).write(&mut reports).is_ok()
    });
    Ok(Report::End(ending.ok_or("the server has gone.")?).write(&mut reports)?)
}
