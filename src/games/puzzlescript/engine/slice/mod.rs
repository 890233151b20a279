//! Cuts a game down to what can affect a win in one level.
//!
//! Decorations are left out, objects that play alike become one, and the rules that only served them go too. The same
//! moves win the slice and the whole game, but the slice has fewer states and cheaper turns, and often no chance.

mod classes;
mod relevance;

use self::relevance::{LiveRule, Relevance};
use super::analysis::ObjectAnalysis;
use super::compile::{Group, Instruction, Program, RuleFlags, Setup, Step};
use super::plan::Plan;
use crate::base::Object;
use crate::games::puzzlescript::syntax::Condition;
use crate::games::puzzlescript::syntax::names::Meaning;

/// With more instructions that can match, slicing would take longer than a search may.
const MOST_INSTRUCTIONS: usize = 10_000;

/// The plan of the slice, for any level that starts with exactly these objects. Absent if the game is too large.
pub fn slice(program: &Program, present: &[Object]) -> Option<Plan> {
    let analysis = ObjectAnalysis::new(&program.setup, &program.phases, present);
    let rules = live_rules(program, &analysis);
    if rules.len() > MOST_INSTRUCTIONS {
        return None;
    }
    let relevance = Relevance::new(program, &analysis, rules);
    let slicer = Slicer { representatives: relevance.classes.representatives(), relevance: &relevance };
    let phases = [0, 1].map(|phase| slicer.groups(phase, &program.phases[phase]));
    let plan = Plan::new(&slicer.setup(&program.setup), &phases, &slicer.objects(present));
    let is_hidden = |&object: &Object| analysis.is_changing[object] && !relevance.classes.is_alone(object);
    Some(Plan {
        hides_changes: analysis.layer_objects.iter().flatten().any(is_hidden),
        plane_of: slicer.representatives.iter().map(|&representative| plan.plane_of[representative?]).collect(),
        ..plan
    })
}

fn live_rules<'a>(program: &'a Program, analysis: &ObjectAnalysis<'_>) -> Vec<LiveRule<'a>> {
    let mut rules = Vec::new();
    for (phase, groups) in program.phases.iter().enumerate() {
        for (number, group) in groups.iter().enumerate() {
            for (instruction, flags) in group.instructions().filter(|(instruction, _)| analysis.may_match(instruction))
            {
                rules.push(LiveRule { instruction, flags, phase, group: number, is_kept: false });
            }
        }
    }
    rules
}

/// Writes the kept rules again, with each object's representative in its place.
struct Slicer<'a> {
    relevance: &'a Relevance<'a>,
    /// For each object, the one that stands for it in the slice. Absent for one that is left out.
    representatives: Vec<Option<Object>>,
}

impl Slicer<'_> {
    fn objects(&self, objects: &[Object]) -> Vec<Object> {
        let mut objects: Vec<_> = objects.iter().filter_map(|&object| self.representatives[object]).collect();
        objects.sort_unstable();
        objects.dedup();
        objects
    }

    fn meaning(&self, meaning: &Meaning) -> Meaning {
        let members = self.objects(meaning.members());
        match meaning {
            // Each object of an aggregate has a class of its own, and what the level can never hold must still fail.
            _ if meaning.is_aggregate() || members.is_empty() => meaning.clone(),
            Meaning::Property(name, _) => Meaning::Property(name.clone(), members.into()),
            _ => Meaning::Object(members[0]),
        }
    }

    fn setup(&self, setup: &Setup) -> Setup {
        let condition = |condition: &Condition| Condition {
            quantifier: condition.quantifier,
            subject: self.meaning(&condition.subject),
            on: condition.on.as_ref().map(|on| self.meaning(on)),
        };
        Setup {
            layers: setup.layers.clone(),
            player: self.meaning(&setup.player),
            conditions: setup.conditions.iter().map(condition).collect(),
            watch: setup.watch.clone(),
            ..*setup
        }
    }

    fn groups(&self, phase: usize, groups: &[Group]) -> Vec<Group> {
        let mut sliced: Vec<_> = groups.iter().map(Group::without_rules).collect();
        for rule in self.relevance.rules.iter().filter(|rule| rule.is_kept && rule.phase == phase) {
            let run = |steps: &Vec<Step>| steps.iter().map(|step| self.step(step)).collect();
            let brackets = rule.instruction.brackets.iter().map(|runs| runs.iter().map(run).collect()).collect();
            let flags = RuleFlags { commands: self.relevance.commands_of(rule.flags), ..rule.flags };
            sliced[rule.group].push(Instruction { brackets, ..*rule.instruction }, flags);
        }
        sliced
    }

    fn step(&self, step: &Step) -> Step {
        let matters = |layer: &usize| self.relevance.classes.is_split(*layer);
        let mut sliced = Step {
            wanted: step.wanted.iter().map(|(layer, wanted)| (*layer, self.meaning(wanted))).collect(),
            unwanted: self.objects(&step.unwanted),
            moving: step.moving.clone(),
            still: step.still.clone(),
            emptied: step.emptied.clone(),
            removed: self.objects(&step.removed),
            placed: self.objects(&step.placed),
            halted: step.halted.clone(),
            pushed: step.pushed.iter().copied().filter(|(layer, _)| matters(layer)).collect(),
            carried: self.objects(&step.carried),
            steered: step.steered.clone(),
            spawned: self.objects(&step.spawned),
            pushed_at_random: step.pushed_at_random.iter().copied().filter(matters).collect(),
        };
        // A draw among objects that play alike is no draw: one of them takes the layer.
        if let Some(&first) = step.spawned.first()
            && self.relevance.spawns_alike(step)
        {
            let layer = self.relevance.layer_of(first);
            sliced.placed.retain(|&object| self.relevance.layer_of(object) != layer);
            sliced.placed.append(&mut sliced.spawned);
            sliced.emptied.push(layer);
            sliced.halted.push(layer);
        }
        sliced
    }
}
