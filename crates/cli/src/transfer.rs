//! Recognises the tools that upload, download or read ranges of a file by their schemas, for `contract` and `check`.

use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Transfer {
    Upload,
    Download,
    Range,
}

impl Transfer {
    /// Returns the kind of transfer that a tool appears to be, judging only by its two distinctive arguments.
    pub fn meant_by(input: &Value) -> Option<Self> {
        [Self::Upload, Self::Download]
            .into_iter()
            .find(|transfer| transfer.arguments()[..2].iter().all(|name| has_field(input, name)))
    }

    /// Returns the kind of transfer that a tool is, if it has all the required fields.
    pub fn of(input: &Value, output: Option<&Value>) -> Option<Self> {
        // The arguments of a range have common names, so only its output tells it from other tools.
        let range = output.map(|_| Self::Range);
        Self::meant_by(input).or(range).filter(|transfer| transfer.missing_fields(input, output).is_empty())
    }

    /// Lists the fields that the tool lacks, such as `input.sha256`. The output is checked only if it has a schema.
    pub fn missing_fields(self, input: &Value, output: Option<&Value>) -> Vec<String> {
        let missing = |side: &str, schema: &Value, names: &[&str]| -> Vec<_> {
            names.iter().filter(|name| !has_field(schema, name)).map(|name| format!("{side}.{name}")).collect()
        };
        let of_output = output.map(|output| missing("output", output, self.outputs())).unwrap_or_default();
        [missing("input", input, self.arguments()), of_output].concat()
    }

    fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::Upload => {
                &["upload_id", "action", "target", "name", "mime_type", "size", "part_bytes", "index", "data", "sha256"]
            }
            Self::Download => &["download_id", "offset", "target", "part_bytes", "sha256"],
            Self::Range => &["target", "offset", "length"],
        }
    }

    fn outputs(self) -> &'static [&'static str] {
        match self {
            Self::Upload => &["action", "output"],
            Self::Download => &["name", "mime_type", "size", "sha256", "data"],
            Self::Range => &["name", "size", "version", "data"],
        }
    }
}

pub fn has_field(schema: &Value, name: &str) -> bool {
    schema["properties"].get(name).is_some()
}
