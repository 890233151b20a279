//! A game's text together with what was read from it.

use std::sync::Arc;

use super::Syntax;
use super::intent::Intent;
use super::level::LevelText;
use crate::base::Source;

pub struct ScriptFile {
    pub source: Arc<Source>,
    pub syntax: Syntax,
    pub intent: Intent,
}

impl ScriptFile {
    /// Parses a game, and reuses what it can from an earlier version of it.
    pub fn parse(source: Arc<Source>, earlier: Option<&Self>) -> Self {
        let syntax = Syntax::parse(&source, earlier.map(|earlier| &earlier.syntax));
        Self { intent: Intent::read(&source, &syntax), syntax, source }
    }

    pub fn level(&self, index: usize) -> LevelText<'_> {
        LevelText { source: &self.source, syntax: &self.syntax, map: &self.syntax.maps[index] }
    }

    pub fn all_levels(&self) -> impl Iterator<Item = LevelText<'_>> {
        (0..self.syntax.maps.len()).map(|index| self.level(index))
    }

    /// The index of the level whose text holds an offset.
    pub fn level_at(&self, offset: usize) -> Option<usize> {
        self.syntax.maps.iter().position(|map| map.range.touches(offset))
    }
}
