//! Elicitation: the methods with which a handler asks the user a question.

use mcp_widget_protocol::{Value, decode, input_schema};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::Context;
use crate::ToolError;
use crate::elicitation::Question;

impl<S> Context<S> {
    /// Returns whether the client can show the user a form, which requires form elicitation.
    pub fn can_ask(&self) -> bool {
        self.request.modes.forms
    }

    /// Returns whether the client can send the user to a page, which requires URL elicitation.
    pub fn can_ask_to_visit(&self) -> bool {
        self.request.modes.urls
    }

    /// Asks the user to fill in a form, and returns `None` if they decline.
    ///
    /// `T` is a struct of strings, numbers, booleans, unit enums and lists of a unit enum. `key` distinguishes this
    /// question from the handler's other questions.
    ///
    /// Pass the error on with `?`. The first time, it carries the question to the client. With the answer, the handler
    /// runs once more from its start, perhaps on another replica: **ask before you change anything**.
    /// If the client [cannot ask](Self::can_ask), the call fails with an error that says so.
    ///
    /// ```
    /// # use mcp_widget_server::{Context, Empty, ToolError};
    /// #[derive(serde::Deserialize, schemars::JsonSchema)]
    /// struct Seat {
    ///     /// Such as 12A.
    ///     number: String,
    /// }
    ///
    /// async fn reserve(_: Empty, context: Context) -> Result<Empty, ToolError> {
    ///     let Some(seat) = context.ask::<Seat>("seat", "Which seat?")? else {
    ///         return Err(ToolError::new("The user chose no seat."));
    ///     };
    ///     // Reserve `seat.number`.
    ///     Ok(Empty {})
    /// }
    /// ```
    #[doc(alias("elicitation", "elicit", "elicitInput"))]
    pub fn ask<T: DeserializeOwned + JsonSchema>(
        &self,
        key: &str,
        message: impl Into<String>,
    ) -> Result<Option<T>, ToolError> {
        self.put(key, message.into(), input_schema::<T>().into(), |content| decode(content).ok())
    }

    /// Asks the user a yes-or-no question. It reruns the handler as [`ask`](Self::ask) does.
    pub fn confirm(&self, key: &str, message: impl Into<String>) -> Result<bool, ToolError> {
        Ok(self.put(key, message.into(), json!({ "properties": {} }), |_| Some(()))?.is_some())
    }

    /// Asks the user to choose one of `options`, and returns its index. It reruns the handler as [`ask`](Self::ask)
    /// does.
    pub fn choose(
        &self,
        key: &str,
        message: impl Into<String>,
        options: &[impl AsRef<str>],
    ) -> Result<Option<usize>, ToolError> {
        let options: Vec<_> = options.iter().map(AsRef::as_ref).collect();
        let schema =
            json!({ "properties": { "choice": { "type": "string", "enum": options } }, "required": ["choice"] });
        self.put(key, message.into(), schema, |content| options.iter().position(|option| content["choice"] == *option))
    }

    /// Asks the user to choose any number of `options`, and returns their indices in ascending order. It reruns the
    /// handler as [`ask`](Self::ask) does.
    pub fn choose_many(
        &self,
        key: &str,
        message: impl Into<String>,
        options: &[impl AsRef<str>],
    ) -> Result<Option<Vec<usize>>, ToolError> {
        let options: Vec<_> = options.iter().map(AsRef::as_ref).collect();
        let choices = json!({ "type": "array", "items": { "type": "string", "enum": options } });
        self.put(key, message.into(), json!({ "properties": { "choices": choices } }), |content| {
            let chosen = content["choices"].as_array().map(Vec::as_slice).unwrap_or_default();
            Some((0..options.len()).filter(|&at| chosen.iter().any(|choice| choice == options[at])).collect())
        })
    }

    /// Asks the user to open a page of yours, for data that must not pass through the client, such as a password or a
    /// payment.
    ///
    /// Returns whether they agreed to open the page, and **not whether they have finished there**. Look that up
    /// yourself.
    ///
    /// The URL must be `https`, or `http` on a loopback host, and may have up to 8,192 bytes. It must be the same each
    /// time that the handler runs, or the user is asked again. The URL can be passed to anyone, so the page must
    /// authenticate its visitor. See [`ask`](Self::ask) for how the handler is rerun.
    #[doc(alias = "elicitation")]
    pub fn ask_to_visit(&self, key: &str, message: impl Into<String>, url: &str) -> Result<bool, ToolError> {
        let question = Question::visit(key, message.into(), url).map_err(ToolError::internal)?;
        let answer = self.dialogue.answer(&question).ok_or_else(|| ToolError::question(question))?;
        Ok(answer.is_some())
    }

    fn put<T>(
        &self,
        key: &str,
        message: String,
        schema: Value,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, ToolError> {
        let question = Question::form(key, message, &schema).map_err(ToolError::internal)?;
        let answer = self.dialogue.answer(&question).and_then(|answer| match answer {
            Some(content) => read(&content).map(Some),
            None => Some(None),
        });
        answer.ok_or_else(|| ToolError::question(question))
    }
}
