//! Applies a rule one match at a time, so that each firing gets a step.

use super::{Firing, StepKind};
use crate::base::Pos;
use crate::games::puzzlescript::engine::boards::Bitboards;
use crate::games::puzzlescript::engine::plan::{Plan, Rule};
use crate::games::puzzlescript::syntax::pattern::Commands;

/// A rule with more combinations of matches than this is applied as it is in a search, and gets a single step.
const MOST_COMBINATIONS: usize = 20_000;

impl<const N: usize> Bitboards<N> {
    /// Does what [`Self::apply_rule`] does, and records it. It burns no more fuel, so that a move which comes to rest
    /// also does so when it is traced.
    #[inline(never)]
    pub fn apply_traced(&mut self, plan: &Plan, rule: &Rule) -> bool {
        if !self.recorder().wants(rule.source) {
            let has_changed = self.apply_rule(plan, rule);
            if has_changed {
                self.recorder().cut();
            }
            return has_changed;
        }
        let fuel = self.fuel.save_and_fill();
        let is_listed = self.find(&rule.brackets, rule.forward);
        let is_too_large = self.fuel.is_spent() || (is_listed && self.combinations() > MOST_COMBINATIONS);
        let has_changed = is_listed && !is_too_large && self.replace_traced(plan, rule, 0..self.combinations());
        self.fuel.restore(fuel);
        if is_too_large {
            return self.apply_in_one_step(plan, rule);
        }
        self.fuel.burn(N);
        has_changed
    }

    /// Replaces some of the combinations of matches that have been listed. Returns whether that changed anything.
    pub fn replace_traced(&mut self, plan: &Plan, rule: &Rule, numbers: std::ops::Range<usize>) -> bool {
        self.queue(rule);
        let mut has_changed = false;
        for number in numbers.clone().filter(|_| rule.has_effect) {
            // A rigid rule's marks count as a change for its group, but do not make it fire.
            let before = (rule.rigid_number > 0).then(|| self.planes.clone());
            if self.replace(plan, rule, number) {
                has_changed = true;
                if before.is_none_or(|before| !self.cells_unlike(&before).is_empty()) {
                    self.record_firing_of(plan, rule, self.matched_cells(rule, number), false);
                }
            }
        }
        // A group runs until it changes nothing, and a command is queued again in each round. Once is enough to show.
        if rule.commands != Commands::NONE && !self.recorder().has_fired_in_this_pass(rule.source) {
            self.record_firing_of(plan, rule, self.matched_cells(rule, numbers.start), false);
        }
        has_changed
    }

    fn apply_in_one_step(&mut self, plan: &Plan, rule: &Rule) -> bool {
        let is_match = rule.brackets.iter().all(|runs| self.has_match(runs, rule.forward));
        let before = self.planes.clone();
        let has_changed = self.apply_rule(plan, rule);
        let mut cells: Vec<_> = self.cells_unlike(&before).cells().map(|cell| self.pos(cell)).collect();
        cells.sort_unstable();
        let has_new_commands = rule.commands != Commands::NONE && !self.recorder().has_fired_in_this_pass(rule.source);
        if !cells.is_empty() || (is_match && has_new_commands) {
            self.record_firing_of(plan, rule, cells, true);
        }
        has_changed
    }

    fn record_firing_of(&mut self, plan: &Plan, rule: &Rule, cells: Vec<Pos>, is_bulk: bool) {
        let direction = if rule.is_reversed { rule.forward.opposite() } else { rule.forward };
        self.record(plan, StepKind::Firing(Firing { rule: rule.source, direction, cells, is_bulk }));
    }

    /// The cells of one combination of matches, numbered as for [`Self::replace`].
    fn matched_cells(&self, rule: &Rule, mut number: usize) -> Vec<Pos> {
        let mut cells = Vec::new();
        let mut first = 0;
        for (runs, &end) in rule.brackets.iter().zip(&self.match_ends) {
            let bracket_start = cells.len();
            for (run, start) in runs.iter().zip(self.matches[first + number % (end - first)]) {
                cells.extend((0..run.len()).map(|index| self.pos(self.ahead(start as usize, rule.forward, index))));
            }
            if rule.is_reversed {
                cells[bracket_start..].reverse();
            }
            number /= end - first;
            first = end;
        }
        cells
    }
}
