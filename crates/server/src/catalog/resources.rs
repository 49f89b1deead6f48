//! Validates the resources that were added to a server.

use mcp_widget_protocol::JsonObject;

use super::rules::{check_icons, compile};
use crate::arguments::{Schema, UnknownFields};
use crate::catalog::widgets::WidgetResources;
use crate::handler::function::Erased;
use crate::handler::prompt::is_required;
use crate::handler::resource::Template;
use crate::{Contents, Error, Resource};

pub(crate) struct ResourceEntry {
    pub resource: Resource,
    pub template: Template,
    pub schema: Schema,
    pub handler: Erased<Contents>,
}

pub(super) fn open(
    added: Vec<(Resource, JsonObject, Erased<Contents>)>,
    pages: &WidgetResources,
) -> Result<Vec<ResourceEntry>, Error> {
    let mut entries: Vec<ResourceEntry> = Vec::new();
    for (resource, input, handler) in added {
        let uri = &resource.uri;
        let wrong = |problem| Error::Setup(format!("the resource `{uri}` {problem}"));
        if pages.plain_uri(uri).is_some() || entries.iter().any(|other| other.resource.uri == *uri) {
            return Err(wrong("has the URI of another resource or a widget. Change one.".into()));
        }
        let (template, schema) = check(&resource, &input).map_err(wrong)?;
        entries.push(ResourceEntry { resource, template, schema, handler });
    }
    Ok(entries)
}

fn check(resource: &Resource, input: &JsonObject) -> Result<(Template, Schema), String> {
    check_icons(&resource.icons)?;
    resource.access.validate()?;
    let template = Template::parse(&resource.uri)?;
    let schema = compile(input, UnknownFields::Refused)?;
    let fields: Vec<_> = schema.json["properties"].as_object().into_iter().flat_map(JsonObject::keys).collect();
    if let Some(name) = template.names().find(|name| !fields.iter().any(|field| field == name)) {
        return Err(format!("has `{name}` in its URI, but the fields of its handler's input are {fields:?}."));
    }
    let is_missing =
        |field: &&&String| is_required(&schema.json, field) && !template.names().any(|name| name == **field);
    if let Some(field) = fields.iter().find(is_missing) {
        return Err(format!("needs `{{{field}}}` in its URI, since its handler's input has that field."));
    }
    Ok((template, schema))
}
