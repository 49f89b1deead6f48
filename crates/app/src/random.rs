use js_sys::{Function, Uint32Array};
use wasm_bindgen::JsCast;

use crate::json;

/// Returns an unguessable id. On a server with no login, this id is all that keeps a task or an upload private.
pub(crate) fn random_id() -> String {
    // `crypto.randomUUID` is missing in a host that is not served over HTTPS.
    let crypto = json::get(&js_sys::global(), "crypto");
    let fill: Function = json::get(&crypto, "getRandomValues").unchecked_into();
    let words = Uint32Array::new_with_length(4);
    fill.call1(&crypto, &words).expect("every browser has `crypto.getRandomValues`");
    words.to_vec().iter().map(|word| format!("{word:08x}")).collect()
}
