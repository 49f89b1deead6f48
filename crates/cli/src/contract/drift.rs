//! Compares a saved contract with the one that is generated from the server now.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

use super::outline::{Outline, Part, Parts};

/// Returns a line for each difference, which names the tool and the field.
pub fn between(saved: &Outline, served: &Outline) -> Vec<String> {
    let mut lines = Vec::new();
    for name in keys_of_either(&saved.tools, &served.tools) {
        let differences = match (saved.tools.get(name), served.tools.get(name)) {
            (Some(old), Some(new)) => of_tool((saved, old), (served, new)),
            (old, _) => vec![format!("the tool {}", only_in(old.is_some()))],
        };
        lines.extend(differences.iter().map(|difference| format!("`{}`: {difference}", name.escape_debug())));
    }
    if lines.is_empty() {
        let unused = saved.types.keys().filter(|name| !served.types.contains_key(*name));
        lines.extend(unused.map(|name| format!("the type `{name}` {}", only_in(true))));
    }
    lines
}

/// Walks the saved and the served types together, so that a changed field is found even if its struct was renamed.
fn of_tool((saved, old): (&Outline, &Parts), (served, new): (&Outline, &Parts)) -> Vec<String> {
    let mut lines = Vec::new();
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(String::new(), old, new)]);
    while let Some((outer, old, new)) = queue.pop_front() {
        for name in keys_of_either(old, new) {
            let path =
                if outer.is_empty() || name.is_empty() { format!("{outer}{name}") } else { format!("{outer}.{name}") };
            let subject = if path.is_empty() { "the tool".into() } else { format!("`{path}`") };
            let (Some(old_part), Some(new_part)) = (old.get(name), new.get(name)) else {
                lines.push(format!("{subject} {}", only_in(old.contains_key(name))));
                continue;
            };
            lines.extend(change(old_part, new_part).map(|change| format!("{subject} {change}")));
            for (old_type, new_type) in types_in(old_part, saved).zip(types_in(new_part, served)) {
                if seen.insert((old_type, new_type)) {
                    queue.push_back((path.clone(), &saved.types[old_type], &served.types[new_type]));
                }
            }
            let mut lost = types_in(new_part, served).filter(|name| !saved.types.contains_key(*name));
            if let Some(name) = lost.next().filter(|_| old_part.code == new_part.code) {
                lines.push(format!("{subject} needs the type `{name}`, which the file lacks"));
            }
        }
    }
    lines
}

fn change(old: &Part, new: &Part) -> Option<String> {
    let both = |old: &str, new: &str| Some(format!("is `{old}` in the file, and `{new}` on the server"));
    if old.code != new.code {
        return both(&old.code, &new.code);
    }
    if old.declaration != new.declaration {
        return both(&old.declaration, &new.declaration);
    }
    (old.comments != new.comments).then(|| "has another description, default or constraint on the server".into())
}

fn types_in<'a>(part: &'a Part, outline: &'a Outline) -> impl Iterator<Item = &'a String> {
    part.mentions.iter().filter(|name| outline.types.contains_key(*name))
}

fn keys_of_either<'a, T>(one: &'a BTreeMap<String, T>, other: &'a BTreeMap<String, T>) -> BTreeSet<&'a String> {
    one.keys().chain(other.keys()).collect()
}

fn only_in(is_in_file: bool) -> &'static str {
    if is_in_file { "is in the file, and not on the server" } else { "is on the server, and not in the file" }
}
