//! The tape: a host's JSON in two flat buffers. Types are decoded directly from it, without building a tree of values.
//!
//! Each value and key is three words, in the order of the text: its kind, and then
//! - for a boolean, 0 or 1;
//! - for a number, the halves of its `f64`, the low one first;
//! - for a string, where it starts and ends in the text;
//! - for an array or object, how many items follow, and the place of the word after them.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use fnv::FnvHasher;
use mcp_widget_protocol::Value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/js/json.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    fn flatten(value: &JsValue) -> Result<Flattened, JsValue>;

    type Flattened;
    #[wasm_bindgen(method, getter)]
    fn words(this: &Flattened) -> Vec<u32>;
    #[wasm_bindgen(method, getter)]
    fn text(this: &Flattened) -> String;
}

const NULL: u32 = 0;
const BOOLEAN: u32 = 1;
const INTEGER: u32 = 2;
const FLOAT: u32 = 3;
const STRING: u32 = 4;
const ARRAY: u32 = 5;
const OBJECT: u32 = 6;
const WORDS: usize = 3;

#[derive(Default)]
pub(super) struct Tape {
    words: Vec<u32>,
    text: String,
}

/// A value on a tape. Clones and fields share the tape. The default is `null`.
#[derive(Clone, Default)]
pub(crate) struct Json {
    tape: Rc<Tape>,
    at: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    tape: &'a Tape,
    at: usize,
}

/// The kind and content of one value. An array or object holds its number of items.
pub(super) enum Token<'a> {
    Null,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    String(&'a str),
    Array(usize),
    Object(usize),
}

impl Json {
    /// Returns `None` for a cycle, a `BigInt`, or a value that is nested too deeply.
    pub fn from_js(value: &JsValue) -> Option<Self> {
        let flattened = flatten(value).ok()?;
        Some(Self { tape: Rc::new(Tape { words: flattened.words(), text: flattened.text() }), at: 0 })
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::from_js(&js_sys::JSON::parse(text).ok()?)
    }

    /// Returns a field, unless it is missing or `null`.
    pub fn get(&self, key: &str) -> Option<Self> {
        Some(Self { tape: self.tape.clone(), at: self.node().field(key)?.at })
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.node().field(key)?.as_str()
    }

    /// Returns the field of an object that comes last in the text.
    pub fn last_field(&self) -> Option<(&str, Self)> {
        let Token::Object(count @ 1..) = self.node().token() else { return None };
        let key = (1..count).fold(self.node().following(), |key, _| key.following().sibling());
        Some((key.as_str()?, Self { tape: self.tape.clone(), at: key.following().at }))
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.node().field(key).is_some_and(|field| matches!(field.token(), Token::Boolean(true)))
    }

    pub fn is_empty_object(&self) -> bool {
        matches!(self.node().token(), Token::Object(0))
    }

    /// Returns a hash of the value that does not depend on its position on the tape.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FnvHasher::default();
        let end = self.node().sibling().at;
        let mut node = self.node();
        while node.at < end {
            let [kind, first, second] = node.words();
            hasher.write_u32(kind);
            match kind {
                STRING => node.as_str().unwrap_or_default().hash(&mut hasher),
                ARRAY | OBJECT => hasher.write_u32(first),
                _ => hasher.write_u64(u64::from(second) << 32 | u64::from(first)),
            }
            node = node.following();
        }
        hasher.finish()
    }

    pub(super) fn node(&self) -> Node<'_> {
        Node { tape: &self.tape, at: self.at }
    }
}

impl<'a> Node<'a> {
    pub fn token(self) -> Token<'a> {
        let [kind, first, second] = self.words();
        let number = || f64::from_bits(u64::from(second) << 32 | u64::from(first));
        match kind {
            BOOLEAN => Token::Boolean(first > 0),
            INTEGER => Token::Integer(number() as i64),
            FLOAT => Token::Float(number()),
            STRING => Token::String(self.as_str().unwrap_or_default()),
            ARRAY => Token::Array(first as usize),
            OBJECT => Token::Object(first as usize),
            _ => Token::Null,
        }
    }

    pub fn as_str(self) -> Option<&'a str> {
        let [STRING, start, end] = self.words() else { return None };
        self.tape.text.get(start as usize..end as usize)
    }

    /// Returns the next node: an array's first item, an object's first key, or a key's value.
    #[inline(always)]
    pub fn following(self) -> Self {
        Self { at: self.at + WORDS, ..self }
    }

    /// Returns the node after this value and all of its children.
    pub fn sibling(self) -> Self {
        match self.words() {
            [ARRAY | OBJECT, _, end] => Self { at: end as usize, ..self },
            _ => self.following(),
        }
    }

    fn field(self, name: &str) -> Option<Self> {
        let Token::Object(count) = self.token() else { return None };
        let mut key = self.following();
        for _ in 0..count {
            let value = key.following();
            if key.as_str() == Some(name) {
                return (value.words()[0] != NULL).then_some(value);
            }
            key = value.sibling();
        }
        None
    }

    #[inline(always)]
    fn words(self) -> [u32; WORDS] {
        match self.tape.words.get(self.at..) {
            Some(&[kind, first, second, ..]) => [kind, first, second],
            _ => [NULL; WORDS],
        }
    }
}

/// The value's integers must be safe in JavaScript. That holds for every value that came from the host or was encoded
/// for it.
impl From<&Value> for Json {
    fn from(value: &Value) -> Self {
        let mut tape = Tape::default();
        tape.add(value);
        Self { tape: Rc::new(tape), at: 0 }
    }
}

impl Tape {
    fn add(&mut self, value: &Value) {
        let start = self.words.len();
        match value {
            Value::Null => self.push(NULL, 0, 0),
            Value::Bool(is_true) => self.push(BOOLEAN, usize::from(*is_true), 0),
            Value::Number(number) => {
                let bits = number.as_f64().unwrap_or_default().to_bits();
                self.push(if number.is_f64() { FLOAT } else { INTEGER }, bits as u32 as usize, (bits >> 32) as usize);
            }
            Value::String(text) => self.add_text(text),
            Value::Array(items) => {
                self.push(ARRAY, items.len(), 0);
                items.iter().for_each(|item| self.add(item));
                self.words[start + 2] = self.words.len() as u32;
            }
            Value::Object(fields) => {
                self.push(OBJECT, fields.len(), 0);
                for (key, field) in fields {
                    self.add_text(key);
                    self.add(field);
                }
                self.words[start + 2] = self.words.len() as u32;
            }
        }
    }

    fn add_text(&mut self, text: &str) {
        self.push(STRING, self.text.len(), self.text.len() + text.len());
        self.text.push_str(text);
    }

    #[inline(never)]
    fn push(&mut self, kind: u32, first: usize, second: usize) {
        self.words.extend_from_slice(&[kind, first as u32, second as u32]);
    }
}
