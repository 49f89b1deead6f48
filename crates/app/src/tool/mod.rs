//! The tool call that the widget was shown for.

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
    /// The state of the call that the widget was shown for, with its result decoded as the output of `T`. Once it is
    /// ready, the input and result of a tool that the widget has not asked about are ignored.
    pub fn tool<T: Tool>(&self, _tool: T) -> Watch<ToolState<T::Output>> {
        self.add_contract::<T>();
        if recovery::is_possible::<T>() {
            return recovery::follow::<T>(self);
        }
        self.0.tool.state.map(|state| state.and_then(output))
    }

    /// The same state with the whole result. A result that reports a failure is `Ready` here.
    pub fn tool_untyped(&self) -> Watch<ToolState<Arc<ToolResult>>> {
        self.0.tool.state.view(|state| state.map(|result| result.whole().clone()))
    }

    /// The call's complete arguments. `None` until they arrive, or if they do not fit `T`.
    pub fn tool_input<T: Tool>(&self, _tool: T) -> Watch<Option<T::Input>> {
        self.0.tool.input.map(|arguments| input::input(Value::Object(arguments.clone()?)))
    }

    /// The call's complete arguments as JSON.
    pub fn tool_input_untyped(&self) -> Watch<Option<JsonObject>> {
        self.0.tool.input.clone()
    }

    /// The arguments so far, while the model writes them, and then the complete ones. Any field may be missing or cut
    /// short, so they are not decoded. [`streamed_input`](Self::streamed_input) has the finished parts as the input's type.
    pub fn partial_input(&self) -> Watch<JsonObject> {
        self.0.tool.partial_input.clone()
    }

    /// The name of the tool that was called, for a widget that serves several. It comes from the host's context or
    /// from a result of `mcp-widget-server`, so it may stay `None`.
    pub fn tool_name(&self) -> Watch<Option<String>> {
        self.0.tool.name.clone()
    }

    /// Whether the call is one of `T`. While the name is unknown, it is if the result decodes as the output of `T`.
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

    /// How many tool calls the widget has made.
    #[doc(hidden)]
    pub fn tool_call_count(&self) -> u32 {
        self.0.tool.own_calls.borrow().count()
    }

    /// Whether any tool call but the first `count` awaits its reply.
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
