//! The intermediate representation of a contract's types, between JSON Schema and Rust.

use std::collections::HashMap;

/// A type as it is written in a field or a tool. Structs and enums are referred to by index.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Shape {
    Any,
    Null,
    Boolean,
    Integer,
    Unsigned,
    Float,
    Decimal,
    String,
    /// An object with no fields.
    Empty,
    Nullable(Box<Shape>),
    List(Box<Shape>),
    Map(Box<Shape>),
    /// A map whose keys are the values of an enum of strings.
    KeyedMap {
        key: Box<Shape>,
        value: Box<Shape>,
    },
    Tuple(Vec<Shape>),
    /// An index into [`Types::definitions`].
    Defined(usize),
}

/// A struct or an enum.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Definition {
    /// The preferred Rust name, which is used unless it collides with another.
    pub name: String,
    pub description: Option<String>,
    pub body: Body,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Body {
    Struct {
        fields: Vec<Field>,
        /// The type of the entries that `fields` does not name, if the schema provides for any.
        others: Option<Shape>,
    },
    /// One of several strings, each with its description.
    Strings(Vec<(String, Option<String>)>),
    Union {
        /// The field whose value names the variant. In an untagged union, each variant is a different JSON kind.
        tag: Option<String>,
        variants: Vec<(String, Shape)>,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Field {
    /// The field's name in JSON.
    pub name: String,
    pub shape: Shape,
    pub presence: Presence,
    pub description: Option<String>,
    /// The constraints that the Rust type cannot express, such as a pattern or a default.
    pub constraints: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Presence {
    Required,
    Optional,
    /// The field is optional, and omitting it means something different from `null`.
    OptionalApartFromNull,
}

#[derive(Default)]
pub struct Types {
    pub definitions: Vec<Definition>,
    /// For each definition, the Rust name of the first tool that uses it.
    pub owners: Vec<String>,
}

impl Types {
    /// Deduplicates the definitions and updates `roots`. Each tool's schema repeats the models that it shares with
    /// other tools.
    pub fn merge_equal(self, roots: &mut [Shape]) -> Self {
        // Types may be recursive, so this uses partition refinement: all definitions start in one group, and groups are
        // split until their members are indistinguishable.
        let mut groups = vec![0; self.definitions.len()];
        loop {
            let mut merged = Self::default();
            let mut group_of = HashMap::new();
            let mut next_groups = Vec::new();
            for (definition, owner) in self.definitions.iter().zip(&self.owners) {
                let mut definition = definition.clone();
                definition.body.renumber(&groups);
                let group = group_of.entry(definition).or_insert_with_key(|definition| {
                    merged.definitions.push(definition.clone());
                    merged.owners.push(owner.clone());
                    merged.owners.len() - 1
                });
                next_groups.push(*group);
            }
            if next_groups == groups {
                for root in roots {
                    root.renumber(&groups);
                }
                return merged;
            }
            groups = next_groups;
        }
    }
}

impl Body {
    fn renumber(&mut self, numbers: &[usize]) {
        let shapes: Vec<_> = match self {
            Self::Struct { fields, others } => fields.iter_mut().map(|field| &mut field.shape).chain(others).collect(),
            Self::Strings(_) => Vec::new(),
            Self::Union { variants, .. } => variants.iter_mut().map(|(_, shape)| shape).collect(),
        };
        for shape in shapes {
            shape.renumber(numbers);
        }
    }
}

impl Shape {
    fn renumber(&mut self, numbers: &[usize]) {
        match self {
            Self::Defined(index) => *index = numbers[*index],
            Self::Nullable(inner) | Self::List(inner) | Self::Map(inner) => inner.renumber(numbers),
            Self::KeyedMap { key, value } => {
                key.renumber(numbers);
                value.renumber(numbers);
            }
            Self::Tuple(items) => {
                for item in items {
                    item.renumber(numbers);
                }
            }
            _ => {}
        }
    }
}
