//! Decodes the tool's input while the model is still streaming it.
//!
//! A host closes the partial JSON that it has, so nothing marks a value as truncated. A model writes from start to end,
//! though, so only the last value and its enclosing containers can be unfinished.

use std::cell::RefCell;
use std::rc::Rc;

use mcp_widget_protocol::Value;

use super::input::input;
use crate::json::{self, Json};
use crate::{App, Subscription, Tool, Watch};

impl App {
    /// Returns a watch of the call's typed arguments, as far as the model has finished writing them.
    ///
    /// The value starts as the default and ends as the complete input. A list grows by whole items, and any other field
    /// keeps its default until it is complete, so nothing that has been shown changes later.
    #[doc(alias = "partial", alias = "streaming")]
    pub fn streamed_input<T: Tool<Input: Default>>(&self, _tool: T) -> Watch<T::Input> {
        let defaults = json::encode(&T::Input::default()).unwrap_or_default();
        let call = self.0.tool.clone();
        Watch::fed_by(T::Input::default(), |set| {
            let shown = RefCell::new(defaults.clone());
            let show = Rc::new(move |arguments: Value| {
                if *shown.borrow() != arguments
                    && let Some(typed) = input(arguments.clone())
                {
                    shown.replace(arguments);
                    set(typed);
                }
            });
            let show_part = show.clone();
            let parts = call.streamed.subscribe(move |params| {
                if let Some(part) = json::raw_arguments(params).as_ref().and_then(finished_part) {
                    show_part(overlay(defaults.clone(), part));
                }
            });
            let whole = call.input.subscribe(move |arguments| arguments.iter().for_each(|it| show(it.clone().into())));
            Subscription::new(move || drop((parts, whole)))
        })
    }
}

/// Returns the complete part of a value that may still be growing.
fn finished_part(json: &Json) -> Option<Value> {
    let mut value = json.to_value();
    match &mut value {
        Value::Array(items) => _ = items.pop(),
        Value::Object(fields) => {
            if let Some((key, last)) = json.last_field() {
                fields.remove(key);
                fields.extend(finished_part(&last).map(|part| (key.to_owned(), part)));
            }
        }
        _ => return None,
    }
    Some(value)
}

fn overlay(defaults: Value, written: Value) -> Value {
    match (defaults, written) {
        (Value::Object(mut fields), Value::Object(written)) => {
            for (key, value) in written {
                let field = fields.entry(key).or_insert(Value::Null);
                *field = overlay(field.take(), value);
            }
            fields.into()
        }
        (_, written) => written,
    }
}
