use contract::{Greet, Greeting, Person};
use mcp_widget_server::{Context, Error, Server, ToolError, include_widget};

async fn greet(person: Person, _: Context) -> Result<Greeting, ToolError> {
    Ok(Greeting { text: format!("Hello, {}!", person.name) })
}

#[tokio::main]
async fn main() -> Result<(), Error> {
    Server::new("greeter", "1.0.0").widget_tool(Greet, include_widget!("greeting"), greet).serve_stdio().await
}
