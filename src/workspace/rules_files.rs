//! Which file of transform rules belongs to which level file.

use std::path::{Path, PathBuf};

use super::{Workspace, disk};
use crate::games::{GAMES, TRANSFORM_EXTENSION};
use crate::model::Input;

/// The file of rules for a level file: `lake.transform` for `lake.ice.yaml`.
pub fn rules_path(level: &Path) -> PathBuf {
    let name = level.file_name().unwrap_or_default().to_string_lossy();
    let stem = extensions().find_map(|extension| Input::stem_of(&name, &[extension]));
    level.with_file_name(format!("{}.{TRANSFORM_EXTENSION}", stem.unwrap_or(&name)))
}

fn extensions() -> impl Iterator<Item = &'static str> {
    GAMES.iter().flat_map(|game| game.extensions()).copied()
}

impl Workspace {
    /// The level file that a file of rules is checked against.
    pub(super) fn level_file_of(&mut self, rules: &Path) -> Option<PathBuf> {
        let mut siblings =
            extensions().map(|extension| rules.with_extension(extension)).filter(|_| rules_path(rules) == rules);
        siblings.find(|path| {
            if path != rules && path.is_file() {
                self.read_once(path);
            }
            self.document(path).is_some_and(|document| document.vocabulary().is_some())
        })
    }

    /// The text of the rules beside a level file, from their buffer or else from disk.
    pub fn rules_beside(&self, level: &Path) -> Option<String> {
        let path = rules_path(level);
        Some(self.buffers.get(&path).cloned().or_else(|| disk::read(&path).ok())?.source.text().to_owned())
    }
}
