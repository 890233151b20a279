//! A file's text, as it is handed to a game to recognise and load.

use std::sync::{Arc, OnceLock};

use crate::base::Source;
use crate::yaml::Tree;

/// A text with its YAML tree, which is built at most once however many games look at it.
#[derive(Clone, Debug)]
pub struct Input {
    pub source: Arc<Source>,
    tree: OnceLock<Arc<Tree>>,
}

impl Input {
    pub fn new(source: Source) -> Self {
        Self { source: Arc::new(source), tree: OnceLock::new() }
    }

    /// The next version of this file. Its tree is patched rather than parsed where the edit allows.
    pub fn revised(&self, text: String) -> Self {
        let next = Self::new(self.source.revised(text));
        if let Some(tree) = self.tree.get() {
            next.tree.get_or_init(|| Arc::new(tree.reparse(&self.source, &next.source)));
        }
        next
    }

    pub fn tree(&self) -> &Arc<Tree> {
        self.tree.get_or_init(|| Arc::new(Tree::parse(&self.source)))
    }

    /// Whether the file's name ends in one of these extensions, in any letter case.
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        self.stem(extensions).is_some()
    }

    /// The file's name without the first of these extensions that it ends in.
    pub fn stem(&self, extensions: &[&str]) -> Option<&str> {
        Self::stem_of(self.source.file_name(), extensions)
    }

    pub fn stem_of<'a>(name: &'a str, extensions: &[&str]) -> Option<&'a str> {
        extensions.iter().find_map(|extension| {
            let (stem, end) = name.split_at_checked(name.len().checked_sub(extension.len())?)?;
            if end.eq_ignore_ascii_case(extension) { stem.strip_suffix('.') } else { None }
        })
    }

    /// Whether the file may be in a format with these extensions. A buffer that has no file yet may be anything.
    pub fn may_be(&self, extensions: &[&str]) -> bool {
        self.has_extension(extensions) || self.source.path.extension().is_none()
    }
}
