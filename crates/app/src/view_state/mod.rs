//! View state, which survives when the host remounts the widget.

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

/// A type whose value survives when the host remounts the widget, such as a selection or a draft.
///
/// Read and write it with [`App::view_state`].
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
    /// The key under which the value is saved. It must be unique within the widget.
    const KEY: &'static str;

    /// The version of the saved format. Raise it when the type's shape or meaning changes.
    const VERSION: u32 = 1;

    /// Converts state that another version saved.
    ///
    /// The default value is used if this returns `None`, or if state of the current version does not decode.
    fn migrate(version: u32, saved: &Value) -> Option<Self> {
        let _ = (version, saved);
        None
    }
}

/// A handle that reads and writes one [`ViewState`] value. See [`App::view_state`].
pub struct Saved<T> {
    app: App,
    value: Watch<T>,
}

impl App {
    /// Returns a handle to the view state of type `T`.
    ///
    /// The value starts as the default. It changes when saved state is found, unless it has been set by then.
    ///
    /// ```no_run
    /// # #[derive(Default, serde::Serialize, serde::Deserialize)]
    /// # struct Draft { note: String }
    /// # impl mcp_widget::ViewState for Draft { const KEY: &str = "draft"; }
    /// let draft = mcp_widget::App::connect().view_state::<Draft>();
    /// draft.set(&Draft { note: "Window seat".into() })?;
    /// # Ok::<(), mcp_widget::Error>(())
    /// ```
    #[doc(alias = "persist", alias = "widgetState", alias = "setWidgetState")]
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

    /// Returns the store's JavaScript object, through which the components of `mcp-widget-leptos` keep their text
    /// without linking a decoder. It is not a stable interface.
    #[doc(hidden)]
    pub fn __view_state_store(&self) -> JsValue {
        Store::of(&self.0).script.clone().into()
    }
}

impl<T: ViewState> Saved<T> {
    /// Returns a watch of the value.
    pub fn watch(&self) -> Watch<T> {
        self.value.clone()
    }

    /// Changes the value immediately, and saves it within 250 ms.
    ///
    /// After [`Error::TooLarge`], the value has changed in memory, but the previously saved value stays in storage. The
    /// widget's other view state is saved as usual.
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
