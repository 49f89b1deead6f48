//! Writes unified diffs. imara-diff's own printer miscounts leading context, and does not mark a missing final newline.

use std::fmt::Write;
use std::ops::Range;

use crate::{Comparison, Hunk};

const CONTEXT: usize = 3;

impl Comparison {
    /// Returns the changes as a unified diff of the file at `path`, which `git apply` accepts.
    ///
    /// The result is empty if the texts are equal.
    pub fn to_patch(&self, path: &str) -> String {
        if self.hunks().is_empty() {
            return String::new();
        }
        let mut patch = format!("--- {}\n+++ {}\n", file_name("a", path), file_name("b", path));
        for near in self.hunks().chunk_by(|one, next| next.before.start - one.before.end <= 2 * CONTEXT) {
            self.write_section(&mut patch, near);
        }
        patch
    }

    fn write_section(&self, patch: &mut String, hunks: &[Hunk]) {
        let ([before, after], first, last) = (self.versions(), &hunks[0], &hunks[hunks.len() - 1]);
        let lead = first.before.start.min(CONTEXT);
        let trail = (before.line_count() - last.before.end).min(CONTEXT);
        let old = first.before.start - lead..last.before.end + trail;
        let new = first.after.start - lead..last.after.end + trail;
        let _ = writeln!(patch, "@@ -{} +{} @@", span(&old), span(&new));

        let mut done = old.start;
        for hunk in hunks {
            write_lines(patch, ' ', before.lines(done..hunk.before.start));
            write_lines(patch, '-', before.lines(hunk.before.clone()));
            write_lines(patch, '+', after.lines(hunk.after.clone()));
            done = hunk.before.end;
        }
        write_lines(patch, ' ', before.lines(done..old.end));
    }
}

/// An empty range is named by the line before it.
fn span(lines: &Range<usize>) -> String {
    format!("{},{}", lines.start + usize::from(!lines.is_empty()), lines.len())
}

fn write_lines(patch: &mut String, sign: char, lines: &str) {
    for line in lines.split_inclusive('\n') {
        patch.push(sign);
        patch.push_str(line);
        if !line.ends_with('\n') {
            patch.push_str("\n\\ No newline at end of file\n");
        }
    }
}

/// git takes only relative paths with `/`, and needs quotes around a name with spaces or control characters.
fn file_name(prefix: &str, path: &str) -> String {
    let parts = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let name = parts.fold(prefix.to_owned(), |name, part| name + "/" + part);
    let needs_escape = |sign: char| sign.is_ascii_control() || sign == '"';
    if !name.contains(|sign| needs_escape(sign) || sign == ' ') {
        return name;
    }
    let escape = |sign: char| if needs_escape(sign) { format!("\\{:03o}", u32::from(sign)) } else { sign.into() };
    format!("\"{}\"", name.chars().map(escape).collect::<String>())
}
