//! The result of checking a tree against a schema: typed values, each with its range. Games read these, not nodes.

use serde_json::{Map, Value as Json};

use super::schema::{Field, Mapping, Presence, Type};
use super::tree::{Entry, Node};
use crate::base::{Spanned, TextRange};

pub struct Value<'t> {
    pub node: &'t Node,
    pub(super) data: Data<'t>,
}

pub(super) enum Data<'t> {
    Null,
    /// A value that does not fit its type. Its error has been reported.
    Invalid,
    Text(&'t str),
    Integer(i64),
    Number(f64),
    Boolean(bool),
    /// An index into the type's choices.
    Choice(usize),
    Record(Record<'t>),
    List(Vec<Value<'t>>),
    Map(Vec<(Value<'t>, Value<'t>)>),
    /// The game reads the node itself.
    Raw,
}

impl<'t> Value<'t> {
    pub fn range(&self) -> TextRange {
        self.node.range
    }

    pub fn text(&self) -> Option<&'t str> {
        if let Data::Text(text) = self.data { Some(text) } else { None }
    }

    /// The text, with its place inside any quotes.
    pub fn name(&self) -> Option<Spanned<String>> {
        Some(Spanned { value: self.text()?.to_owned(), range: self.node.inner_range() })
    }

    pub fn integer(&self) -> Option<i64> {
        if let Data::Integer(integer) = self.data { Some(integer) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Data::Number(number) = self.data { Some(number) } else { None }
    }

    fn boolean(&self) -> Option<bool> {
        if let Data::Boolean(boolean) = self.data { Some(boolean) } else { None }
    }

    /// The chosen one of `all`, which lists the same things as the schema, in the same order.
    pub fn choice<T: Copy>(&self, all: &[T]) -> Option<T> {
        if let Data::Choice(index) = self.data { all.get(index).copied() } else { None }
    }

    pub fn record(&self) -> Option<&Record<'t>> {
        if let Data::Record(record) = &self.data { Some(record) } else { None }
    }

    pub fn items(&self) -> &[Value<'t>] {
        if let Data::List(items) = &self.data { items } else { &[] }
    }

    pub fn pairs(&self) -> &[(Value<'t>, Value<'t>)] {
        if let Data::Map(pairs) = &self.data { pairs } else { &[] }
    }

    fn to_json(&self) -> Json {
        match &self.data {
            Data::Null | Data::Invalid | Data::Raw => Json::Null,
            Data::Text(text) => (*text).into(),
            Data::Choice(_) => self.node.text().into(),
            Data::Integer(integer) => (*integer).into(),
            Data::Number(number) => (*number).into(),
            Data::Boolean(boolean) => (*boolean).into(),
            Data::Record(record) => record.to_json().into(),
            Data::List(items) => items.iter().map(Self::to_json).collect(),
            Data::Map(pairs) => {
                pairs.iter().map(|(key, value)| (key.node.text().unwrap_or_default(), value.to_json())).collect()
            }
        }
    }
}

/// A mapping with known keys.
pub struct Record<'t> {
    pub(super) mapping: &'static Mapping,
    pub(super) fields: Vec<(&'static Field, &'t Entry, Value<'t>)>,
}

impl<'t> Record<'t> {
    /// The value of a key, if it is there and valid.
    pub fn get(&self, key: &str) -> Option<&Value<'t>> {
        self.given(key).filter(|value| !matches!(value.data, Data::Invalid))
    }

    /// The value of a key, if it is there and not null, valid or not.
    pub fn given(&self, key: &str) -> Option<&Value<'t>> {
        let (_, _, value) = self.fields.iter().find(|(field, ..)| field.key == key)?;
        (!matches!(value.data, Data::Null)).then_some(value)
    }

    /// The entry of a key, whatever its value.
    pub fn entry(&self, key: &str) -> Option<&'t Entry> {
        self.fields.iter().find(|(field, ..)| field.key == key).map(|&(_, entry, _)| entry)
    }

    pub fn text(&self, key: &str) -> Option<&'t str> {
        self.get(key)?.text()
    }

    pub fn choice<T: Copy>(&self, key: &str, all: &[T]) -> Option<T> {
        self.get(key)?.choice(all)
    }

    pub fn record(&self, key: &str) -> Option<&Record<'t>> {
        self.get(key)?.record()
    }

    pub fn items(&self, key: &str) -> &[Value<'t>] {
        self.get(key).map_or(&[], Value::items)
    }

    pub fn pairs(&self, key: &str) -> &[(Value<'t>, Value<'t>)] {
        self.get(key).map_or(&[], Value::pairs)
    }

    pub fn integer(&self, key: &str) -> Option<i64> {
        self.or_default(key, Value::integer)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.or_default(key, Value::number)
    }

    pub fn boolean(&self, key: &str) -> Option<bool> {
        self.or_default(key, Value::boolean)
    }

    /// Its values, with the default of each key that is left out.
    pub fn to_json(&self) -> Map<String, Json> {
        let value = |field: &Field| match (self.given(field.key), field.presence, &field.ty) {
            (Some(value), ..) => Some(value.to_json()),
            (None, Presence::Default(_), Type::Record(mapping)) => {
                Some(Self { mapping, fields: Vec::new() }.to_json().into())
            }
            (None, Presence::Default(text), _) => serde_json::from_str(text).ok(),
            (None, ..) => None,
        };
        self.mapping.fields.iter().filter_map(|field| Some((field.key.to_owned(), value(field)?))).collect()
    }

    fn or_default<T: std::str::FromStr>(&self, key: &str, read: impl Fn(&Value<'t>) -> Option<T>) -> Option<T> {
        match (self.given(key), self.mapping.field(key)?.presence) {
            (Some(value), _) => read(value),
            (None, Presence::Default(text)) => text.parse().ok(),
            (None, _) => None,
        }
    }
}
