//! MCP on stdin and stdout. rmcp's own transport has none of our limits, and drops a line that it cannot read.

mod input;
mod replies;

use std::io;
use std::sync::Arc;

use filedescriptor::{FileDescriptor, StdioDescriptor};
use input::Input;
use mcp_widget_protocol::Value;
use replies::Replies;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{RoleServer, ServiceExt};
use tokio::fs::File;
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::sync::mpsc;

use crate::Error;
use crate::elicitation::OpenQuestions;
use crate::settings::Settings;
use crate::transport::service::Service;

const QUEUED_MESSAGES: usize = 16;

pub(crate) async fn serve(settings: &Settings, service: Service) -> Result<(), Error> {
    // One stray `println!`, in any dependency, would break the client's parser.
    let original = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout).map_err(broken)?;
    let output = File::from_std(original.as_file().map_err(broken)?);
    let (lines, queued_lines) = mpsc::channel(QUEUED_MESSAGES);
    let (messages, queued_messages) = mpsc::channel(QUEUED_MESSAGES);
    let questions = OpenQuestions::new(settings.concurrency);
    let (channel, to_client) = questions.channel();
    let replies = Arc::new(Replies::new(lines));
    let input = Input::new(settings, messages, replies.clone(), questions, channel);

    let writing = tokio::spawn(write(output, queued_lines, to_client));
    let reading = tokio::spawn(input.read(BufReader::new(tokio::io::stdin())));
    let outcome = match service.serve(Lines { messages: queued_messages, replies }).await {
        Ok(running) => running.waiting().await.map(drop).map_err(broken),
        Err(error) => Err(broken(error)),
    };
    reading.abort();
    // A client that has gone needs no more replies.
    let _ = writing.await;
    outcome
}

async fn write(
    mut output: File,
    mut lines: mpsc::Receiver<String>,
    mut questions: mpsc::UnboundedReceiver<Value>,
) -> io::Result<()> {
    loop {
        let line = tokio::select! {
            biased;
            Some(message) = questions.recv() => Some(message.to_string()),
            line = lines.recv() => line,
        };
        let Some(line) = line else { return Ok(()) };
        output.write_all((line + "\n").as_bytes()).await?;
        output.flush().await?;
    }
}

struct Lines {
    messages: mpsc::Receiver<ClientJsonRpcMessage>,
    replies: Arc<Replies>,
}

impl Transport<RoleServer> for Lines {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let replies = self.replies.clone();
        async move { replies.send(message).await }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.messages.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn broken(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::Transport(cause.into())
}
