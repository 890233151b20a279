//! Turns the parser's events into a tree, resolving aliases and merges within fixed limits.

use std::collections::HashMap;

use granit_parser::{ErrorKind, Event, ScalarStyle, StructureStyle};

use super::events::{Located, ParseStop, for_each_event};
use super::pyyaml::ScalarTag;
use super::tree::{Entry, Kind, Node, RepeatedKey, Style, SyntaxError, Tree};
use crate::base::words::thousands;
use crate::base::{Source, TextRange};

const DEEPEST: usize = 64;
const MOST_NODES: usize = 100_000;
const MOST_REPEATED_MIB: usize = 16;

/// Parses `text`, which is `source` with the ranges in `masked` blanked. If the parser gives up, this returns the tree
/// so far and the reason.
pub fn build(source: &Source, text: &str, masked: &[TextRange], missing_spaces: &[usize]) -> (Tree, Option<ParseStop>) {
    let mut builder = Builder {
        source,
        masked,
        tree: Tree { missing_spaces: missing_spaces.to_vec(), ..Tree::default() },
        open: Vec::new(),
        anchors: HashMap::new(),
        nodes: 0,
        repeated: 0,
        last_end: 0,
    };
    let stop = for_each_event(text, missing_spaces, |located| builder.event(located)).err().map(|stop| match stop {
        ParseStop::Syntax { offset, kind: ErrorKind::RecursionLimitExceeded, .. } => too_deep(TextRange::empty(offset)),
        stop => stop,
    });
    while !builder.open.is_empty() {
        builder.close(None);
    }
    builder.tree.comments.sort();
    (builder.tree, stop)
}

struct Builder<'a> {
    source: &'a Source,
    masked: &'a [TextRange],
    tree: Tree,
    open: Vec<Collection>,
    anchors: HashMap<usize, Anchored>,
    nodes: usize,
    /// The bytes of text that aliases have repeated.
    repeated: usize,
    /// Where the last key or value ended.
    last_end: usize,
}

/// A list or mapping whose end has not been seen. A mapping's children alternate between keys and values.
struct Collection {
    start: usize,
    is_map: bool,
    flow: bool,
    anchor: usize,
    children: Vec<Node>,
    nodes_before: usize,
    height: usize,
}

/// A node that has an anchor, with what an alias of it adds to the count of nodes and to the nesting.
struct Anchored {
    node: Node,
    size: usize,
    height: usize,
}

impl Builder<'_> {
    fn event(&mut self, Located { event, range, indent, .. }: Located<'_>) -> Result<(), ParseStop> {
        let second_document = self.open.is_empty() && self.tree.root.is_some();
        match event {
            Event::Comment { .. } => self.tree.comments.push(range),
            // A closing `---` starts a document with nothing in it, which loses nothing.
            Event::Scalar { style: ScalarStyle::Plain { implicit: true, .. }, .. } if second_document => {}
            _ if second_document && event.is_node() => {
                let message = "a second YAML document starts here; a file holds one level".to_owned();
                return Err(ParseStop::Refused(SyntaxError { range: self.source.rest_of_line(range.start), message }));
            }
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let tag = tag.and_then(|tag| ScalarTag::of(&tag));
                let node = Node { tag, ..self.scalar(&value, style, tag == Some(ScalarTag::Str), range, indent) };
                self.count(1, 0, node.range)?;
                self.add(node, anchor_id, 1, 0);
            }
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, range)?,
            Event::SequenceStart { style, anchor_id, .. } => self.begin(false, style, anchor_id, range)?,
            Event::MappingStart { style, anchor_id, .. } => self.begin(true, style, anchor_id, range)?,
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.close(Some(range)),
            _ => {}
        }
        Ok(())
    }

    fn scalar(&self, value: &str, style: ScalarStyle, is_text: bool, range: TextRange, indent: usize) -> Node {
        let (style, range) = match style {
            ScalarStyle::Plain { implicit: true, .. } => return self.empty(range.start),
            ScalarStyle::SingleQuoted { .. } => (Style::SingleQuoted, range),
            ScalarStyle::DoubleQuoted { .. } => (Style::DoubleQuoted, range),
            ScalarStyle::Literal { .. } => (Style::Literal { indent }, self.block_range(range)),
            ScalarStyle::Folded { .. } => (Style::Folded, self.block_range(range)),
            _ => (if is_text { Style::Tagged } else { Style::Plain }, range),
        };
        Node::new(range, Kind::Scalar { text: value.into(), style })
    }

    /// Makes the node for a missing value. It sits just after its `:` or `-`, which is where the value would be typed.
    fn empty(&self, near: usize) -> Node {
        let text = self.source.text();
        let line = self.source.line_range(self.source.line_of(near));
        let in_block_list = self.open.last().is_some_and(|parent| !parent.is_map && !parent.flow);
        let at = if in_block_list {
            line.end - text[line].trim_start().trim_start_matches('-').len()
        } else {
            let after_key = text[self.last_end..].trim_start_matches([' ', '\t']);
            after_key.strip_prefix(':').map_or(near, |rest| text.len() - rest.len())
        };
        let rest = self.source.rest_of_line(at);
        match self.masked.iter().find(|masked| rest.contains(masked.start)) {
            Some(&range) => Node::new(range, Kind::Broken),
            None => {
                // Lines that are indented with anything but spaces were meant to be the value, and have been reported.
                let is_lost = text[rest.end..].trim_start_matches([' ', '\r', '\n']).starts_with(['\t', '\u{a0}'])
                    && !self.masked.is_empty();
                Node::new(TextRange::empty(at), if is_lost { Kind::Broken } else { Kind::Empty })
            }
        }
    }

    /// The range of a block scalar, from its `|` or `>` to the end of its last line. The parser's own span leaves out
    /// the `|` and runs into the next line.
    fn block_range(&self, content: TextRange) -> TextRange {
        let source = self.source;
        let text = self.source.text();
        let header = (source.line_of(self.last_end)..=source.line_of(content.start)).find_map(|line| {
            let from = self.last_end.max(source.line_start(line));
            let code = text[source.rest_of_line(from)].split('#').next()?;
            code.find(['|', '>']).map(|column| from + column)
        });
        let start = header.unwrap_or(content.start);
        let last_line = source.line_of(start + text[TextRange::new(start, content.end)].trim_end().len());
        TextRange::new(start, source.line_range(last_line).end)
    }

    fn alias(&mut self, anchor: usize, range: TextRange) -> Result<(), ParseStop> {
        self.tree.has_aliases = true;
        let Some(&Anchored { size, height, .. }) = self.anchors.get(&anchor) else {
            let message = "this alias is inside the value that it names, so it would never end".to_owned();
            self.tree.errors.push(SyntaxError { range, message });
            self.add(Node::new(range, Kind::Broken), 0, 1, 0);
            return Ok(());
        };
        self.count(size, height, range)?;
        self.repeated += text_length(&self.anchors[&anchor].node);
        if self.repeated > MOST_REPEATED_MIB << 20 {
            let message = format!("the text that aliases repeat passes the limit of {MOST_REPEATED_MIB} MiB here");
            return Err(ParseStop::Refused(SyntaxError { range, message }));
        }
        self.add(Node { range, is_alias: true, ..self.anchors[&anchor].node.clone() }, 0, size, height);
        Ok(())
    }

    fn begin(&mut self, is_map: bool, style: StructureStyle, anchor: usize, range: TextRange) -> Result<(), ParseStop> {
        let nodes_before = self.nodes;
        self.count(1, 1, range)?;
        let flow = style == StructureStyle::Flow;
        self.open.push(Collection {
            start: range.start,
            is_map,
            flow,
            anchor,
            children: Vec::new(),
            nodes_before,
            height: 1,
        });
        Ok(())
    }

    fn close(&mut self, bracket: Option<TextRange>) {
        let Some(Collection { start, is_map, flow, anchor, children, nodes_before, height }) = self.open.pop() else {
            return;
        };
        let end = bracket.filter(|bracket| flow && !bracket.is_empty()).map_or(self.last_end, |bracket| bracket.end);
        let mut range = TextRange::new(start, end);
        if !flow && let Some(first) = children.first() {
            // For a list that is indented no more than its key, the parser reports a start after the first dash.
            let line = self.source.line_range(self.source.line_of(start.min(first.range.start)));
            let content = self.source.text()[line].trim_start();
            if !is_map && content.starts_with('-') {
                range.start = range.start.min(line.end - content.len());
            }
        }
        let kind = if is_map {
            Kind::Map { entries: self.pair_up(children), flow }
        } else {
            Kind::List { items: children, flow }
        };
        self.add(Node::new(range, kind), anchor, self.nodes - nodes_before, height);
    }

    /// Makes a mapping's entries. Of two with one key, the later counts, and a written one counts before a merged one.
    fn pair_up(&mut self, children: Vec<Node>) -> Vec<Entry> {
        let mut written = Vec::new();
        let mut merges = Vec::new();
        let mut children = children.into_iter();
        while let Some(key) = children.next() {
            let value = children.next().unwrap_or_else(|| Node::new(TextRange::empty(key.range.end), Kind::Broken));
            if key.text() == Some("<<") && key.style() == Some(Style::Plain) {
                merges.push(self.merge(&value));
            } else {
                // PyYAML reserves a lone `=`, but reads it as text where it is a key.
                let key =
                    if key.text() == Some("=") { Node { tag: key.tag.or(Some(ScalarTag::Str)), ..key } } else { key };
                written.push(Entry { key, value, is_merged: false });
            }
        }
        let mut keys = HashMap::new();
        let mut entries = Vec::new();
        for entry in written.into_iter().rev() {
            match entry.key.text().and_then(|name| keys.insert(name.to_owned(), entry.key.range)) {
                Some(again) => self.tree.repeated_keys.push(RepeatedKey { ignored: entry, again }),
                None => entries.push(entry),
            }
        }
        entries.reverse();
        let merged = merges.into_iter().rev().flatten();
        entries.extend(merged.filter(|entry| keys.insert(entry.name().to_owned(), entry.key.range).is_none()));
        entries
    }

    fn merge(&mut self, value: &Node) -> Vec<Entry> {
        let maps =
            if let Kind::List { items, .. } = &value.kind { items.as_slice() } else { std::slice::from_ref(value) };
        if let Some(other) = maps.iter().find(|node| !matches!(node.kind, Kind::Map { .. } | Kind::Broken)) {
            let message = "`<<` takes a mapping, or a list of mappings".to_owned();
            self.tree.errors.push(SyntaxError { range: other.range, message });
        }
        maps.iter().flat_map(Node::entries).map(|entry| Entry { is_merged: true, ..entry.clone() }).collect()
    }

    fn count(&mut self, size: usize, height: usize, range: TextRange) -> Result<(), ParseStop> {
        self.nodes += size;
        if self.open.len() + height > DEEPEST {
            return Err(too_deep(range));
        }
        if self.nodes > MOST_NODES {
            let limit = thousands(MOST_NODES as u64);
            let message = format!("the file passes the limit of {limit} values here, counting what its aliases repeat");
            return Err(ParseStop::Refused(SyntaxError { range, message }));
        }
        Ok(())
    }

    fn add(&mut self, node: Node, anchor: usize, size: usize, height: usize) {
        self.last_end = self.last_end.max(node.range.end);
        if anchor != 0 {
            self.anchors.insert(anchor, Anchored { node: node.clone(), size, height });
        }
        match self.open.last_mut() {
            Some(parent) => {
                parent.height = parent.height.max(height + 1);
                parent.children.push(node);
            }
            None => self.tree.root = Some(node),
        }
    }
}

fn text_length(node: &Node) -> usize {
    let children = node.items().iter().chain(node.entries().iter().flat_map(|entry| [&entry.key, &entry.value]));
    node.text().map_or(0, str::len) + children.map(text_length).sum::<usize>()
}

fn too_deep(range: TextRange) -> ParseStop {
    ParseStop::Refused(SyntaxError { range, message: format!("the nesting passes the limit of {DEEPEST} levels here") })
}
