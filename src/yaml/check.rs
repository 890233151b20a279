//! Checks a tree against a schema.

use super::scalar::{Meaning, meaning_of};
use super::schema::{Choice, Field, LowerBound, Mapping, Presence, Schema, Type};
use super::tree::{Entry, Kind, Node, Style, Tree};
use super::value::{Data, Record, Value};
use super::{SCHEMA, YAML_SYNTAX};
use crate::base::words::{closest, list, quoted};
use crate::base::{Finding, Source, TextEdit, TextRange};

/// Reports syntax and schema errors, and returns whatever was valid.
pub fn check<'t>(schema: &Schema, source: &Source, tree: &'t Tree, findings: &mut Vec<Finding>) -> Record<'t> {
    findings.extend(tree.errors.iter().map(|error| Finding::new(&YAML_SYNTAX, error.range, &error.message)));
    let mut checker = Checker { source, lenient: schema.lenient, complete: !tree.truncated, findings };
    let first_line = source.line_range(0);
    match &tree.root {
        Some(root) if !matches!(root.kind, Kind::Map { .. } | Kind::Empty | Kind::Broken) => {
            let message =
                format!("{} is made of `key: value` lines, but this is {}", schema.root.name, describe_node(root));
            checker.report(checker.first_line_of(root), message);
            Record { mapping: schema.root, fields: Vec::new() }
        }
        _ => checker.record(
            schema.root,
            tree.entries(),
            tree.entries().first().map_or(first_line, |first| first.key.range),
        ),
    }
}

struct Checker<'a> {
    source: &'a Source,
    lenient: bool,
    /// Whether the whole file was read, so that a key that is not in the tree really is missing.
    complete: bool,
    findings: &'a mut Vec<Finding>,
}

/// What a message calls a value, and where to point when the value itself takes up no room.
#[derive(Clone, Copy)]
struct ValueLabel<'a> {
    name: &'a str,
    anchor: TextRange,
}

impl Checker<'_> {
    fn record<'t>(&mut self, mapping: &'static Mapping, entries: &'t [Entry], anchor: TextRange) -> Record<'t> {
        let mut record = Record { mapping, fields: Vec::new() };
        let mut misspelt = Vec::new();
        for entry in entries {
            match mapping.field(entry.name()).filter(|field| self.lenient || field.key == entry.name()) {
                Some(field) if record.entry(field.key).is_some() => {
                    self.report(entry.key.range, format!("`{}` appears twice here; remove one of the two", field.key));
                }
                Some(field) => record.fields.push((field, entry, self.field(field, entry))),
                None => misspelt.extend(self.unknown_key(mapping, entries, entry)),
            }
        }
        for field in mapping.fields {
            let is_missing = record.entry(field.key).is_none() && !misspelt.contains(&field.key);
            if field.presence == Presence::Required && is_missing && self.complete {
                let message = format!("{} needs `{}`: {}", mapping.name, field.key, field.ty.describe());
                self.findings.push(Finding::new(&SCHEMA, anchor, message).detail("key", field.key));
            }
        }
        record
    }

    /// Reports an unknown key, and returns the key that was probably meant.
    fn unknown_key(&mut self, mapping: &Mapping, entries: &[Entry], entry: &Entry) -> Option<&'static str> {
        let keys = || mapping.fields.iter().map(|field| field.key);
        // Only the first entries are searched, since searching all of them for each unknown key would be quadratic.
        let siblings = &entries[..entries.len().min(64)];
        let meant = closest(entry.name(), keys().filter(|&key| siblings.iter().all(|other| other.name() != key)));
        let advice = match meant {
            Some(key) => format!("did you mean `{key}`?"),
            None => format!("{} takes {}", mapping.name, list(keys(), "and")),
        };
        let finding = Finding::new(&SCHEMA, entry.key.range, format!("unknown key {}; {advice}", quoted(entry.name())));
        self.findings.push(with_spelling_fix(finding.detail("key", entry.name()), &entry.key, meant));
        meant
    }

    fn field<'t>(&mut self, field: &Field, entry: &'t Entry) -> Value<'t> {
        let may_be_null =
            field.presence == Presence::Optional || (self.lenient && field.presence != Presence::Required);
        if may_be_null && entry.value.meaning() == Some(Meaning::Null) {
            return Value { node: &entry.value, data: Data::Null };
        }
        self.value(&field.ty, &entry.value, ValueLabel { name: &format!("`{}`", field.key), anchor: entry.key.range })
    }

    fn value<'t>(&mut self, ty: &Type, node: &'t Node, label: ValueLabel<'_>) -> Value<'t> {
        let data = match (ty, &node.kind) {
            (Type::Rows, _) => Some(Data::Raw),
            (_, Kind::Broken) => Some(Data::Invalid),
            (Type::Identifier, _) => self.text(node).filter(|text| is_identifier(text)).map(Data::Text),
            (Type::Boolean, _) => {
                if let Some(Meaning::Boolean(value)) = node.meaning() {
                    Some(Data::Boolean(value))
                } else {
                    None
                }
            }
            (&Type::Number(lower_bound), _) => number(node, lower_bound).map(Data::Number),
            (&Type::List { item, least }, Kind::List { items, .. }) if items.len() >= least => {
                Some(self.list(item, items, label))
            }
            (&Type::Pair { item, .. }, Kind::List { items, .. }) if items.len() == 2 => {
                Some(self.list(item, items, label))
            }
            (Type::Text, _) => self.text(node).map(Data::Text),
            (Type::NonEmptyText, _) => self.text(node).filter(|text| !text.trim().is_empty()).map(Data::Text),
            (Type::Character, _) => self.text(node).filter(|text| text.chars().count() == 1).map(Data::Text),
            (&Type::Integer { min, max }, _) => {
                self.integer(node).filter(|n| (min..=max).contains(n)).map(Data::Integer)
            }
            (Type::Choice(choices), _) => self.choice(choices, node).map(Data::Choice),
            (Type::Words, Kind::Scalar { .. } | Kind::List { .. }) => Some(Data::Raw),
            (Type::Record(mapping), Kind::Map { entries, .. }) => {
                Some(Data::Record(self.record(mapping, entries, label.anchor)))
            }
            (Type::Map { key, value }, Kind::Map { entries, .. }) => {
                Some(Data::Map(entries.iter().map(|entry| self.pair(key, value, entry, label)).collect()))
            }
            _ => None,
        };
        if data.is_none() {
            self.mismatch(ty, node, label);
        }
        Value { node, data: data.unwrap_or(Data::Invalid) }
    }

    fn list<'t>(&mut self, ty: &Type, items: &'t [Node], list: ValueLabel<'_>) -> Data<'t> {
        let name = format!("each item of {}", list.name.trim_start_matches("each item of "));
        let check = |item: &'t Node| {
            let anchor = match item.entries().first() {
                Some(first) if !item.is_alias => first.key.range,
                _ => item.range,
            };
            self.value(ty, item, ValueLabel { name: &name, anchor })
        };
        Data::List(items.iter().map(check).collect())
    }

    fn pair<'t>(&mut self, key: &Type, value: &Type, entry: &'t Entry, map: ValueLabel<'_>) -> (Value<'t>, Value<'t>) {
        let anchor = entry.key.range;
        (
            self.value(key, &entry.key, ValueLabel { name: &format!("a key of {}", map.name), anchor }),
            self.value(value, &entry.value, ValueLabel { name: &quoted(entry.name()), anchor }),
        )
    }

    fn text<'t>(&self, node: &'t Node) -> Option<&'t str> {
        if self.lenient || node.meaning() == Some(Meaning::Text) { node.text() } else { None }
    }

    fn integer(&self, node: &Node) -> Option<i64> {
        match node.meaning()? {
            // Someone who writes `010` in a format of ours means ten.
            _ if self.lenient => node.text()?.trim().parse().ok(),
            Meaning::Integer(integer) => Some(integer),
            _ => None,
        }
    }

    fn choice(&self, choices: &[Choice], node: &Node) -> Option<usize> {
        let word = self.text(node)?;
        let word = if self.lenient { word.trim().to_lowercase().replace([' ', '-'], "_") } else { word.to_owned() };
        choices.iter().position(|choice| choice.name == word)
    }

    fn mismatch(&mut self, ty: &Type, node: &Node, label: ValueLabel<'_>) {
        let range = if node.range.is_empty() { label.anchor } else { self.first_line_of(node) };
        let mut message = format!("{} must be {}, but it is {}", label.name, ty.describe(), describe_node(node));
        let word = node.text().unwrap_or_default();
        let lower = word.trim().to_lowercase().replace([' ', '-'], "_");
        let meant = match ty {
            Type::Choice(choices) => closest(word, choices.iter().map(|choice| choice.name)),
            Type::Identifier => Some(lower.as_str()).filter(|&lower| lower != word && is_identifier(lower)),
            _ => None,
        };
        if let Some(meant) = meant {
            message += &format!("; did you mean `{meant}`?");
        }
        let finding = with_spelling_fix(Finding::new(&SCHEMA, range, message), node, meant);
        let is_plain = node.style() == Some(Style::Plain);
        self.findings.push(match ty {
            Type::Text | Type::NonEmptyText | Type::Character | Type::Identifier
                if is_plain && meaning_of(word) != Meaning::Text =>
            {
                finding.fix("Put it in quotes", [TextEdit::replace(node.range, format!("\"{word}\""))])
            }
            Type::Integer { .. } | Type::Number(_) | Type::Boolean
                if !is_plain && !matches!(meaning_of(word), Meaning::Text | Meaning::Null) =>
            {
                let message = format!("{}; remove the quotes", finding.message);
                Finding { message, ..finding }.fix("Remove the quotes", [TextEdit::replace(node.range, word)])
            }
            _ => finding,
        });
    }

    /// The part of a node's range that is on its first line.
    fn first_line_of(&self, node: &Node) -> TextRange {
        TextRange::new(node.range.start, node.range.end.min(self.source.rest_of_line(node.range.start).end))
    }

    fn report(&mut self, range: TextRange, message: String) {
        self.findings.push(Finding::new(&SCHEMA, range, message));
    }
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

fn number(node: &Node, lower_bound: LowerBound) -> Option<f64> {
    let number = match node.meaning()? {
        Meaning::Integer(integer) => integer as f64,
        Meaning::Number(number) => number,
        _ => return None,
    };
    let is_high_enough = match lower_bound {
        LowerBound::None => true,
        LowerBound::Zero => number >= 0.0,
        LowerBound::AboveZero => number > 0.0,
    };
    (number.is_finite() && is_high_enough).then_some(number)
}

/// Adds a fix that replaces the node's text with the word that was meant, if there is one.
fn with_spelling_fix(finding: Finding, node: &Node, meant: Option<&str>) -> Finding {
    match meant {
        Some(word) => finding.fix(format!("Change to `{word}`"), [TextEdit::replace(node.inner_range(), word)]),
        None => finding,
    }
}

/// Describes what a node is, to complete the phrase "but it is …".
pub(super) fn describe_node(node: &Node) -> String {
    match (&node.kind, node.meaning()) {
        (Kind::List { items, .. }, _) if items.is_empty() => "an empty list".to_owned(),
        (Kind::List { items, .. }, _) => format!("a list of {}", items.len()),
        (Kind::Map { .. }, _) => "a mapping".to_owned(),
        (Kind::Scalar { text, .. }, _) if text.is_empty() => "empty".to_owned(),
        (Kind::Scalar { text, .. }, Some(Meaning::Text)) => format!("the text {}", quoted(text)),
        (Kind::Scalar { text, .. }, Some(Meaning::Boolean(value))) => {
            format!("{}, which YAML reads as {value}", quoted(text))
        }
        (Kind::Scalar { text, .. }, Some(Meaning::Null)) => format!("{}, which YAML reads as null", quoted(text)),
        (Kind::Scalar { text, .. }, _) => format!("the number {}", quoted(text).trim_matches('`')),
        _ => "empty".to_owned(),
    }
}
