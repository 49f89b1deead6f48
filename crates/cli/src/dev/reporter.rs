//! Shows the steps and the outcome of builds, in the terminal and in the page.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use mcp_widget_build::Workspace;

use super::status::{Shared, lock};
use crate::progress::{self, Progress};

/// The subject of the steps and errors of opening the workspace.
pub const MANIFEST: &str = "Cargo.toml";

/// For one build at a time.
#[derive(Clone)]
pub struct Reporter {
    shared: Arc<Shared>,
    /// What is being built.
    current: Arc<Mutex<Option<(String, Progress)>>>,
}

impl Reporter {
    pub fn new(shared: Arc<Shared>) -> Self {
        Self { shared, current: Arc::default() }
    }

    /// Opens the workspace before any build, and shows what that waits for.
    pub fn open_first_workspace(&self) -> anyhow::Result<Workspace> {
        *lock(&self.current) = Some((MANIFEST.into(), Progress::start()));
        let workspace = self.open_workspace();
        *lock(&self.current) = None;
        self.shared.status.send_modify(|status| _ = status.steps.remove(MANIFEST));
        workspace
    }

    pub fn open_workspace(&self) -> anyhow::Result<Workspace> {
        let reporter = self.clone();
        Ok(Workspace::open_with_progress(".", move |step| reporter.step(step))?)
    }

    pub fn attempt<T>(&self, subject: &str, build: impl FnOnce() -> anyhow::Result<T>) -> Option<T> {
        let start = Instant::now();
        *lock(&self.current) = Some((subject.into(), Progress::start()));
        let outcome = build().map_err(|error| format!("{error:#}"));
        *lock(&self.current) = None;
        match &outcome {
            Ok(_) => progress::print(&format!("{subject}: ready in {:.1?}", start.elapsed())),
            Err(error) => progress::print(&format!("error: {error}")),
        }
        self.shared.status.send_modify(|status| {
            status.steps.remove(subject);
            status.errors.remove(subject);
            status.errors.extend(outcome.as_ref().err().map(|error| (subject.into(), error.clone())));
        });
        outcome.ok()
    }

    pub fn step(&self, step: &str) {
        let Some((subject, progress)) = &*lock(&self.current) else { return };
        let step = format!("{subject}: {step}");
        progress.step(&step);
        self.shared.status.send_modify(|status| {
            status.steps.insert(subject.clone(), step);
        });
    }

    /// The page shows `warnings` until `subject` is built again.
    pub fn warn(&self, subject: &str, warnings: &[String]) {
        if warnings.is_empty() {
            return;
        }
        let text = format!("warning: {}", warnings.join("\nwarning: "));
        progress::print(&text);
        self.shared.status.send_modify(|status| {
            status.errors.insert(subject.into(), text);
        });
    }
}
