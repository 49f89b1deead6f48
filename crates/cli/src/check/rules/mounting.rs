//! Rules for what happened when a widget was mounted in the browser.

use mcp_widget_protocol::limits::PORTABLE_SIZE;

use crate::check::facts::{Contrast, MissingData, Observation, Reason, RefusedCall, Violation};
use crate::check::findings::{About, Level, shorten};
use crate::check::rule::Rule;

const MAX_SCRIPT_ERRORS: usize = 3;

pub fn check<'a>(seen: &'a Observation, mut about: About<'a>) {
    about.profile = Some(&seen.profile);
    if let Some(refusal) = &seen.refusal {
        let fix = format!("Serve the HTML as text, and keep it under {} MiB.", PORTABLE_SIZE >> 20);
        return about.error(Rule::Refused, refusal, fix);
    }
    // Only a split widget asks its server for anything before it has an engine.
    if seen.lacks_server && seen.failure.is_some() && seen.engine.is_none() {
        let problem = "It is split, and cannot start in a host that does not let widgets read resources.";
        return about.warning(Rule::Split, problem, "To run there, make it smaller than 1 MiB, and remove `split`.");
    }
    // Without the answer to a call, a widget may rightly have nothing to show.
    let has_answers = !seen.lacks_server && seen.refused_calls.iter().all(|call| call.reason.holds_in_hosts());
    let has_data = seen.has_result && has_answers;
    let is_blank = seen.is_blank && has_data;
    let is_broken = !seen.initialized || is_blank || seen.failure.is_some() || !seen.errors.is_empty();
    for violation in &seen.violations {
        blocked(violation, is_broken, seen.needs_probed, &mut about);
    }
    script_errors(seen, &mut about);
    for call in &seen.refused_calls {
        refused_call(call, &mut about);
    }

    if !seen.initialized {
        let fix =
            "Send `ui/initialize` and then `ui/notifications/initialized`, as `connect` of the official App does.";
        return about.error(
            Rule::Handshake,
            "It did not finish the handshake, and hosts keep such a frame hidden.",
            fix,
        );
    }
    if is_blank {
        let fix =
            "Listen for the result before connecting, and read the JSON in its text if `structuredContent` is missing.";
        about.error(Rule::Blank, "It shows nothing after the tool's result.", fix);
    }
    if seen.is_gone_after_remount && has_data {
        let fix = "Hosts replay the tool's result in a new frame. Draw it each time, whatever the widget has stored.";
        about.error(Rule::Blank, "It shows nothing after a remount.", fix);
    }
    if let Some(MissingData { shown_in, fields }) = &seen.missing_data {
        let problem = format!("It leaves out data that it shows in {shown_in}: {}.", shorten(&fields.join(", "), 200));
        let fix = "Compare the screenshots. If the host strips `structuredContent` or `_meta`, read the JSON in the \
                   text, or call the tool again.";
        about.warning(Rule::MissingData, problem, fix);
    }
    if seen.is_shell {
        empty_shell(seen, &mut about);
    }
    for measured in &seen.contrast {
        contrast(measured, &mut about);
    }
    repeats(seen, &mut about);
    height(seen, has_data, &mut about);
}

fn empty_shell(seen: &Observation, about: &mut About<'_>) {
    // A widget may rightly ignore its result, or show a spinner for something else. Both at once are a fault.
    let level = if seen.looks_busy && seen.has_fields { Level::Error } else { Level::Warning };
    let problem = match seen.looks_busy {
        true => "It still seems to be loading after the tool's result.",
        false => "It looks the same before and after the tool's result, and shows none of its data.",
    };
    let fix = "Listen for the result before connecting. If the host strips `structuredContent` or `_meta`, read the \
               JSON in the text, or call the tool again.";
    about.add(level, Rule::EmptyShell, problem.into(), fix.into());
}

fn contrast(Contrast { theme, texts, unreadable }: &Contrast, about: &mut About<'_>) {
    let Some(example) = unreadable.first() else { return };
    let (level, amount) = if unreadable.len() * 2 > *texts { (Level::Error, "Most") } else { (Level::Warning, "Some") };
    let problem = format!(
        "{amount} of its text cannot be read against its background in the {theme} theme, such as {:?}.",
        shorten(example, 40)
    );
    let fix = "Set `color-scheme` to the host's theme. Take a text's colour and its background both from the host's \
               variables, or both from your own.";
    about.add(level, Rule::Contrast, problem, fix.into());
}

fn repeats(seen: &Observation, about: &mut About<'_>) {
    let fix = "Hosts remount a widget and replay its result when the chat is scrolled or reloaded. Act only when the \
               user does, or make the tool idempotent and give it the same arguments each time.";
    for name in &seen.repeated_writes {
        let problem = format!("It calls `{}` again after a remount, which repeats that write.", shorten(name, 200));
        about.warning(Rule::RepeatedWrite, problem, fix);
    }
    if seen.repeats_message {
        about.warning(Rule::RepeatedWrite, "It sends a message to the chat again after a remount.", fix);
    }
}

fn blocked(violation: &Violation, is_broken: bool, needs_probed: bool, about: &mut About<'_>) {
    let Violation { directive, blocked, remedy, is_probe } = violation;
    let mut problem = format!("The policy's {directive} blocked {}.", shorten(blocked, 200));
    if *is_probe && !is_broken {
        // Libraries test for these features, and most carry on without them.
        if !needs_probed {
            return;
        }
        problem += " The widget carries on, but does not show what it shows when that is allowed.";
    }
    let level = if is_broken || blocked.contains("://") { Level::Error } else { Level::Warning };
    about.add(level, Rule::Blocked, problem, remedy.clone());
}

fn script_errors(seen: &Observation, about: &mut About<'_>) {
    let fix = "Run it in this profile of `cargo mcp-widget dev`, with the browser's console open.";
    let mut errors = seen.failure.iter().chain(&seen.errors);
    for error in errors.by_ref().take(MAX_SCRIPT_ERRORS) {
        about.error(Rule::ScriptError, shorten(error, 400), fix);
    }
    if errors.next().is_some() {
        about.error(Rule::ScriptError, format!("Its errors after the first {MAX_SCRIPT_ERRORS} are left out."), fix);
    }
}

fn refused_call(RefusedCall { name, reason, is_repeated }: &RefusedCall, about: &mut About<'_>) {
    let name = shorten(name, 200);
    let name_it = || format!("Pass --call {name} if it is safe to call, or mark it read-only if it is.");
    let (why, fix) = match reason {
        Reason::NotNamed if *is_repeated => (
            "which is not marked read-only, and calls it again after a remount, which may repeat a write. The calls \
             got no answer, so what follows them is unchecked",
            name_it(),
        ),
        Reason::NotNamed => {
            ("which is not marked read-only. The call got no answer, so what follows it is unchecked", name_it())
        }
        Reason::NoServer => (
            "and a file has no server. The call got no answer, so what follows it is unchecked",
            "Check the server that serves this file.".into(),
        ),
        Reason::ModelOnly => (
            "which is for the model alone, so hosts refuse the call",
            "Add \"app\" to the tool's `_meta.ui.visibility`.".into(),
        ),
        Reason::Unknown => ("which the server does not list", "Correct the name, or add the tool.".into()),
    };
    about.warning(Rule::WidgetCall, format!("It calls `{name}`, {why}."), fix);
}

fn height(seen: &Observation, has_data: bool, about: &mut About<'_>) {
    let report = "Send `ui/notifications/size-changed` with the height of the content.";
    let is_waiting = seen.has_result && !has_data;
    match (seen.height, seen.max_height) {
        (None, _) if !is_waiting => {
            about.warning(Rule::Height, "It reports no height, so it keeps the host's first one.", report);
        }
        (Some(..1.0), _) if has_data => about.error(Rule::Height, "It reports a height of 0.", report),
        (Some(height), Some(limit)) if height > limit => {
            let problem =
                format!("It is taller than the host's `maxHeight` of {limit} px, so it is cut off or scrolls.");
            let fix = "Fit it to `containerDimensions` of the host's context, and offer fullscreen for the rest.";
            about.warning(Rule::Height, problem, fix);
        }
        _ => {}
    }
}
