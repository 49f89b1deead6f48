//! Identifies a job to another process of the same executable.
//!
//! The child never runs `main`, so nothing can register jobs in it. Each job has a constant [`Entry`] instead, whose
//! offset in the executable is the same in every process.

use findshlibs::{IterationControl, Segment, SharedLibrary, TargetSharedLibrary};
use mcp_widget_job::Job;
use mcp_widget_job::internal::{Execution, Step, decode, encode_outcome};
use tokio::runtime::Handle;

use super::report::JobExit;

/// Random bytes that distinguish an entry from any other data.
const MARK: [u64; 2] = [0x9f3c_71e8_52ad_06b4, 0x4be2_d817_c06a_f395];

/// Receives the fraction that is done, and returns whether the job should continue.
type OnCheckpoint<'a> = &'a mut dyn FnMut(f64) -> bool;

#[repr(C)]
pub(super) struct Entry {
    mark: [u64; 2],
    pub name: &'static str,
    /// Blocks until the job ends. Returns `None` if the job was stopped.
    pub run: fn(&[u8], &Handle, OnCheckpoint<'_>) -> Option<JobExit>,
}

impl Entry {
    pub fn of<J: Job>() -> &'static Self {
        const { &Self { mark: MARK, name: J::NAME, run: run::<J> } }
    }

    pub fn offset(&'static self) -> Option<usize> {
        offset_in_executable(std::ptr::from_ref(self).addr())
    }

    /// Returns the entry at `offset`, if it is the entry of the job `name`. The executable may have been replaced since
    /// the server started.
    #[expect(unsafe_code)]
    pub fn at(offset: usize, name: &str) -> Option<&'static Self> {
        let address = with_executable(|executable| executable.actual_load_addr().0.checked_add(offset))?;
        offset_in_executable(address)?;
        offset_in_executable(address.checked_add(size_of::<Self>() - 1)?)?;
        let pointer = std::ptr::with_exposed_provenance::<Self>(address);
        // SAFETY: The pointer is aligned, and inside the executable, which stays mapped. Any bytes are a valid mark.
        let is_entry = pointer.is_aligned() && unsafe { pointer.cast::<[u64; 2]>().read() } == MARK;
        // SAFETY: Only `of` makes data that starts with the mark, and that data is constant.
        is_entry.then(|| unsafe { &*pointer }).filter(|entry| entry.name == name)
    }
}

fn run<J: Job>(input: &[u8], runtime: &Handle, on_checkpoint: OnCheckpoint<'_>) -> Option<JobExit> {
    let mut execution = match decode(input) {
        Ok(input) => Execution::new::<J>(input),
        Err(problem) => return Some(JobExit::InvalidInput(problem)),
    };
    runtime.block_on(async {
        loop {
            match execution.step().await {
                Step::Checkpoint(done) if on_checkpoint(done) => {}
                Step::Checkpoint(_) => return None,
                Step::End(outcome) => return Some(JobExit::Outcome(encode_outcome(&outcome))),
            }
        }
    })
}

/// Returns `None` for an address in a shared library, and on a system that does not list what it has loaded.
pub(super) fn offset_in_executable(address: usize) -> Option<usize> {
    with_executable(|executable| {
        // On Windows and macOS every segment is loaded, but `is_load` is true only of code.
        let mut loaded = executable.segments().filter(|it| it.is_load() || cfg!(any(windows, target_os = "macos")));
        loaded.find(|segment| segment.contains_avma(executable, address.into()))?;
        address.checked_sub(executable.actual_load_addr().0)
    })
}

fn with_executable<T>(read: impl Fn(&TargetSharedLibrary<'_>) -> Option<T>) -> Option<T> {
    let mut found = None;
    // Every system lists the executable first.
    TargetSharedLibrary::each(|executable| {
        found = read(executable);
        IterationControl::Break
    });
    found
}

#[cfg(test)]
mod tests {
    use mcp_widget_job::{JobContext, JobError};

    use super::*;

    struct Nothing;

    impl Job for Nothing {
        const NAME: &str = "nothing";
        type Input = ();
        type Output = ();

        async fn run((): (), _: JobContext) -> Result<(), JobError> {
            Ok(())
        }
    }

    #[test]
    fn only_the_right_offset_and_name_give_an_entry() {
        let offset = Entry::of::<Nothing>().offset().unwrap();
        assert!(Entry::at(offset, "nothing").is_some());
        assert!(Entry::at(offset, "other").is_none());
        for wrong in [0, offset + 1, offset + 8, usize::MAX / 2, usize::MAX] {
            assert!(Entry::at(wrong, "nothing").is_none(), "{wrong}");
        }
    }
}
