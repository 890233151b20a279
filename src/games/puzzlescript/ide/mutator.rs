//! A game's levels for the transformer.

use super::hover::summary;
use super::spelling;
use crate::base::{Finding, Object, Refusal};
use crate::games::puzzlescript::engine::object_roles::Roles;
use crate::games::puzzlescript::engine::puzzle::ScriptPuzzle;
use crate::games::puzzlescript::lints;
use crate::games::puzzlescript::syntax::intent::Intent;
use crate::games::puzzlescript::syntax::level::{LevelText, implied_background};
use crate::games::puzzlescript::syntax::names::{Name, Names};
use crate::model::{
    Event, GridText, LevelGrid, Mechanic, Mutator, ObjectGroup, ObjectRole, ObjectRoles, Outcome, Puzzle, Quantifier,
    Request, Vocabulary,
};

pub struct ScriptMutator<'a> {
    level: LevelText<'a>,
    intent: &'a Intent,
    puzzle: &'a ScriptPuzzle,
    vocabulary: Vocabulary,
    original: LevelGrid,
}

pub fn vocabulary(names: &Names) -> Vocabulary {
    let group = |name: &Name| ObjectGroup {
        quantifier: if name.meaning.is_aggregate() { Quantifier::All } else { Quantifier::Any },
        ..ObjectGroup::new(&name.text, name.meaning.members().iter().copied(), summary(names, name))
    };
    let members = |name| names.get(name).map_or(&[][..], |name| name.meaning.members());
    Vocabulary {
        layers: (0..names.objects.len()).map(|object| names.layer(object)).collect(),
        groups: names.all.iter().map(group).collect(),
        player: members("player").into(),
        singles: members("player").into(),
        ground: names.common_layer(members("background")),
    }
    .completed()
}

impl<'a> ScriptMutator<'a> {
    pub fn new(level: LevelText<'a>, intent: &'a Intent, puzzle: &'a ScriptPuzzle) -> Result<Self, Refusal> {
        if !puzzle.is_deterministic() {
            return Err("random or real-time rules can affect a win here, so no suggestion could be verified".into());
        }
        let vocabulary = vocabulary(&level.syntax.names);
        Ok(Self { level, intent, puzzle, original: LevelGrid::new(&puzzle.board, &vocabulary), vocabulary })
    }

    /// The contents of a cell for each character of the legend, with the background that this level would give it.
    fn tiles(&self) -> Vec<Vec<Object>> {
        let names = &self.level.syntax.names;
        let background = implied_background(names, &self.level.characters());
        names.characters().map(|(_, name)| names.on_background(name.meaning.members(), background)).collect()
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
        Some(Box::new(ScriptPuzzle::new(self.puzzle.game.clone(), grid.board())))
    }

    fn review(&self, grid: &LevelGrid, request: &Request<'_>) -> Option<(Outcome, Vec<Finding>)> {
        let outcome = self.puzzle(grid)?.solve(request);
        let findings = lints::check_verdict(self.level, &outcome);
        Some((outcome, findings))
    }

    fn object_roles(&self, wanted: &[Event]) -> ObjectRoles {
        let tiles = self.tiles();
        let roles = Roles::new(self.puzzle, &tiles, wanted);
        let definitions = self.level.syntax.names.objects.iter().enumerate();
        let objects = definitions.map(|(object, definition)| ObjectRole {
            noun: definition.name.to_lowercase(),
            is_mass_noun: false,
            behaviour: roles.behaviour(object),
            is_goal: roles.is_goal(object),
            exact_count: None,
        });
        ObjectRoles { objects: objects.collect(), pairs: roles.pairs(), tiles, supplies: roles.supplies }
    }

    fn claimable(&self) -> Vec<Mechanic> {
        let objects = self.level.syntax.names.all.iter().map(|name| Mechanic {
            name: name.text.clone(),
            events: name.meaning.members().iter().copied().map(Event::Object).collect(),
        });
        self.intent.mechanics.iter().cloned().chain(objects).collect()
    }

    fn write(&self, grid: &LevelGrid) -> Result<GridText, Refusal> {
        spelling::write(self.level, &grid.board())
    }
}
