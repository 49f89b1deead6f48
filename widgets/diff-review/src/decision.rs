//! Turns the user's choices into a message from which the model can reconstruct the resulting text.

use mcp_widget_leptos::{Choice, Comparison, code_block, quoted};

/// If the patch to the old text is longer than this, a patch to the new text is sent instead when that is shorter.
const SHORT_PATCH_BYTES: usize = 20_000;

pub fn describe(file_name: &str, comparison: &Comparison, choices: &[Choice]) -> String {
    let accepted = choices.iter().filter(|choice| **choice == Choice::Accepted).count();
    let all = choices.len();
    let opening = format!("I reviewed {} and accepted {accepted} of {all} changes.", quoted(file_name));
    if accepted == 0 {
        return format!("{opening} Keep the old text.");
    }
    let result = comparison.apply(choices);
    let patch_of = |version: usize| {
        let version = &comparison.versions()[version];
        Comparison::new(version.lines(0..version.line_count()), &result).to_patch(file_name)
    };
    let of_old = patch_of(0);
    match (of_old.len() > SHORT_PATCH_BYTES).then(|| patch_of(1)).filter(|of_new| of_new.len() < of_old.len()) {
        None => format!("{opening} Apply this patch to the old text:\n\n{}", code_block("diff", &of_old)),
        Some(of_new) if of_new.is_empty() => format!("{opening} Use the new text."),
        Some(of_new) => {
            format!(
                "{opening} Apply this patch to the new text, to undo the others:\n\n{}",
                code_block("diff", &of_new)
            )
        }
    }
}
