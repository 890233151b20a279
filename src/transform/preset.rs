//! The scripts and the search options of each preset.

use super::evaluate::original_space;
use super::{GenerateOptions, ParsedScript, Rank, Region};
use crate::base::words::quoted;
use crate::base::{Object, Pos, Refusal};
use crate::model::{Mutator, Preset};
use crate::search::{Algorithm, End, Limits, effort};

impl Preset {
    /// Reads the game's scripts for the preset. The error names the object that the game lacks.
    pub fn scripts(self, mutator: &dyn Mutator) -> Result<Vec<super::Script>, Refusal> {
        let read = |text: &String| {
            let parsed = ParsedScript::of_text(text, Some(mutator.vocabulary().clone()));
            let Some(error) = parsed.error() else { return Ok(parsed.script) };
            Err(match error.detail.get("name").and_then(|name| name.as_str()) {
                Some(name) => {
                    format!("`{}` needs an object called {}, and this game has none", self.name(), quoted(name))
                }
                None => format!("`{}` does not suit this game: {}", self.name(), error.message),
            }
            .into())
        };
        mutator.preset_scripts(self).iter().map(read).collect()
    }

    /// The options for running the preset on a level, or the reason why it does not suit the level.
    pub fn options(self, mutator: &dyn Mutator, limits: Limits) -> Result<GenerateOptions, Refusal> {
        let options =
            GenerateOptions { region: inside_walls(mutator), ..GenerateOptions::new(self.scripts(mutator)?, limits) };
        let unsolved =
            || Refusal::from(format!("`{}` needs a level that is solved; `repair` can make it so", self.name()));
        let original = || original_space(mutator, &options.limits).ok_or_else(unsolved);
        Ok(match self {
            Self::Repair => GenerateOptions { rank: Rank::FewestChanges, ..options },
            Self::Harder => {
                let mut original = original()?;
                let effort =
                    effort(&options.limits, |algorithm, limits| original.search(algorithm, limits).states_to_win());
                GenerateOptions { min_effort: effort.ok_or_else(unsolved)? + 1, evolves: true, ..options }
            }
            Self::Simplify => match original()?.search(Algorithm::BreadthFirst, &options.limits).end {
                End::Won { moves, .. } => GenerateOptions {
                    rank: Rank::MostChanges,
                    lengths: moves.len()..=moves.len(),
                    evolves: true,
                    ..options
                },
                _ => return Err(unsolved()),
            },
            Self::Polish | Self::Shuffle | Self::Inspire | Self::Backward => options,
        })
    }
}

/// The cells that a preset may change: all but a closed ring of wall.
fn inside_walls(mutator: &dyn Mutator) -> Region {
    let grid = mutator.original();
    let (width, height) = mutator.original().size();
    let inside = Region { first: Pos::new(1, 1), last: Pos::new(width.saturating_sub(2), height.saturating_sub(2)) };
    let is_wall = |object: Object| mutator.vocabulary().walls.contains(&object);
    let mut ring = (0..grid.cells()).map(|cell| grid.pos(cell)).filter(|&pos| !inside.contains(pos));
    if ring.all(|pos| grid.at(pos).any(is_wall)) { inside } else { Region::EVERYWHERE }
}
