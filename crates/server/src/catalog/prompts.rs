//! Validates the prompts that were added to a server.

use mcp_widget_protocol::JsonObject;

use super::rules::{ADDED_TWICE, check_icons, check_name, compile};
use crate::arguments::{Schema, UnknownFields};
use crate::handler::function::Erased;
use crate::{Error, Messages, Prompt};

pub(crate) struct PromptEntry {
    pub prompt: Prompt,
    pub schema: Schema,
    pub handler: Erased<Messages>,
}

pub(super) fn open(added: Vec<(Prompt, JsonObject, Erased<Messages>)>) -> Result<Vec<PromptEntry>, Error> {
    let mut entries = Vec::new();
    for (prompt, input, handler) in added {
        let wrong = |problem| Error::Setup(format!("the prompt `{}` {problem}", prompt.name));
        let schema = check(&prompt, &input, &entries).map_err(wrong)?;
        entries.push(PromptEntry { prompt, schema, handler });
    }
    Ok(entries)
}

fn check(prompt: &Prompt, input: &JsonObject, others: &[PromptEntry]) -> Result<Schema, String> {
    check_name(&prompt.name)?;
    check_icons(&prompt.icons)?;
    prompt.access.validate()?;
    if others.iter().any(|other| other.prompt.name == prompt.name) {
        return Err(ADDED_TWICE.into());
    }
    compile(input, UnknownFields::Refused)
}
