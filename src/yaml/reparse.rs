//! Patches a tree after an edit inside one quoted row or one line of a block, which is most of a designer's typing.

use super::tree::{Kind, Node, Style, Tree};
use crate::base::{Change, Source, TextRange};

impl Tree {
    /// The tree of `new`, given that this is the tree of `old`.
    pub fn reparse(&self, old: &Source, new: &Source) -> Self {
        self.patched(old, new).unwrap_or_else(|| Self::parse(new))
    }

    pub(super) fn patched(&self, old: &Source, new: &Source) -> Option<Self> {
        let change = Change::between(old.text(), new.text())?;
        let is_inert = |text: &str| text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !b"\"'\\".contains(&byte));
        if !self.errors.is_empty()
            || !self.repeated_keys.is_empty()
            || !self.missing_spaces.is_empty()
            || self.has_aliases
            || !is_inert(&old.text()[change.removed])
            || !is_inert(&new.text()[change.inserted])
        {
            return None;
        }
        let mut tree = self.clone();
        let root = tree.root.as_mut()?;
        let scalar = value_around(root, change.removed)?;
        let text = edited_text(scalar, old, new, change)?;
        if let Kind::Scalar { text: slot, .. } = &mut scalar.kind {
            *slot = text.into();
        }
        shift(root, change);
        for comment in &mut tree.comments {
            *comment = change.follow(*comment);
        }
        Some(tree)
    }
}

/// Finds the innermost value that contains an edit. Keys are not searched, because a changed key may collide with
/// another.
fn value_around(node: &mut Node, edit: TextRange) -> Option<&mut Node> {
    let holds = |node: &Node| node.range.start < edit.start && edit.end <= node.range.end;
    match node.kind {
        Kind::List { ref mut items, .. } => value_around(items.iter_mut().find(|item| holds(item))?, edit),
        Kind::Map { ref mut entries, .. } => {
            value_around(entries.iter_mut().map(|entry| &mut entry.value).find(|value| holds(value))?, edit)
        }
        _ => Some(node),
    }
}

fn edited_text(scalar: &Node, old: &Source, new: &Source, change: Change) -> Option<String> {
    let text = scalar.text()?;
    let offset = match scalar.style()? {
        Style::SingleQuoted | Style::DoubleQuoted => {
            let inner = scalar.inner_range();
            let is_verbatim = &old.text()[inner] == text;
            (is_verbatim && inner.touches(change.removed.start) && inner.touches(change.removed.end))
                .then(|| change.removed.start - inner.start)?
        }
        Style::Literal { indent } => {
            let line = old.line_of(change.removed.start);
            let row = line.checked_sub(old.line_of(scalar.range.start) + 1)?;
            // The first character that is not a space decides how YAML reads a line, so it must stay.
            let before = &old.text()[old.line_start(line)..change.removed.start];
            if indent == 0 || before.trim().is_empty() || change.removed.end == scalar.range.end {
                return None;
            }
            text.split_inclusive('\n').take(row).map(str::len).sum::<usize>() + before.len().checked_sub(indent)?
        }
        _ => return None,
    };
    Some([text.get(..offset)?, &new.text()[change.inserted], text.get(offset + change.removed.len()..)?].concat())
}

fn shift(node: &mut Node, change: Change) {
    node.range = change.follow(node.range);
    node.children_mut().for_each(|child| shift(child, change));
}
