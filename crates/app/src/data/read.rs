//! A tool call as the cache holds it. Its types are erased, so that the cache's code is compiled only once.

use std::any::{Any, TypeId};
use std::rc::Rc;

use mcp_widget_data::{Fetched, Patch, Request};
use mcp_widget_protocol::{Tool, Value};

use crate::call::{Call, tool_call_params};
use crate::error::Error;
use crate::json::Json;
use crate::session::Session;
use crate::tool::output::{output, untyped_output};

pub(crate) struct Read {
    tool: &'static str,
    contract: TypeId,
    params: Result<Value, Error>,
    input: Box<dyn Any>,
    decode: fn(&Session, Json) -> Result<Fetched<Self>, Error>,
}

impl Read {
    pub fn new<T: Tool>(input: T::Input) -> Self {
        let params = tool_call_params::<T>(&input);
        Self { tool: T::NAME, contract: TypeId::of::<T>(), params, input: Box::new(input), decode: decode::<T> }
    }

    pub fn input<T: Tool>(&self) -> Option<&T::Input> {
        self.input.downcast_ref()
    }

    pub fn call(&self, session: &Rc<Session>) -> Call<Fetched<Self>> {
        Call::tool(session, self.params.clone(), self.decode)
    }
}

impl Request for Read {
    type Output = dyn Any;
    type Error = Error;

    fn tool(&self) -> &str {
        self.tool
    }
}

/// Two contracts may give one tool different types, and must not share an entry.
impl PartialEq for Read {
    fn eq(&self, other: &Self) -> bool {
        self.contract == other.contract && self.params == other.params
    }
}

fn decode<T: Tool>(_: &Session, reply: Json) -> Result<Fetched<Read>, Error> {
    let received = reply.into();
    let output = Rc::new(output::<T::Output>(&received)?);
    Ok(Fetched { output, fingerprint: untyped_output(&received)?.unwrap_or_default().fingerprint() })
}

/// Builds the optimistic update that applies `edit` to each cached output of `T`.
pub(crate) fn patch<T: Tool<Output: Clone>>(edit: impl Fn(&T::Input, &mut T::Output) + 'static) -> Patch<Read> {
    let apply = move |read: &Read, output: &(dyn Any + 'static)| -> Option<Rc<dyn Any>> {
        let mut output = output.downcast_ref::<T::Output>()?.clone();
        edit(read.input::<T>()?, &mut output);
        Some(Rc::new(output))
    };
    Patch { tool: T::NAME, apply: Box::new(apply) }
}
