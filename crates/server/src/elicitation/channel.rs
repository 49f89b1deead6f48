//! Elicitation for clients of the older handshake. Each question is a JSON-RPC request, and the call stays open until
//! the answer arrives.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::future::BoxFuture;
use mcp_widget_protocol::Value;
use serde_json::json;
use tokio::sync::{mpsc, oneshot};
use uuid::Uuid;

use super::consent::{has_no_fields, is_untouched, says_yes, yes_or_no};
use super::question::{Elicitor, Question, TIME_TO_ANSWER, none_came};
use crate::{FairSemaphore, Identity};

/// The questions of one server that have not been answered yet.
#[derive(Clone)]
pub(crate) struct OpenQuestions {
    by_id: Arc<Mutex<HashMap<String, Waiter>>>,
    permits: FairSemaphore,
}

struct Waiter {
    subject: Option<String>,
    reply: oneshot::Sender<Value>,
}

impl OpenQuestions {
    /// A waiting call still counts as a concurrent request, so questions may use only half of `concurrency`.
    pub fn new(concurrency: usize) -> Self {
        Self { by_id: Arc::default(), permits: FairSemaphore::new(concurrency / 2) }
    }

    /// Opens a channel to one client. The transport must forward each message that comes out of the receiver.
    pub fn channel(&self) -> (ClientChannel, mpsc::UnboundedReceiver<Value>) {
        let (to_client, messages) = mpsc::unbounded_channel();
        (ClientChannel { open: self.clone(), to_client }, messages)
    }

    /// Delivers a JSON-RPC reply to the call that waits for it. Returns whether there was such a call.
    pub fn answer(&self, reply: Value, caller: &Identity) -> bool {
        let id = reply["id"].as_str().unwrap_or_default().to_owned();
        let mut by_id = self.by_id();
        if by_id.get(&id).is_none_or(|waiter| waiter.subject.as_deref() != caller.subject()) {
            return false;
        }
        by_id.remove(&id).is_some_and(|waiter| waiter.reply.send(reply).is_ok())
    }

    fn by_id(&self) -> MutexGuard<'_, HashMap<String, Waiter>> {
        self.by_id.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Sends questions to one client. A transport puts it in the extensions of a call whose client supports them.
#[derive(Clone)]
pub(crate) struct ClientChannel {
    open: OpenQuestions,
    to_client: mpsc::UnboundedSender<Value>,
}

impl Elicitor for ClientChannel {
    fn ask<'a>(&'a self, question: &'a Question, caller: &'a Identity) -> BoxFuture<'a, Result<Value, String>> {
        Box::pin(self.exchange(question, caller))
    }
}

impl ClientChannel {
    async fn exchange(&self, question: &Question, caller: &Identity) -> Result<Value, String> {
        let _permit =
            self.open.permits.try_acquire(caller).ok_or("too many other questions are open. Try again later")?;
        let mut request = json!(question.request);
        let Some(form) = &question.schema else { return self.send(request, caller).await };
        let mut response = json!({ "action": "accept" });
        if !has_no_fields(form) {
            response = self.send(request.clone(), caller).await?;
            if !is_untouched(form, &response) {
                return Ok(response);
            }
            request["params"]["message"] = format!("{}\n\nYou left the form as it was.", question.message).into();
        }
        request["params"]["requestedSchema"] = yes_or_no();
        let is_meant = says_yes(&self.send(request, caller).await?);
        Ok(if is_meant { response } else { json!({ "action": "decline" }) })
    }

    async fn send(&self, mut request: Value, caller: &Identity) -> Result<Value, String> {
        // Over HTTP the id is all that ties an answer to its call.
        let id = Uuid::new_v4().to_string();
        let (sender, reply) = oneshot::channel();
        self.open.by_id().insert(id.clone(), Waiter { subject: caller.subject().map(Into::into), reply: sender });
        let _withdrawal = CancelOnDrop { channel: self, id: &id };
        request["jsonrpc"] = "2.0".into();
        request["id"] = id.as_str().into();
        self.to_client.send(request).map_err(|_| "the client has gone")?;

        let Ok(Ok(mut reply)) = tokio::time::timeout(TIME_TO_ANSWER, reply).await else {
            return Err(none_came());
        };
        match reply["error"]["message"].as_str() {
            Some(message) => Err(format!("the client could not ask: {message:.200}")),
            None => Ok(reply["result"].take()),
        }
    }
}

/// Cancels a question that is still open, so that the client closes its form.
struct CancelOnDrop<'a> {
    channel: &'a ClientChannel,
    id: &'a str,
}

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        if self.channel.open.by_id().remove(self.id).is_some() {
            let notice =
                json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": self.id } });
            // A client that has gone has no form to close.
            let _ = self.channel.to_client.send(notice);
        }
    }
}
