//! Parses the parts of a request's JSON-RPC messages that the gate needs.

use std::borrow::Cow;

use axum::body::Bytes;
use axum::http::header::USER_AGENT;
use axum::http::{HeaderMap, HeaderName, StatusCode};
use mcp_widget_protocol::Value;
use rmcp::model::ProtocolVersion;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::refusal::Refusal;
use crate::limits::size::{batch_size_problem, is_wait, label_problem};
use crate::request::extensions::ClientHandshake;
use crate::request::target::{Method, Target};

pub(super) const SESSION_ID: HeaderName = HeaderName::from_static("mcp-session-id");
pub(super) const VERSION_HEADER: HeaderName = HeaderName::from_static("mcp-protocol-version");
const PARSE_ERROR: i32 = -32700;

pub(super) struct Message {
    pub json: Bytes,
    pub id: Option<Value>,
    pub kind: Kind,
    has_openai_meta: bool,
}

pub(super) enum Kind {
    Initialize(ClientHandshake),
    /// A request for something that not every caller may use.
    Call(Target),
    Cancel {
        id: Value,
    },
    /// A reply to a question of the server's.
    Answer,
    Other,
}

pub(super) enum Messages {
    One(Message),
    /// A batch, which MCP 2025-03-26 allows.
    Batch(Vec<Message>),
}

impl Messages {
    pub fn parse(json: Bytes, headers: &HeaderMap) -> Result<Self, Refusal> {
        if !json.trim_ascii_start().starts_with(b"[") {
            return Message::parse(json).map(Self::One);
        }
        let members: Vec<Value> = serde_json::from_slice(&json).map_err(unreadable)?;
        if !is_older_client(headers) {
            return Err(invalid("This version of MCP has no batches. Send each message by itself.".into()));
        }
        if let Some(problem) = batch_size_problem(members.len()) {
            return Err(invalid(problem));
        }
        members
            .iter()
            .map(|member| Message::parse(member.to_string().into()))
            .collect::<Result<_, _>>()
            .map(Self::Batch)
    }

    /// Returns the id of a single message. A batch has no id.
    pub fn id(&self) -> Option<Value> {
        match self {
            Self::One(only) => only.id.clone(),
            Self::Batch(_) => None,
        }
    }

    pub fn is_chatgpts_tool_call(&self, headers: &HeaderMap) -> bool {
        let Self::One(Message { kind: Kind::Call(target), has_openai_meta, .. }) = self else { return false };
        let has_openai_agent = headers.get(USER_AGENT).is_some_and(|agent| agent.as_bytes().starts_with(b"openai-mcp"));
        target.method == Method::CallTool && (*has_openai_meta || has_openai_agent)
    }

    /// Whether it is a view that waits for a document's changes.
    pub fn is_wait(&self) -> bool {
        let Self::One(Message { kind: Kind::Call(target), .. }) = self else { return false };
        target.method == Method::CallTool && is_wait(&target.name)
    }

    pub fn all(&self) -> &[Message] {
        match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::Batch(all) => all,
        }
    }
}

impl Message {
    /// The body of a request that is not a POST.
    pub fn other(json: Bytes) -> Self {
        Self { json, id: None, kind: Kind::Other, has_openai_meta: false }
    }

    fn parse(json: Bytes) -> Result<Self, Refusal> {
        #[derive(Deserialize)]
        #[serde(expecting = "one JSON-RPC message")]
        struct Envelope<'a> {
            id: Option<Value>,
            #[serde(borrow)]
            method: Option<Cow<'a, str>>,
            params: Option<Params>,
            result: Option<IgnoredAny>,
            error: Option<IgnoredAny>,
        }
        #[derive(Default, Deserialize)]
        #[serde(expecting = "an object", rename_all = "camelCase")]
        struct Params {
            name: Option<Value>,
            request_id: Option<Value>,
            uri: Option<Value>,
            r#ref: Option<Value>,
            client_info: Option<Value>,
            capabilities: Option<Value>,
            protocol_version: Option<Value>,
            #[serde(default, rename = "_meta")]
            meta: Value,
        }
        let Envelope { id, method, params, result, error } = serde_json::from_slice(&json).map_err(unreadable)?;
        if method.is_none() && (result.is_some() || error.is_some()) {
            // The id of an answer belongs to the server's own request, so no reply is due.
            return Ok(Self { kind: Kind::Answer, ..Self::other(json) });
        }
        let params = params.unwrap_or_default();
        if let Some(problem) =
            label_problem(method.as_deref(), [id.as_ref(), params.protocol_version.as_ref()], &params.meta)
        {
            return Err(invalid(problem).with_id(id));
        }
        let has_openai_meta =
            params.meta.as_object().is_some_and(|meta| meta.keys().any(|key| key.starts_with("openai/")));
        let kind = match (method.as_deref(), params) {
            (Some("initialize"), Params { client_info, capabilities, .. }) => Kind::Initialize(ClientHandshake::new(
                &client_info.unwrap_or_default(),
                &capabilities.unwrap_or_default(),
            )),
            (Some("tools/call"), Params { name: Some(Value::String(name)), .. }) => {
                Kind::Call(Method::CallTool.of(name))
            }
            (Some("prompts/get"), Params { name: Some(Value::String(name)), .. }) => {
                Kind::Call(Method::GetPrompt.of(name))
            }
            (Some("resources/read"), Params { uri: Some(Value::String(uri)), .. }) => {
                Kind::Call(Method::ReadResource.of(uri))
            }
            (Some("completion/complete"), Params { r#ref: Some(owner), .. }) => {
                let name = if owner["type"] == "ref/prompt" { &owner["name"] } else { &owner["uri"] };
                Kind::Call(Method::Complete.of(name.as_str().unwrap_or_default()))
            }
            (Some("tasks/get"), _) => Kind::Call(Method::GetTask.of("")),
            (Some("tasks/update"), _) => Kind::Call(Method::UpdateTask.of("")),
            (Some("tasks/cancel"), _) => Kind::Call(Method::CancelTask.of("")),
            (Some("notifications/cancelled"), Params { request_id: Some(id), .. }) => Kind::Cancel { id },
            _ => Kind::Other,
        };
        Ok(Self { json, id, kind, has_openai_meta })
    }
}

/// Whether the client speaks a version with the `initialize` handshake.
pub(super) fn is_older_client(headers: &HeaderMap) -> bool {
    let first_without = ProtocolVersion::V_2026_07_28;
    headers.get(VERSION_HEADER).is_none_or(|version| version.as_bytes() < first_without.as_str().as_bytes())
}

fn invalid(problem: String) -> Refusal {
    Refusal::new(StatusCode::BAD_REQUEST, "invalid", problem)
}

fn unreadable(error: serde_json::Error) -> Refusal {
    let mut refusal = invalid(format!("The request cannot be read: {:.200}.", error.to_string()));
    if !error.is_data() {
        refusal.code = PARSE_ERROR;
    }
    refusal
}
