//! What was seen in the browser.

use crate::check::facts::{Sighting, Violation};
use crate::check::findings::{About, Level};

const DIRECTORY_HEIGHT: f64 = 500.0;

pub fn check<'a>(seen: &'a Sighting, mut about: About<'a>) {
    about.profile = Some(&seen.profile);
    if let Some(refusal) = &seen.refusal {
        return about.error("refused", refusal, "Serve the HTML as text, and keep it under 1 MiB.");
    }
    let is_blank = seen.is_blank && seen.has_result;
    let is_broken = !seen.initialized || is_blank || seen.failure.is_some() || !seen.errors.is_empty();
    for Violation { directive, blocked, remedy } in &seen.violations {
        let level = match &**blocked {
            // Libraries try these, and carry on without them.
            "eval" | "wasm-eval" if !is_broken => continue,
            _ if is_broken || blocked.contains("://") => Level::Error,
            _ => Level::Warning,
        };
        about.add(level, "blocked", format!("The policy's {directive} blocked {blocked:.200}."), remedy.clone());
    }
    for error in seen.failure.iter().chain(&seen.errors).take(3) {
        about.error(
            "script-error",
            format!("{error:.400}"),
            "Run it in this profile of `cargo mcp-widget dev`, with the browser's console open.",
        );
    }

    if !seen.initialized {
        let fix =
            "Send `ui/initialize` and then `ui/notifications/initialized`, as `connect` of the official App does.";
        return about.error("handshake", "It did not finish the handshake, and hosts keep such a frame hidden.", fix);
    }
    if is_blank {
        let fix =
            "Listen for the result before connecting, and read the JSON in its text if `structuredContent` is missing.";
        about.error("blank", "It shows nothing after the tool's result.", fix);
    }
    let report = "Send `ui/notifications/size-changed` with the height of the content.";
    match seen.height {
        None => about.warning("height", "It reports no height, so it keeps the host's first one.", report),
        Some(..1.0) if seen.has_result => about.error("height", "It reports a height of 0.", report),
        Some(height) if height > DIRECTORY_HEIGHT => {
            let problem = "Inline it is over 500 px tall, the most that Claude's directory asks for.";
            about.warning("directory", problem, "Show less inline, and offer fullscreen for the rest.");
        }
        Some(_) => {}
    }
}
