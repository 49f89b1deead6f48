use serde::Serialize;
use serde::de::DeserializeOwned;

/// Converts between our wire types and rmcp's, which have the same JSON.
pub(crate) fn convert<T: DeserializeOwned>(value: impl Serialize) -> serde_json::Result<T> {
    serde_json::from_value(serde_json::to_value(value)?)
}
