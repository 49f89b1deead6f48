//! Patches against git, and long texts.

#![cfg(not(target_arch = "wasm32"))]

use std::cell::Cell;
use std::fs;
use std::process::Command;

use fastrand::Rng;
use mcp_widget_diff::{Choice, Comparison};

/// What `git apply` makes of a file.
fn apply_with_git(path: &str, text: &str, patch: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(path);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, text).unwrap();
    fs::write(folder.path().join("patch"), patch).unwrap();
    let mut git = Command::new("git");
    git.args(["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn", "patch"]).current_dir(folder.path());
    let output = git.output().expect("git is installed");
    assert!(output.status.success(), "{}\n{patch:?}", String::from_utf8_lossy(&output.stderr));
    fs::read_to_string(file).unwrap()
}

fn edited(random: &mut Rng, lines: usize) -> [String; 2] {
    const PIECES: [&str; 12] =
        ["a\n", "b\r\n", "\n", "é", "\r", "\u{feff}", "-- x\n", "++ y\n", "@@ -1 +1 @@\n", "\\ z\n", "}\n", " \n"];
    let mut before = String::new();
    let mut after = String::new();
    for at in 0..lines {
        let piece = random.choice(PIECES).filter(|_| random.bool()).map_or(format!("line {at}\n"), Into::into);
        let fate = random.u8(..12);
        before += if fate == 0 { "" } else { &piece };
        after += if fate == 1 { "" } else { &piece };
    }
    [before, after].map(|text| if random.u8(..4) == 0 { text.trim_end().into() } else { text })
}

#[test]
fn git_applies_the_patch_of_all_changes_and_that_of_any_choices() {
    let mut random = Rng::with_seed(12);
    for round in 0..200 {
        let [before, after] = edited(&mut random, if round % 50 == 49 { 3000 } else { round % 40 });
        let comparison = Comparison::new(&before, &after);
        let choices =
            comparison.hunks().iter().map(|_| if random.bool() { Choice::Accepted } else { Choice::Rejected });
        let chosen = comparison.apply(&choices.collect::<Vec<_>>());
        let path = ["a.txt", "src/my café.rs"][round % 2];
        for wanted in [after, chosen].into_iter().filter(|wanted| *wanted != before) {
            assert_eq!(apply_with_git(path, &before, &Comparison::new(&before, &wanted).to_patch(path)), wanted);
        }
    }
}

#[test]
fn a_patch_counts_its_context_and_marks_a_missing_line_ending() {
    let before: String = (1..=12).map(|line| format!("{line}\n")).collect();
    let patch = Comparison::new(&before, before.replace('5', "five")).to_patch("/tmp/./n");
    assert_eq!(patch, "--- a/tmp/n\n+++ b/tmp/n\n@@ -2,7 +2,7 @@\n 2\n 3\n 4\n-5\n+five\n 6\n 7\n 8\n");
    assert!(Comparison::new("a\n", "a").to_patch("n").ends_with("-a\n+a\n\\ No newline at end of file\n"));
    assert!(Comparison::new("", "a\n").to_patch("x\n+y").starts_with("--- \"a/x\\012+y\"\n"));
}

fn sizes(before: &str, after: &str) -> Vec<(usize, usize)> {
    Comparison::new(before, after).hunks().iter().map(|hunk| (hunk.before.len(), hunk.after.len())).collect()
}

#[test]
fn in_a_long_text_only_what_has_changed_is_a_change() {
    let lines = |range: std::ops::Range<u32>| range.map(|at| format!("line {at}\n}}\n")).collect::<String>();
    assert_eq!(sizes(&lines(0..5000), &(lines(0..2000) + &lines(9000..11_000) + &lines(2000..5000))), [(0, 4000)]);
    assert_eq!(sizes(&lines(0..5000), &lines(0..5000).replace("00\n", "oo\n")), [(1, 1); 49]);

    let mut random = Rng::with_seed(1);
    let repetitive: String = (0..20_000).map(|_| format!("{}\n", random.u8(..10))).collect();
    assert_eq!(
        sizes(&repetitive, &format!("new\n{}\nnew\n{}", &repetitive[..19_999], &repetitive[20_000..])),
        [(0, 1); 2]
    );
}

#[test]
fn unrelated_programs_are_compared_in_pieces_between_which_the_work_can_stop() {
    let program = |name: &str| (0..10_000).map(|at| format!("fn {name}_{at}() {{\n}}\n\n")).collect::<String>();
    let before = program("old");
    let after = program("new");
    let pieces = Cell::new(0);
    let count = || {
        pieces.set(pieces.get() + 1);
        false
    };
    let comparison = Comparison::new_unless(&before, &after, count).unwrap();
    assert_eq!(comparison.apply(&vec![Choice::Accepted; comparison.hunks().len()]), after);
    assert!((30..=120).contains(&pieces.get()), "{pieces:?}");
    assert!(Comparison::new_unless(before, after, || true).is_none());
}
