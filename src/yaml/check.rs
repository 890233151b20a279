//! Checks a tree against a schema.

use super::pyyaml::{DUPLICATE_KEY, Python, YAML_INCOMPATIBLE, refused_syntax};
use super::scalar::{Meaning, meaning_of};
use super::schema::{Choice, Dialect, Field, Mapping, Presence, Schema, Type};
use super::tree::{Entry, Kind, Node, RepeatedKey, Style, Tree};
use super::value::{Data, Record, Value};
use super::{SCHEMA, YAML_SYNTAX, edit};
use crate::base::words::{closest, list, quoted};
use crate::base::{Finding, Source, TextEdit, TextRange};

/// Reports the faults of syntax and schema, and returns whatever was valid.
pub fn check<'t>(schema: &Schema, source: &Source, tree: &'t Tree, findings: &mut Vec<Finding>) -> Record<'t> {
    findings.extend(tree.errors.iter().map(|error| Finding::new(&YAML_SYNTAX, error.range, &error.message)));
    findings.extend(tree.repeated_keys.iter().map(|key| repeated_key(schema.dialect, source, key)));
    if schema.dialect == Dialect::Python {
        findings.extend(refused_syntax(source, tree));
    }
    let mut checker =
        Checker { source, lenient: schema.dialect == Dialect::Lenient, complete: !tree.truncated, findings };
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

fn repeated_key(dialect: Dialect, source: &Source, RepeatedKey { ignored, again }: &RepeatedKey) -> Finding {
    let name = quoted(ignored.name());
    if dialect == Dialect::Lenient {
        return Finding::new(&YAML_SYNTAX, *again, format!("{name} appears twice here; remove one of the two"));
    }
    let after = source.text()[ignored.range().end..].trim_start();
    let with_comma =
        after.strip_prefix(',').map_or(ignored.range().end, |rest| source.text().len() - rest.trim_start().len());
    Finding::new(&DUPLICATE_KEY, ignored.key.range, format!("{name} appears again below, so the game ignores this one"))
        .related([*again], "the one that counts")
        .fix("Remove this one", [source.removal(TextRange::new(ignored.key.range.start, with_comma))])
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
        let is_null =
            entry.value.meaning() == Some(Meaning::Null) || (!self.lenient && Python::of(&entry.value) == Python::None);
        if may_be_null && is_null {
            return Value { node: &entry.value, data: Data::Null };
        }
        self.value(&field.ty, &entry.value, ValueLabel { name: &format!("`{}`", field.key), anchor: entry.key.range })
    }

    fn value<'t>(&mut self, ty: &Type, node: &'t Node, label: ValueLabel<'_>) -> Value<'t> {
        let data = match (ty, &node.kind) {
            (Type::Rows, _) => {
                // The rows are read elsewhere, but the game may not take each of them for text.
                node.items().iter().for_each(|row| _ = self.text(row));
                Some(Data::Raw)
            }
            (_, Kind::Broken) => Some(Data::Invalid),
            (Type::Identifier, _) => self.text(node).filter(|text| is_identifier(text)).map(Data::Text),
            (Type::Boolean, _) => self.boolean(node).map(Data::Boolean),
            (&Type::Number(lower_bound), _) => {
                self.number(node).filter(|&number| lower_bound.admits(number)).map(Data::Number)
            }
            (&Type::List { item, least }, Kind::List { items, .. }) if items.len() >= least => {
                Some(self.list(item, items, label))
            }
            (&Type::Pair { item, .. }, Kind::List { items, .. }) if items.len() == 2 => {
                Some(self.list(item, items, label))
            }
            (Type::Text, _) => self.text(node).map(Data::Text),
            (Type::NonEmptyText, _) => {
                let is_empty = |text: &str| if self.lenient { text.trim().is_empty() } else { text.is_empty() };
                let is_empty = node.text().is_none_or(is_empty);
                self.text(node).filter(|_| !is_empty).map(Data::Text)
            }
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

    fn text<'t>(&mut self, node: &'t Node) -> Option<&'t str> {
        if self.lenient {
            return node.text();
        }
        let apparent = node.text().filter(|_| node.meaning() == Some(Meaning::Text));
        self.as_game_reads(node, Python::to_str, apparent, |text| edit::scalar(text, Style::DoubleQuoted))
    }

    fn integer(&mut self, node: &Node) -> Option<i64> {
        if self.lenient {
            // Someone who writes `010` in a format of ours means ten.
            return node.text()?.trim().parse().ok();
        }
        let apparent = if let Meaning::Integer(integer) = node.meaning()? { Some(integer) } else { None };
        self.as_game_reads(node, Python::to_int, apparent, i64::to_string)
    }

    fn number(&mut self, node: &Node) -> Option<f64> {
        let apparent = match node.meaning()? {
            Meaning::Integer(integer) => Some(integer as f64),
            Meaning::Number(number) => Some(number).filter(|number| number.is_finite()),
            _ => None,
        };
        self.as_game_reads(node, Python::to_float, apparent, f64::to_string)
    }

    fn boolean(&mut self, node: &Node) -> Option<bool> {
        let apparent = if let Meaning::Boolean(value) = node.meaning()? { Some(value) } else { None };
        self.as_game_reads(node, Python::to_bool, apparent, bool::to_string)
    }

    /// The value that the game gets from a scalar. If it gets none, but the scalar appears to have one, that is
    /// returned, with a warning whose fix writes it as `spell` does.
    fn as_game_reads<'t, T>(
        &mut self,
        node: &'t Node,
        convert: fn(Python<'t>) -> Option<T>,
        apparent: Option<T>,
        spell: fn(&T) -> String,
    ) -> Option<T> {
        if self.lenient {
            return apparent;
        }
        let read = Python::of(node);
        if let Some(value) = convert(read) {
            return Some(value);
        }
        let spelling = spell(apparent.as_ref()?);
        let message = format!("the game reads {} as {}, and refuses that here", quoted(node.text()?), read.kind());
        let edit = TextEdit::replace(self.range_with_tag(node), &spelling);
        let finding = Finding::new(&YAML_INCOMPATIBLE, self.first_line_of(node), message);
        self.findings.push(finding.fix(format!("Write it as {}", quoted(&spelling)), [edit]));
        apparent
    }

    fn choice(&mut self, choices: &[Choice], node: &Node) -> Option<usize> {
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

    fn range_with_tag(&self, node: &Node) -> TextRange {
        if node.tag.is_none() || node.is_alias {
            return node.range;
        }
        let before = &self.source.text()[..node.range.start];
        let start = before.rfind('!').map_or(before.len(), |last| before[..last].trim_end_matches('!').len());
        TextRange::new(start, node.range.end)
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
