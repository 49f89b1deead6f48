use futures_util::future::BoxFuture;
use mcp_widget_protocol::{DecodeError, Tool, Value, decode};
use serde::de::DeserializeOwned;

use crate::{Context, Reply, ToolError};

/// An async function that handles calls of the tool `T`.
///
/// The trait is implemented for every `async fn(T::Input, Context<S>) -> Result<T::Output, ToolError>`, and for the
/// same with a [`Reply`] around the output. The [crate's page](crate) has an example.
#[diagnostic::on_unimplemented(
    message = "this function cannot handle the tool `{T}`",
    note = "it must be `async fn(Input, Context<{S}>) -> Result<Output, ToolError>`, with the `Input` and `Output` of `{T}`"
)]
pub trait Handler<T: Tool, S>: Send + Sync + 'static {
    #[doc(hidden)]
    fn handle(&self, input: T::Input, context: Context<S>) -> BoxFuture<'static, Result<Reply<Value>, ToolError>>;
}

impl<T, S, F, Work, R> Handler<T, S> for F
where
    T: Tool,
    F: Fn(T::Input, Context<S>) -> Work + Send + Sync + 'static,
    Work: Future<Output = Result<R, ToolError>> + Send + 'static,
    R: Into<Reply<T::Output>>,
{
    fn handle(&self, input: T::Input, context: Context<S>) -> BoxFuture<'static, Result<Reply<Value>, ToolError>> {
        let work = self(input, context);
        Box::pin(async { work.await?.into().encode(T::NAME, !T::HINTS.read_only) })
    }
}

/// A type-erased handler, so that rmcp's generics are compiled in this crate and not in each server.
pub(crate) type Erased<O> = Box<dyn Fn(&Value, Context) -> BoxFuture<'static, Result<O, ToolError>> + Send + Sync>;

pub(crate) fn erase_tool<T, S>(handler: impl Handler<T, S>, state: S) -> Erased<Reply<Value>>
where
    T: Tool,
    S: Clone + Send + Sync + 'static,
{
    with_input(move |input, context| handler.handle(input, context), state)
}

/// Erases the types of the handler of a prompt, a resource or a completion.
pub(crate) fn erase<I, S, Work, R, O>(
    handler: impl Fn(I, Context<S>) -> Work + Send + Sync + 'static,
    state: S,
) -> Erased<O>
where
    I: DeserializeOwned,
    S: Clone + Send + Sync + 'static,
    Work: Future<Output = Result<R, ToolError>> + Send + 'static,
    R: Into<O>,
    O: Send + 'static,
{
    let start = move |input, context| -> BoxFuture<'static, _> {
        let work = handler(input, context);
        Box::pin(async { Ok(work.await?.into()) })
    };
    with_input(start, state)
}

fn with_input<I: DeserializeOwned, S: Clone + Send + Sync + 'static, O: Send + 'static>(
    start: impl Fn(I, Context<S>) -> BoxFuture<'static, Result<O, ToolError>> + Send + Sync + 'static,
    state: S,
) -> Erased<O> {
    Box::new(move |arguments, Context { dialogue, request, .. }| match decode(arguments) {
        Ok(input) => start(input, Context { state: state.clone(), dialogue, request }),
        Err(error) => Box::pin(std::future::ready(Err(undecodable(&error)))),
    })
}

fn undecodable(error: &DecodeError) -> ToolError {
    // The path and the message may quote the client's input, which can be of any length.
    let path = if error.path == "." { String::new() } else { format!("{:.100}", error.path) };
    ToolError::fields([(path, format!("{:.400}", error.message))])
}
