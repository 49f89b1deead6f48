//! Judges the facts that were gathered. Each file has the rules for one kind of fact.

mod built;
mod conventions;
mod mounting;
mod parts;
mod resources;
mod secrets;
mod tools;
mod urls;

use mcp_widget_protocol::EXTENSION_ID;

use super::facts::Facts;
use super::findings::{Findings, shorten};
use super::rule::Rule;

pub fn apply(facts: &Facts, findings: &mut Findings) {
    let mut server = findings.about("the server");
    if let Some(reason) = &facts.unreachable {
        let fix = "Check that it runs, and that the URL is its MCP endpoint, often /mcp. Give a token with --header.";
        return server.error(
            Rule::Unreachable,
            format!("The official client could not list its tools: {}", shorten(reason, 300)),
            fix,
        );
    }
    if let Some(capabilities) = &facts.capabilities {
        if facts.widgets.is_empty() {
            server.error(Rule::NoWidget, "No tool has a widget.", "Give a tool `_meta.ui.resourceUri`.");
        } else if !capabilities["resources"].is_object() {
            server.error(
                Rule::Discovery,
                "It does not declare resources, so hosts read no widget.",
                "Add `resources` to its capabilities.",
            );
        }
        if !capabilities["extensions"][EXTENSION_ID].is_object() {
            let fix = format!("Add \"{EXTENSION_ID}\" to `capabilities.extensions`.");
            server.warning(Rule::Extension, "It does not declare the Apps extension.", fix);
        }
    }
    tools::check(facts, findings);
    conventions::check(facts, findings);
    facts.widgets.iter().for_each(|widget| resources::check(widget, facts, &mut findings.about(&widget.uri)));
    facts.observations.iter().for_each(|observation| mounting::check(observation, findings.about(&observation.uri)));
}
