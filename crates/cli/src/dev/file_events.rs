//! Sleeps until the system reports a change in some folders. `watch` then finds out what has changed.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::progress;

/// An editor saves a file in several steps, and a formatter saves several files.
const QUIET: Duration = Duration::from_millis(10);
/// A log that is written all the time must not delay a build for ever.
const LONGEST_BURST: Duration = Duration::from_millis(100);
/// A network drive, or a folder that is shared with a container, may report no changes at all.
const LONGEST_SLEEP: Duration = Duration::from_secs(2);

pub struct FileEvents {
    sender: Sender<EventKind>,
    events: Receiver<EventKind>,
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    has_warned: bool,
}

impl FileEvents {
    pub fn new() -> Self {
        let (sender, events) = channel();
        Self { sender, events, watcher: None, folders: BTreeSet::new(), has_warned: false }
    }

    /// Returns when a file directly in one of `folders` may have changed since the last call.
    ///
    /// The folders are not watched recursively, so that `target` and `node_modules` use up none of the system's watches.
    pub fn wait(&mut self, folders: BTreeSet<PathBuf>) {
        if folders != self.folders {
            // What has changed before the new watches began was not reported.
            return self.watch(folders);
        }
        let mut sleep = LONGEST_SLEEP;
        let mut first = None;
        while first.is_none_or(|first: Instant| first.elapsed() < LONGEST_BURST)
            && let Ok(kind) = self.events.recv_timeout(sleep)
        {
            // A folder that is replaced by another of its name has lost its watch.
            if matches!(kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))) {
                self.folders.clear();
            }
            first.get_or_insert_with(Instant::now);
            sleep = QUIET;
        }
    }

    fn watch(&mut self, folders: BTreeSet<PathBuf>) {
        match self.start_watcher(&folders) {
            Ok(watcher) => self.watcher = Some(watcher),
            Err(_) if self.has_warned => {}
            Err(error) => {
                self.has_warned = true;
                progress::print(&format!("warning: a saved file may take {LONGEST_SLEEP:?} to be noticed: {error}"));
            }
        }
        self.folders = folders;
    }

    fn start_watcher(&self, folders: &BTreeSet<PathBuf>) -> notify::Result<RecommendedWatcher> {
        let sender = self.sender.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let kind = event.map_or(EventKind::Any, |event| event.kind);
            // Every build reads the files.
            if !kind.is_access() {
                _ = sender.send(kind);
            }
        })?;
        let mut paths = watcher.paths_mut();
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            paths.add(folder, RecursiveMode::NonRecursive)?;
        }
        paths.commit()?;
        Ok(watcher)
    }
}
