//! Wraps the functions that ChatGPT adds in `window.openai`: developers.openai.com/apps-sdk/reference.

use js_sys::{Function, Promise};
use mcp_widget_protocol::{JsonObject, Value};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::json::Json;
use crate::openai::{global, read};
use crate::transport::Refusal;
use crate::{App, Error, json, view_state};

/// The ChatGPT-only functions of `window.openai`. Get this from [`App::chatgpt`].
///
/// Not every version and plan has every function. Calling a missing one fails with [`Error::Refused`].
///
/// ```no_run
/// # async fn attach(app: mcp_widget::App) -> Result<(), mcp_widget::Error> {
/// if let Some(chatgpt) = app.chatgpt().filter(|chatgpt| chatgpt.has("selectFiles")) {
///     for file in chatgpt.select_files().await? {
///         let url = chatgpt.file_url(&file.file_id).await?;
///     }
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct ChatGpt(());

/// A file that is stored in ChatGPT.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ChatGptFile {
    /// ChatGPT's id for the file.
    pub file_id: String,
    /// The file's name, if ChatGPT provides it.
    pub file_name: Option<String>,
    /// The file's MIME type, if ChatGPT provides it.
    pub mime_type: Option<String>,
}

impl App {
    /// Returns ChatGPT's own functions, or `None` in a host without `window.openai`.
    #[doc(alias = "openai")]
    pub fn chatgpt(&self) -> Option<ChatGpt> {
        global().is_object().then_some(ChatGpt(()))
    }
}

impl ChatGpt {
    /// Returns whether `window.openai` has a function, such as `uploadFile`, `selectFiles` or `requestModal`.
    pub fn has(&self, function: &str) -> bool {
        json::get(&global(), function).is_function()
    }

    /// Uploads a browser `File`, such as a [`LocalFile`](crate::LocalFile), to ChatGPT.
    pub async fn upload_file(&self, file: &impl AsRef<JsValue>) -> Result<ChatGptFile, Error> {
        Ok(invoke("uploadFile", file.as_ref()).await?.decode()?)
    }

    /// Lets the user choose from their files in ChatGPT.
    pub async fn select_files(&self) -> Result<Vec<ChatGptFile>, Error> {
        Ok(invoke("selectFiles", &JsValue::UNDEFINED).await?.decode()?)
    }

    /// Returns a short-lived URL from which the file can be fetched.
    pub async fn file_url(&self, file_id: &str) -> Result<String, Error> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Link {
            download_url: String,
        }
        let reply = invoke("getFileDownloadUrl", &json::object(&[("fileId", &file_id.into())])).await?;
        Ok(reply.decode::<Link>()?.download_url)
    }

    /// Opens another instance of the widget in ChatGPT's modal.
    ///
    /// That instance reads `params` with [`modal_params`](Self::modal_params).
    #[doc(alias = "requestModal")]
    pub async fn open_modal(&self, title: &str, params: &impl Serialize) -> Result<(), Error> {
        let params = json::to_js(&json::into_object(json::encode_data(params)?)?.into());
        invoke("requestModal", &json::object(&[("title", &title.into()), ("params", &params)])).await.map(drop)
    }

    /// Returns the parameters that this instance was opened with, or `None` if it is not in the modal.
    pub fn modal_params(&self) -> Option<JsonObject> {
        let mut view = read("view")?.to_value();
        (view["mode"] == "modal").then(|| json::into_object(view["params"].take()).unwrap_or_default())
    }

    /// Calls any other function of `window.openai`, such as `requestClose`.
    ///
    /// A call of `setWidgetState` preserves the widget's [view state](App::view_state), which is saved in the same
    /// object.
    pub async fn call(&self, function: &str, argument: &impl Serialize) -> Result<Value, Error> {
        let mut argument = json::to_js(&json::encode_data(argument)?);
        if function == "setWidgetState" {
            argument = view_state::keep_in_openai_state(&argument);
        }
        Ok(invoke(function, &argument).await?.to_value())
    }
}

async fn invoke(function: &str, argument: &JsValue) -> Result<Json, Error> {
    let missing = || Refusal { code: Refusal::METHOD_NOT_FOUND, message: format!("there is no {function}") };
    let refused = |error| Refusal::from_js(&error);
    let function = json::get(&global(), function).dyn_into::<Function>().map_err(|_| missing())?;
    let started = function.call1(&global(), argument).map_err(refused)?;
    let reply = JsFuture::from(Promise::resolve(&started)).await.map_err(refused)?;
    Ok(Json::from_js(&reply).unwrap_or_default())
}
