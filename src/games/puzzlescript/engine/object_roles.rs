//! Works out from a game's rules what each object of a level does, for the transformer's presets.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::analysis::ObjectAnalysis;
use super::compile::{Instruction, Program, RuleFlags, Setup, Step};
use super::contents::Classifier;
use super::plan::Plan;
use super::puzzle::ScriptPuzzle;
use crate::base::{Board, Object};
use crate::games::puzzlescript::syntax::Quantifier;
use crate::games::puzzlescript::syntax::pattern::Commands;
use crate::model::{Behaviour, Event, Pair};

pub struct Roles<'a> {
    setup: &'a Setup,
    /// The plan of the level with its supplies, in which decorations have no plane.
    plan: Arc<Plan>,
    walls: Vec<Object>,
    goals: BTreeSet<Object>,
    is_cursor: bool,
    /// The objects that a preset may add even if the level has none.
    pub supplies: Vec<Object>,
}

impl<'a> Roles<'a> {
    /// `tiles` are the cells that the legend can write, and `wanted` the events that a variant is to have.
    pub fn new(puzzle: &'a ScriptPuzzle, tiles: &[Vec<Object>], wanted: &[Event]) -> Self {
        let ScriptPuzzle { game, board, .. } = puzzle;
        let (program, setup) = (&game.program, &game.program.setup);
        let present: BTreeSet<_> = board.contents().iter().flatten().copied().collect();
        let written: BTreeSet<_> = tiles.iter().flatten().copied().collect();
        let goals = goals(program);
        let mut walls = walls(puzzle, &present);
        if walls.is_empty() {
            walls.extend(spare_wall(program, &written, &present, &goals));
        }
        let mut supplies = objects_for(program, wanted);
        supplies.extend(walls.first());
        // A room that is still empty gets a player and something to win with.
        let player = setup.player.members();
        if player.iter().all(|part| !present.contains(part)) {
            supplies.extend(player.iter().find(|part| written.contains(part)));
        }
        if goals.iter().all(|goal| player.contains(goal) || !present.contains(goal)) {
            supplies.extend(goals.iter().filter(|goal| !player.contains(goal)));
        }
        let supplies = Vec::from_iter(supplies.intersection(&written).copied());
        let supplied = Board::from_fn(1, 1, |_, objects| objects.extend(present.iter().chain(&supplies)));
        let plan = game.slice_plan_for([&supplied].into_iter()).unwrap_or_else(|| game.plan_for(&supplied));
        let mut roles = Self { setup, plan, walls, goals, is_cursor: false, supplies };
        roles.is_cursor = roles.is_player_a_cursor(program);
        roles
    }

    pub fn behaviour(&self, object: Object) -> Behaviour {
        match self.plan.plane_of[object] {
            _ if self.setup.is_player(object) && self.is_cursor => Behaviour::Cursor,
            _ if self.setup.is_player(object) => Behaviour::Player,
            _ if self.walls.contains(&object) => Behaviour::Wall,
            None => Behaviour::Decoration,
            Some(plane) if plane < self.plan.changing => Behaviour::Changing,
            Some(_) if self.setup.blocks_player(object) => Behaviour::Blocker,
            Some(_) => Behaviour::Fixed,
        }
    }

    pub fn is_goal(&self, object: Object) -> bool {
        self.goals.contains(&object)
    }

    pub fn pairs(&self) -> Vec<Pair> {
        let wanted = self.setup.conditions.iter().filter(|condition| condition.quantifier != Quantifier::No);
        let pairs = wanted.filter_map(|condition| {
            Some(Pair {
                subject: condition.subject.members().into(),
                on: condition.on.as_ref()?.members().into(),
                is_for_all: condition.quantifier == Quantifier::All,
            })
        });
        pairs.collect()
    }

    fn is_player_a_cursor(&self, program: &Program) -> bool {
        let setup = self.setup;
        let matters = |object: Object| !setup.is_player(object) && self.plan.plane_of[object].is_some();
        let collides = (0..setup.layers.len()).any(|object| matters(object) && setup.blocks_player(object));
        let steers_a_piece = |step: &Step| {
            let wanted = || step.wanted.iter().flat_map(|(_, meaning)| meaning.members()).copied();
            let is_pushed = |object: Object| step.pushed.iter().any(|&(layer, _)| layer == setup.layers[object]);
            wanted().any(|object| setup.is_player(object))
                && wanted().any(|object| matters(object) && is_pushed(object))
        };
        !collides
            && setup.player.members().iter().all(|part| !self.goals.contains(part))
            && instructions(program).any(|(instruction, _)| instruction.steps().any(steers_a_piece))
    }
}

fn instructions(program: &Program) -> impl Iterator<Item = (&Instruction, RuleFlags)> {
    program.phases.iter().flatten().flat_map(|group| group.instructions())
}

/// The objects that an instruction looks for.
fn matched(instruction: &Instruction) -> impl Iterator<Item = Object> {
    instruction.steps().flat_map(|step| &step.wanted).flat_map(|(_, meaning)| meaning.members()).copied()
}

/// The objects of the win conditions, and of the rules that say `win`.
fn goals(program: &Program) -> BTreeSet<Object> {
    let sides = program.setup.conditions.iter().flat_map(|condition| condition.on.iter().chain([&condition.subject]));
    let winning = instructions(program).filter(|(_, flags)| flags.commands.has(Commands::WIN));
    let in_rules = winning.flat_map(|(instruction, _)| matched(instruction));
    sides.flat_map(|side| side.members()).copied().chain(in_rules).collect()
}

/// The level's wall, with all that plays like it. What the player stands on is no wall, however much of the edge it has.
fn walls(puzzle: &ScriptPuzzle, present: &BTreeSet<Object>) -> Vec<Object> {
    let (classifier, setup) = (Classifier::new(puzzle), &puzzle.game.program.setup);
    let walls = Vec::from_iter(present.iter().copied().filter(|&object| classifier.is_wall(object)));
    let has_player_on_wall = |objects: &Vec<Object>| {
        objects.iter().any(|&object| setup.is_player(object)) && objects.iter().any(|object| walls.contains(object))
    };
    let is_firm = walls.iter().all(|&wall| setup.blocks_player(wall) || classifier.is_fixed(wall));
    if is_firm && !puzzle.board.contents().iter().any(has_player_on_wall) { walls } else { Vec::new() }
}

/// An object of the legend that would block the player and never change, for a level that has no wall.
fn spare_wall(
    program: &Program,
    written: &BTreeSet<Object>,
    present: &BTreeSet<Object>,
    goals: &BTreeSet<Object>,
) -> Option<Object> {
    let analysis =
        ObjectAnalysis::new(&program.setup, &program.phases, &Vec::from_iter(written.union(present).copied()));
    let is_wall = |&object: &Object| {
        program.setup.blocks_player(object) && !analysis.is_changing[object] && !goals.contains(&object)
    };
    present.iter().chain(written).copied().find(is_wall)
}

/// The objects that some events take: the objects themselves, and those that the rules about them look for.
fn objects_for(program: &Program, events: &[Event]) -> BTreeSet<Object> {
    let is_named = |object: Object| events.contains(&Event::Object(object));
    let is_about_them = |(instruction, flags): &(&Instruction, RuleFlags)| {
        events.contains(&Event::Rule(flags.number)) || matched(instruction).any(is_named)
    };
    let in_rules = instructions(program).filter(is_about_them).flat_map(|(instruction, _)| matched(instruction));
    let named = (0..program.setup.layers.len()).filter(|&object| is_named(object));
    named.chain(in_rules).filter(|&object| !program.setup.is_player(object)).collect()
}
