//! The types that the cache, the queue and their driver share.

use std::rc::Rc;

/// A moment on the driver's clock, or a length of time, in milliseconds.
pub type Millis = u64;

/// A call of a read-only tool. Equal requests share one cache entry.
pub trait Request: PartialEq + 'static {
    /// The tool's output.
    type Output: ?Sized;
    /// The error of a failed call.
    type Error: Clone + PartialEq;

    /// Returns the tool's name, by which writes invalidate the request.
    fn tool(&self) -> &str;
}

/// An output as the server sent it.
pub struct Fetched<R: Request> {
    /// The output.
    pub output: Rc<R::Output>,
    /// A hash of the output, so that a refetch that changes nothing does not notify any reader.
    pub fingerprint: u64,
}

/// Identifies a write in its queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WriteId(pub(crate) u32);

/// An optimistic update: what a write is expected to do to the outputs of one tool.
#[doc(alias = "optimistic")]
pub struct Patch<R: Request> {
    /// The tool whose outputs the patch changes.
    pub tool: &'static str,
    /// The function that returns the changed output, or `None` to leave the output as it is.
    pub apply: Box<Apply<R>>,
}

type Apply<R> = dyn Fn(&R, &<R as Request>::Output) -> Option<Rc<<R as Request>::Output>>;

/// The tools whose outputs a write may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Any tool.
    All,
    /// Only the tools with these names.
    Tools(Vec<&'static str>),
}

impl Scope {
    /// No tool.
    pub const NONE: Self = Self::Tools(Vec::new());

    /// Adds `tool` to the scope.
    pub fn add(&mut self, tool: &'static str) {
        if let Self::Tools(tools) = self
            && !tools.contains(&tool)
        {
            tools.push(tool);
        }
    }

    pub(crate) fn contains(&self, tool: &str) -> bool {
        match self {
            Self::All => true,
            Self::Tools(tools) => tools.contains(&tool),
        }
    }
}
