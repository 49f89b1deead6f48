//! Shows the progress of long jobs on stderr.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// Holds all the spinners, since several jobs may run at once.
static SPINNERS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Prints a line to stderr, above the spinners.
pub fn print(line: &str) {
    SPINNERS.suspend(|| eprintln!("{line}"));
}

/// Shows a spinner on a terminal, and otherwise prints a line for each step. The spinner is cleared when the last clone
/// is dropped.
#[derive(Clone)]
pub struct Progress {
    bar: ProgressBar,
    last_printed: Arc<Mutex<String>>,
}

impl Progress {
    pub fn start() -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed:>3} {wide_msg}").expect("the template is valid");
        let bar = SPINNERS.add(ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear));
        bar.enable_steady_tick(Duration::from_millis(120));
        Self { bar, last_printed: Arc::default() }
    }

    /// Shows the current step. Without a terminal, no line is printed if only the final part in parentheses has
    /// changed.
    pub fn step(&self, text: &str) {
        self.bar.set_message(text.to_owned());
        let step = text.split(" (").next().unwrap_or(text);
        let mut last = self.last_printed.lock().unwrap_or_else(PoisonError::into_inner);
        if self.bar.is_hidden() && *last != step {
            eprintln!("{step}");
            step.clone_into(&mut last);
        }
    }
}
