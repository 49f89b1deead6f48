//! What has been built, and the routes by which the page learns of it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::WebSocket;
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use mcp_widget_build::Overrides;
use mcp_widget_build::internal::Draft;
use mcp_widget_protocol::{Manifest, parts};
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
    /// By URI, the builds that changed nothing but style sheets.
    pub styles: BTreeMap<String, u32>,
    pub server: u32,
}

#[derive(Default)]
pub struct Shared {
    pub status: watch::Sender<Status>,
    /// By URI.
    drafts: Mutex<BTreeMap<String, Page>>,
    /// By URI, the parts of the latest release build of each split widget.
    parts: Mutex<BTreeMap<String, BTreeMap<String, String>>>,
    command: Mutex<(PathBuf, Vec<String>)>,
}

#[derive(Clone)]
struct Page {
    package: String,
    html: Bytes,
    css: String,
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

    /// Makes the preview remount the widget.
    pub fn set_draft(&self, package: &str, draft: &Draft) {
        let uri = self.store(package, draft);
        self.status.send_modify(|status| *status.widgets.entry(uri).or_default() += 1);
    }

    /// Makes the preview replace the widget's styles in place.
    pub fn set_styles(&self, package: &str, draft: &Draft) {
        let uri = self.store(package, draft);
        self.status.send_modify(|status| *status.styles.entry(uri).or_default() += 1);
    }

    fn store(&self, package: &str, draft: &Draft) -> String {
        let html = &draft.built.html;
        let uri = Manifest::from_html(html).unwrap_or_default().uri;
        let page = Page { package: package.into(), html: html.clone().into(), css: draft.css().into() };
        lock(&self.drafts).insert(uri.clone(), page);
        uri
    }

    fn page(&self, uri: &str) -> Result<Page, Failure> {
        lock(&self.drafts).get(uri).cloned().ok_or((StatusCode::NOT_FOUND, "This widget has not been built."))
    }
}

type Failure = (StatusCode, &'static str);

pub fn routes(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/dev/status", get(follow))
        .route("/dev/widget", get(widget))
        .route("/dev/part", get(part))
        .route("/dev/styles", get(styles))
        .with_state(shared)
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
    #[serde(default)]
    draft: bool,
}

async fn styles(State(shared): State<Arc<Shared>>, Query(query): Query<WidgetQuery>) -> Result<String, Failure> {
    Ok(shared.page(&query.uri)?.css)
}

/// Answers with a part in base64. Under `dev` the server has only placeholders, which have no parts.
async fn part(State(shared): State<Arc<Shared>>, Query(query): Query<WidgetQuery>) -> Result<String, Failure> {
    let name = parts::requested_by(&query.uri).unwrap_or_default();
    let found = lock(&shared.parts).values().find_map(|parts| parts.get(name).cloned());
    found.ok_or((StatusCode::NOT_FOUND, "The widget has been built again since."))
}

/// Answers with the HTML as plain text, so that a browser that opens this address does not run it on our origin.
async fn widget(State(shared): State<Arc<Shared>>, Query(query): Query<WidgetQuery>) -> Result<Response, Failure> {
    let Page { package, mut html, .. } = shared.page(&query.uri)?;
    if !query.draft {
        let reporter = Reporter::new(shared.clone());
        let build = move || {
            reporter.attempt(&package, || Ok(reporter.open_workspace()?.build(&package, &Overrides::default())?))
        };
        let built = tokio::task::spawn_blocking(build).await.ok().flatten();
        let built = built.ok_or((StatusCode::CONFLICT, "The release build failed."))?;
        let parts = built.parts.and_then(|json| serde_json::from_str(&json).ok());
        lock(&shared.parts).insert(query.uri, parts.unwrap_or_default());
        html = built.html.into();
    }
    Ok(([(CONTENT_TYPE, "text/plain; charset=utf-8")], html).into_response())
}
