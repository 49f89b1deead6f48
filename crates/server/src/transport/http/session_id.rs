//! Encodes an older client's name and elicitation modes after the random part of its session id, so that every replica
//! can read them.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::json;
use uuid::Uuid;

use crate::elicitation::Modes;
use crate::request::extensions::ClientHandshake;

const BEFORE_NAME: char = '.';
const TAKES_URLS: &str = "-opens";
const TAKES_FORMS: &str = "-asks";

pub(super) fn encode(ClientHandshake { name, modes }: &ClientHandshake) -> String {
    let mut id = Uuid::new_v4().to_string();
    if let Some(name) = name {
        id.push(BEFORE_NAME);
        id.extend(utf8_percent_encode(name, NON_ALPHANUMERIC));
    }
    id + if modes.urls { TAKES_URLS } else { "" } + if modes.forms { TAKES_FORMS } else { "" }
}

pub(super) fn decode(id: &str) -> ClientHandshake {
    let (id, forms) = id.strip_suffix(TAKES_FORMS).map_or((id, false), |rest| (rest, true));
    let (id, urls) = id.strip_suffix(TAKES_URLS).map_or((id, false), |rest| (rest, true));
    let name = id.split_once(BEFORE_NAME).and_then(|(_, name)| percent_decode_str(name).decode_utf8().ok());
    ClientHandshake { modes: Modes { forms, urls }, ..ClientHandshake::new(&json!({ "name": name }), &json!({})) }
}
