//! The answers that a call has received so far. They travel to the client and back as signed request state, so that no
//! server has to store them.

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

/// An answer, with the wording of its question. If the wording changes, as when a price does, the user is asked again.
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

    /// Returns the client's response to `question`, without validating it.
    pub fn response(&self, question: &Question) -> Option<&Value> {
        let Exchange { wording, response } = self.0.get(&question.key)?;
        (*wording == question.wording && !response.is_null()).then_some(response)
    }

    /// Returns the form's content, `Some(None)` if the user declined, or `None` if there is no valid answer.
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
    /// The prefix of each state, which distinguishes a state signed with another key from one that was tampered with.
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

    /// Verifies the request state, and adds the new answers to it. The dialogue restarts if the state is missing, has
    /// expired or was signed with another key. Returns `None` if the state is damaged or belongs to another `binding`.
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
