//! The types of a contract, in between JSON Schema and Rust.

use std::collections::HashMap;

/// A type where it is used.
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
    /// The name that it gets unless another type wants it too.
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
        /// The field whose value is a variant's name. Without one, each variant is another kind of JSON value.
        tag: Option<String>,
        variants: Vec<(String, Shape)>,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Field {
    /// As it is in JSON.
    pub name: String,
    pub shape: Shape,
    pub presence: Presence,
    pub description: Option<String>,
    /// What the schema says and the type cannot, such as a pattern or a default.
    pub constraints: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Presence {
    Required,
    Optional,
    /// Leaving the field out means something else than `null`.
    OptionalApartFromNull,
}

#[derive(Default)]
pub struct Types {
    pub definitions: Vec<Definition>,
    /// For each definition, the Rust name of the first tool that uses it.
    pub owners: Vec<String>,
}

impl Types {
    /// Each tool's schema repeats the models that it shares with others. This keeps one of each, and updates `roots`.
    pub fn merge_equal(self, roots: &mut [Shape]) -> Self {
        // Types may be recursive, so all start in one group, which is split until nothing tells two members apart.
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
