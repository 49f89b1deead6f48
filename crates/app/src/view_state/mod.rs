//! State of the view that outlives the frame.

mod bytes;
mod secret;
pub(crate) mod store;

use std::fmt;

use mcp_widget_protocol::{JsonObject, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub(crate) use store::{Store, keep_in_openai_state};
use wasm_bindgen::JsValue;

use crate::json::Json;
use crate::{App, Error, Watch, json};

/// A piece of state that survives when the host mounts the widget again: a selection, a draft, a scroll position.
///
/// ```
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// struct Draft {
///     note: String,
/// }
///
/// impl mcp_widget::ViewState for Draft {
///     const KEY: &str = "draft";
/// }
/// ```
pub trait ViewState: Serialize + DeserializeOwned + Default + 'static {
    /// Tells this piece from the widget's others.
    const KEY: &'static str;

    /// Raise it when the shape or meaning changes.
    const VERSION: u32 = 1;

    /// Converts state that another version saved. With `None`, or if the state does not decode, the default is used.
    fn migrate(version: u32, saved: &Value) -> Option<Self> {
        let _ = (version, saved);
        None
    }
}

/// A handle on one piece of view state. See [`App::view_state`].
pub struct Saved<T> {
    app: App,
    value: Watch<T>,
}

impl App {
    /// The view state of type `T`. It starts as the default, and changes when saved state is found, unless it has
    /// been set by then.
    pub fn view_state<T: ViewState>(&self) -> Saved<T> {
        let value = Store::of(&self.0).slot(T::KEY.into()).map(|slot| {
            let version = slot["version"].as_u64().and_then(|version| version.try_into().ok());
            let saved = &slot["value"];
            let found = version.and_then(|version| match version == T::VERSION {
                true => Json::from(saved).decode().ok(),
                false => T::migrate(version, saved),
            });
            found.unwrap_or_default()
        });
        Saved { app: self.clone(), value }
    }

    /// The store's JavaScript object, through which the components of `mcp-widget-leptos` keep their text without
    /// linking a decoder. It is not a stable interface.
    #[doc(hidden)]
    pub fn __view_state_store(&self) -> JsValue {
        Store::of(&self.0).script.clone().into()
    }
}

impl<T: ViewState> Saved<T> {
    /// The current value.
    pub fn watch(&self) -> Watch<T> {
        self.value.clone()
    }

    /// Changes the value at once, and saves it within 250 ms. After [`Error::TooLarge`] the value has changed,
    /// but what was saved of it before stays saved. The widget's other pieces of view state are saved as usual.
    pub fn set(&self, value: &T) -> Result<(), Error> {
        let mut slot = JsonObject::new();
        slot.insert("version".into(), T::VERSION.into());
        slot.insert("value".into(), json::encode(value)?);
        Store::of(&self.app.0).set(T::KEY, slot.into())
    }
}

impl<T> Clone for Saved<T> {
    fn clone(&self) -> Self {
        Self { app: self.app.clone(), value: self.value.clone() }
    }
}

impl<T: fmt::Debug> fmt::Debug for Saved<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Saved").field(&self.value).finish()
    }
}
