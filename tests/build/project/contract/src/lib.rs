use mcp_widget_protocol::Tool;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub struct Greet;

impl Tool for Greet {
    const NAME: &str = "greet";
    const DESCRIPTION: &str = "Greet someone.";
    type Input = Person;
    type Output = Greeting;
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Person {
    pub name: String,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Greeting {
    pub text: String,
}
