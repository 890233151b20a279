//! The YAML tree and its nodes.

use std::sync::Arc;

use super::pyyaml::ScalarTag;
use crate::base::{Source, TextRange};

/// A YAML file with its aliases and merges resolved. A line that does not parse is left out and reported.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree {
    pub root: Option<Node>,
    /// The range of each comment, including its `#`.
    pub comments: Vec<TextRange>,
    pub errors: Vec<SyntaxError>,
    /// Whether part of the file could not be read at all, so that a key that seems to be missing may be there.
    pub truncated: bool,
    pub has_aliases: bool,
    pub repeated_keys: Vec<RepeatedKey>,
    /// The offsets where the parser needs a space that the text does without, in order.
    pub(super) missing_spaces: Vec<usize>,
}

impl Tree {
    pub fn parse(source: &Source) -> Self {
        super::recover::parse(source)
    }

    /// The entries of the top-level mapping.
    pub fn entries(&self) -> &[Entry] {
        self.root.as_ref().map_or(&[], Node::entries)
    }

    /// A top-level entry, in any letter case.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.name().eq_ignore_ascii_case(key))
    }

    /// The value of a top-level key, if it is a scalar.
    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.entry(key)?.value.text()
    }

    /// The range of a top-level key's value, or of the key if it has no value.
    pub fn range_of(&self, key: &str) -> Option<TextRange> {
        self.entry(key).map(|entry| if entry.value.range.is_empty() { entry.key.range } else { entry.value.range })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub range: TextRange,
    pub message: String,
}

/// A key that a mapping has more than once. Only its last entry is in the tree.
#[derive(Clone, Debug, PartialEq)]
pub struct RepeatedKey {
    pub ignored: Entry,
    /// Where the key is next written.
    pub again: TextRange,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// The node's range. It includes quotes, brackets and a block's `|`, but no anchor or tag.
    pub range: TextRange,
    pub kind: Kind,
    /// Whether the node is an alias. If so, `range` is the alias's, and the nodes inside keep the original's ranges.
    pub is_alias: bool,
    pub(super) tag: Option<ScalarTag>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Nothing was written, which means null.
    Empty,
    Scalar {
        text: Arc<str>,
        style: Style,
    },
    List {
        items: Vec<Node>,
        flow: bool,
    },
    Map {
        entries: Vec<Entry>,
        flow: bool,
    },
    /// A value that did not parse. Its error has been reported.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    /// Plain, and declared to be text with `!!str`.
    Tagged,
    SingleQuoted,
    DoubleQuoted,
    Literal {
        indent: usize,
    },
    Folded,
}

impl Node {
    pub(super) fn new(range: TextRange, kind: Kind) -> Self {
        Self { range, kind, is_alias: false, tag: None }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn style(&self) -> Option<Style> {
        match self.kind {
            Kind::Scalar { style, .. } => Some(style),
            _ => None,
        }
    }

    pub fn items(&self) -> &[Node] {
        match &self.kind {
            Kind::List { items, .. } => items,
            _ => &[],
        }
    }

    pub fn entries(&self) -> &[Entry] {
        match &self.kind {
            Kind::Map { entries, .. } => entries,
            _ => &[],
        }
    }

    /// The value of a key in a mapping.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.name() == key).map(|entry| &entry.value)
    }

    pub fn is_flow(&self) -> bool {
        matches!(self.kind, Kind::List { flow: true, .. } | Kind::Map { flow: true, .. })
    }

    /// The range without quotes.
    pub fn inner_range(&self) -> TextRange {
        match self.style() {
            Some(Style::SingleQuoted | Style::DoubleQuoted) if !self.is_alias => {
                TextRange::new(self.range.start + 1, self.range.end - 1)
            }
            _ => self.range,
        }
    }

    pub(super) fn children_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        let (items, entries): (&mut [Node], &mut [Entry]) = match &mut self.kind {
            Kind::List { items, .. } => (items, &mut []),
            Kind::Map { entries, .. } => (&mut [], entries),
            _ => (&mut [], &mut []),
        };
        items.iter_mut().chain(entries.iter_mut().flat_map(|entry| [&mut entry.key, &mut entry.value]))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: Node,
    pub value: Node,
    /// Whether the entry was written in another mapping, and merged into this one with `<<`.
    pub is_merged: bool,
}

impl Entry {
    pub fn name(&self) -> &str {
        self.key.text().unwrap_or_default()
    }

    pub fn range(&self) -> TextRange {
        self.key.range.cover(self.value.range)
    }
}
