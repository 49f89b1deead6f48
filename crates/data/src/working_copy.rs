//! The widget's copy of a file that the host holds, with the user's unsaved edits.

use std::cell::OnceCell;
use std::sync::Arc;

use sha2::{Digest, Sha256};

type Hash = [u8; 32];

/// A file's contents, as the host last gave them.
#[derive(Debug)]
pub struct FileVersion {
    bytes: Arc<[u8]>,
    etag: Option<String>,
    /// Computed on demand, since a viewer never needs it.
    hash: OnceCell<Hash>,
}

impl FileVersion {
    /// Creates a version from its contents, and from its ETag if the host gave one.
    pub fn new(bytes: Arc<[u8]>, etag: Option<String>) -> Self {
        Self { bytes, etag, hash: OnceCell::new() }
    }

    fn hash(&self) -> Hash {
        *self.hash.get_or_init(|| Sha256::digest(&self.bytes).into())
    }
}

/// The user's unsaved contents of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// The SHA-256 of the contents that the user started from. Unlike an ETag, it stays the same when a file is only
    /// touched, or is opened again.
    pub base: Hash,
    /// The edited contents.
    pub bytes: Arc<[u8]>,
}

/// A write that replaces only the contents which the user started from.
#[derive(Debug, PartialEq, Eq)]
pub struct FileWrite {
    /// The new contents.
    pub bytes: Arc<[u8]>,
    /// The ETag that the file must still have.
    pub if_match: Option<String>,
}

/// Decides what a file's editor shows, and whether its edits may be written.
///
/// Without edits, the copy follows the host's file. With edits, a change by anyone else is a conflict, and nothing is
/// written until the user has chosen one side.
#[derive(Debug, Default)]
pub struct WorkingCopy {
    latest: Option<FileVersion>,
    draft: Option<Draft>,
    /// The contents of the writes whose outcome is unknown. The host may still carry one of them out.
    unconfirmed: Vec<Arc<[u8]>>,
}

impl WorkingCopy {
    /// Returns the contents to show: the user's draft, or else the host's. It is `None` before the first read.
    pub fn contents(&self) -> Option<&Arc<[u8]>> {
        let stored = self.stored()?;
        Some(self.draft.as_ref().map_or(stored, |draft| &draft.bytes))
    }

    /// Returns the contents that the host last had.
    pub fn stored(&self) -> Option<&Arc<[u8]>> {
        self.latest.as_ref().map(|latest| &latest.bytes)
    }

    /// Returns the user's draft, if it differs from the host's contents.
    pub fn unsaved(&self) -> Option<&Draft> {
        self.draft.as_ref().filter(|draft| Some(&draft.bytes) != self.stored())
    }

    /// Returns whether the file has changed since the user started the draft.
    pub fn has_conflict(&self) -> bool {
        self.unsaved().zip(self.latest.as_ref()).is_some_and(|(draft, latest)| draft.base != latest.hash())
    }

    /// Returns whether the file must be read again before a write. Without an ETag, only that can reveal a change.
    pub fn needs_read_before_write(&self) -> bool {
        !self.unconfirmed.is_empty() || self.latest.as_ref().is_none_or(|latest| latest.etag.is_none())
    }

    /// Replaces the draft. Does nothing before the first read, since there is nothing to edit yet.
    pub fn edit(&mut self, bytes: Arc<[u8]>) {
        let Some(latest) = &self.latest else { return };
        let base = self.unsaved().map_or_else(|| latest.hash(), |draft| draft.base);
        self.draft = Some(Draft { base, bytes });
    }

    /// Takes a draft from before a remount, unless the user has edited since.
    pub fn restore(&mut self, draft: Draft) {
        self.draft.get_or_insert(draft);
    }

    /// Takes what the host has answered to a read.
    pub fn receive(&mut self, version: FileVersion) {
        if self.unconfirmed.contains(&version.bytes) {
            return self.adopt_own(version);
        }
        let has_changed = self.stored() != Some(&version.bytes);
        if has_changed && self.unsaved().is_none() {
            self.draft = None;
        }
        self.latest = Some(version);
    }

    /// Starts the write that saves the draft. Returns `None` if there is nothing to save, or if there is a conflict.
    pub fn begin_write(&mut self) -> Option<FileWrite> {
        let bytes = self.unsaved().filter(|_| !self.has_conflict())?.bytes.clone();
        let if_match = self.latest.as_ref()?.etag.clone();
        self.unconfirmed.push(bytes.clone());
        Some(FileWrite { bytes, if_match })
    }

    /// Records that the host has carried out the last write.
    pub fn note_saved(&mut self, etag: Option<String>) {
        if let Some(bytes) = self.unconfirmed.pop() {
            self.adopt_own(FileVersion::new(bytes, etag));
        }
    }

    /// Records that the host has refused the last write.
    pub fn note_refused(&mut self) {
        self.unconfirmed.pop();
    }

    /// Resolves a conflict in favour of the draft. The next write replaces the host's contents as they were last read.
    pub fn keep_edits(&mut self) {
        if let Some((draft, latest)) = self.draft.as_mut().zip(self.latest.as_ref()) {
            draft.base = latest.hash();
        }
    }

    /// Drops the draft, so that the host's contents show.
    pub fn discard_edits(&mut self) {
        self.draft = None;
    }

    /// Takes a version that this copy has written. What the user has typed since then builds on it.
    fn adopt_own(&mut self, version: FileVersion) {
        self.unconfirmed.clear();
        self.latest = Some(version);
        self.keep_edits();
    }
}
