//! Reads JSON Schema as Pydantic, Zod and similar libraries write it. Anything unsupported stays untyped, with a
//! warning.

mod choices;
mod constraints;
mod decimal;
mod location;
mod reader;
mod subtypes;
mod tag;

use anyhow::ensure;
use location::Location;
use mcp_widget_protocol::{TEXT_FIELD, Value, WIDGET_ONLY_FIELD};
use reader::{Findings, Reader, Side};

use super::types::{Shape, Types};
use crate::listing::ListedTool;
use crate::transfer::Transfer;

const NAMED_TOOLS: usize = 3;

/// Gathers the types of all tools.
pub struct Schemas {
    findings: Findings,
    /// The tools that have no output schema.
    undescribed: Vec<String>,
}

impl Schemas {
    pub fn new(finds_decimals: bool) -> Self {
        Self { findings: Findings::new(finds_decimals), undescribed: Vec::new() }
    }

    /// Returns the input and output shapes of `tool`, whose Rust name is `rust_name`. For an upload or a download, they
    /// are only the author's own parts: the target, and the upload's output.
    pub fn read(&mut self, tool: &ListedTool, rust_name: &str) -> anyhow::Result<[Shape; 2]> {
        ensure!(tool.input_schema.is_object(), "its `inputSchema` is not an object. Correct the server");
        let sides = match Transfer::of(&tool.input_schema, tool.output_schema.as_ref()) {
            Some(transfer) => self.read_transfer(tool, rust_name, transfer)?,
            None => self.read_call(tool, rust_name)?,
        };
        let Types { definitions, owners } = &mut self.findings.types;
        owners.resize(definitions.len(), rust_name.into());
        Ok(sides)
    }

    fn read_transfer(&mut self, tool: &ListedTool, rust_name: &str, transfer: Transfer) -> anyhow::Result<[Shape; 2]> {
        let location = Location { path: "input.target".into(), type_name: format!("{rust_name}Target") };
        let reader = Reader::new(&tool.input_schema, Side::Input, &tool.name, &mut self.findings);
        let target = reader.read_field("target", &location)?;
        let Some(receipt) = tool.output_schema.as_ref().filter(|_| transfer == Transfer::Upload) else {
            return Ok([target, Shape::Any]);
        };
        let location = Location { path: "output.output".into(), type_name: format!("{rust_name}Output") };
        Ok([
            target,
            Reader::new(receipt, Side::Output, &tool.name, &mut self.findings).read_field("output", &location)?,
        ])
    }

    fn read_call(&mut self, tool: &ListedTool, rust_name: &str) -> anyhow::Result<[Shape; 2]> {
        let location = Location { path: "input".into(), type_name: format!("{rust_name}Input") };
        let input = Reader::new(&tool.input_schema, Side::Input, &tool.name, &mut self.findings).read(&location)?;

        let location = Location { path: "output".into(), type_name: format!("{rust_name}Output") };
        let output = match &tool.output_schema {
            None => {
                self.undescribed.push(tool.name.clone());
                Shape::Any
            }
            Some(schema) if schema["properties"][WIDGET_ONLY_FIELD].is_object() => self
                .untyped_output(tool, "its schema has only what the model reads. Use the Rust server's own contract"),
            Some(schema) => {
                let mut schema = schema.clone();
                remove_text_field(&mut schema);
                Reader::new(&schema, Side::Output, &tool.name, &mut self.findings).read(&location)?
            }
        };
        Ok([input, output])
    }

    fn untyped_output(&mut self, tool: &ListedTool, reason: &str) -> Shape {
        self.findings.warn(&tool.name, "output", reason);
        Shape::Any
    }

    pub fn into_types_and_warnings(mut self) -> (Types, Vec<String>) {
        match self.undescribed.as_slice() {
            [] => {}
            [tool] => self.findings.warn(tool, "output", "the tool has no output schema"),
            // Many servers describe no output at all. A line for each tool would bury the other warnings.
            tools => self.findings.warnings.insert(0, no_output_schemas(tools)),
        }
        (self.findings.types, self.findings.warnings)
    }
}

/// Removes `_text`. mcp-widget-server adds it beside the output's fields, and a widget strips it before decoding.
fn remove_text_field(schema: &mut Value) {
    if let Some(Value::Object(fields)) = schema.get_mut("properties") {
        fields.retain(|name, _| name != TEXT_FIELD);
    }
    for keyword in ["oneOf", "anyOf", "allOf"] {
        schema.get_mut(keyword).and_then(Value::as_array_mut).into_iter().flatten().for_each(remove_text_field);
    }
}

fn no_output_schemas(tools: &[String]) -> String {
    let named: Vec<_> = tools.iter().take(NAMED_TOOLS).map(|tool| format!("`{}`", tool.escape_debug())).collect();
    let others = match tools.len() - named.len() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    format!(
        "{} tools have no output schema, so their output is untyped JSON: {}{others}",
        tools.len(),
        named.join(", ")
    )
}
