//! Works out which rules, and which differences between objects, can affect a win.
//!
//! The win conditions and the player tell some objects apart. A rule that can change such a difference is kept, and
//! what it tests tells more objects apart, until nothing is added.

use super::classes::{Classes, Content};
use crate::base::Object;
use crate::games::puzzlescript::engine::analysis::ObjectAnalysis;
use crate::games::puzzlescript::engine::compile::{Instruction, Program, RuleFlags, Step};
use crate::games::puzzlescript::engine::watch::Watch;
use crate::games::puzzlescript::syntax::names::{Layer, Meaning};
use crate::games::puzzlescript::syntax::pattern::Commands;

/// An instruction that can match in the level.
pub struct LiveRule<'a> {
    pub instruction: &'a Instruction,
    pub flags: RuleFlags,
    pub phase: usize,
    pub group: usize,
    pub is_kept: bool,
}

pub struct Relevance<'a> {
    program: &'a Program,
    analysis: &'a ObjectAnalysis<'a>,
    pub classes: Classes<'a>,
    pub rules: Vec<LiveRule<'a>>,
    /// The commands that can affect a win.
    pub commands: Commands,
}

impl<'a> Relevance<'a> {
    pub fn new(program: &'a Program, analysis: &'a ObjectAnalysis<'a>, rules: Vec<LiveRule<'a>>) -> Self {
        let setup = &program.setup;
        let classes = Classes::new(&setup.layers, &analysis.layer_objects);
        let commands = Commands::WIN.with(Commands::CANCEL).with(Commands::RESTART);
        let mut relevance = Self { program, analysis, classes, rules, commands };
        relevance.tell_apart(&setup.player);
        for condition in &setup.conditions {
            [&condition.subject].into_iter().chain(&condition.on).for_each(|meaning| relevance.tell_apart(meaning));
        }
        setup.watch.as_deref().inspect(|watch| relevance.keep_watched(watch));
        loop {
            let before = relevance.progress();
            relevance.widen();
            if relevance.progress() == before {
                return relevance;
            }
        }
    }

    /// Keeps all that decides whether a watched event happens. A rule fires on any change, even to a decoration.
    fn keep_watched(&mut self, watch: &Watch) {
        watch.objects().for_each(|(object, _)| self.classes.separate(&[object]));
        for index in 0..self.rules.len() {
            let LiveRule { instruction, flags, .. } = self.rules[index];
            if watch.has_rule(flags.number) {
                self.keep(index);
                self.tell_apart_written(instruction.steps());
            }
        }
    }

    /// Gives a class of its own to each object of the layers in which some steps can change anything.
    fn tell_apart_written(&mut self, steps: impl Iterator<Item = &'a Step>) {
        let mut layers: Vec<_> =
            steps.flat_map(|step| self.written_layers(step).chain(step.steered.iter().copied())).collect();
        layers.sort_unstable();
        layers.dedup();
        let objects = layers.into_iter().flat_map(|layer| &self.analysis.layer_objects[layer]);
        objects.for_each(|&object| self.classes.separate(&[object]));
    }

    /// The commands that a kept rule has in the slice.
    pub fn commands_of(&self, RuleFlags { number, commands, .. }: RuleFlags) -> Commands {
        match &self.program.setup.watch {
            // Any command makes a rule fire, and one beside `cancel` makes `again` play the turn that it cancels.
            Some(watch) if commands != Commands::NONE && (watch.has_rule(number) || commands.has(Commands::CANCEL)) => {
                commands.among(self.commands).with(if commands == Commands::CANCEL {
                    commands
                } else {
                    Commands::OUTPUT
                })
            }
            _ => commands.among(self.commands),
        }
    }

    fn progress(&self) -> (usize, usize, Commands) {
        (self.classes.count(), self.kept().count(), self.commands)
    }

    fn kept(&self) -> impl Iterator<Item = &LiveRule<'a>> {
        self.rules.iter().filter(|rule| rule.is_kept)
    }

    /// Adds all that follows directly from what is known to matter so far.
    fn widen(&mut self) {
        for (layer, objects) in self.analysis.layer_objects.iter().enumerate() {
            // Whatever shares a layer with something that moves can block it.
            if self.analysis.can_move[layer] && self.classes.is_split(layer) {
                self.classes.separate(objects);
            }
        }
        // Rules mostly read what earlier ones wrote, so going backwards needs fewer passes.
        for index in (0..self.rules.len()).rev() {
            let LiveRule { instruction, flags, is_kept, .. } = self.rules[index];
            if !is_kept && (flags.is_rigid || flags.commands.has(self.commands) || self.has_effect(instruction)) {
                self.keep(index);
            }
            if self.rules[index].is_kept {
                instruction.steps().for_each(|step| self.separate_by_effect(step, flags));
            }
        }
        self.keep_rivals();
        self.keep_loops();
        if self.kept().any(|rule| rule.flags.commands.has(Commands::RESTART)) {
            self.commands = self.commands.with(Commands::CHECKPOINT);
        }
        // An extra turn has no input, so it only matters if some rule can fire without one.
        if self.kept().any(|rule| rule.instruction.steps().all(|step| step.moving.is_empty())) {
            self.commands = self.commands.with(Commands::AGAIN);
        }
    }

    fn keep(&mut self, index: usize) {
        if std::mem::replace(&mut self.rules[index].is_kept, true) {
            return;
        }
        for step in self.rules[index].instruction.steps() {
            step.wanted.iter().for_each(|(_, wanted)| self.tell_apart(wanted));
            self.classes.separate(&step.unwanted);
        }
    }

    fn tell_apart(&mut self, meaning: &Meaning) {
        let together = if meaning.is_aggregate() { 1 } else { usize::MAX };
        meaning.members().chunks(together).for_each(|objects| self.classes.separate(objects));
    }

    /// Splits classes so that a kept step does the same to all the members of each.
    fn separate_by_effect(&mut self, step: &Step, flags: RuleFlags) {
        let removed = step.removed.iter().copied().filter(|&object| !self.classes.is_ignored(object));
        self.classes.separate(&removed.collect::<Vec<_>>());
        if !self.spawns_alike(step) {
            self.classes.separate(&step.spawned);
        }
        if flags.is_rigid {
            step.steered.iter().for_each(|&layer| self.classes.separate(&self.analysis.layer_objects[layer]));
        }
    }

    /// Whether it makes no difference which object a step draws at random.
    pub fn spawns_alike(&self, step: &Step) -> bool {
        let class = |&object: &Object| self.classes.class(self.layer_of(object), Some(object));
        step.spawned.iter().all(|object| class(object) == class(&step.spawned[0]))
            || step.spawned.iter().all(|&object| !self.classes.is_split(self.layer_of(object)))
    }

    /// Keeps the whole of each random group that has a kept rule, since any of its matches can be drawn instead.
    fn keep_rivals(&mut self) {
        let mut first = 0;
        while let Some(&LiveRule { phase, group, .. }) = self.rules.get(first) {
            let count = self.rules[first..].partition_point(|rule| (rule.phase, rule.group) == (phase, group));
            let members = first..first + count;
            first = members.end;
            if self.program.phases[phase][group].is_random && members.clone().any(|index| self.rules[index].is_kept) {
                members.for_each(|index| self.keep(index));
            }
        }
    }

    /// Keeps every change that is made in a loop which a kept rule follows. A loop that never settles ends its phase,
    /// so even a change to a decoration can keep the later rules from running.
    fn keep_loops(&mut self) {
        for (phase, groups) in self.program.phases.iter().enumerate() {
            let last_kept = self.kept().filter(|rule| rule.phase == phase).map(|rule| rule.group).max().unwrap_or(0);
            let loops = groups[..last_kept.min(groups.len())].iter().enumerate();
            for (start, end) in loops.filter_map(|(end, group)| Some((group.loops_to?, end))) {
                let is_inside = |rule: &&LiveRule<'_>| rule.phase == phase && (start..=end).contains(&rule.group);
                let inside: Vec<_> = self.rules.iter().filter(is_inside).map(|rule| rule.instruction).collect();
                self.tell_apart_written(inside.into_iter().flat_map(Instruction::steps));
            }
        }
    }

    /// Whether an instruction can change the class or the movement of anything in a layer that matters.
    fn has_effect(&self, instruction: &Instruction) -> bool {
        instruction.steps().any(|step| {
            let changes = |layer| self.classes.is_split(layer) && self.changes_class(instruction, step, layer);
            self.written_layers(step).any(changes) || self.changes_movement(step)
        })
    }

    fn changes_class(&self, instruction: &Instruction, step: &Step, layer: Layer) -> bool {
        let is_here = |object: &Object| self.layer_of(*object) == layer;
        if step.spawned.iter().any(is_here) && self.analysis.can_move[layer] {
            // A spawned object also loses the movement of the one that it replaces.
            return true;
        }
        let placed = step.placed.iter().copied().find(is_here);
        let class = |content| self.classes.class(layer, content);
        self.contents_before(instruction, step, layer).into_iter().any(|before| {
            let is_removed =
                step.emptied.contains(&layer) || before.is_some_and(|object| step.removed.contains(&object));
            let after = if is_removed { placed } else { before };
            let spawned = step.spawned.iter().copied().filter(is_here).map(Some);
            spawned.chain([after]).any(|after| class(after) != class(before))
        })
    }

    /// All that a step can find in one layer of its cell, where another bracket may have written since it matched.
    fn contents_before(&self, instruction: &Instruction, step: &Step, layer: Layer) -> Vec<Content> {
        let wanted = step.wanted.iter().find(|(wanted, _)| *wanted == layer).map(|(_, meaning)| meaning.members());
        let matches =
            |object: &Object| !step.unwanted.contains(object) && wanted.is_none_or(|wanted| wanted.contains(object));
        let is_rewritten = instruction.brackets.len() > 1 && !step.removed.is_empty();
        let objects = self.analysis.layer_objects[layer].iter().copied();
        let objects = objects.filter(|object| is_rewritten || matches(object));
        objects.map(Some).chain(wanted.is_none().then_some(None)).collect()
    }

    fn changes_movement(&self, step: &Step) -> bool {
        let matters = |layer: &Layer| self.classes.is_split(*layer) && self.analysis.can_move[*layer];
        let stays_as_it_is = |layer: &Layer| {
            let before = step.moving.iter().find(|(moving, _)| moving == layer);
            let after = step.pushed.iter().find(|(pushed, _)| pushed == layer);
            before == after && (before.is_some() || step.still.contains(layer))
        };
        step.pushed_at_random.iter().any(matters)
            || step.halted.iter().any(|layer| matters(layer) && !stays_as_it_is(layer))
    }

    /// The layers in which a step may add or remove an object.
    fn written_layers(&self, step: &'a Step) -> impl Iterator<Item = Layer> {
        let objects = step.removed.iter().chain(&step.spawned);
        objects.map(|&object| self.layer_of(object)).chain(step.emptied.iter().copied())
    }

    pub fn layer_of(&self, object: Object) -> Layer {
        self.program.setup.layers[object]
    }
}
