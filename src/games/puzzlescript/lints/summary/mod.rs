//! What the lints of a whole game need to know of its rules and levels. The next version of the file keeps each part
//! that still holds.

mod level;
mod rules;
mod symmetry;

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_128;

pub use self::level::LevelSummary;
pub use self::rules::RuleSummary;
pub use self::symmetry::Symmetry;

use crate::base::{Board, Object};
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::level::LevelText;

pub struct GameSummary {
    pub file: Arc<ScriptFile>,
    pub rules: RuleSummary,
    /// For each level, unless it has errors.
    pub levels: Vec<Option<Arc<LevelSummary>>>,
    /// For each object, whether some level starts with it. `None` if a level has errors, since it may hold anything.
    is_placed: Option<Vec<bool>>,
}

impl GameSummary {
    /// Sums up a game. `board` gives a level's board, if that has been built already.
    pub fn new<'a>(file: &Arc<ScriptFile>, board: impl Fn(usize) -> Option<&'a Board>, earlier: Option<&Self>) -> Self {
        let earlier = earlier.filter(|earlier| earlier.has_same_objects(file));
        let rules = match earlier {
            Some(earlier) => earlier.rules.revised(&earlier.file.syntax, &file.syntax),
            None => RuleSummary::new(&file.syntax),
        };
        let old_levels = earlier.map_or(&[][..], |earlier| &earlier.levels);
        // A level before an edit keeps its index, and one after it keeps its distance from the end.
        let known = |index: usize, text_hash: u128| {
            let from_end = (index + old_levels.len()).checked_sub(file.syntax.maps.len());
            let mut candidates = [Some(index), from_end].into_iter().filter_map(|old| old_levels.get(old?)?.as_ref());
            candidates.find(|level| level.text_hash == text_hash)
        };
        let summarise = |(index, text): (usize, LevelText<'_>)| {
            if text.map.is_broken {
                return None;
            }
            let rows = text.map.rows[0].cover(text.map.rows[text.map.rows.len() - 1]);
            let text_hash = xxh3_128(text.source.text()[rows].as_bytes());
            Some(match (known(index, text_hash), board(index)) {
                (Some(level), _) => level.clone(),
                (None, Some(board)) => Arc::new(LevelSummary::new(text_hash, board)),
                (None, None) => Arc::new(LevelSummary::new(text_hash, &text.board())),
            })
        };
        let levels: Vec<_> = file.all_levels().enumerate().map(summarise).collect();
        let is_placed = levels.iter().try_fold(vec![false; file.syntax.names.objects.len()], |mut is_placed, level| {
            level.as_ref()?.objects.iter().for_each(|&object| is_placed[object] = true);
            Some(is_placed)
        });
        Self { file: file.clone(), rules, levels, is_placed }
    }

    /// Whether another version of the file has the same names for the same objects, in the same layers.
    fn has_same_objects(&self, other: &ScriptFile) -> bool {
        let [own, other] = [&self.file.syntax.names, &other.syntax.names];
        own.agrees_with(other)
            && own.objects.iter().map(|object| object.layer).eq(other.objects.iter().map(|object| object.layer))
    }

    /// Whether it is certain that no level starts with an object. In a game that has no level yet, it is not.
    pub fn is_in_no_level(&self, object: Object) -> bool {
        !self.levels.is_empty() && self.is_placed.as_ref().is_some_and(|is_placed| !is_placed[object])
    }

    pub fn player(&self) -> &[Object] {
        self.file.syntax.names.get("player").map_or(&[], |name| name.meaning.members())
    }
}
