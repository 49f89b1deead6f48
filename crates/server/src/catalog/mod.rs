//! The tools, prompts, resources and widgets that a server offers. They are validated once, when it starts.

pub(crate) mod compatibility;
mod entrypoints;
pub(crate) mod metadata;
mod prompts;
mod resources;
mod rules;
mod tools;
pub(crate) mod widgets;

use std::sync::Arc;

use axum::http::Extensions;
use mcp_widget_protocol::{JsonObject, Value};
pub(crate) use prompts::PromptEntry;
pub(crate) use resources::ResourceEntry;
pub(crate) use rules::check_icons;
pub(crate) use tools::{Extra, Registration, ToolEntry, ToolWork};

use crate::auth::access::Access;
use crate::catalog::widgets::WidgetResources;
use crate::handler::function::Erased;
use crate::request::target::{Method, Target};
use crate::settings::Settings;
use crate::{Contents, Error, Messages, Prompt, Resource};

/// Everything that was added to the builder, not yet validated. Each schema describes a handler's input.
#[derive(Default)]
pub(crate) struct Registrations {
    pub tools: Vec<Registration>,
    /// Icons and `_meta` entries, each with the name of its tool.
    pub extras: Vec<(&'static str, Extra)>,
    pub prompts: Vec<(Prompt, JsonObject, Erased<Messages>)>,
    pub resources: Vec<(Resource, JsonObject, Erased<Contents>)>,
    pub completers: Vec<Completer>,
    /// The state that optional features provide to handlers, keyed by type.
    pub services: Extensions,
}

pub(crate) struct Completer {
    /// A prompt's name, or a resource's template.
    pub owner: String,
    pub argument: String,
    pub handler: Erased<Vec<String>>,
}

pub(crate) struct Catalog {
    pub tools: Vec<Arc<ToolEntry>>,
    pub prompts: Vec<PromptEntry>,
    pub resources: Vec<ResourceEntry>,
    pub pages: WidgetResources,
    completers: Vec<Completer>,
}

impl Catalog {
    pub fn new(offer: Registrations, settings: &Settings) -> Result<Self, Error> {
        let mut pages = WidgetResources::new(settings.public_url.clone());
        let tools = tools::open(offer.tools, offer.extras, &mut pages, settings)?;
        let prompts = prompts::open(offer.prompts)?;
        let resources = resources::open(offer.resources, &pages)?;
        let mut catalog = Self { tools, prompts, resources, pages, completers: Vec::new() };
        for completer in offer.completers {
            catalog.add_completer(completer)?;
        }
        Ok(catalog)
    }

    pub fn tool(&self, name: &str) -> Option<&Arc<ToolEntry>> {
        self.tools.iter().find(|entry| entry.definition.name == name)
    }

    pub fn prompt(&self, name: &str) -> Option<&PromptEntry> {
        self.prompts.iter().find(|entry| entry.prompt.name == name)
    }

    /// Finds the resource for `uri`, and the values of its variables. A plain URI wins over a template, and templates
    /// are tried in the order in which they were added.
    pub fn resource(&self, uri: &str) -> Option<(&ResourceEntry, JsonObject)> {
        let fitting = self.resources.iter().filter_map(|entry| Some((entry, entry.template.read(uri)?)));
        fitting.min_by_key(|(entry, _)| entry.template.has_variables())
    }

    /// Returns the access rules and the argument schema of `owner`, which is a prompt's name or a resource's template.
    pub fn completable(&self, owner: &str) -> Option<(Access, &Value)> {
        let prompt = self.prompt(owner).map(|entry| (entry.prompt.access, &entry.schema.json));
        prompt.or_else(|| {
            let entry = self.resources.iter().find(|entry| entry.resource.uri == owner)?;
            Some((entry.resource.access, &entry.schema.json))
        })
    }

    pub fn completer(&self, owner: &str, argument: &str) -> Option<&Erased<Vec<String>>> {
        let found = self.completers.iter().find(|completer| completer.owner == owner && completer.argument == argument);
        found.map(|completer| &completer.handler)
    }

    /// Returns the access rules of a target, or `None` if it does not exist.
    pub fn access(&self, Target { method, name }: &Target) -> Option<Access> {
        match method {
            Method::CallTool => self.tool(name).map(|entry| entry.access),
            Method::GetPrompt => self.prompt(name).map(|entry| entry.prompt.access),
            Method::ReadResource => self.page_access(name).or_else(|| Some(self.resource(name)?.0.resource.access)),
            Method::Complete => self.completable(name).map(|(access, _)| access),
            Method::GetTask | Method::UpdateTask | Method::CancelTask => self.task_access(),
        }
    }

    /// A widget is public if one of its tools is.
    pub fn page_access(&self, uri: &str) -> Option<Access> {
        let page = self.pages.plain_uri(uri)?;
        let is_public = self.tools.iter().any(|tool| tool.access.is_public && tool.page.as_deref() == Some(page));
        Some(Access { is_public, ..Access::default() })
    }

    /// Returns the access rules of the task methods, or `None` if no tool runs as a task.
    pub fn task_access(&self) -> Option<Access> {
        self.tools.iter().find(|tool| matches!(tool.work, ToolWork::GetTask)).map(|tool| tool.access)
    }

    /// Returns the access rules of each tool, prompt and resource, with a phrase that names it in a message.
    pub fn accesses(&self) -> impl Iterator<Item = (String, Access)> {
        let tools = self.tools.iter().filter(|entry| entry.is_authors());
        let tools = tools.map(|entry| (format!("the tool `{}`", entry.definition.name), entry.access));
        let prompts =
            self.prompts.iter().map(|entry| (format!("the prompt `{}`", entry.prompt.name), entry.prompt.access));
        let resources = self.resources.iter().map(|entry| &entry.resource);
        tools
            .chain(prompts)
            .chain(resources.map(|resource| (format!("the resource `{}`", resource.uri), resource.access)))
    }

    /// Returns the target as the audit log records it. A URI may hold personal data, so its template replaces it.
    pub fn audited(&self, target: &Target) -> Target {
        if target.method != Method::ReadResource {
            return target.clone();
        }
        let template = || self.resource(&target.name).map(|(entry, _)| entry.resource.uri.as_str());
        target.method.of(self.pages.plain_uri(&target.name).or_else(template).unwrap_or_default())
    }

    fn add_completer(&mut self, completer: Completer) -> Result<(), Error> {
        let Completer { owner, argument, .. } = &completer;
        let wrong = |problem| Err(Error::Setup(format!("the completion of `{argument}` in `{owner}` {problem}")));
        match self.completable(owner) {
            None => return wrong("needs the name of a prompt, or the URI template of a resource, as it was added."),
            Some((_, schema)) if schema["properties"].get(argument).is_none() => {
                return wrong("needs a field of that name in the handler's input.");
            }
            Some(_) if self.completer(owner, argument).is_some() => return wrong("is added twice. Remove one."),
            Some(_) => self.completers.push(completer),
        }
        Ok(())
    }
}
