//! The rules that every wire type follows: decode loosely, and leave absent fields out.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Declares structs whose fields all follow the rules of this module.
macro_rules! wire {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$field_meta:meta])* pub $field:ident: $ty:ty,)*
        }
    )*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        #[non_exhaustive]
        $(#[$meta])*
        pub struct $name {$(
            $(#[$field_meta])*
            #[serde(deserialize_with = "crate::wire::loose", skip_serializing_if = "crate::wire::is_absent")]
            pub $field: $ty,
        )*}
    )*};
}

/// Decodes what fits and drops the rest.
pub(crate) fn loose<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(input: D) -> Result<T, D::Error> {
    let mut value = Value::deserialize(input).unwrap_or_default();
    if let Ok(whole) = T::deserialize(&value) {
        return Ok(whole);
    }
    drop_misfits(&mut value, |part| T::deserialize(part).is_ok());
    Ok(T::deserialize(&value).unwrap_or_default())
}

fn drop_misfits(value: &mut Value, fits: fn(&Value) -> bool) {
    match value {
        Value::Array(items) => items.retain(|item| fits(&Value::Array(vec![item.clone()]))),
        Value::Object(entries) => {
            for (key, entry) in std::mem::take(entries) {
                let mut alone = serde_json::Map::new();
                alone.insert(key.clone(), entry.clone());
                if fits(&Value::Object(alone)) {
                    entries.insert(key, entry);
                }
            }
        }
        _ => {}
    }
}

/// Whether a field is left out when encoding. Only `None` is: required fields are sent even when empty.
pub(crate) fn is_absent<T: Field>(field: &T) -> bool {
    field.is_absent()
}

pub(crate) trait Field {
    fn is_absent(&self) -> bool {
        false
    }
}

impl<T> Field for Option<T> {
    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<T> Field for Vec<T> {}

macro_rules! required {
    ($($ty:ty),*) => {$(impl Field for $ty {})*};
}

required!(
    f64,
    u32,
    String,
    Value,
    crate::AppCapabilities,
    crate::DisplayMode,
    crate::HostCapabilities,
    crate::HostContext,
    crate::Implementation,
    crate::JsonObject,
    crate::LogLevel,
    crate::ResourceContents,
    crate::ResourceMeta,
    crate::Role,
    crate::Sizing,
    crate::ToolDefinition,
    crate::sampling::Content
);
