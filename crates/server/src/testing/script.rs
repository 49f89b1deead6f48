//! Stands in for the user and the client of a test's call.

use std::sync::{Mutex, MutexGuard, PoisonError};

use futures_util::future::BoxFuture;
use mcp_widget_protocol::{Progress, Value};

use crate::Identity;
use crate::elicitation::{Elicitor, Question};
use crate::request::audit::AuditEvent;

#[derive(Default)]
pub(super) struct Script(Mutex<Recording>);

#[derive(Default)]
pub(super) struct Recording {
    /// The scripted responses, each with the key of its question. Each is used once.
    pub responses: Vec<(String, Value)>,
    pub questions: Vec<String>,
    pub progress: Vec<Progress>,
    pub audit: AuditEvent,
}

impl Script {
    pub fn notes(&self) -> MutexGuard<'_, Recording> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Elicitor for Script {
    fn ask<'a>(&'a self, question: &'a Question, _: &'a Identity) -> BoxFuture<'a, Result<Value, String>> {
        let mut notes = self.notes();
        notes.questions.push(question.message.clone());
        let response = match notes.responses.iter().position(|(key, _)| *key == question.key) {
            Some(at) => Ok(notes.responses.remove(at).1),
            None => Err(format!("the test has no fitting answer for the key `{}`", question.key)),
        };
        Box::pin(std::future::ready(response))
    }
}
