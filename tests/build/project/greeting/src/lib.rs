use contract::Greet;
use leptos::prelude::*;
use mcp_widget_leptos::*;

#[component]
fn Greeting() -> impl IntoView {
    view! {
        <ToolView tool=Greet let:greeting>
            <h1>{greeting.text}</h1>
        </ToolView>
    }
}

widget!(Greeting);
