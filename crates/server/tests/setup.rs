//! What a server refuses to start with.

use mcp_widget_server::protocol::{Csp, EntrypointKind, FileInput, Manifest};
use mcp_widget_server::{Context, Empty, Prompt, RateLimit, Resource, Server, Tool, ToolError, Typed, Widget};

macro_rules! tool {
    ($kind:ident, $name:expr $(, $extra:item)*) => {
        struct $kind;
        impl Tool for $kind {
            const NAME: &str = $name;
            const DESCRIPTION: &str = "";
            $($extra)*
            type Input = Empty;
            type Output = Empty;
        }
    };
}

tool!(One, "one");
tool!(Two, "two");
tool!(Long, "a_name_of_sixty_five_characters_which_is_one_more_than_is_allowed");
tool!(Scoped, "scoped", const SCOPES: &[&str] = &["write"];);
tool!(Both, "both", const SCOPES: &[&str] = &["write"];, const PUBLIC: bool = true;);
tool!(Entry, "entry", const ENTRYPOINTS: &[EntrypointKind] = &[EntrypointKind::Global];);
tool!(Dotless, "dotless", const ENTRYPOINTS: &[EntrypointKind] = &[EntrypointKind::File(&[".md", "txt"])];);
tool!(Fileless, "fileless", const ENTRYPOINTS: &[EntrypointKind] = &[EntrypointKind::File(&[".md"])];);
tool!(Twice, "twice", const ENTRYPOINTS: &[EntrypointKind] = &[EntrypointKind::Thread, EntrypointKind::Thread];);

struct NeedsFile;

impl Tool for NeedsFile {
    const NAME: &str = "needs_file";
    const DESCRIPTION: &str = "Cannot be opened from the sidebar.";
    const ENTRYPOINTS: &[EntrypointKind] = &[EntrypointKind::File(&[".md"]), EntrypointKind::Global];
    type Input = FileInput;
    type Output = Empty;
}

async fn nothing<I>(_: I, _: Context) -> Result<Empty, ToolError> {
    Ok(Empty {})
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Id {
    id: String,
}

async fn echo(Id { id }: Id, _: Context) -> Result<String, ToolError> {
    Ok(id)
}

async fn suggest(_: Typed, _: Context) -> Result<Vec<String>, ToolError> {
    Ok(Vec::new())
}

fn widget(origin: &str) -> Widget {
    let mut manifest = Manifest::default();
    manifest.uri = "ui://test/widget".into();
    manifest.ui.csp.insert(Csp::default()).connect_domains = Some(vec![origin.into()]);
    Widget::from_html(manifest.to_html())
}

fn server() -> Server {
    Server::new("test", "0")
}

#[test]
fn each_mistake_is_refused_with_its_fix() {
    let a = widget("https://a.example");
    let b = widget("https://b.example");
    let page = || widget("https://a.example");
    for (server, advice) in [
        (server().tool(One, nothing).tool(One, nothing), "is added twice"),
        (server().tool(Long, nothing), "1 to 64 ASCII"),
        (server().widget_tool(One, Widget::from_html(""), nothing), "was not built"),
        (server().widget_tool(One, Widget::from_html("<p>"), nothing), "cargo mcp-widget build"),
        (server().widget_tool(One, a, nothing).widget_tool(Two, b, nothing), "both have the URI"),
        (server().tool(Scoped, nothing), "Add `Server::oauth`"),
        (server().tool(Entry, nothing), "needs a widget"),
        (server().widget_tool(Dotless, page(), nothing), "Write them as `&[\".md\""),
        (server().widget_tool(Fileless, page(), nothing), "its input must be `FileInput`"),
        (server().widget_tool(Twice, page(), nothing), "after another of that kind"),
        (server().widget_tool(NeedsFile, page(), nothing), "`Global`, so it must work without arguments"),
        (server().tool(Both, nothing), "is public and has scopes"),
        (server().tool_meta(One, "a", 1), "was not added"),
        (server().tool(One, nothing).tool_meta(One, "ui", 1), "has `ui` in its `_meta` already"),
        (server().tool(One, nothing).tool_icon(One, "icon.png"), "https: or data:"),
        (server().icon("javascript:1"), "https: or data:"),
        (server().prompt(Prompt::new("a b", ""), echo), "1 to 64 ASCII"),
        (server().prompt(Prompt::new("a", ""), echo).prompt(Prompt::new("a", ""), echo), "is added twice"),
        (server().prompt(Prompt::new("a", "").scopes(&["read"]), echo), "Add `Server::oauth`"),
        (server().prompt(Prompt::new("a", ""), echo).completion("a", "name", suggest), "needs a field of that name"),
        (server().completion("a", "id", suggest), "needs the name of a prompt"),
        (server().resource(Resource::new("a://{name}", ""), echo), "has `name` in its URI"),
        (server().resource(Resource::new("a://b", ""), echo), "needs `{id}` in its URI"),
        (server().resource(Resource::new("a://b{?id}", ""), echo), "only `{name}` and `{+name}`"),
        (server().signing_key("short"), "32 random bytes"),
        (server().rate_limit(RateLimit::per_minute(0)), "at least 1"),
        (server().allow_origin("*"), "needs an origin"),
        (server().allow_origin("https://example.com/app"), "needs an origin"),
    ] {
        let error = server.router().unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
}

#[test]
fn a_csp_entry_must_be_an_origin() {
    let starts = |origin| server().widget_tool(One, widget(origin), nothing).router().is_ok();
    assert!(["https://example.com", "wss://*.example.com:8443", "http://127.0.0.1:80"].into_iter().all(starts));
    let wrong = [
        "example.com",
        "*",
        "https://*",
        "https://a.com/",
        "https://a.com; script-src *",
        "'unsafe-eval'",
        "data:",
        "https://u@a.com",
    ];
    assert_eq!(wrong.into_iter().find(|origin| starts(origin)), None);
}
