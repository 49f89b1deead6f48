//! Validates arguments against their schema, and explains each mistake so that a model can correct it.

mod coerce;
mod expected;
mod explain;
mod shape;

use jsonschema::Validator;
use mcp_widget_protocol::{FieldError, JsonObject, Value};

/// How to treat a field that the input type does not have. On its own, serde would drop it silently.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UnknownFields {
    Refused,
    Ignored,
}

pub(crate) struct Schema {
    validator: Validator,
    unknown_fields: UnknownFields,
    pub json: Value,
}

impl Schema {
    pub fn new(schema: &JsonObject, unknown_fields: UnknownFields) -> Result<Self, String> {
        let json = Value::from(schema.clone());
        let validator = jsonschema::draft202012::new(&json).map_err(|error| error.to_string())?;
        Ok(Self { validator, unknown_fields, json })
    }

    /// Coerces the arguments, and then [checks](Self::check) them. Returns the bytes of memory that coercion added.
    pub fn admit(&self, arguments: &mut Value) -> Result<usize, Vec<FieldError>> {
        let cost = coerce::coerce(arguments, &self.json).map_err(|problem| vec![FieldError::new("", problem)])?;
        self.check(arguments).map(|()| cost)
    }

    /// Validates `value`. The error messages never quote the value.
    pub fn check(&self, value: &Value) -> Result<(), Vec<FieldError>> {
        let is_valid = self.validator.is_valid(value);
        let mut problems = explain::problems(value, &self.json, is_valid, self.unknown_fields);
        // A schema that is written by hand may have keywords that only the validator knows.
        if problems.is_empty()
            && !is_valid
            && let Err(error) = self.validator.validate(value)
        {
            let path = error.instance_path().as_str().trim_start_matches('/').replace('/', ".");
            problems.push(FieldError::new(
                format!("{path:.200}"),
                format!("{:.400}", error.masked_with("this").to_string()),
            ));
        }
        if problems.is_empty() { Ok(()) } else { Err(problems) }
    }
}

#[cfg(test)]
mod tests;
