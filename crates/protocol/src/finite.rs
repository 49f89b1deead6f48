//! Finds NaN and infinite floats, which serde_json would silently write as `null`.

use std::fmt;

use serde::ser::{self, Serialize, Serializer};

use crate::Value;

/// Returns the path of the first NaN or infinite float in `value`, such as `rows[2].mean`. JSON cannot carry these.
pub fn non_finite_field(value: &impl Serialize) -> Option<String> {
    let path = value.serialize(Finder).err()?.0?;
    Some(path.trim_start_matches('.').into())
}

/// Ends the search, with the path from the current value, or `None` if serializing failed for another reason.
#[derive(Debug)]
struct Stop(Option<String>);

impl Stop {
    fn within(self, step: fmt::Arguments<'_>) -> Self {
        Self(self.0.map(|path| format!("{step}{path}")))
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search has stopped")
    }
}

impl std::error::Error for Stop {}

impl ser::Error for Stop {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self(None)
    }
}

type Search<T = ()> = Result<T, Stop>;

struct Finder;

/// The search in a list, map or struct.
#[derive(Default)]
struct Members {
    count: usize,
}

macro_rules! accept {
    ($($method:ident($($argument:ty),*) -> $output:ty;)*) => {$(
        fn $method(self, $(_: $argument),*) -> Search<$output> {
            Ok(Default::default())
        }
    )*};
}

impl Serializer for Finder {
    type Ok = ();
    type Error = Stop;
    type SerializeSeq = Members;
    type SerializeTuple = Members;
    type SerializeTupleStruct = Members;
    type SerializeTupleVariant = Members;
    type SerializeMap = Members;
    type SerializeStruct = Members;
    type SerializeStructVariant = Members;

    accept! {
        serialize_bool(bool) -> ();
        serialize_i8(i8) -> ();
        serialize_i16(i16) -> ();
        serialize_i32(i32) -> ();
        serialize_i64(i64) -> ();
        serialize_i128(i128) -> ();
        serialize_u8(u8) -> ();
        serialize_u16(u16) -> ();
        serialize_u32(u32) -> ();
        serialize_u64(u64) -> ();
        serialize_u128(u128) -> ();
        serialize_char(char) -> ();
        serialize_str(&str) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_none() -> ();
        serialize_unit() -> ();
        serialize_unit_struct(&'static str) -> ();
        serialize_unit_variant(&'static str, u32, &'static str) -> ();
        serialize_seq(Option<usize>) -> Members;
        serialize_tuple(usize) -> Members;
        serialize_tuple_struct(&'static str, usize) -> Members;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Members;
        serialize_map(Option<usize>) -> Members;
        serialize_struct(&'static str, usize) -> Members;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Members;
    }

    fn serialize_f32(self, float: f32) -> Search {
        self.serialize_f64(float.into())
    }

    fn serialize_f64(self, float: f64) -> Search {
        if float.is_finite() { Ok(()) } else { Err(Stop(Some(String::new()))) }
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Search {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Search {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, value: &T) -> Search {
        field(variant, value)
    }
}

fn field<T: Serialize + ?Sized>(name: &str, value: &T) -> Search {
    value.serialize(Finder).map_err(|stop| stop.within(format_args!(".{name}")))
}

macro_rules! by_position {
    ($($kind:ident::$method:ident),*) => {$(
        impl ser::$kind for Members {
            type Ok = ();
            type Error = Stop;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Search {
                self.count += 1;
                value.serialize(Finder).map_err(|stop| stop.within(format_args!("[{}]", self.count - 1)))
            }

            accept!(end() -> (););
        }
    )*};
}

by_position!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

macro_rules! by_name {
    ($($kind:ident),*) => {$(
        impl ser::$kind for Members {
            type Ok = ();
            type Error = Stop;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Search {
                field(name, value)
            }

            accept!(end() -> (););
        }
    )*};
}

by_name!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Members {
    type Ok = ();
    type Error = Stop;

    fn serialize_entry<K: Serialize + ?Sized, V: Serialize + ?Sized>(&mut self, key: &K, value: &V) -> Search {
        value.serialize(Finder).map_err(|stop| match serde_json::to_value(key).unwrap_or_default() {
            Value::String(name) => stop.within(format_args!(".{name}")),
            other => stop.within(format_args!(".{other}")),
        })
    }

    fn serialize_key<T: Serialize + ?Sized>(&mut self, _: &T) -> Search {
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Search {
        value.serialize(Finder)
    }

    accept!(end() -> (););
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[derive(serde::Serialize)]
    struct Report {
        means: BTreeMap<&'static str, Vec<Option<f32>>>,
    }

    #[test]
    fn the_path_leads_through_structs_maps_lists_and_options() {
        let path = |last| non_finite_field(&Report { means: [("Oslo", vec![None, Some(last)])].into() });
        assert_eq!(path(1.5), None);
        assert_eq!(path(f32::NAN).as_deref(), Some("means.Oslo[1]"));
        assert_eq!(path(f32::NEG_INFINITY).as_deref(), Some("means.Oslo[1]"));
    }
}
