//! The one path of every tool call, whether the model or a widget makes it, over any transport.

use std::future::pending;
use std::panic::AssertUnwindSafe;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use mcp_widget_protocol::{FIELD_ERRORS_META, FieldError, JsonObject, ToolResult, Value};
use rmcp::model::{CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, ProtocolVersion};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer};
use serde_json::json;

use crate::ask::Signer;
use crate::catalog::{Catalog, Entry};
use crate::coerce::coerce;
use crate::extensions::{self, Cancellation, Shutdown};
use crate::service::convert;
use crate::settings::Settings;
use crate::tool_error::{Kind, lines};
use crate::{Context, Error, Identity, ToolError, audit};

pub(crate) struct Runner {
    signer: Signer,
    payload_budget: usize,
    timeout: Duration,
    audits_arguments: bool,
}

/// How a call ended, as the audit event words it, and its reply.
type Ending = (&'static str, Result<CallToolResponse, ErrorData>);

impl Runner {
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        let &Settings { payload_budget, handler_timeout: timeout, audits_arguments, .. } = settings;
        Ok(Self { signer: Signer::new(settings.signing_key.as_ref())?, payload_budget, timeout, audits_arguments })
    }

    pub async fn call(
        &self,
        catalog: &Catalog,
        call: CallToolRequestParams,
        request: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (start, name, cancellation) = (Instant::now(), call.name.clone(), request.ct.clone());
        let caller: Identity = extensions::find(&request).cloned().unwrap_or_default();
        let arguments = self.audits_arguments.then(|| json!(call.arguments).to_string());
        let (outcome, reply) = match catalog.tool(&name) {
            None => ("unknown_tool", Err(ErrorData::invalid_params(format!("Unknown tool: {name}"), None))),
            Some(entry) if caller.lacks_any(entry.scopes) => ("forbidden", failure("The token lacks a scope.".into())),
            Some(entry) => self.run(entry, call, caller.clone(), request).await,
        };
        let outcome = if outcome == "error" && cancellation.is_cancelled() { "cancelled" } else { outcome };
        audit::record(&name, &caller, outcome, start, arguments.as_deref());
        reply
    }

    async fn run(
        &self,
        entry: &Entry,
        mut call: CallToolRequestParams,
        caller: Identity,
        request: RequestContext<RoleServer>,
    ) -> Ending {
        let (tool, mut arguments) = (&entry.definition.name, Value::from(call.arguments.take().unwrap_or_default()));
        coerce(&mut arguments, &entry.schema.json);
        if let Err(problems) = entry.schema.check(&arguments) {
            return ("invalid", invalid(&problems));
        }
        let binding = || Signer::binding(tool, &arguments, &caller);
        let dialogue = match self.signer.open(&mut call, binding) {
            Ok(dialogue) => dialogue,
            Err(error) => return ("invalid", Err(error)),
        };
        let is_modern = request
            .protocol_version()
            .is_some_and(|version| version.as_str() >= ProtocolVersion::V_2026_07_28.as_str());
        let interruption = interruption(&request, self.timeout);
        let context = Context { state: (), caller: caller.clone(), dialogue: dialogue.clone(), request };
        let work = async {
            let reply = (entry.handler)(&arguments, context)?.await?;
            reply.into_result(tool, entry.has_widget, self.payload_budget)
        };
        // Left to rmcp, a panic is never answered.
        let outcome = tokio::select! {
            biased;
            outcome = AssertUnwindSafe(work).catch_unwind() => outcome,
            ending = interruption => return ending,
        };
        let error: ToolError = match outcome {
            Ok(Ok(result)) => return ("ok", success(result)),
            Ok(Err(error)) => error,
            Err(_) => return ("panic", failure(INTERNAL.into())),
        };
        match error.0 {
            Kind::Invalid(problems) => ("invalid", invalid(&problems)),
            Kind::Told(message) => ("error", failure(message)),
            Kind::Internal(cause) => {
                tracing::error!(tool, %cause, "the tool failed");
                ("error", failure(INTERNAL.into()))
            }
            Kind::Question { question, can_ask: true } => {
                ("input_required", Ok(self.signer.ask(dialogue, *question, &binding()).into()))
            }
            Kind::Question { question, .. } => ("cannot_ask", cannot_ask(&question.message, is_modern)),
        }
    }
}

/// Completes when the handler must be dropped. rmcp cancels its context with the reply, which stops blocking work.
fn interruption(request: &RequestContext<RoleServer>, timeout: Duration) -> impl Future<Output = Ending> + use<> {
    let (context, cancellation) = (request.ct.clone(), extensions::find::<Cancellation>(request).cloned());
    let shutdown = extensions::find::<Shutdown>(request).cloned();
    let pass_on_cancellation = async move {
        if let Some(Cancellation(token)) = cancellation {
            token.cancelled().await;
            context.cancel();
        }
        pending().await
    };
    let shutdown = async move {
        match shutdown {
            Some(Shutdown(token)) => token.cancelled().await,
            None => pending().await,
        }
    };
    async move {
        let (outcome, when) = tokio::select! {
            () = tokio::time::sleep(timeout) => ("timeout", format!("after {timeout:?}")),
            () = shutdown => ("shutdown", "because the server is shutting down".into()),
            never = pass_on_cancellation => never,
        };
        (outcome, failure(format!("The tool was stopped {when}. Some of its work may be done.")))
    }
}

const INTERNAL: &str = "The tool failed inside the server. The server's log has the cause.";

fn success(ToolResult { content, structured_content, meta, .. }: ToolResult) -> Result<CallToolResponse, ErrorData> {
    let block = |block: mcp_widget_protocol::ContentBlock| match block.as_text() {
        Some(text) if block == text.into() => Ok(ContentBlock::text(text)),
        _ => convert(block).map_err(|error| ErrorData::internal_error(error.to_string(), None)),
    };
    let mut result = CallToolResult::success(content.into_iter().map(block).collect::<Result<_, _>>()?);
    (result.structured_content, result.is_error, result.meta) = (structured_content, None, meta.map(Into::into));
    Ok(result.into())
}

fn failure(message: String) -> Result<CallToolResponse, ErrorData> {
    Ok(CallToolResult::error(vec![ContentBlock::text(message)]).into())
}

fn invalid(problems: &[FieldError]) -> Result<CallToolResponse, ErrorData> {
    let mut result = CallToolResult::error(vec![ContentBlock::text(lines(problems))]);
    result.meta = Some(JsonObject::from_iter([(FIELD_ERRORS_META.into(), json!(problems))]).into());
    Ok(result.into())
}

/// MCP 2026-07-28 demands its own error for this. Older clients get a tool error, which the model reads.
fn cannot_ask(question: &str, is_modern: bool) -> Result<CallToolResponse, ErrorData> {
    let message = format!(
        "The tool stopped because it must ask the user \"{question}\", and this client cannot. It needs a client of MCP \
         2026-07-28 with form elicitation."
    );
    if !is_modern {
        return failure(message);
    }
    let needed = convert(json!({ "elicitation": {} })).unwrap_or_default();
    Err(ErrorData { message: message.into(), ..ErrorData::missing_required_client_capability(needed) })
}
