//! Implements rmcp's `ServerHandler` on the dispatcher, and holds the lists of tools, prompts and resources.

use std::sync::Arc;

use mcp_widget_protocol::{EXTENSION_ID, MIME_TYPE, Value};
use rmcp::model::*;
use rmcp::service::RequestContext;
use rmcp::{RoleServer, ServerHandler};
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::Error;
use crate::catalog::widgets::LIST_TTL_MS;
use crate::catalog::{Catalog, check_icons};
use crate::dispatch::dispatcher::Dispatcher;
use crate::dispatch::runner::Call;
use crate::dispatch::stop::Stop;
use crate::elicitation::{Answers, Modes};
use crate::handler::completion;
use crate::request::info::Request;
use crate::request::target::{Method, Target};
use crate::settings::Settings;
use crate::util::wire::convert;

type Incoming = RequestContext<RoleServer>;

#[derive(Clone)]
pub(crate) struct Service(Arc<Shared>);

struct Shared {
    dispatcher: Arc<Dispatcher>,
    info: ServerConfig,
    tools: Vec<Tool>,
    prompts: Vec<Prompt>,
    resources: Vec<Resource>,
    templates: Vec<ResourceTemplate>,
    cache_scope: CacheScope,
}

impl Service {
    pub fn new(settings: &Settings, dispatcher: Arc<Dispatcher>) -> Result<Self, Error> {
        check_icons(&settings.icons).map_err(|problem| Error::Setup(format!("the server {problem}")))?;
        let catalog = &dispatcher.catalog;
        let mut info = ServerConfig::new(describe(capabilities(catalog))?);
        let icons = (!settings.icons.is_empty()).then_some(&settings.icons);
        info.server_info = describe(
            json!({ "name": settings.name, "version": settings.version, "title": settings.title, "icons": icons }),
        )?;
        info.instructions = settings.instructions.clone();

        let (templates, plain): (Vec<_>, Vec<_>) =
            catalog.resources.iter().partition(|entry| entry.template.has_variables());
        let plain: Vec<Resource> = describe(plain.iter().map(|entry| entry.resource.describe("uri")).collect())?;
        Ok(Self(Arc::new(Shared {
            info,
            tools: describe(catalog.tools.iter().map(|entry| json!(entry.definition)).collect())?,
            prompts: describe(catalog.prompts.iter().map(|entry| entry.prompt.describe(&entry.schema.json)).collect())?,
            resources: [catalog.pages.list().resources, plain].concat(),
            templates: describe(templates.iter().map(|entry| entry.resource.describe("uriTemplate")).collect())?,
            cache_scope: settings.cache_scope(),
            dispatcher,
        })))
    }
}

fn capabilities(catalog: &Catalog) -> Value {
    let mut capabilities =
        json!({ "tools": {}, "resources": {}, "extensions": { EXTENSION_ID: { "mimeTypes": [MIME_TYPE] } } });
    if !catalog.prompts.is_empty() {
        capabilities["prompts"] = json!({});
    }
    if !catalog.prompts.is_empty() || catalog.resources.iter().any(|entry| entry.template.has_variables()) {
        capabilities["completions"] = json!({});
    }
    if catalog.task_access().is_some() {
        capabilities["extensions"][TASKS_EXTENSION_ID] = json!({});
    }
    capabilities
}

fn describe<T: DeserializeOwned>(json: Value) -> Result<T, Error> {
    serde_json::from_value(json)
        .map_err(|error| Error::Setup(format!("the server cannot be described in MCP: {error}")))
}

impl ServerHandler for Service {
    fn get_info(&self) -> ServerConfig {
        self.0.info.clone()
    }

    /// rmcp checks a request's `Mcp-Param-` headers against this.
    fn get_tool(&self, name: &str) -> Option<Tool> {
        let tool = self.0.tools.iter().find(|tool| tool.name == name)?;
        Some(Tool::new_with_raw(tool.name.clone(), None, tool.input_schema.clone()))
    }

    async fn list_tools(
        &self,
        page: Option<PaginatedRequestParams>,
        _: Incoming,
    ) -> Result<ListToolsResult, ErrorData> {
        refuse_cursor(page)?;
        let list = ListToolsResult::with_all_items(self.0.tools.clone());
        Ok(list.with_ttl_ms(LIST_TTL_MS).with_cache_scope(self.0.cache_scope))
    }

    async fn list_prompts(
        &self,
        page: Option<PaginatedRequestParams>,
        _: Incoming,
    ) -> Result<ListPromptsResult, ErrorData> {
        if self.0.prompts.is_empty() {
            return Err(ErrorData::method_not_found::<ListPromptsRequestMethod>());
        }
        refuse_cursor(page)?;
        let list = ListPromptsResult::with_all_items(self.0.prompts.clone());
        Ok(list.with_ttl_ms(LIST_TTL_MS).with_cache_scope(self.0.cache_scope))
    }

    async fn list_resources(
        &self,
        page: Option<PaginatedRequestParams>,
        _: Incoming,
    ) -> Result<ListResourcesResult, ErrorData> {
        refuse_cursor(page)?;
        let list = ListResourcesResult::with_all_items(self.0.resources.clone());
        Ok(list.with_ttl_ms(LIST_TTL_MS).with_cache_scope(self.0.cache_scope))
    }

    async fn list_resource_templates(
        &self,
        page: Option<PaginatedRequestParams>,
        _: Incoming,
    ) -> Result<ListResourceTemplatesResult, ErrorData> {
        refuse_cursor(page)?;
        let list = ListResourceTemplatesResult::with_all_items(self.0.templates.clone());
        Ok(list.with_ttl_ms(LIST_TTL_MS).with_cache_scope(self.0.cache_scope))
    }

    async fn call_tool(
        &self,
        params: CallToolRequestParams,
        incoming: Incoming,
    ) -> Result<CallToolResponse, ErrorData> {
        let mut call = tool_call(params, Request::from_rmcp(incoming));
        answer_tool_call(&self.0.dispatcher, &mut call).await.map_err(withhold(&call))
    }

    async fn get_prompt(
        &self,
        params: GetPromptRequestParams,
        incoming: Incoming,
    ) -> Result<GetPromptResponse, ErrorData> {
        let answers = Answers { state: params.request_state, responses: params.input_responses };
        let mut call = call(Method::GetPrompt.of(params.name), params.arguments, answers, incoming);
        match self.0.dispatcher.get_prompt(&mut call).await {
            Ok(messages) => Ok(GetPromptResult::new(reply(messages.to_json())?).into()),
            Err(stop) => stop.into_response(&call.target, call.request.client.is_modern).map_err(withhold(&call)),
        }
    }

    async fn read_resource(
        &self,
        params: ReadResourceRequestParams,
        incoming: Incoming,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let answers = Answers { state: params.request_state, responses: params.input_responses };
        let mut call = call(Method::ReadResource.of(params.uri), None, answers, incoming);
        let catalog = &self.0.dispatcher.catalog;
        let is_modern = call.request.client.is_modern;
        if let Some(access) = catalog.page_access(&call.target.name) {
            access
                .check(&call.request.caller)
                .map_err(|denial| Stop::from(denial).to_error(&call.target, is_modern))?;
            return Ok(catalog.pages.read(&call.target.name)?.with_cache_scope(self.0.cache_scope).into());
        }
        match self.0.dispatcher.read_resource(&mut call).await {
            Ok(contents) => {
                let result = ReadResourceResult::new(vec![reply(contents)?]);
                Ok(result.with_ttl_ms(0).with_cache_scope(CacheScope::Private).into())
            }
            Err(stop) => stop.into_response(&call.target, is_modern).map_err(withhold(&call)),
        }
    }

    async fn complete(&self, params: CompleteRequestParams, incoming: Incoming) -> Result<CompleteResult, ErrorData> {
        if self.0.info.capabilities.completions.is_none() {
            return Err(ErrorData::method_not_found::<CompleteRequestMethod>());
        }
        let owner = params.r#ref.as_prompt_name().or(params.r#ref.as_resource_uri()).unwrap_or_default();
        let others = params.context.and_then(|context| context.arguments).unwrap_or_default();
        let typed =
            JsonObject::from_iter([("text".into(), params.argument.value.into()), ("others".into(), json!(others))]);
        let mut call = call(Method::Complete.of(owner), Some(typed), Answers::default(), incoming);
        // MCP has no elicitation during a completion.
        call.request.modes = Modes::default();
        let values = self.0.dispatcher.complete(&params.argument.name, &mut call).await;
        reply(completion::to_json(&values.map_err(|stop| stop.to_error(&call.target, false)).map_err(withhold(&call))?))
    }

    async fn get_task(&self, params: GetTaskParams, incoming: Incoming) -> Result<GetTaskResult, ErrorData> {
        let request = Request::from_rmcp(incoming);
        let tasks = &self.0.dispatcher.tasks;
        self.on_task(Method::GetTask, &request, tasks.get(&params.task_id, &request.caller))
            .await
            .map(GetTaskResult::new)
    }

    async fn update_task(&self, params: UpdateTaskParams, incoming: Incoming) -> Result<(), ErrorData> {
        let request = Request::from_rmcp(incoming);
        let tasks = &self.0.dispatcher.tasks;
        let work = tasks.answer(&params.task_id, &request.caller, &params.input_responses);
        self.on_task(Method::UpdateTask, &request, work).await
    }

    async fn cancel_task(&self, params: CancelTaskParams, incoming: Incoming) -> Result<(), ErrorData> {
        let request = Request::from_rmcp(incoming);
        let tasks = &self.0.dispatcher.tasks;
        self.on_task(Method::CancelTask, &request, tasks.cancel(&params.task_id, &request.caller)).await
    }
}

impl Service {
    async fn on_task<T>(
        &self,
        method: Method,
        request: &Request,
        work: impl Future<Output = Result<T, Stop>>,
    ) -> Result<T, ErrorData> {
        self.0.dispatcher.on_task(method, request, work).await.map_err(|stop| stop.to_error(&method.of(""), true))
    }
}

pub(super) fn tool_call(params: CallToolRequestParams, request: Request) -> Call {
    Call {
        target: Method::CallTool.of(params.name),
        arguments: params.arguments.unwrap_or_default().into(),
        answers: Answers { state: params.request_state, responses: params.input_responses },
        request,
    }
}

pub(super) async fn answer_tool_call(
    dispatcher: &Arc<Dispatcher>,
    call: &mut Call,
) -> Result<CallToolResponse, ErrorData> {
    match dispatcher.call_tool(call).await {
        Ok(result) => Ok(result.into()),
        Err(stop) => stop.into_tool_response(&call.target, call.request.client.is_modern),
    }
}

fn call(target: Target, arguments: Option<JsonObject>, answers: Answers, incoming: Incoming) -> Call {
    Call { target, arguments: arguments.unwrap_or_default().into(), answers, request: Request::from_rmcp(incoming) }
}

fn withhold(call: &Call) -> impl Fn(ErrorData) -> ErrorData {
    |error| call.request.withheld_error.withhold(error)
}

fn reply<T: DeserializeOwned>(json: impl serde::Serialize) -> Result<T, ErrorData> {
    convert(json).map_err(|error| ErrorData::internal_error(error.to_string(), None))
}

/// Each list fits on one page, so the server never issues a cursor. Some clients start with an empty one.
fn refuse_cursor(page: Option<PaginatedRequestParams>) -> Result<(), ErrorData> {
    match page.and_then(|page| page.cursor).filter(|cursor| !cursor.is_empty()) {
        Some(_) => Err(ErrorData::invalid_params("This server gave no such cursor. List again without one.", None)),
        None => Ok(()),
    }
}
