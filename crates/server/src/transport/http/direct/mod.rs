//! Answers the two most frequent requests, a call of a tool and a read of a widget, without rmcp's HTTP service.
//!
//! For each request that service starts three tasks, decodes the message through untagged enums and encodes it again to
//! check its headers. That takes longer than everything else in a small call.
//!
//! Only a request that rmcp would accept as it is comes this way, so rmcp still words every protocol error. The gate
//! and the dispatcher are the same on both paths. `tests/server/direct.test.js` compares their replies.

mod call;
mod page;
mod recognize;

use std::collections::HashSet;
use std::sync::Arc;

use axum::body::Body;
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::response::Response;
use mcp_widget_protocol::schema_rules::mentions_header;
use rmcp::model::{CacheScope, CallToolRequestParams, ReadResourceRequestParams, ServerResult};

use self::recognize::{Recognized, recognize};
use crate::Identity;
use crate::dispatch::dispatcher::Dispatcher;
use crate::request::target::{Method, Target};

pub(super) struct Direct {
    dispatcher: Arc<Dispatcher>,
    /// The tools that repeat no argument in a header. rmcp checks those headers for the others.
    tools: HashSet<String>,
    cache_scope: CacheScope,
}

/// A request that can be answered directly.
pub(super) enum DirectRequest {
    Call(Recognized<CallToolRequestParams>),
    Page(Recognized<ReadResourceRequestParams>),
}

impl Direct {
    pub fn new(dispatcher: Arc<Dispatcher>, cache_scope: CacheScope) -> Self {
        let tools = dispatcher.catalog.tools.iter().map(|tool| &tool.definition);
        let plain = tools.filter(|tool| !mentions_header(&tool.input_schema));
        Self { tools: plain.map(|tool| tool.name.clone()).collect(), dispatcher, cache_scope }
    }

    /// Decodes a request, or returns `None` to leave it to rmcp.
    pub fn decode(&self, target: &Target, parts: &Parts, json: &[u8]) -> Option<DirectRequest> {
        match target.method {
            Method::CallTool if self.tools.contains(&target.name) => {
                recognize(target, &parts.headers, json).map(DirectRequest::Call)
            }
            Method::ReadResource if mcp_widget_protocol::parts::requested_by(&target.name).is_none() => {
                let access = self.dispatcher.catalog.page_access(&target.name)?;
                access.check(parts.extensions.get::<Identity>()?).ok()?;
                recognize(target, &parts.headers, json).map(DirectRequest::Page)
            }
            _ => None,
        }
    }

    pub async fn answer(self: Arc<Self>, request: DirectRequest, parts: Parts) -> Response {
        match request {
            DirectRequest::Call(request) => call::answer(self.dispatcher.clone(), request, parts).await,
            DirectRequest::Page(request) => page::answer(&self.dispatcher.catalog.pages, self.cache_scope, request),
        }
    }
}

/// Adds or removes the fields in which the versions of MCP differ.
fn shape(mut result: ServerResult, is_modern: bool) -> ServerResult {
    if is_modern {
        result.fill_missing_result_type();
        result.fill_missing_cache_hints();
    } else {
        result.strip_result_type_for_legacy_peer();
        result.strip_cache_hints_for_legacy_peer();
        result.strip_non_object_output_for_legacy_peer();
    }
    result
}

fn json_response(body: Body) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}
