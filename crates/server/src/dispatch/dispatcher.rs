//! Runs every request that has a handler, whether it comes from the model, a widget, a task or a test. The steps are
//! authorization, argument validation, the handler, the payload budget and the audit log.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use mcp_widget_protocol::task::TASK_ARGUMENT;
use mcp_widget_protocol::{FieldError, ResourceContents, Value};
use rmcp::model::{CallToolResponse, CallToolResult};
use uuid::Uuid;

use crate::arguments::Schema;
use crate::catalog::{Catalog, Registrations, ToolEntry, ToolWork};
use crate::dispatch::runner::{Call, Runner, end_audit};
use crate::dispatch::stop::Stop;
use crate::elicitation::Signer;
use crate::handler::audience::Audience;
use crate::handler::completion;
use crate::handler::prompt::is_required;
use crate::handler::reply::{length, to_rmcp};
use crate::limits::size::{BUSY, FREE_BYTES, MAX_DECODING_COST, MAX_URI_BYTES};
use crate::request::audit::Audit;
use crate::request::info::Request;
use crate::request::target::Method;
use crate::settings::Settings;
use crate::task::{CallOutcome, Tasks};
use crate::{Context, Error, FairPermit, FairSemaphore, Messages, ToolError};

/// The lengths allowed for a task id that a widget chooses. A shorter id could be guessed.
const TASK_ID_LENGTHS: std::ops::RangeInclusive<usize> = 16..=128;

pub(crate) struct Dispatcher {
    pub catalog: Catalog,
    pub tasks: Tasks,
    runner: Runner,
    decoded_strings: FairSemaphore,
    timeout: Duration,
    payload_budget: usize,
    resource_limit: usize,
}

impl Dispatcher {
    pub fn new(settings: &Settings, mut offer: Registrations) -> Result<Arc<Self>, Error> {
        let signer = Signer::new(settings.signing_key.as_ref().map(|key| key.0.as_slice()))?;
        let services = Arc::new(std::mem::take(&mut offer.services));
        Ok(Arc::new(Self {
            catalog: Catalog::new(offer, settings)?,
            tasks: Tasks::new(settings.tasks.clone()),
            runner: Runner { signer, audits_arguments: settings.audits_arguments, services },
            decoded_strings: FairSemaphore::new(4 * MAX_DECODING_COST),
            timeout: settings.handler_timeout,
            payload_budget: settings.payload_budget,
            resource_limit: settings.resource_limit,
        }))
    }

    pub async fn call_tool(self: &Arc<Self>, call: &mut Call) -> Result<CallToolResult, Stop> {
        let audit = self.runner.begin_audit(call.target.clone(), &call.arguments);
        let ending = self.run_tool(call, &audit).await;
        end_audit(&audit, &call.request, &ending);
        ending
    }

    pub async fn get_prompt(&self, call: &mut Call) -> Result<Messages, Stop> {
        let audit = self.runner.begin_audit(call.target.clone(), &call.arguments);
        let ending = self.run_prompt(call).await;
        end_audit(&audit, &call.request, &ending);
        ending
    }

    pub async fn read_resource(&self, call: &mut Call) -> Result<ResourceContents, Stop> {
        let shown = format!("{:.MAX_URI_BYTES$}", call.target.name);
        let audit = self.runner.begin_audit(self.catalog.audited(&call.target), &shown);
        let ending = self.run_resource(call).await;
        end_audit(&audit, &call.request, &ending);
        ending
    }

    /// The call's arguments are a [`Typed`](crate::Typed).
    pub async fn complete(&self, argument: &str, call: &mut Call) -> Result<Vec<String>, Stop> {
        let audit = self.runner.begin_audit(call.target.clone(), &call.arguments);
        let ending = self.run_completion(argument, call).await;
        end_audit(&audit, &call.request, &ending);
        ending
    }

    /// Authorizes and audits a method of the Tasks extension. `work` must find only the caller's own tasks.
    pub async fn on_task<T>(
        &self,
        method: Method,
        request: &Request,
        work: impl Future<Output = Result<T, Stop>>,
    ) -> Result<T, Stop> {
        let audit = self.runner.begin_audit(method.of(""), &());
        let ending = match self.catalog.task_access().unwrap_or_default().check(&request.caller) {
            Ok(()) => work.await,
            Err(denial) => Err(denial.into()),
        };
        end_audit(&audit, request, &ending);
        ending
    }

    /// Coerces and validates the arguments. The permit accounts for the memory of JSON that arrived inside strings.
    fn admit(&self, schema: &Schema, call: &mut Call) -> Result<FairPermit, Stop> {
        let cost = schema.admit(&mut call.arguments).map_err(Stop::Invalid)?;
        let cost = if cost > FREE_BYTES { cost } else { 0 };
        self.decoded_strings.try_acquire_many(&call.request.caller, cost).ok_or(Stop::Busy(BUSY))
    }

    async fn run_tool(self: &Arc<Self>, call: &mut Call, audit: &Audit) -> Result<CallToolResult, Stop> {
        let tool = self.catalog.tool(&call.target.name).ok_or(Stop::Unknown)?;
        tool.access.check(&call.request.caller)?;
        let mut audience = tool.audience;
        let mut widget_task = None;
        if let Value::Object(arguments) = &mut call.arguments {
            audience = audience.of_call(arguments);
            widget_task = arguments.shift_remove(TASK_ARGUMENT);
        }
        let _memory = self.admit(&tool.schema, call)?;

        if !tool.is_long_running {
            return self.run_handler(tool, audience, call, self.timeout).await;
        }
        if widget_task.is_none() && !call.request.client.has_tasks {
            let _permit = self.tasks.take_permit(&call.request.caller)?;
            return self.run_handler(tool, audience, call, self.tasks.timeout).await;
        }
        let id = widget_task.as_ref().map_or_else(|| Ok(Uuid::new_v4().to_string()), task_id)?;
        let work = |call| self.clone().run_task(tool.clone(), audience, call, audit.clone());
        let created = self.tasks.start(&id, call, tool.access, work).await?;
        let response = match widget_task {
            None => CallToolResponse::Task(created),
            Some(_) => {
                let wait = |_: &Value, context| self.tasks.wait(&id, context);
                self.runner.run(call, &wait, self.tasks.timeout).await?.into()
            }
        };
        Err(Stop::InTask(Box::new(response)))
    }

    fn run_task(
        self: Arc<Self>,
        tool: Arc<ToolEntry>,
        audience: Audience,
        mut call: Call,
        audit: Audit,
    ) -> BoxFuture<'static, CallOutcome> {
        Box::pin(async move {
            // Time spent waiting for answers counts too, so that the task ends before its record expires.
            let timeout = self.tasks.timeout;
            let ending = tokio::time::timeout(timeout, self.run_handler(&tool, audience, &mut call, timeout)).await;
            let ending = ending.unwrap_or(Err(Stop::Timeout(timeout)));
            end_audit(&audit, &call.request, &ending);
            (ending, call.request.cancellation.is_cancelled())
        })
    }

    async fn run_handler(
        &self,
        tool: &Arc<ToolEntry>,
        audience: Audience,
        call: &mut Call,
        timeout: Duration,
    ) -> Result<CallToolResult, Stop> {
        call.request.is_for_model = audience.has_model && !audience.is_own_call;
        let work = |arguments: &Value, context: Context| -> BoxFuture<'static, Result<CallToolResult, ToolError>> {
            let reply = match &tool.work {
                ToolWork::Handler(handler) => handler(arguments, context),
                ToolWork::GetTask => return self.tasks.report(arguments, false, context),
                ToolWork::CancelTask => return self.tasks.report(arguments, true, context),
            };
            let tool = tool.clone();
            let budget = self.payload_budget;
            Box::pin(async move { Ok(to_rmcp(reply.await?.into_result(&tool.definition.name, audience, budget)?)?) })
        };
        self.runner.run(call, &work, timeout).await
    }

    async fn run_prompt(&self, call: &mut Call) -> Result<Messages, Stop> {
        let entry = self.catalog.prompt(&call.target.name).ok_or(Stop::Unknown)?;
        entry.prompt.access.check(&call.request.caller)?;
        // Hosts send empty text for a field that the user has skipped.
        if let Value::Object(arguments) = &mut call.arguments {
            arguments.retain(|name, value| value != "" || is_required(&entry.schema.json, name));
        }
        let _memory = self.admit(&entry.schema, call)?;
        let messages = self.runner.run(call, &*entry.handler, self.timeout).await?;
        let size = length(&messages.to_json().to_string());
        let budget = self.payload_budget;
        if size > budget {
            return Err(Stop::Failure(format!(
                "The prompt has {size} characters, and the server's `payload_budget` is {budget}. Ask for less."
            )));
        }
        Ok(messages)
    }

    async fn run_resource(&self, call: &mut Call) -> Result<ResourceContents, Stop> {
        check_length("uri", &call.target.name)?;
        let (entry, variables) = self.catalog.resource(&call.target.name).ok_or(Stop::Unknown)?;
        entry.resource.access.check(&call.request.caller)?;
        if !entry.resource.has_raw_variables {
            entry.template.check_paths(&variables).map_err(|problem| Stop::Invalid(vec![problem]))?;
        }
        call.arguments = variables.into();
        let _memory = self.admit(&entry.schema, call)?;
        let contents = self.runner.run(call, &*entry.handler, self.timeout).await?;
        let size = contents.size();
        let limit = self.resource_limit;
        if size > limit {
            return Err(Stop::Failure(format!(
                "The resource has {size} bytes, and the server's `resource_limit` is {limit}."
            )));
        }
        Ok(entry.resource.wrap(&call.target.name, contents))
    }

    async fn run_completion(&self, argument: &str, call: &mut Call) -> Result<Vec<String>, Stop> {
        let (access, schema) = self.catalog.completable(&call.target.name).ok_or(Stop::Unknown)?;
        access.check(&call.request.caller)?;
        let typed = call.arguments["text"].as_str().unwrap_or_default();
        check_length("argument.value", typed)?;
        let Some(handler) = self.catalog.completer(&call.target.name, argument) else {
            return Ok(completion::from_schema(&schema["properties"][argument], typed));
        };
        let values = self.runner.run(call, &**handler, self.timeout).await?;
        let size = length(&completion::to_json(&values).to_string());
        let budget = self.payload_budget;
        if size > budget {
            return Err(Stop::Failure(format!(
                "The suggestions have {size} characters, and the server's `payload_budget` is {budget}."
            )));
        }
        Ok(values)
    }
}

fn check_length(field: &str, text: &str) -> Result<(), Stop> {
    if text.len() > MAX_URI_BYTES {
        return Err(Stop::Invalid(vec![FieldError::new(field, format!("this is longer than {MAX_URI_BYTES} bytes"))]));
    }
    Ok(())
}

fn task_id(argument: &Value) -> Result<String, Stop> {
    let id = argument.as_str().filter(|id| TASK_ID_LENGTHS.contains(&id.len()));
    let (least, most) = TASK_ID_LENGTHS.into_inner();
    let problem =
        || FieldError::new(TASK_ARGUMENT, format!("this must be random text of {least} to {most} characters"));
    id.map(String::from).ok_or_else(|| Stop::Invalid(vec![problem()]))
}
