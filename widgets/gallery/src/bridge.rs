//! A button for each request to the host, and the outcome of the last request.

use leptos::prelude::*;
use leptos::task::spawn_local;
use mcp_widget_leptos::protocol::method::Ping;
use mcp_widget_leptos::protocol::sampling::Prompt;
use mcp_widget_leptos::protocol::{LogLevel, ResourceContents};
use mcp_widget_leptos::*;
use serde::{Deserialize, Serialize};
use widget_contracts::gallery::ShowGallery;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Presses(u32);

impl ViewState for Presses {
    const KEY: &str = "presses";
}

const REQUESTS: [&str; 13] =
    ["Tool", "Message", "Context", "Link", "File", "Mode", "List", "Read", "Sample", "Ping", "Log", "State", "Close"];

pub fn requests() -> AnyView {
    let app = use_app();
    let presses = use_view_state::<Presses>();
    let outcome = RwSignal::new("Press a button.".to_owned());
    let button = move |name: &'static str| {
        let press = move || {
            spawn_local(async move {
                let text = send(&app, name, presses).await.unwrap_or_else(|error| error.to_string());
                outcome.try_set(format!("{name}: {text}"));
            });
        };
        view! { <Button on_press=press every_click=name == "State">{name}</Button> }
    };
    view! {
        <Stack column_width=68 gap=8>{REQUESTS.map(button)}</Stack>
        <Alert>{outcome}</Alert>
    }
    .into_any()
}

async fn send(app: &App, name: &str, presses: RwSignal<Presses>) -> Result<String, CallError> {
    match name {
        "Tool" => _ = app.call(ShowGallery, &Empty {}).await?,
        "Message" => app.send_message("Hello from the gallery.").await?,
        "Context" => app.update_model_context("The user is trying the gallery's buttons.").await?,
        "Link" => app.open_link("https://example.com/").await?,
        "File" => app.download_file(ResourceContents::text("file:///hello.txt", "text/plain", "Hello")).await?,
        "Mode" => return Ok(format!("{:?}", app.request_display_mode(DisplayMode::Pip).await?)),
        "List" => return Ok(format!("{} resources", app.list_resources(None).await?.resources.len())),
        "Read" => return Ok(format!("{} contents", app.read_resource("ui://gallery/index.html").await?.len())),
        "Sample" => return Ok(app.create_message(&Prompt::new("Say hello.", 20)).await?.content.text()),
        "Ping" => _ = app.request(Ping, &Empty {}).await?,
        "Log" => app.log(LogLevel::Info, "Hello from the gallery."),
        "State" => {
            presses.write().0 += 1;
            return Ok(format!("saved {}", presses.get_untracked().0));
        }
        _ => app.request_teardown(),
    }
    Ok("done".into())
}
