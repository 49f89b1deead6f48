//! The user's choices, in words from which the model can make the result.

use std::ops::Range;

use mcp_widget_leptos::{Choice, Hunk};

pub fn describe(title: &str, hunks: &[Hunk], choices: &[Choice]) -> String {
    let with = |wanted| -> Vec<_> {
        hunks.iter().zip(choices).filter(|(_, choice)| **choice == wanted).map(|(hunk, _)| hunk).collect()
    };
    let (accepted, rejected) = (with(Choice::Accepted), with(Choice::Rejected));
    // The shorter list says as much as the longer.
    let (verdict, listed) = match (accepted.len(), rejected.len()) {
        (_, 0) => ("Make every change.", &rejected),
        (0, _) => ("Make none of the changes.", &accepted),
        (yes, no) if yes < no => ("Make only these changes:", &accepted),
        _ => ("Make every change except these:", &rejected),
    };
    let mut text = format!("I reviewed {title} and accepted {} of {} changes. {verdict}", accepted.len(), hunks.len());
    for Hunk { before, after, .. } in listed {
        text += &match (before.is_empty(), after.is_empty()) {
            (true, _) => format!("\n- adding new {}", lines(after)),
            (_, true) => format!("\n- removing old {}", lines(before)),
            _ => format!("\n- replacing old {} with new {}", lines(before), lines(after)),
        };
    }
    text
}

fn lines(range: &Range<usize>) -> String {
    if range.len() == 1 { format!("line {}", range.end) } else { format!("lines {}-{}", range.start + 1, range.end) }
}
