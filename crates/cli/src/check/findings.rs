//! Collects the findings, and prints them as text or JSON.

use std::fmt::Write;

use serde::Serialize;
use serde_json::{Value, json};

use super::facts::Observation;
use super::rule::Rule;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// A problem that breaks the widget in some host, or exposes a secret.
    Error,
    Warning,
    /// A warning that the user has accepted.
    Allowed,
}

#[derive(Serialize)]
struct Finding {
    level: Level,
    rule: Rule,
    subject: String,
    /// The host profiles in which the problem appeared, if it was found in a browser.
    profiles: Vec<String>,
    problem: String,
    fix: String,
}

#[derive(Default)]
pub struct Findings(Vec<Finding>);

/// Records the findings about one tool or widget.
pub struct About<'a> {
    findings: &'a mut Vec<Finding>,
    subject: &'a str,
    pub profile: Option<&'a str>,
}

/// Cuts a text to `max_characters`, and adds an ellipsis if it was longer.
pub fn shorten(text: &str, max_characters: usize) -> String {
    match text.char_indices().nth(max_characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

impl About<'_> {
    pub fn error(&mut self, rule: Rule, problem: impl Into<String>, fix: impl Into<String>) {
        self.add(Level::Error, rule, problem.into(), fix.into());
    }

    pub fn warning(&mut self, rule: Rule, problem: impl Into<String>, fix: impl Into<String>) {
        self.add(Level::Warning, rule, problem.into(), fix.into());
    }

    pub fn add(&mut self, level: Level, rule: Rule, problem: String, fix: String) {
        let subject = self.subject.to_owned();
        let profile = self.profile.map(String::from);
        match self
            .findings
            .iter_mut()
            .find(|old| old.level == level && old.subject == subject && old.problem == problem)
        {
            Some(old) => old.profiles.extend(profile.filter(|profile| !old.profiles.contains(profile))),
            None => {
                self.findings.push(Finding { level, rule, subject, profiles: Vec::from_iter(profile), problem, fix })
            }
        }
    }
}

impl Findings {
    pub fn about<'a>(&'a mut self, subject: &'a str) -> About<'a> {
        About { findings: &mut self.0, subject, profile: None }
    }

    /// Marks the warnings of these rules as allowed. Errors are not affected.
    pub fn allow(&mut self, rules: &[Rule]) {
        for finding in &mut self.0 {
            if finding.level == Level::Warning && rules.contains(&finding.rule) {
                finding.level = Level::Allowed;
            }
        }
    }

    fn count(&self, level: Level) -> usize {
        self.0.iter().filter(|finding| finding.level == level).count()
    }

    pub fn fail(&self, is_strict: bool) -> bool {
        self.count(Level::Error) > 0 || (is_strict && self.count(Level::Warning) > 0)
    }

    pub fn to_json(&self, observations: &[Observation]) -> Value {
        json!({
            "errors": self.count(Level::Error),
            "warnings": self.count(Level::Warning),
            "allowed": self.count(Level::Allowed),
            "findings": self.0,
            "mountings": observations,
        })
    }

    /// Groups equal findings with all of their subjects, so that a common finding does not bury the others.
    fn grouped(&self, level: Level) -> Vec<(&Finding, Vec<&str>)> {
        let mut groups: Vec<(&Finding, Vec<&str>)> = Vec::new();
        for finding in self.0.iter().filter(|finding| finding.level == level) {
            let is_same = |other: &Finding| {
                other.problem == finding.problem && other.fix == finding.fix && other.profiles == finding.profiles
            };
            match groups.iter_mut().find(|(first, _)| is_same(first)) {
                Some((_, subjects)) => subjects.push(&finding.subject),
                None => groups.push((finding, vec![&finding.subject])),
            }
        }
        groups
    }

    pub fn to_text(&self, observations: &[Observation]) -> String {
        let mut text = String::new();
        for group in observations.chunk_by(|a, b| a.uri == b.uri) {
            let _ = writeln!(text, "{}, in emulated hosts:", group[0].uri);
            for Observation { profile, initialized, engine, height, screenshot, .. } in group {
                let handshake = if *initialized { "connected" } else { "no handshake" };
                let height = height.map_or("no height".into(), |height| format!("{height:.0} px"));
                let engine = engine.as_deref().unwrap_or("-");
                let _ = writeln!(text, "  {profile:<15} {handshake:<12} {engine:<4} {height:>9}  {screenshot}");
            }
            text.push('\n');
        }
        for (level, word) in [(Level::Allowed, "allowed"), (Level::Warning, "warning"), (Level::Error, "error")] {
            for (Finding { rule, profiles, problem, fix, .. }, subjects) in self.grouped(level) {
                let subject = subjects.join(", ");
                let place = if profiles.is_empty() { String::new() } else { format!(" (in {})", profiles.join(", ")) };
                let _ = writeln!(text, "{word}[{rule}]: {subject}{place}\n  {problem}\n  Fix: {fix}\n");
            }
        }
        let _ = write!(text, "Errors: {}. Warnings: {}.", self.count(Level::Error), self.count(Level::Warning));
        if self.count(Level::Allowed) > 0 {
            let _ = write!(text, " Allowed: {}.", self.count(Level::Allowed));
        }
        text.push('\n');
        // Control characters are replaced, so that text from a server cannot send escape sequences to the terminal.
        text.replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}")
    }
}
