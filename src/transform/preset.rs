//! Scripts that come ready, and what each asks of the search.

use super::{GenerateOptions, Mutator, ParsedScript, Rank, Region};
use crate::base::words::quoted;
use crate::base::{Object, Pos};
use crate::search::{Algorithm, End, Limits, effort};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Repair,
    Polish,
    Harder,
    Simplify,
    Shuffle,
    Inspire,
    Backward,
}

impl Preset {
    pub const ALL: [Self; 7] =
        [Self::Repair, Self::Polish, Self::Harder, Self::Simplify, Self::Shuffle, Self::Inspire, Self::Backward];

    pub fn name(self) -> &'static str {
        ["repair", "polish", "harder", "simplify", "shuffle", "inspire", "backward"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.name().eq_ignore_ascii_case(name))
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Repair => "make it winnable with the fewest changes",
            Self::Polish => "find the hardest place to start",
            Self::Harder => "raise the effort",
            Self::Simplify => "remove what changes nothing",
            Self::Shuffle => "move the pieces about",
            Self::Inspire => "furnish the room afresh",
            Self::Backward => "pull the crates off their targets",
        }
    }

    /// The error names the object that the game lacks.
    pub fn scripts(self, mutator: &dyn Mutator) -> Result<Vec<super::Script>, String> {
        let read = |text: &String| {
            let parsed = ParsedScript::of_text(text, Some(mutator.vocabulary().clone()));
            let Some(error) = parsed.error() else { return Ok(parsed.script) };
            Err(match error.detail.get("name").and_then(|name| name.as_str()) {
                Some(name) => {
                    format!("`{}` needs an object called {}, and this game has none", self.name(), quoted(name))
                }
                None => format!("`{}` does not suit this game: {}", self.name(), error.message),
            })
        };
        mutator.preset(self).iter().map(read).collect()
    }

    /// The error says why it does not suit the level.
    pub fn options(self, mutator: &dyn Mutator, limits: Limits) -> Result<GenerateOptions, String> {
        let options =
            GenerateOptions { region: inside_walls(mutator), ..GenerateOptions::new(self.scripts(mutator)?, limits) };
        let unsolved = || format!("`{}` needs a level that is solved; `repair` can make it so", self.name());
        let original = || mutator.candidate(mutator.original()).ok_or_else(unsolved);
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

/// A preset leaves a closed ring of wall as it is.
fn inside_walls(mutator: &dyn Mutator) -> Region {
    let (grid, (width, height)) = (mutator.original(), mutator.original().size());
    let inside = Region { first: Pos::new(1, 1), last: Pos::new(width.saturating_sub(2), height.saturating_sub(2)) };
    let is_wall = |object: Object| mutator.vocabulary().get("Wall").is_some_and(|wall| wall.members.contains(&object));
    let mut ring = (0..grid.cells()).map(|cell| grid.pos(cell)).filter(|&pos| !inside.contains(pos));
    if ring.all(|pos| grid.at(pos).any(is_wall)) { inside } else { Region::EVERYWHERE }
}
