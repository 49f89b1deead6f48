use futures_util::future::BoxFuture;
use mcp_widget_protocol::{Tool, Value, decode};

use crate::{Context, Reply, ToolError};

/// A function that carries out the tool `T`: `async fn(T::Input, Context<S>) -> Result<T::Output, ToolError>`, or the
/// same with a [`Reply`] around the output.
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
        Box::pin(async { work.await?.into().encode(T::NAME) })
    }
}

type Outcome = Result<BoxFuture<'static, Result<Reply<Value>, ToolError>>, ToolError>;

/// A handler without its types, so that rmcp's generics are compiled here and not in each server.
pub(crate) type Erased = Box<dyn Fn(&Value, Context) -> Outcome + Send + Sync>;

pub(crate) fn erase<T: Tool, S: Clone + Send + Sync + 'static>(handler: impl Handler<T, S>, state: S) -> Erased {
    Box::new(move |arguments, Context { caller, dialogue, request, .. }| {
        let input = decode(arguments).map_err(|error| {
            // Both may repeat what the client has sent, at any length.
            let path = if error.path == "." { String::new() } else { format!("{:.100}", error.path) };
            ToolError::fields([(path, format!("{:.400}", error.message))])
        })?;
        Ok(handler.handle(input, Context { state: state.clone(), caller, dialogue, request }))
    })
}
