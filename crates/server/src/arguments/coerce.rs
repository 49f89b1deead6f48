//! Coerces arguments that have the wrong JSON type but a clear meaning. Some clients send every argument as a string,
//! some send every number as a float, and some send `""` or `null` for a field that they mean to leave out.

use mcp_widget_protocol::{Value, text_arguments};

use super::shape::{Shape, prefer, shapes_of};
use crate::limits::size::{MAX_DECODING_COST, decoding_cost_at, too_complex};

const FIRST_INEXACT: f64 = (1u64 << 53) as f64;

/// Coerces `arguments` in place. Returns the memory cost of the JSON that it decoded from strings, which the transport
/// could not count. The error is a message for the client.
pub(super) fn coerce(arguments: &mut Value, schema: &Value) -> Result<usize, String> {
    let mut coercion = Coercion { root: schema, cost: 0 };
    coercion.visit(arguments, shapes_of(schema, [schema]), 0)?;
    Ok(coercion.cost)
}

struct Coercion<'a> {
    root: &'a Value,
    cost: usize,
}

impl<'a> Coercion<'a> {
    /// `depth` is the number of arrays and objects around `value`.
    fn visit(&mut self, value: &mut Value, mut shapes: Vec<Shape<'a>>, depth: usize) -> Result<(), String> {
        if shapes.is_empty() {
            return Ok(());
        }
        let has_type = |kind: &str| shapes.iter().any(|shape| shape.has_type(kind));
        if let Some(text) = value.as_str().filter(|_| !has_type("string"))
            && let Some(decoded) = self.decode(text, depth)?
            && shapes.iter().any(|shape| shape.takes_type_of(&decoded))
        {
            *value = decoded;
        }
        if let Some(float) = value.as_f64().filter(|_| value.is_f64() && !has_type("number"))
            && float.fract() == 0.0
            && float.abs() < FIRST_INEXACT
        {
            *value = (float as i64).into();
        }
        prefer(&mut shapes, |shape| shape.takes_type_of(value));
        prefer(&mut shapes, |shape| shape.wrong_tag(value).is_none());

        let root = self.root;
        match value {
            Value::Array(items) => {
                for (at, item) in items.iter_mut().enumerate() {
                    self.visit(item, shapes_of(root, shapes.iter().filter_map(|shape| shape.item(at))), depth + 1)?;
                }
            }
            Value::Object(fields) => {
                fields.retain(|name, field| !means_absent(root, &shapes, name, field));
                for (name, field) in fields {
                    self.visit(field, shapes_of(root, shapes.iter().filter_map(|shape| shape.field(name))), depth + 1)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn decode(&mut self, text: &str, depth: usize) -> Result<Option<Value>, String> {
        if text.trim_start().starts_with(['[', '{']) {
            self.cost += decoding_cost_at(text.as_bytes(), depth)?;
        }
        if self.cost > MAX_DECODING_COST {
            return Err(too_complex());
        }
        Ok(text_arguments::decode(text, |json| serde_json::from_str(json).ok()))
    }
}

/// Whether `value` is `""` or `null`, in an optional field that cannot hold that.
fn means_absent(root: &Value, owners: &[Shape<'_>], name: &str, value: &Value) -> bool {
    if !text_arguments::means_no_value(value) {
        return false;
    }
    let is_required = owners.iter().any(|owner| owner.required().any(|required| required == name));
    let shapes = shapes_of(root, owners.iter().filter_map(|owner| owner.declared_field(name)));
    // An empty string is never valid for a format such as a date, a URL or an email address.
    let can_hold = |shape: &Shape<'_>| shape.takes(value) && (value.is_null() || shape.keyword("format").is_none());
    !is_required && !shapes.is_empty() && !shapes.iter().any(can_hold)
}
