//! What has been built, and the routes by which the page learns of it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Router;
use axum::extract::ws::WebSocket;
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::get;
use mcp_widget_build::Overrides;
use mcp_widget_protocol::Manifest;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::watch;

use super::reporter::Reporter;

/// As `Status` in the page's dev.js. Each number counts builds.
#[derive(Default, Serialize)]
pub struct Status {
    /// By what is being built.
    pub steps: BTreeMap<String, String>,
    /// Errors and warnings, by what was built.
    pub errors: BTreeMap<String, String>,
    /// By URI.
    pub widgets: BTreeMap<String, u32>,
    pub server: u32,
}

#[derive(Default)]
pub struct Shared {
    pub status: watch::Sender<Status>,
    /// The package and HTML of each URI.
    drafts: Mutex<BTreeMap<String, (String, String)>>,
    command: Mutex<(PathBuf, Vec<String>)>,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    pub fn command(&self) -> (PathBuf, Vec<String>) {
        lock(&self.command).clone()
    }

    pub fn set_command(&self, program: PathBuf, arguments: Vec<String>) {
        *lock(&self.command) = (program, arguments);
    }

    pub fn set_draft(&self, package: &str, html: String) {
        let uri = Manifest::from_html(&html).unwrap_or_default().uri;
        lock(&self.drafts).insert(uri.clone(), (package.into(), html));
        self.status.send_modify(|status| *status.widgets.entry(uri).or_default() += 1);
    }
}

pub fn routes(shared: Arc<Shared>) -> Router {
    Router::new().route("/dev/status", get(follow)).route("/dev/widget", get(widget)).with_state(shared)
}

async fn follow(State(shared): State<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.on_upgrade(async move |mut socket: WebSocket| {
        let mut changes = shared.status.subscribe();
        loop {
            let status = json!(*changes.borrow_and_update()).to_string();
            if socket.send(status.into()).await.is_err() || changes.changed().await.is_err() {
                break;
            }
        }
    })
}

#[derive(Deserialize)]
struct WidgetQuery {
    uri: String,
    draft: bool,
}

async fn widget(
    State(shared): State<Arc<Shared>>,
    Query(query): Query<WidgetQuery>,
) -> Result<String, (StatusCode, String)> {
    let found = lock(&shared.drafts).get(&query.uri).cloned();
    let (package, mut html) = found.ok_or((StatusCode::NOT_FOUND, "This widget has not been built.".into()))?;
    if !query.draft {
        let reporter = Reporter::new(shared);
        let build = move || {
            reporter.attempt(&package, || Ok(reporter.open_workspace()?.build(&package, &Overrides::default())?.html))
        };
        let built = tokio::task::spawn_blocking(build).await.ok().flatten();
        html = built.ok_or((StatusCode::CONFLICT, "The release build failed.".into()))?;
    }
    Ok(json!({ "ui": Manifest::from_html(&html).unwrap_or_default().ui, "html": html }).to_string())
}
