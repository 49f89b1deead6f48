//! Sends the handshake messages that the loader has not sent yet, and retries until the host answers.

use std::cell::Cell;
use std::time::Duration;

use mcp_widget_protocol::{Manifest, handshake};
use wasm_bindgen::JsValue;

use crate::json::Json;
use crate::time::{sleep, spawn_until_dropped};
use crate::transport::{Refusal, Transport};
use crate::{Subscription, json};

const FIRST_RESEND: Duration = Duration::from_millis(300);
const LONGEST_RESEND: Duration = Duration::from_secs(5);

/// Which messages the loader has posted.
#[derive(Clone, Copy, Default)]
pub(crate) struct Posted {
    pub request: bool,
    pub acknowledgement: bool,
}

pub(crate) struct Handshake {
    transport: Transport,
    is_acknowledged: bool,
    is_answered: Cell<bool>,
    repeating: Cell<Option<Subscription>>,
}

impl Handshake {
    pub fn start(transport: Transport, manifest: &Manifest, posted: Posted) -> Self {
        let repeating = (!posted.acknowledgement).then(|| {
            let request = json::to_js(&handshake::request(manifest, cfg!(feature = "tools")));
            if !posted.request {
                transport.send(&request);
            }
            // Some hosts start to listen only after the frame has loaded.
            spawn_until_dropped(repeat(transport.clone(), request))
        });
        Self {
            transport,
            is_acknowledged: posted.acknowledgement,
            is_answered: false.into(),
            repeating: repeating.into(),
        }
    }

    /// Completes the handshake, and returns the host's reply. Returns `None` if the host has already answered.
    pub fn finish(&self, answer: Result<JsValue, Refusal>) -> Option<Json> {
        if self.is_answered.replace(true) {
            return None;
        }
        self.repeating.take();
        if !self.is_acknowledged {
            self.transport.send(&json::to_js(&handshake::acknowledgement()));
        }
        // A host that rejects the handshake often carries on all the same, so the widget does too.
        let warn =
            |refusal: &Refusal| web_sys::console::warn_2(&"The host refused ui/initialize:".into(), &refusal.to_js());
        Some(answer.inspect_err(warn).ok().and_then(|result| json::record(&result)).unwrap_or_default())
    }
}

async fn repeat(transport: Transport, request: JsValue) {
    let mut pause = FIRST_RESEND;
    loop {
        sleep(pause).await;
        transport.send(&request);
        pause = LONGEST_RESEND.min(pause * 2);
    }
}
