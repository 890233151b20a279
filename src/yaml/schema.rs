//! A file format as a table. One table drives validation, hover, completion and the JSON Schema.

use super::tree::{Node, Tree};
use crate::base::words::list;
use crate::base::{Markup, TextRange};

pub struct Schema {
    pub root: &'static Mapping,
    pub dialect: Dialect,
}

/// Which spellings of keys and values a format takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// For a format of our own: any letter case, numbers in quotes, and numbers as text.
    Lenient,
    /// For a format that a Python game reads too: whatever PyYAML and pydantic take, with the values that they give.
    Python,
}

pub struct Mapping {
    /// What one of these is called in a message, such as "a level".
    pub name: &'static str,
    pub fields: &'static [Field],
}

pub struct Field {
    pub key: &'static str,
    pub ty: Type,
    pub presence: Presence,
    /// The key's documentation, in Markdown.
    pub doc: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Required,
    /// May be left out, or be null.
    Optional,
    /// May be left out, and then has this value, written as YAML.
    Default(&'static str),
}

pub enum Type {
    Text,
    NonEmptyText,
    Character,
    /// Lower-case letters, digits and `_`, starting with a letter.
    Identifier,
    Boolean,
    Number(LowerBound),
    List {
        item: &'static Type,
        least: usize,
    },
    /// A list of exactly two, which messages show as `shape`.
    Pair {
        item: &'static Type,
        shape: &'static str,
    },
    Integer {
        min: i64,
        max: i64,
    },
    Choice(&'static [Choice]),
    Record(&'static Mapping),
    Map {
        key: &'static Type,
        value: &'static Type,
    },
    /// Text, or a list of texts, that the game reads further.
    Words,
    /// A grid. [`super::RowReader`] checks it.
    Rows,
}

/// The lower bound of a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LowerBound {
    None,
    Zero,
    AboveZero,
}

impl LowerBound {
    pub fn admits(self, number: f64) -> bool {
        match self {
            Self::None => true,
            Self::Zero => number >= 0.0,
            Self::AboveZero => number > 0.0,
        }
    }
}

pub struct Choice {
    pub name: &'static str,
    /// The choice's documentation, in Markdown.
    pub doc: &'static str,
}

impl Field {
    pub const fn new(key: &'static str, ty: Type, presence: Presence, doc: &'static str) -> Self {
        Self { key, ty, presence, doc }
    }

    pub fn describe(&self) -> Markup {
        let presence = match self.presence {
            Presence::Required => "required".to_owned(),
            Presence::Optional => "optional".to_owned(),
            Presence::Default(value) => format!("default {value}"),
        };
        Markup::titled(self.key, &format!("{} · {presence}", self.ty.describe())).prose(self.doc)
    }
}

impl Mapping {
    /// Finds a field by its key, in any letter case.
    pub fn field(&self, key: &str) -> Option<&'static Field> {
        self.fields.iter().find(|field| field.key.eq_ignore_ascii_case(key))
    }
}

impl Type {
    pub const fn at_least(min: i64) -> Self {
        Self::Integer { min, max: i64::MAX }
    }

    /// Describes the type, to complete the phrase "must be …".
    pub fn describe(&self) -> String {
        match self {
            Self::Text => "text".to_owned(),
            Self::NonEmptyText => "text that is not empty".to_owned(),
            Self::Character => "a single character".to_owned(),
            Self::Identifier => "a lower-case name, such as `red_onion`".to_owned(),
            Self::Boolean => "true or false".to_owned(),
            Self::Number(LowerBound::None) => "a number".to_owned(),
            Self::Number(LowerBound::Zero) => "a number, 0 or more".to_owned(),
            Self::Number(LowerBound::AboveZero) => "a number above 0".to_owned(),
            Self::List { least: 0, .. } => "a list".to_owned(),
            Self::List { least, .. } => format!("a list of {least} or more"),
            Self::Pair { shape, .. } => (*shape).to_owned(),
            Self::Integer { min: i64::MIN, .. } => "a whole number".to_owned(),
            Self::Integer { min, max: i64::MAX } => format!("a whole number, {min} or more"),
            Self::Integer { min, max } => format!("a whole number from {min} to {max}"),
            Self::Choice(choices) => list(choices.iter().map(|choice| choice.name), "or"),
            Self::Record(_) | Self::Map { .. } => "a mapping".to_owned(),
            Self::Words => "text or a list".to_owned(),
            Self::Rows => "a list of rows".to_owned(),
        }
    }
}

impl Schema {
    /// What the key or the chosen word at `offset` means.
    pub fn describe_at(&self, tree: &Tree, offset: usize) -> Option<(TextRange, Markup)> {
        describe_at(&Type::Record(self.root), tree.root.as_ref()?, offset)
    }
}

fn describe_at(ty: &Type, node: &Node, offset: usize) -> Option<(TextRange, Markup)> {
    let entry = || node.entries().iter().find(|entry| entry.range().contains(offset));
    match ty {
        Type::Record(mapping) => {
            let entry = entry()?;
            let field = mapping.field(entry.name())?;
            if entry.key.range.contains(offset) {
                return Some((entry.key.range, field.describe()));
            }
            describe_at(&field.ty, &entry.value, offset)
        }
        Type::List { item, .. } => {
            describe_at(item, node.items().iter().find(|item| item.range.contains(offset))?, offset)
        }
        Type::Map { value, .. } => describe_at(value, &entry()?.value, offset),
        Type::Choice(choices) if node.range.contains(offset) => {
            let word = node.text()?;
            let choice = choices.iter().find(|choice| choice.name.eq_ignore_ascii_case(word))?;
            Some((node.range, Markup::titled(choice.name, "").prose(choice.doc)))
        }
        _ => None,
    }
}
