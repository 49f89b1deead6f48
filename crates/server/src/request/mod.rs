//! What is known about a request apart from its arguments, and the [`Context`](crate::Context) through which a handler
//! sees that. It is the same whether the request comes from a client, a task or a test.

pub(crate) mod audit;
pub(crate) mod context;
pub(crate) mod extensions;
pub(crate) mod info;
pub(crate) mod shutdown;
pub(crate) mod target;
pub(crate) mod withheld_error;
