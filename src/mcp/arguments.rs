//! What the tools take. The doc comments here are the descriptions that clients show.

use schemars::JsonSchema;
use serde::Deserialize;

use super::bound::MOST_SECONDS;
use crate::games::game_named;
use crate::ide::SuggestOptions;
use crate::model::Game;
use crate::transform::Preset;

pub const MOST_SUGGESTIONS: u16 = 20;

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum GameName {
    #[default]
    Ice,
    Kitchen,
    PuzzleScript,
}

impl GameName {
    pub fn game(self) -> &'static dyn Game {
        let name = ["ice", "kitchen", "puzzlescript"][self as usize];
        game_named(name).expect("each name is a game's")
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct GameArguments {
    /// `ice` unless given.
    #[serde(default)]
    pub game: GameName,
}

#[derive(Deserialize, JsonSchema)]
pub struct TileArguments {
    /// `ice`, or the game of `text`, unless given.
    pub game: Option<GameName>,
    /// A level's file, to list its legend too. A PuzzleScript game has no tiles but its own.
    pub text: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct RequirementArguments {
    /// `ice` unless given.
    #[serde(default)]
    pub game: GameName,
    /// For ice: `tutorial`, `easy`, `medium`, `hard` or `expert`. All of them unless given.
    pub difficulty: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct LevelArguments {
    /// The whole text of a file: an ice or kitchen level in YAML, or a PuzzleScript game. Ice Puzzle's JSON, a bare
    /// grid, a Tiled map and Sokoban levels are converted first.
    pub text: String,
    /// Needed only if the text does not tell.
    pub game: Option<GameName>,
    /// Which level of a PuzzleScript game, from 1. It is the first unless given, but validate_level then checks all.
    #[schemars(range(min = 1))]
    pub level: Option<usize>,
    /// For a kitchen: the text of its recipe book, which validate_level needs.
    pub recipes: Option<String>,
    /// The time that the call may take: 10 seconds unless given, and at most 300.
    #[schemars(range(max = MOST_SECONDS), extend("exclusiveMinimum" = 0))]
    pub seconds: Option<f64>,
}

#[derive(Deserialize, JsonSchema)]
pub struct SolveArguments {
    #[serde(flatten)]
    pub level: LevelArguments,
    /// Gives up after this many states. It cannot raise the deep budget.
    pub max_states: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
pub struct PlayArguments {
    #[serde(flatten)]
    pub level: LevelArguments,
    /// The letters U, D, L and R, with X for action, Z for undo, ! for restart and . for a turn without input.
    pub moves: String,
    /// Seeds random rules. It is 0 unless given.
    #[serde(default)]
    pub seed: u64,
    /// Adds the names of the objects in each cell, which is long for a large level.
    #[serde(default)]
    pub board: bool,
    /// Also finds out whether the level can still be won from there.
    #[serde(default)]
    pub solve: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct SuggestArguments {
    #[serde(flatten)]
    pub level: LevelArguments,
    /// What to look for. With neither this nor `rules`, the answer lists the presets that suit the level.
    #[schemars(extend("examples" = Preset::ALL.map(Preset::name)))]
    pub preset: Option<String>,
    /// Transform rules of your own, in place of a preset, such as `choose 2 [ Ice ] -> [ Wall ]`.
    pub rules: Option<String>,
    /// For the preset `mend`: the rule id of the finding to clear. It is the gravest unless given.
    pub finding: Option<String>,
    /// How many results: 4 unless given, and at most 20.
    #[schemars(range(max = MOST_SUGGESTIONS))]
    pub top: Option<std::num::NonZeroU16>,
    /// How many variants to try: 20,000 unless given.
    pub candidates: Option<usize>,
    /// The same seed gives the same results, unless the time runs out first. It is 0 unless given.
    #[serde(default)]
    pub seed: u64,
    /// Keeps only levels whose shortest solution has at least this many moves.
    pub min_length: Option<usize>,
    /// Keeps only levels whose shortest solution has at most this many moves.
    pub max_length: Option<usize>,
    /// Keeps only levels with one shortest solution.
    #[serde(default)]
    pub unique: bool,
    /// Keeps only levels in which every win uses each of these tiles, objects or mechanics.
    #[serde(default)]
    pub needs: Vec<String>,
    /// Keeps only levels in which no shortest solution uses any of these.
    #[serde(default)]
    pub avoids: Vec<String>,
}

impl SuggestArguments {
    pub fn options(&self, seconds: f64) -> SuggestOptions {
        SuggestOptions {
            seed: Some(self.seed),
            candidates: self.candidates.or(SuggestOptions::default().with_usual_bounds().candidates),
            seconds: Some(seconds),
            top: self.top,
            min_length: self.min_length,
            max_length: self.max_length,
            unique: self.unique,
            needs: self.needs.clone(),
            avoids: self.avoids.clone(),
            ..SuggestOptions::default()
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct ShowArguments {
    #[serde(flatten)]
    pub level: LevelArguments,
    /// Adds the board as a PNG picture.
    #[serde(default)]
    pub image: bool,
}
