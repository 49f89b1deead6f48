//! Reads the client's lines within the limits, and refuses each that rmcp could not answer.

use std::io;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use mcp_widget_protocol::Value;
use rmcp::ErrorData;
use rmcp::model::{ClientJsonRpcMessage, ClientNotification, ClientRequest, JsonRpcMessage, RequestId};
use serde::Deserialize;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};
use tokio::sync::mpsc;

use super::replies::{Exchange, Replies};
use crate::elicitation::{ClientChannel, OpenQuestions};
use crate::limits::size::{
    BUSY, FREE_BYTES, Limits, MAX_WAITING_VIEWS, batch_size_problem, decoding_cost, is_wait, label_problem,
};
use crate::request::extensions::ClientHandshake;
use crate::request::shutdown::Shutdown;
use crate::request::withheld_error::WithheldError;
use crate::settings::Settings;
use crate::transport::id_finder::IdFinder;
use crate::{FairSemaphore, Identity};

/// How long calls may go on after stdin closes. A client that closes it to stop the server waits only a few seconds.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(5);
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const NOT_A_REQUEST: &str =
    r#"A request needs `"jsonrpc": "2.0"`, a string or integer `id`, a `method`, and `params` that fit it."#;

pub(super) struct Input {
    limits: Limits,
    memory: FairSemaphore,
    /// The minimum memory that a request is charged, which limits the number of concurrent requests.
    least_cost: usize,
    waits: FairSemaphore,
    shutdown: Shutdown,
    messages: mpsc::Sender<ClientJsonRpcMessage>,
    replies: Arc<Replies>,
    questions: OpenQuestions,
    channel: ClientChannel,
    handshake: OnceLock<ClientHandshake>,
}

impl Input {
    pub fn new(
        settings: &Settings,
        messages: mpsc::Sender<ClientJsonRpcMessage>,
        replies: Arc<Replies>,
        questions: OpenQuestions,
        channel: ClientChannel,
    ) -> Self {
        let limits = Limits::new(settings.body_limit);
        let least_cost = (limits.shared_memory() / settings.concurrency.max(1)).max(1);
        let memory = FairSemaphore::new(least_cost.saturating_mul(settings.concurrency.max(1)));
        Self {
            limits,
            memory,
            least_cost,
            waits: FairSemaphore::new(MAX_WAITING_VIEWS),
            shutdown: Shutdown::default(),
            messages,
            replies,
            questions,
            channel,
            handshake: OnceLock::new(),
        }
    }

    pub async fn read(self, mut input: impl AsyncBufRead + Unpin) {
        if let Err(error) = self.read_lines(&mut input).await {
            tracing::error!(%error, "the link to the client broke");
        }
        self.shutdown.finish(&self.memory, SHUTDOWN_GRACE).await;
        self.shutdown.finish(&self.waits, SHUTDOWN_GRACE).await;
    }

    async fn read_lines(&self, input: &mut (impl AsyncBufRead + Unpin)) -> io::Result<()> {
        loop {
            let mut line = self.read_piece(input).await?;
            if line.is_empty() {
                return Ok(());
            }
            if !self.is_cut(&line) {
                self.accept(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line).trim_ascii()).await?;
                continue;
            }
            let mut finder = IdFinder::after(&line);
            while self.is_cut(&line) {
                line = self.read_piece(input).await?;
                finder.feed(&line);
            }
            self.replies.refuse(finder.id, ErrorData::invalid_request(self.limits.too_long(), None)).await?;
        }
    }

    /// Reads a line, or as much of it as the limit allows.
    async fn read_piece(&self, input: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Vec<u8>> {
        let mut piece = Vec::new();
        input.take(self.limits.bytes as u64 + 1).read_until(b'\n', &mut piece).await?;
        Ok(piece)
    }

    fn is_cut(&self, piece: &[u8]) -> bool {
        piece.len() > self.limits.bytes && !piece.ends_with(b"\n")
    }

    async fn accept(&self, line: &[u8]) -> io::Result<()> {
        if line.is_empty() {
            return Ok(());
        }
        let (json, cost) = match parse(line) {
            Ok(parsed) => parsed,
            Err(error) => return self.replies.refuse(IdFinder::after(line).id, error).await,
        };
        let tool = json["params"]["name"].as_str().filter(|_| json["method"] == "tools/call");
        let is_small_wait = tool.is_some_and(is_wait) && cost <= FREE_BYTES;
        let mut exchange = Exchange::new(json.is_array());
        let members = match json {
            Value::Array(members) => members,
            only => vec![only],
        };
        let mut messages: Vec<_> =
            members.into_iter().filter_map(|member| self.decode(member, &mut exchange)).collect();
        // A request that does not fit is refused. Waiting would block the cancellations and answers that free capacity.
        let cost = if messages.iter().any(needs_room) { cost.max(self.least_cost) } else { 0 };
        let (room, cost) = if is_small_wait { (&self.waits, 1) } else { (&self.memory, cost) };
        let shutdown = match room.try_acquire_many(&Identity::default(), cost) {
            Some(permit) => self.shutdown.waiting_for(permit),
            None => {
                messages.retain(|message| !matches!(message, JsonRpcMessage::Request(_)));
                exchange.refuse_all(&ErrorData::invalid_request(BUSY, None));
                self.shutdown.clone()
            }
        };
        self.replies.expect(exchange).await?;
        for message in messages {
            self.pass_on(message, &shutdown).await?;
        }
        Ok(())
    }

    /// Decodes a message, and adds to `exchange` either its pending reply or its error.
    fn decode(&self, json: Value, exchange: &mut Exchange) -> Option<ClientJsonRpcMessage> {
        let has = |key| json.get(key).is_some();
        let is_notification = has("method") && !has("id");
        // An unexpected reply is dropped. An error would start an endless exchange with a client that echoes.
        if !has("method") && (has("result") || has("error")) {
            self.questions.answer(json, &Identity::default());
            return None;
        }
        let params = &json["params"];
        let labels = [json.get("id"), params.get("protocolVersion")];
        let decoded = match label_problem(json["method"].as_str(), labels, &params["_meta"]) {
            Some(problem) => Err(problem),
            None => ClientJsonRpcMessage::deserialize(&json).map_err(|_| NOT_A_REQUEST.into()),
        };
        let problem = match decoded {
            Ok(JsonRpcMessage::Request(request))
                if exchange.awaits(&request.id) || self.replies.awaits(&request.id) =>
            {
                "Another request with this id is under way. Give each its own.".into()
            }
            Ok(JsonRpcMessage::Request(request)) => {
                if json["method"] == "initialize" {
                    self.handshake.get_or_init(|| ClientHandshake::new(&params["clientInfo"], &params["capabilities"]));
                }
                let withheld = WithheldError::default();
                exchange.awaited.push((request.id.clone(), withheld.clone()));
                let mut message = JsonRpcMessage::Request(request);
                message.insert_extension(withheld);
                return Some(message);
            }
            decoded if is_notification => return decoded.ok(),
            Ok(_) => NOT_A_REQUEST.into(),
            Err(problem) => problem,
        };
        let id = json.get("id").and_then(|id| RequestId::deserialize(id).ok());
        exchange.answers.push(JsonRpcMessage::error(ErrorData::invalid_request(problem, None), id));
        None
    }

    async fn pass_on(&self, mut message: ClientJsonRpcMessage, shutdown: &Shutdown) -> io::Result<()> {
        if let JsonRpcMessage::Notification(outer) = &message
            && let ClientNotification::CancelledNotification(cancelled) = &outer.notification
            && let Some(id) = &cancelled.params.request_id
        {
            self.replies.settle(id, None).await?;
        }
        message.insert_extension(shutdown.clone());
        if let Some(handshake) = self.handshake.get() {
            message.insert_extension(handshake.clone());
            message.insert_extension(self.channel.clone());
        }
        self.messages.send(message).await.map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}

/// Whether a message counts against the limits. A ping does not, so that a busy server can show that it is alive.
fn needs_room(message: &ClientJsonRpcMessage) -> bool {
    matches!(message, JsonRpcMessage::Request(outer) if !matches!(outer.request, ClientRequest::PingRequest(_)))
}

/// Parses a line, and also returns its memory cost.
fn parse(line: &[u8]) -> Result<(Value, usize), ErrorData> {
    let cost = decoding_cost(line).map_err(|problem| ErrorData::invalid_request(problem, None))?;
    let json: Value = serde_json::from_slice(line)
        .map_err(|error| ErrorData::parse_error(format!("The request cannot be read: {error}."), None))?;
    match json.as_array().and_then(|batch| batch_size_problem(batch.len())) {
        Some(problem) => Err(ErrorData::invalid_request(problem, None)),
        None => Ok((json, cost)),
    }
}
