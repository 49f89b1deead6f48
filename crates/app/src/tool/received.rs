use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use mcp_widget_protocol::{OUTPUT_META, WIDGET_ONLY_FIELD};

use crate::ToolResult;
use crate::json::Json;

/// A tool's result as it was received. The output is decoded directly, and the rest only if the widget asks for it.
#[derive(Clone)]
pub(crate) struct Received {
    pub json: Json,
    whole: Rc<OnceCell<Arc<ToolResult>>>,
}

impl Received {
    pub fn whole(&self) -> &Arc<ToolResult> {
        self.whole.get_or_init(|| Arc::new(self.json.loose()))
    }

    /// Returns a string from the result's `_meta`.
    pub fn tag(&self, key: &str) -> Option<String> {
        Some(self.json.get("_meta")?.text(key)?.into())
    }

    /// Returns whether the result's `structuredContent` is only the part of the output that the model reads.
    pub fn is_partial(&self) -> bool {
        self.json.get("structuredContent").is_some_and(|output| output.get(WIDGET_ONLY_FIELD).is_some())
    }

    pub fn output_in_meta(&self) -> Option<Json> {
        self.json.get("_meta")?.get(OUTPUT_META)
    }
}

impl From<Json> for Received {
    fn from(json: Json) -> Self {
        Self { json, whole: Rc::default() }
    }
}

/// Two values are equal only if they are the same message.
impl PartialEq for Received {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.whole, &other.whole)
    }
}
