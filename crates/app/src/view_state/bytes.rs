//! Stores data that is too large for view state, such as a file that the user has opened.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::store::{Script, Store};
use crate::App;

#[wasm_bindgen(module = "/js/json.js")]
extern "C" {
    #[wasm_bindgen(js_name = saveBytes)]
    fn save_bytes(store: &Script, key: &str, bytes: Uint8Array) -> Promise;
    #[wasm_bindgen(js_name = readBytes)]
    fn read_bytes(store: &Script, key: &str) -> Promise;
}

impl App {
    /// Persists data that is too large for [view state](Self::view_state), such as a file, across remounts.
    ///
    /// The data belongs to the current tool call. It is encrypted and written to the browser's IndexedDB once the
    /// tool's result has arrived. The future returns whether that worked, and does not have to be awaited.
    ///
    /// Some hosts give a widget no storage, and only a widget's last 8 entries are kept. So note in the view state what
    /// was saved, and ask the user for it if [`saved_bytes`](Self::saved_bytes) finds nothing.
    ///
    /// ```no_run
    /// # async fn keep(app: mcp_widget::App, photo: Vec<u8>) {
    /// if app.save_bytes("photo", &photo).await {
    ///     assert_eq!(app.saved_bytes("photo").await, Some(photo));
    /// }
    /// # }
    /// ```
    #[doc(alias = "persist", alias = "IndexedDB")]
    pub fn save_bytes(&self, key: &str, bytes: &[u8]) -> impl Future<Output = bool> + use<> {
        let saving = save_bytes(&Store::of(&self.0).script, key, bytes.into());
        async { JsFuture::from(saving).await.is_ok_and(|is_saved| is_saved.is_truthy()) }
    }

    /// Returns the data that [`save_bytes`](Self::save_bytes) stored under `key` for this tool call.
    ///
    /// The future waits for the tool's result.
    pub fn saved_bytes(&self, key: &str) -> impl Future<Output = Option<Vec<u8>>> + use<> {
        let reading = read_bytes(&Store::of(&self.0).script, key);
        async { Some(JsFuture::from(reading).await.ok()?.dyn_into::<Uint8Array>().ok()?.to_vec()) }
    }
}
