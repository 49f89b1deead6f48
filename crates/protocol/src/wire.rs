//! The rules that every wire type follows: decode leniently, and omit absent fields.
//!
//! Decoding goes through [`Value`] and [`Loose`] in place of serde's derive, whose code would add 100 KB to a widget.

use std::collections::BTreeMap;

use serde::de::value::StrDeserializer;
use serde::{Deserialize, Deserializer};

use crate::{JsonObject, Value};

/// Declares structs whose fields all follow the rules of this module.
macro_rules! wire {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$field_meta:meta])* pub $field:ident: $ty:ty,)*
        }
    )*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        $(#[$meta])*
        pub struct $name {$(
            $(#[$field_meta])*
            #[serde(skip_serializing_if = "crate::wire::Loose::is_absent")]
            pub $field: $ty,
        )*}

        impl crate::wire::Loose for $name {
            fn from_json(value: crate::Value) -> Option<Self> {
                let mut object = <crate::JsonObject as crate::wire::Loose>::from_json(value)?;
                Some(Self { $($field: crate::wire::take_field(&mut object, stringify!($field)),)* })
            }
        }

        deserialize_loosely!($name);
    )*};
}

macro_rules! deserialize_loosely {
    ($name:ty) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                crate::wire::deserialize(input)
            }
        }
    };
}

pub(crate) trait Loose: Sized {
    /// Keeps the valid parts of `value` and drops the rest. Returns `None` if it has the wrong JSON type altogether.
    fn from_json(value: Value) -> Option<Self>;

    fn is_absent(&self) -> bool {
        false
    }
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: Loose>(input: D) -> Result<T, D::Error> {
    T::from_json(Value::deserialize(input)?).ok_or_else(|| serde::de::Error::custom("expected an object"))
}

#[inline(never)]
pub(crate) fn take_field<T: Loose + Default>(object: &mut JsonObject, field: &str) -> T {
    T::from_json(take(object, field)).unwrap_or_default()
}

fn take(object: &mut JsonObject, field: &str) -> Value {
    // These keys must match the serde attributes on the fields.
    let key = match field {
        "meta" => "_meta",
        "kind" => "type",
        "other" => return take_rest(object).into(),
        _ if object.is_empty() || !field.as_bytes().contains(&b'_') => field,
        _ => &camel_case(field),
    };
    object.get_mut(key).map(Value::take).unwrap_or_default()
}

/// Takes the keys that no other field has taken. It avoids `retain`, which would link the tree rebalancing code.
fn take_rest(object: &mut JsonObject) -> JsonObject {
    let mut rest = JsonObject::new();
    for (key, value) in std::mem::take(object).into_iter().filter(|(_, value)| !value.is_null()) {
        rest.insert(key, value);
    }
    rest
}

fn camel_case(snake_case: &str) -> String {
    let mut camel = String::new();
    let mut starts_word = false;
    for letter in snake_case.chars() {
        if letter != '_' {
            camel.push(if starts_word { letter.to_ascii_uppercase() } else { letter });
        }
        starts_word = letter == '_';
    }
    camel
}

impl<T: Loose> Loose for Option<T> {
    fn from_json(value: Value) -> Option<Self> {
        Some(if value.is_null() { None } else { T::from_json(value) })
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<T: Loose> Loose for Vec<T> {
    fn from_json(value: Value) -> Option<Self> {
        let Value::Array(items) = value else { return None };
        Some(items.into_iter().filter_map(T::from_json).collect())
    }
}

impl Loose for BTreeMap<String, String> {
    fn from_json(value: Value) -> Option<Self> {
        // `collect` would link a sorting routine into the widget.
        let mut texts = Self::new();
        texts.extend(
            JsonObject::from_json(value)?.into_iter().filter_map(|(key, text)| Some((key, String::from_json(text)?))),
        );
        Some(texts)
    }
}

macro_rules! loose {
    ($($($ty:ty),+: |$value:ident| $convert:expr;)*) => {$($(
        impl Loose for $ty {
            fn from_json($value: Value) -> Option<Self> {
                $convert
            }
        }
    )+)*};
}

loose! {
    Value: |value| Some(value);
    String: |value| if let Value::String(text) = value { Some(text) } else { None };
    JsonObject: |value| if let Value::Object(object) = value { Some(object) } else { None };
    bool: |value| value.as_bool();
    f64: |value| value.as_f64();
    u32, u64: |value| value.as_u64().and_then(|number| Self::try_from(u128::from(number)).ok());
    crate::Empty: |value| value.is_object().then_some(Self {});
    crate::Sizing: |value| match value["fixed"].as_u64() {
        Some(height) => height.try_into().ok().map(Self::Fixed),
        // The derived decoder would link float formatting into the widget, just for an error message.
        None if value == "fill" => Some(Self::Fill),
        None => (value == "content").then_some(Self::Content),
    };
    crate::Caller, crate::DisplayMode, crate::LogLevel, crate::Platform, crate::Role, crate::Theme: |value| by_name(&value);
}

fn by_name<'de, T: Deserialize<'de>>(value: &'de Value) -> Option<T> {
    T::deserialize(StrDeserializer::<serde::de::value::Error>::new(value.as_str()?)).ok()
}
