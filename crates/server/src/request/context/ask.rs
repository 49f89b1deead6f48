//! A handler's questions to the user.

use mcp_widget_protocol::{Value, decode, input_schema};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::Context;
use crate::ToolError;
use crate::elicitation::Question;

impl<S> Context<S> {
    /// Whether the client can put a question to the user. It must claim form elicitation.
    pub fn can_ask(&self) -> bool {
        self.request.modes.forms
    }

    /// Whether the client can send the user to a page. It must claim URL elicitation.
    pub fn can_ask_to_visit(&self) -> bool {
        self.request.modes.urls
    }

    /// Asks the user to fill in a form: a struct of strings, numbers, booleans, unit enums and lists of a unit enum.
    /// `None` means that they declined. `key` tells this question from the handler's others.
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
    pub fn ask<T: DeserializeOwned + JsonSchema>(
        &self,
        key: &str,
        message: impl Into<String>,
    ) -> Result<Option<T>, ToolError> {
        self.put(key, message.into(), input_schema::<T>().into(), |content| decode(content).ok())
    }

    /// Asks for a yes or no. See [`ask`](Self::ask).
    pub fn confirm(&self, key: &str, message: impl Into<String>) -> Result<bool, ToolError> {
        Ok(self.put(key, message.into(), json!({ "properties": {} }), |_| Some(()))?.is_some())
    }

    /// Asks for one of a few options, and gives its position. See [`ask`](Self::ask).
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

    /// Asks for any number of a few options, and gives their positions in order. See [`ask`](Self::ask).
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

    /// Asks the user to open a page of yours, for what must not pass through the client, such as a password or a
    /// payment. It tells whether they agreed to open it, and **not that they have finished there**: look that up.
    ///
    /// The URL must be https, and the same each time that the handler runs, or else the user is asked again. Anyone may
    /// be handed it, so the page must check who has come. See [`ask`](Self::ask).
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
