//! Works out which objects a level can ever hold, and which of them can ever change.
//!
//! Rules that need an impossible object are left out of the level's plan, and objects that never change are left out of
//! its states.

use super::compile::{Group, Instruction, Setup, Step};
use crate::base::Object;
use crate::games::puzzlescript::syntax::names::{Layer, Meaning};

pub struct ObjectAnalysis<'a> {
    layer_of: &'a [Layer],
    is_possible: Vec<bool>,
    pub is_changing: Vec<bool>,
    /// For each layer, whether anything in it is ever given a movement.
    pub can_move: Vec<bool>,
    /// For each layer, its possible objects.
    pub layer_objects: Vec<Vec<Object>>,
}

/// The objects that a step can really remove from its cell, and those that it can really add.
pub struct Effect {
    pub removed: Vec<Object>,
    pub placed: Vec<Object>,
}

impl<'a> ObjectAnalysis<'a> {
    pub fn new(setup: &'a Setup, phases: &[Vec<Group>; 2], present: &[Object]) -> Self {
        let layer_of = &setup.layers;
        let player = setup.player.members();
        let nothing = vec![false; layer_of.len()];
        let layers = layer_of.iter().max().map_or(0, |last| last + 1);
        let can_move = vec![false; layers];
        let layer_objects = vec![Vec::new(); layers];
        let mut analysis =
            Self { layer_of, is_possible: nothing.clone(), is_changing: nothing, can_move, layer_objects };
        present.iter().for_each(|&object| analysis.mark_possible(object));
        let groups = phases.iter().flatten();
        let (mut waiting, mut live): (Vec<_>, _) = (groups.flat_map(Group::instructions).collect(), Vec::new());
        loop {
            let known = live.len();
            waiting.retain(|&(instruction, _)| {
                let is_live = analysis.may_match(instruction);
                if is_live {
                    instruction
                        .steps()
                        .flat_map(|step| step.placed.iter().chain(&step.spawned))
                        .for_each(|&object| analysis.mark_possible(object));
                    live.push(instruction);
                }
                !is_live
            });
            if live.len() == known {
                break;
            }
        }
        for instruction in live {
            for (step, Effect { removed, placed }) in instruction.steps().zip(analysis.effects(instruction)) {
                let displaced: Vec<_> = step
                    .spawned
                    .iter()
                    .flat_map(|&object| &analysis.layer_objects[layer_of[object]])
                    .copied()
                    .collect();
                analysis.mark_changing([&removed, &placed, &step.carried, &displaced].into_iter().flatten());
                step.pushed
                    .iter()
                    .map(|(layer, _)| layer)
                    .chain(&step.pushed_at_random)
                    .for_each(|&layer| analysis.can_move[layer] = true);
            }
        }
        analysis.mark_changing(player);
        player.iter().for_each(|&object| analysis.can_move[layer_of[object]] = true);
        analysis
    }

    fn mark_possible(&mut self, object: Object) {
        if !std::mem::replace(&mut self.is_possible[object], true) {
            self.layer_objects[self.layer_of[object]].push(object);
        }
    }

    fn mark_changing<'o>(&mut self, objects: impl IntoIterator<Item = &'o Object>) {
        objects.into_iter().for_each(|&object| self.is_changing[object] = self.is_possible[object]);
    }

    pub fn may_match(&self, instruction: &Instruction) -> bool {
        let is_met = |(_, wanted): &(Layer, Meaning)| wanted.members().iter().any(|&object| self.is_possible[object]);
        instruction.steps().all(|step| step.wanted.iter().all(is_met))
    }

    /// The effect of each step of an instruction. Brackets can share a cell, so a step allows for an earlier bracket
    /// having changed its cell since the match.
    pub fn effects(&self, instruction: &Instruction) -> Vec<Effect> {
        let mut effects = Vec::<Effect>::new();
        let mut disturbed = Vec::new();
        for bracket in &instruction.brackets {
            let first = effects.len();
            effects.extend(bracket.iter().flatten().map(|step| self.effect(step, &disturbed)));
            disturbed.extend(effects[first..].iter().flat_map(|effect| effect.removed.iter().chain(&effect.placed)));
            disturbed.extend(
                bracket
                    .iter()
                    .flatten()
                    .flat_map(|step| &step.spawned)
                    .flat_map(|&object| &self.layer_objects[self.layer_of[object]]),
            );
        }
        effects
    }

    fn effect(&self, step: &Step, disturbed: &[Object]) -> Effect {
        let wanted = |object: Object| {
            step.wanted.iter().find(|(layer, _)| *layer == self.layer_of[object]).map(|(_, wanted)| wanted.members())
        };
        let may_be_there = |object: Object| {
            disturbed.contains(&object)
                || (!step.unwanted.contains(&object) && wanted(object).is_none_or(|wanted| wanted.contains(&object)))
        };
        let is_there = |object: Object| !disturbed.contains(&object) && wanted(object) == Some(&[object]);
        let cleared = step.emptied.iter().flat_map(|&layer| &self.layer_objects[layer]).chain(&step.removed).copied();
        Effect {
            removed: cleared
                .filter(|&object| self.is_possible[object] && may_be_there(object) && !step.placed.contains(&object))
                .collect(),
            placed: step.placed.iter().copied().filter(|&object| !is_there(object)).collect(),
        }
    }
}
