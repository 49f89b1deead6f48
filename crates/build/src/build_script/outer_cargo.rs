//! Detects which command the cargo that runs the build script was given.

use std::env;
use std::ffi::OsString;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// The commands, and their built-in aliases, that produce no binary. `cargo clippy` runs `check` or `fix`.
const CHECKING_COMMANDS: &[&str] = &["c", "check", "d", "doc", "fix", "rustdoc"];
const OPTIONS_WITH_VALUE: &[&str] = &["--color", "--config", "-C", "-Z"];

/// Whether cargo is only checking the code, as it does for an editor. Cargo does not tell a build script, so this reads
/// the parent process's arguments. When in doubt, it returns false.
pub(crate) fn only_checks() -> bool {
    let is_rust_analyzer = env::var_os("RA_RUSTC_WRAPPER").is_some();
    is_rust_analyzer || parent_arguments().is_some_and(|arguments| is_checking_command(&arguments))
}

fn parent_arguments() -> Option<Vec<OsString>> {
    let mut system = System::new();
    let own = sysinfo::get_current_pid().ok()?;
    let details = ProcessRefreshKind::nothing().without_tasks().with_cmd(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, details);
    let parent = system.process(own)?.parent()?;
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[parent]), false, details);
    Some(system.process(parent)?.cmd().to_vec())
}

fn is_checking_command(arguments: &[OsString]) -> bool {
    let mut arguments = arguments.iter().skip(1).map(|argument| argument.to_string_lossy());
    while let Some(argument) = arguments.next() {
        if OPTIONS_WITH_VALUE.contains(&&*argument) {
            arguments.next();
        } else if !argument.starts_with('-') {
            return CHECKING_COMMANDS.contains(&&*argument);
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_command_itself_counts() {
        let is_check = |line: &str| is_checking_command(&line.split(' ').map(OsString::from).collect::<Vec<_>>());
        for line in ["cargo check --workspace", "cargo -q --color never c", "cargo --config=a.toml doc"] {
            assert!(is_check(line), "{line}");
        }
        for line in
            ["cargo run -- check", "cargo test --doc check", "cargo --config check build", "cargo lint", "check"]
        {
            assert!(!is_check(line), "{line}");
        }
    }
}
