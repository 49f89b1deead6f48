//! A serde deserializer for tapes. It accepts and rejects the same input as `serde_json` does for a `Value`, and the
//! tests check that.

use mcp_widget_protocol::Value;
use serde::de::value::{BorrowedStrDeserializer, MapDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Error, Expected, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

use super::decode_failure::{DecodeFailure, Step};
use super::tape::{Json, Node, Token};

/// How `serde_json::value::RawValue` asks for the text of a value.
const RAW_VALUE: &str = "$serde_json::private::RawValue";

type Result<T> = std::result::Result<T, DecodeFailure>;

impl Json {
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(self.node())
    }

    /// Decodes a wire type, whose fields are all optional.
    pub fn loose<T: DeserializeOwned + Default>(&self) -> T {
        self.decode().unwrap_or_default()
    }

    pub fn to_value(&self) -> Value {
        self.loose()
    }
}

impl Node<'_> {
    #[cold]
    fn is_not(self, expected: &dyn Expected) -> DecodeFailure {
        let found = match self.token() {
            Token::Null => Unexpected::Unit,
            Token::Boolean(value) => Unexpected::Bool(value),
            Token::Integer(value) => Unexpected::Signed(value),
            Token::Float(value) => Unexpected::Float(value),
            Token::String(text) => Unexpected::Str(text),
            Token::Array(_) => Unexpected::Seq,
            Token::Object(_) => Unexpected::Map,
        };
        DecodeFailure::invalid_type(found, expected)
    }

    #[cold]
    fn blame(self, decode_failure: DecodeFailure) -> DecodeFailure {
        decode_failure.within(Step::Key(self.as_str().unwrap_or_default().into()))
    }
}

/// Defines several deserializer methods that share one body.
macro_rules! alike {
    ($($($method:ident $(($($unused:ty),*))?),+ => |$this:ident, $visitor:ident| $body:expr;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, $($(_: $unused,)*)? $visitor: V) -> Result<V::Value> {
            let $this = self;
            $body
        }
    )+)*};
}

// Each method visits only the kinds that its type takes, so that no code is compiled for the others.
impl<'de> Deserializer<'de> for Node<'de> {
    type Error = DecodeFailure;

    alike! {
        deserialize_any => |node, visitor| match node.token() {
            Token::Null => visitor.visit_unit(),
            Token::Boolean(value) => visitor.visit_bool(value),
            Token::Integer(_) | Token::Float(_) => node.deserialize_f64(visitor),
            Token::String(text) => visitor.visit_borrowed_str(text),
            Token::Array(count) => Items::of(node, count).visit_array(visitor),
            Token::Object(count) => Items::of(node, count).visit_object(visitor),
        };
        deserialize_i8, deserialize_i16, deserialize_i32, deserialize_i64, deserialize_i128, deserialize_u8,
        deserialize_u16, deserialize_u32, deserialize_u64, deserialize_u128, deserialize_f32, deserialize_f64
        => |node, visitor| match node.token() {
            Token::Integer(value @ 0..) => visitor.visit_u64(value as u64),
            Token::Integer(value) => visitor.visit_i64(value),
            Token::Float(value) => visitor.visit_f64(value),
            _ => Err(node.is_not(&visitor)),
        };
        deserialize_bool => |node, visitor| match node.token() {
            Token::Boolean(value) => visitor.visit_bool(value),
            _ => Err(node.is_not(&visitor)),
        };
        deserialize_char, deserialize_str, deserialize_string, deserialize_identifier
        => |node, visitor| match node.as_str() {
            Some(text) => visitor.visit_borrowed_str(text),
            None => Err(node.is_not(&visitor)),
        };
        deserialize_bytes, deserialize_byte_buf => |node, visitor| match node.token() {
            Token::String(text) => visitor.visit_borrowed_str(text),
            _ => node.deserialize_seq(visitor),
        };
        deserialize_option => |node, visitor| match node.token() {
            Token::Null => visitor.visit_none(),
            _ => visitor.visit_some(node),
        };
        deserialize_unit, deserialize_unit_struct(&'static str) => |node, visitor| match node.token() {
            Token::Null => visitor.visit_unit(),
            _ => Err(node.is_not(&visitor)),
        };
        deserialize_seq, deserialize_tuple(usize), deserialize_tuple_struct(&'static str, usize)
        => |node, visitor| match node.token() {
            Token::Array(count) => Items::of(node, count).visit_array(visitor),
            _ => Err(node.is_not(&visitor)),
        };
        deserialize_map => |node, visitor| match node.token() {
            Token::Object(count) => Items::of(node, count).visit_object(visitor),
            _ => Err(node.is_not(&visitor)),
        };
        deserialize_struct(&'static str, &'static [&'static str]) => |node, visitor| match node.token() {
            Token::Object(count) => Items::of(node, count).visit_object(visitor),
            _ => node.deserialize_seq(visitor),
        };
        deserialize_enum(&'static str, &'static [&'static str]) => |node, visitor| {
            visitor.visit_enum(Variant::of(node)?)
        };
        deserialize_ignored_any => |_node, visitor| visitor.visit_unit();
    }

    #[inline(always)]
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        if name == RAW_VALUE {
            let text = Value::deserialize(self)?.to_string();
            return visitor.visit_map(MapDeserializer::new([(RAW_VALUE, text)].into_iter()));
        }
        visitor.visit_newtype_struct(self)
    }
}

/// A cursor over the items of an array or an object.
struct Items<'a> {
    next: Node<'a>,
    taken: usize,
    count: usize,
}

impl<'de> Items<'de> {
    fn of(container: Node<'de>, count: usize) -> Self {
        Self { next: container.following(), taken: 0, count }
    }

    fn visit_array<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        let value = visitor.visit_seq(&mut self)?;
        self.finish(&"fewer elements in array").map(|()| value)
    }

    fn visit_object<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        let value = visitor.visit_map(&mut self)?;
        self.finish(&"fewer elements in map").map(|()| value)
    }

    fn finish(&self, expected: &dyn Expected) -> Result<()> {
        if self.taken == self.count { Ok(()) } else { Err(DecodeFailure::invalid_length(self.count, expected)) }
    }
}

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = DecodeFailure;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if self.taken == self.count {
            return Ok(None);
        }
        let item = self.next;
        let index = self.taken;
        (self.next, self.taken) = (item.sibling(), index + 1);
        seed.deserialize(item).map(Some).map_err(|decode_failure| decode_failure.within(Step::Index(index)))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.count - self.taken)
    }
}

impl<'de> de::MapAccess<'de> for Items<'de> {
    type Error = DecodeFailure;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if self.taken == self.count {
            return Ok(None);
        }
        // A visitor may skip a value, so the cursor advances when the next key is read.
        if self.taken > 0 {
            self.next = self.next.following().sibling();
        }
        self.taken += 1;
        let key = self.next;
        seed.deserialize(Key(key.as_str().unwrap_or_default()))
            .map(Some)
            .map_err(|decode_failure| key.blame(decode_failure))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.next.following()).map_err(|decode_failure| self.next.blame(decode_failure))
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.count - self.taken)
    }
}

/// A map's key, in which JSON also writes numbers and booleans.
struct Key<'a>(&'a str);

macro_rules! parsed_keys {
    ($($method:ident => $visit:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            match serde_json::from_str(self.0) {
                Ok(key) if self.0.trim_ascii() == self.0 => visitor.$visit(key),
                _ => Err(DecodeFailure::invalid_value(Unexpected::Str(self.0), &visitor)),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Key<'de> {
    type Error = DecodeFailure;

    alike! {
        deserialize_any => |key, visitor| visitor.visit_borrowed_str(key.0);
        deserialize_option => |key, visitor| visitor.visit_some(key);
        deserialize_newtype_struct(&'static str) => |key, visitor| visitor.visit_newtype_struct(key);
        deserialize_enum(&'static str, &'static [&'static str]) => |key, visitor| {
            visitor.visit_enum(BorrowedStrDeserializer::new(key.0))
        };
    }

    parsed_keys! {
        deserialize_bool => visit_bool,
        deserialize_i8 => visit_i64,
        deserialize_i16 => visit_i64,
        deserialize_i32 => visit_i64,
        deserialize_i64 => visit_i64,
        deserialize_i128 => visit_i128,
        deserialize_u8 => visit_u64,
        deserialize_u16 => visit_u64,
        deserialize_u32 => visit_u64,
        deserialize_u64 => visit_u64,
        deserialize_u128 => visit_u128,
        deserialize_f32 => visit_f32,
        deserialize_f64 => visit_f64,
    }

    forward_to_deserialize_any! {
        char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// An enum variant, written either as its name or as an object with the name as its only key.
struct Variant<'a> {
    name: Node<'a>,
    content: Option<Node<'a>>,
}

impl<'de> Variant<'de> {
    fn of(node: Node<'de>) -> Result<Self> {
        match node.token() {
            Token::String(_) => Ok(Self { name: node, content: None }),
            Token::Object(1) => Ok(Self { name: node.following(), content: Some(node.following().following()) }),
            Token::Object(_) => Err(DecodeFailure::invalid_value(Unexpected::Map, &"map with a single key")),
            _ => Err(node.is_not(&"string or map")),
        }
    }

    fn decode<T>(self, kind: &str, decode: impl FnOnce(Node<'de>) -> Result<T>) -> Result<T> {
        let content = self.content.ok_or_else(|| DecodeFailure::invalid_type(Unexpected::UnitVariant, &kind));
        content.and_then(decode).map_err(|decode_failure| self.name.blame(decode_failure))
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = DecodeFailure;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(self.name)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'de> {
    type Error = DecodeFailure;

    fn unit_variant(self) -> Result<()> {
        if self.content.is_none() { Ok(()) } else { self.decode("unit variant", <()>::deserialize) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.decode("newtype variant", |content| seed.deserialize(content))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.decode("tuple variant", |content| content.deserialize_seq(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &'static [&'static str], visitor: V) -> Result<V::Value> {
        self.decode("struct variant", |content| content.deserialize_map(visitor))
    }
}
