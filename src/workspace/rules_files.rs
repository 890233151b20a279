//! Which file of transform rules belongs to which level file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Workspace, disk};
use crate::games::{GAMES, TRANSFORM_EXTENSION, game_named};
use crate::model::{Document, Input};

/// The file of rules for a level file: `lake.transform` for `lake.ice.yaml`.
pub fn rules_path(level: &Path) -> PathBuf {
    let name = level.file_name().unwrap_or_default().to_string_lossy();
    let stem = extensions().find_map(|extension| Input::stem_of(&name, &[extension]));
    level.with_file_name(format!("{}.{TRANSFORM_EXTENSION}", stem.unwrap_or(&name)))
}

fn extensions() -> impl Iterator<Item = &'static str> {
    GAMES.iter().flat_map(|game| game.extensions()).copied()
}

/// The paths that the level file of some rules could have. There are none for a file that is not one of rules.
pub(super) fn siblings(rules: &Path) -> impl Iterator<Item = PathBuf> {
    let is_rules = rules.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(TRANSFORM_EXTENSION));
    let paths = extensions().filter(move |_| is_rules).map(|extension| rules.with_extension(extension));
    paths.filter(move |path| path != rules)
}

impl Workspace {
    /// The level file that a file of rules is checked against.
    pub(super) fn level_file_of(&mut self, rules: &Path) -> Option<PathBuf> {
        siblings(rules).find(|path| {
            if path.is_file() {
                self.read_once(path);
            }
            self.document(path).is_some_and(|document| document.vocabulary().is_some())
        })
    }

    /// The level files that a file of rules may belong to, among those that are loaded.
    pub(super) fn loaded_level_files_of(&self, rules: &Path) -> Vec<PathBuf> {
        siblings(rules).filter(|path| self.files.contains_key(path)).collect()
    }

    /// The rules beside a level file, from their buffer or else from disk.
    pub(super) fn rules_document(&self, level: &Path) -> Option<Arc<dyn Document>> {
        let path = Some(rules_path(level)).filter(|path| path != level)?;
        let input = self.buffers.get(&path).cloned().or_else(|| disk::read(&path).ok())?;
        Some(game_named(TRANSFORM_EXTENSION)?.load(&input))
    }

    /// The text of those rules.
    pub fn rules_beside(&self, level: &Path) -> Option<String> {
        Some(self.rules_document(level)?.source().text().to_owned())
    }
}
