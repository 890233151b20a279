//! A game's levels for the transformer.

use std::sync::Arc;

use super::hover::summary;
use super::spelling;
use crate::base::Refusal;
use crate::games::puzzlescript::engine::CompiledGame;
use crate::games::puzzlescript::engine::puzzle::ScriptPuzzle;
use crate::games::puzzlescript::engine::solver::Review;
use crate::games::puzzlescript::syntax::level::LevelText;
use crate::games::puzzlescript::syntax::names::Names;
use crate::model::{GridText, LevelGrid, Mutator, ObjectGroup, Outcome, Preset, Puzzle, Quantifier, Vocabulary};

pub struct ScriptMutator<'a> {
    level: LevelText<'a>,
    game: &'a Arc<CompiledGame>,
    vocabulary: Vocabulary,
    original: LevelGrid,
}

pub fn vocabulary(names: &Names) -> Vocabulary {
    let group = |name: &crate::games::puzzlescript::syntax::names::Name| ObjectGroup {
        quantifier: if name.meaning.is_aggregate() { Quantifier::All } else { Quantifier::Any },
        ..ObjectGroup::new(&name.text, name.meaning.members().iter().copied(), summary(names, name))
    };
    let members = |name| names.get(name).map_or(&[][..], |name| name.meaning.members());
    Vocabulary {
        layers: (0..names.objects.len()).map(|object| names.layer(object)).collect(),
        groups: names.all.iter().map(group).collect(),
        player: members("player").into(),
        singles: members("player").into(),
        walls: members("wall").into(),
        ground: names.common_layer(members("background")),
    }
    .completed()
}

impl<'a> ScriptMutator<'a> {
    pub fn new(level: LevelText<'a>, puzzle: &'a ScriptPuzzle) -> Result<Self, Refusal> {
        if !puzzle.is_deterministic() {
            return Err("random or real-time rules can affect a win here, so no suggestion could be verified".into());
        }
        let vocabulary = vocabulary(&level.syntax.names);
        Ok(Self { level, game: &puzzle.game, original: LevelGrid::new(&puzzle.board, &vocabulary), vocabulary })
    }
}

impl Mutator for ScriptMutator<'_> {
    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn original(&self) -> &LevelGrid {
        &self.original
    }

    fn puzzle(&self, grid: &LevelGrid) -> Option<Box<dyn Puzzle>> {
        Some(Box::new(ScriptPuzzle::new(self.game.clone(), grid.board())))
    }

    /// The only warning that a solved variant can have is a rule that never settles.
    fn count_warnings(&self, _: &LevelGrid, outcome: &Outcome) -> Option<usize> {
        Some(outcome.review::<Review>()?.facts.first_loop.iter().count())
    }

    fn preset_scripts(&self, preset: Preset) -> Vec<String> {
        let given = |name: &str, text: &'static str| if self.vocabulary.get(name).is_some() { text } else { "" };
        let free = format!("No Obstacle {}", given("Target", "No Target"));
        let nudge = given("Crate", "or [Crate | No Obstacle] -> [ | Crate]");
        let has_walls = self.vocabulary.get("Wall").is_some();
        let place_player = "choose 1 [No Obstacle] -> [random Player]";
        let script = match preset {
            Preset::Repair => {
                return [1, 2, 4, 8]
                    .map(|changes| format!("choose {changes} [Wall] -> [] or [{free}] -> [Wall] {nudge}"))
                    .into();
            }
            Preset::Polish => "choose 1 [No Obstacle][Player] -> [Player][]".to_owned(),
            Preset::Harder | Preset::Shuffle if !has_walls => {
                "choose 4 [Obstacle | No Obstacle] -> [ | Obstacle]".to_owned()
            }
            Preset::Harder => format!(
                "choose 3 option 0.3 [Wall] -> [] or option 0.5 [{free}] -> [Wall] or [Player | No Obstacle] -> [ | Player] {nudge}"
            ),
            Preset::Simplify => "choose 2 option 0.7 [Wall] -> []".to_owned(),
            Preset::Shuffle => {
                let targets = given("Target", "choose 2 option 0.5 [Target | No Wall No Target] -> [ | Target]");
                format!(
                    "choose 8 [Player | No Obstacle] -> [ | Player] {nudge} choose 1 option 0.5 [Wall | {free}] -> [ | Wall] {targets}"
                )
            }
            Preset::Inspire => format!(
                "[Crate] -> [] [Target] -> [] [Player] -> [] choose 3 option 0.4 [No Obstacle] -> [Wall] \
                 choose 3 [No Obstacle][No Wall No Target] -> [Crate][Target] {place_player}"
            ),
            Preset::Backward => format!(
                "[Crate] -> [] [Player] -> [] [Target] -> [Target Crate] {place_player} \
                 choose 80 [No Obstacle | Player | Crate] -> [Player | Crate | ] or option 0.6 [Player | No Obstacle] -> [ | Player]"
            ),
        };
        vec![script]
    }

    fn write(&self, grid: &LevelGrid) -> Result<GridText, Refusal> {
        spelling::write(self.level, &grid.board())
    }
}
