//! A file's working copy, against a host whose file someone else edits too.

use std::sync::Arc;

use mcp_widget_data::{FileVersion, FileWrite, WorkingCopy};

#[derive(Default)]
struct Host {
    text: String,
    revision: u32,
}

impl Host {
    fn etag(&self) -> Option<String> {
        Some(self.revision.to_string())
    }

    fn read(&self) -> FileVersion {
        FileVersion::new(bytes(&self.text), self.etag())
    }

    fn set(&mut self, text: &str) {
        self.text = text.into();
        self.revision += 1;
    }

    /// Returns whether the write was carried out.
    fn write(&mut self, write: &FileWrite) -> bool {
        let is_current = write.if_match == self.etag();
        if is_current {
            self.set(str::from_utf8(&write.bytes).unwrap());
        }
        is_current
    }
}

fn bytes(text: &str) -> Arc<[u8]> {
    text.as_bytes().into()
}

fn shown(copy: &WorkingCopy) -> String {
    String::from_utf8(copy.contents().unwrap().to_vec()).unwrap()
}

fn opened(text: &str) -> (Host, WorkingCopy) {
    let mut host = Host::default();
    let mut copy = WorkingCopy::default();
    host.set(text);
    copy.receive(host.read());
    (host, copy)
}

#[test]
fn a_change_elsewhere_replaces_an_unedited_copy_and_conflicts_with_an_edited_one() {
    let (mut host, mut copy) = opened("one");
    host.set("two");
    copy.receive(host.read());
    assert_eq!(shown(&copy), "two");

    copy.edit(bytes("mine"));
    host.set("three");
    copy.receive(host.read());
    copy.edit(bytes("more of mine"));
    assert_eq!((shown(&copy).as_str(), copy.has_conflict()), ("more of mine", true));
    assert_eq!(copy.begin_write(), None);

    copy.keep_edits();
    assert!(host.write(&copy.begin_write().unwrap()));
}

#[test]
fn a_file_that_was_only_touched_is_no_conflict() {
    let (mut host, mut copy) = opened("one");
    copy.edit(bytes("mine"));
    host.set("one");
    copy.receive(host.read());
    assert!(host.write(&copy.begin_write().unwrap()));
}

#[test]
fn going_back_to_the_old_text_during_a_save_stays_an_edit() {
    let (mut host, mut copy) = opened("one");
    copy.edit(bytes("two"));
    assert!(host.write(&copy.begin_write().unwrap()));
    copy.edit(bytes("one"));
    copy.note_saved(host.etag());
    assert_eq!((shown(&copy).as_str(), copy.unsaved().is_some(), copy.has_conflict()), ("one", true, false));
}

#[test]
fn a_write_whose_reply_was_lost_is_recognized() {
    let (mut host, mut copy) = opened("one");
    copy.edit(bytes("two"));
    assert!(host.write(&copy.begin_write().unwrap()));
    copy.edit(bytes("three"));
    assert!(copy.needs_read_before_write());
    copy.receive(host.read());
    assert!(host.write(&copy.begin_write().unwrap()));
    assert_eq!(host.text, "three");
}

#[test]
fn a_restored_draft_conflicts_only_with_a_file_that_has_changed() {
    let (_, mut before) = opened("one");
    before.edit(bytes("mine"));
    for (text, has_conflict) in [("one", false), ("other", true), ("mine", false)] {
        let (_, mut copy) = opened(text);
        copy.restore(before.unsaved().unwrap().clone());
        assert_eq!((shown(&copy).as_str(), copy.has_conflict()), ("mine", has_conflict), "{text}");
    }
}

/// Both sides only append, so a lost edit is a missing word.
#[test]
fn no_sequence_of_edits_reads_and_lost_replies_overwrites_a_change() {
    for seed in 0..2000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut host, mut copy) = opened("start");
        for step in 0..40 {
            let before = host.text.clone();
            match random.u8(..6) {
                0 => host.set(&format!("{before} theirs{step}")),
                1 | 2 => copy.edit(bytes(&format!("{} mine{step}", shown(&copy)))),
                3 => {
                    let draft = copy.unsaved().map(|_| shown(&copy));
                    copy.receive(host.read());
                    assert_eq!(shown(&copy), draft.unwrap_or(before.clone()), "seed {seed}");
                }
                4 if copy.has_conflict() => copy.discard_edits(),
                _ => match (copy.begin_write().map(|write| host.write(&write)), random.u8(..3)) {
                    (None, _) | (_, 0) => {}
                    (Some(true), _) => copy.note_saved(host.etag()),
                    (Some(false), _) => copy.note_refused(),
                },
            }
            assert!(host.text.starts_with(&before), "seed {seed}: {before} became {}", host.text);
        }
    }
}
