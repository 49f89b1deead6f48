//! Tracks the requests that await a reply. The replies to a batch are sent together.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rmcp::ErrorData;
use rmcp::model::{JsonRpcMessage, RequestId, ServerJsonRpcMessage};
use tokio::sync::mpsc;

use crate::request::withheld_error::WithheldError;

/// The requests of one line from the client, until all of them are answered.
pub(super) struct Exchange {
    is_batch: bool,
    pub awaited: Vec<(RequestId, WithheldError)>,
    pub answers: Vec<ServerJsonRpcMessage>,
}

pub(super) struct Replies {
    lines: mpsc::Sender<String>,
    open: Mutex<Vec<Exchange>>,
}

impl Replies {
    pub fn new(lines: mpsc::Sender<String>) -> Self {
        Self { lines, open: Mutex::default() }
    }

    pub fn awaits(&self, id: &RequestId) -> bool {
        self.open().iter().any(|exchange| exchange.awaits(id))
    }

    pub async fn expect(&self, exchange: Exchange) -> io::Result<()> {
        if exchange.awaited.is_empty() {
            return self.write(exchange).await;
        }
        self.open().push(exchange);
        Ok(())
    }

    pub async fn refuse(&self, id: Option<RequestId>, error: ErrorData) -> io::Result<()> {
        self.write(Exchange::of(JsonRpcMessage::error(error, id))).await
    }

    pub async fn send(&self, message: ServerJsonRpcMessage) -> io::Result<()> {
        let id = match &message {
            JsonRpcMessage::Response(response) => Some(response.id.clone()),
            JsonRpcMessage::Error(error) => error.id.clone(),
            _ => None,
        };
        match id {
            Some(id) => self.settle(&id, Some(message)).await,
            None => self.write(Exchange::of(message)).await,
        }
    }

    /// Marks a request as done. `answer` is `None` for a request that the client has cancelled.
    pub async fn settle(&self, id: &RequestId, answer: Option<ServerJsonRpcMessage>) -> io::Result<()> {
        let complete = {
            let mut open = self.open();
            match open.iter().position(|exchange| exchange.awaits(id)) {
                Some(at) => {
                    open[at].settle(id, answer);
                    open[at].awaited.is_empty().then(|| open.swap_remove(at))
                }
                None => answer.map(Exchange::of),
            }
        };
        match complete {
            Some(exchange) => self.write(exchange).await,
            None => Ok(()),
        }
    }

    async fn write(&self, exchange: Exchange) -> io::Result<()> {
        let line = match &exchange.answers[..] {
            [] => return Ok(()),
            [only] if !exchange.is_batch => serde_json::to_string(only)?,
            all => serde_json::to_string(all)?,
        };
        self.lines.send(line).await.map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn open(&self) -> MutexGuard<'_, Vec<Exchange>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Exchange {
    pub fn new(is_batch: bool) -> Self {
        Self { is_batch, awaited: Vec::new(), answers: Vec::new() }
    }

    fn of(message: ServerJsonRpcMessage) -> Self {
        Self { answers: vec![message], ..Self::new(false) }
    }

    pub fn awaits(&self, id: &RequestId) -> bool {
        self.awaited.iter().any(|(other, _)| other == id)
    }

    pub fn refuse_all(&mut self, error: &ErrorData) {
        self.answers.extend(self.awaited.drain(..).map(|(id, _)| JsonRpcMessage::error(error.clone(), Some(id))));
    }

    fn settle(&mut self, id: &RequestId, mut answer: Option<ServerJsonRpcMessage>) {
        for (_, withheld) in self.awaited.extract_if(.., |(other, _)| other == id) {
            if let Some(JsonRpcMessage::Error(reply)) = &mut answer {
                withheld.restore(&mut reply.error);
            }
        }
        self.answers.extend(answer);
    }
}
