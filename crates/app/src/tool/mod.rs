//! The tool call that opened the widget.

mod call;
mod echoes;
mod input;
pub(crate) mod names;
pub(crate) mod output;
mod received;
mod recovery;
mod state;
mod streamed;

use std::rc::Rc;
use std::sync::Arc;

pub(crate) use call::ToolCall;
use mcp_widget_protocol::{JsonObject, Value};
use names::Contract;
use output::output;
pub(crate) use received::Received;
use serde::de::DeserializeOwned;
pub use state::{Silence, ToolState};

use crate::{App, Tool, ToolResult, Watch};

impl App {
    /// Returns a watch of the tool call that opened the widget, with its result decoded as the output of `T`.
    ///
    /// Once the state is ready, the widget ignores the input and result of any tool that it has not asked about.
    #[doc(alias = "ontoolresult", alias = "ontoolcancelled", alias = "toolOutput")]
    pub fn tool<T: Tool>(&self, _tool: T) -> Watch<ToolState<T::Output>> {
        self.add_contract::<T>();
        if recovery::is_possible::<T>() {
            return recovery::follow::<T>(self);
        }
        self.0.tool.state.map(|state| state.and_then(output))
    }

    /// Returns a watch of the opening tool call with its whole, undecoded result.
    ///
    /// A result that reports a failure is `Ready` here.
    pub fn tool_untyped(&self) -> Watch<ToolState<Arc<ToolResult>>> {
        self.0.tool.state.view(|state| state.map(|result| result.whole().clone()))
    }

    /// Returns a watch of the call's complete arguments. It is `None` until they arrive, or if they do not match `T`.
    #[doc(alias = "ontoolinput")]
    pub fn tool_input<T: Tool>(&self, _tool: T) -> Watch<Option<T::Input>> {
        self.0.tool.input.map(|arguments| input::input(Value::Object(arguments.clone()?)))
    }

    /// Returns a watch of the call's complete arguments as JSON.
    pub fn tool_input_untyped(&self) -> Watch<Option<JsonObject>> {
        self.0.tool.input.clone()
    }

    /// Returns a watch of the arguments while the model streams them, and then of the complete arguments.
    ///
    /// Any field may be missing or truncated, so the arguments are not decoded.
    /// [`streamed_input`](Self::streamed_input) has the finished parts as the input's type.
    #[doc(alias = "ontoolinputpartial")]
    pub fn partial_input(&self) -> Watch<JsonObject> {
        self.0.tool.partial_input.clone()
    }

    /// Returns a watch of the called tool's name, for a widget that serves several tools.
    ///
    /// The name comes from the host's context or from a result of `mcp-widget-server`, so it may stay `None`.
    pub fn tool_name(&self) -> Watch<Option<String>> {
        self.0.tool.name.clone()
    }

    /// Returns a watch of whether the tool `T` opened the widget.
    ///
    /// While the tool's name is unknown, the watch is true if the result decodes as the output of `T`.
    pub fn is_tool<T: Tool>(&self, _tool: T) -> Watch<bool> {
        self.add_contract::<T>();
        let call = Rc::downgrade(&self.0.tool);
        let answer = move || {
            let call = call.upgrade()?;
            let name = call.name.get();
            if name.as_deref() == Some(T::NAME) {
                return Some(true);
            }
            // The host's name may have a prefix.
            let may_be = name.is_none() || call.names.unprefixed()? == T::NAME;
            Some(may_be && call.state.with(|state| state.ready().is_some_and(fits::<T::Output>)))
        };
        self.0.tool.changes.map(move |()| answer() == Some(true)).distinct()
    }

    /// Returns how many tool calls the widget has made.
    #[doc(hidden)]
    pub fn tool_call_count(&self) -> u32 {
        self.0.tool.own_calls.borrow().count()
    }

    /// Returns whether any tool call after the first `count` is waiting for its reply.
    #[doc(hidden)]
    pub fn has_pending_tool_call_after(&self, count: u32) -> bool {
        self.0.tool.own_calls.borrow().is_any_pending_after(count)
    }

    fn add_contract<T: Tool>(&self) {
        self.0.tool.names.add_contract(Contract { name: T::NAME, fits: fits::<T::Output> });
    }
}

fn fits<T: DeserializeOwned>(result: &Received) -> bool {
    output::<T>(result).is_ok()
}
