//! Which parts of a result are for the model, and how the rest reaches the widget.

/// The parts of a tool's result that the model reads. The widget always gets the whole output.
///
/// Some hosts give the model a result's text, some its `structuredContent` instead, and some both. This setting saves
/// the model's context and does not keep secrets, since any client gets the whole result.
///
/// ```
/// # use mcp_widget_protocol::{Empty, Hints, ModelReads, Tool};
/// #[derive(serde::Serialize, serde::Deserialize)]
/// pub struct Sales {
///     pub total: f64,
///     pub by_day: Vec<f64>,
/// }
///
/// pub struct ShowSales;
///
/// impl Tool for ShowSales {
///     const NAME: &str = "show_sales";
///     const DESCRIPTION: &str = "Chart this year's sales.";
///     const HINTS: Hints = Hints::READ_ONLY;
///     const MODEL_READS: ModelReads = ModelReads::TextAnd(&["total"]);
///     type Input = Empty;
///     type Output = Sales;
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelReads {
    /// The handler's text in every host, and the whole output in the hosts that read `structuredContent`.
    Output,
    /// The handler's text, in every host. The output is for the widget, so the result has no `structuredContent`.
    Text,
    /// The handler's text in every host, and these fields of the output, by their JSON names.
    ///
    /// The other fields are only for the widget. A server refuses to start if the output has no field of such a name.
    TextAnd(&'static [&'static str]),
}

/// The key in a result's `_meta` that holds the whole output, when the model does not read all of it.
pub const OUTPUT_META: &str = "mcp-widget/output";

/// The key in `structuredContent` that repeats the result's text, for hosts whose model reads nothing else.
pub const TEXT_FIELD: &str = "_text";

/// The key in `structuredContent` that lists the names of the fields left out, if there are any.
pub const WIDGET_ONLY_FIELD: &str = "_widgetOnly";

/// The argument that marks a widget's own call of a tool whose output is partly hidden from the model.
///
/// The model does not read that result, so the server puts the whole output where no host strips it.
pub const WHOLE_OUTPUT_ARGUMENT: &str = "_wholeOutput";
