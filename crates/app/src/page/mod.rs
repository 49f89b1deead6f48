//! Keeps the document's theme, size and visibility in sync with the host.

mod appearance;
mod echo;
mod head_start;
mod sizing;
mod variables;
mod visibility;

use std::rc::Rc;
use std::time::Duration;

pub(crate) use head_start::HeadStart;
use wasm_bindgen_futures::spawn_local;

use crate::session::Session;
use crate::time::{sleep, unless};
use crate::{Connection, loader};

/// How long to wait for the first result. A host that already has it sends it well within this time.
const RESULT_PATIENCE: Duration = Duration::from_millis(300);

/// Starts following the host, for as long as the page lives.
pub(crate) fn follow(session: &Rc<Session>) {
    let note_handshake = |connection: &Connection| {
        if *connection == Connection::Connected {
            loader::mark_connected();
        }
    };
    session.connection.subscribe(note_handshake).forget();
    appearance::follow(session);
    sizing::follow(session);
    visibility::follow(session);
    spawn_local(prepare_for_requests(session.clone()));
}

/// Loads the bridge after the first result, so that the bundle delays neither that result nor the user's first click.
async fn prepare_for_requests(session: Rc<Session>) {
    let result = session.tool.state.wait_for(|state| (!state.is_pending()).then_some(()));
    let _ = unless(sleep(RESULT_PATIENCE), result).await;
    session.outbox.open();
}

fn root() -> web_sys::HtmlElement {
    wasm_bindgen::JsCast::unchecked_into(gloo_utils::document_element())
}

fn set_attribute(name: &str, value: Option<&str>) {
    let _ = match value {
        Some(value) => root().set_attribute(name, value),
        None => root().remove_attribute(name),
    };
}
