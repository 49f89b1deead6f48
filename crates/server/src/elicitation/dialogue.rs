//! The answers so far. They travel with the client, signed, so that no server has to keep them.

use std::collections::BTreeMap;

use mcp_widget_protocol::Value;
use rmcp::model::{InputRequiredResult, InputResponses, RequestStateCodec, RequestStateError, SealOptions};
use serde::{Deserialize, Serialize};
use serde_json::json;
use uuid::Uuid;

use super::question::{Question, TIME_TO_ANSWER};
use crate::Error;
use crate::arguments::{Schema, UnknownFields};
use crate::util::hash::short_hash;

/// What a client sends when it repeats a request.
#[derive(Default)]
pub(crate) struct Answers {
    pub state: Option<String>,
    pub responses: Option<InputResponses>,
}

/// An answer counts only for the wording that it was given to: a price that has changed is asked about again.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Exchange {
    wording: String,
    response: Value,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Dialogue(BTreeMap<String, Exchange>);

impl Dialogue {
    pub fn record(&mut self, question: &Question, response: Value) {
        self.0.insert(question.key.clone(), Exchange { wording: question.wording.clone(), response });
    }

    /// What the client has sent, whether or not it fits.
    pub fn response(&self, question: &Question) -> Option<&Value> {
        let Exchange { wording, response } = self.0.get(&question.key)?;
        (*wording == question.wording && !response.is_null()).then_some(response)
    }

    /// The form's content, or `Some(None)` if the user declined, or `None` if there is no fitting answer.
    pub fn answer(&self, question: &Question) -> Option<Option<Value>> {
        let response = self.response(question)?;
        match response["action"].as_str()? {
            "accept" => {
                let content =
                    response.get("content").filter(|content| !content.is_null()).cloned().unwrap_or(json!({}));
                if let Some(schema) = &question.schema {
                    Schema::new(schema.as_object()?, UnknownFields::Ignored).ok()?.check(&content).ok()?;
                }
                Some(Some(content))
            }
            "decline" | "cancel" => Some(None),
            _ => None,
        }
    }
}

pub(crate) struct Signer {
    codec: RequestStateCodec,
    /// It starts each state, so that one of another key can be told from one that has been tampered with.
    key_id: String,
}

impl Signer {
    pub fn new(key: Option<&[u8]>) -> Result<Self, Error> {
        let random = || [Uuid::new_v4(), Uuid::new_v4(), Uuid::new_v4()].map(Uuid::into_bytes).concat();
        let codec = RequestStateCodec::try_new(key.map_or_else(random, <[u8]>::to_vec))
            .map_err(|_| Error::Setup("`signing_key` needs at least 32 random bytes.".into()))?;
        let key_id = format!("{:.8}", short_hash(&codec.seal(b"key id")));
        Ok(Self { codec, key_id })
    }

    /// An answer counts only with the state of its question. With no state, an expired one or one of another key, the
    /// dialogue starts again. It gives `None` for a state that is damaged, or was not signed for this `binding`.
    pub fn open(&self, answers: Answers, binding: impl FnOnce() -> String) -> Option<Dialogue> {
        let Some(state) = &answers.state else { return Some(Dialogue::default()) };
        let (key_id, sealed) = state.split_once('.')?;
        if key_id != self.key_id {
            tracing::warn!("a question is asked again, since another key signed it. Give replicas one `signing_key`.");
            return Some(Dialogue::default());
        }
        let mut dialogue: Dialogue = match self.codec.open_json_with(sealed, binding().as_bytes()) {
            Err(RequestStateError::Expired) => return Some(Dialogue::default()),
            opened => opened.ok()?,
        };
        for (key, response) in answers.responses.unwrap_or_default() {
            if let Some(open) = dialogue.0.get_mut(&key).filter(|exchange| exchange.response.is_null()) {
                open.response = response;
            }
        }
        Some(dialogue)
    }

    pub fn ask(&self, mut dialogue: Dialogue, question: Question, binding: &str) -> InputRequiredResult {
        dialogue.record(&question, Value::Null);
        let options = SealOptions::new().associated_data(binding.as_bytes()).ttl(TIME_TO_ANSWER);
        let sealed = self.codec.seal_with(json!(dialogue).to_string().as_bytes(), &options);
        let state = format!("{}.{sealed}", self.key_id);
        InputRequiredResult::new(Some([(question.key, question.request)].into()), Some(state))
    }
}
