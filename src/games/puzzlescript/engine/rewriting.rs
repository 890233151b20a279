//! Runs rules: loops, groups, and the replacement of matches.

use super::bits::Bits;
use super::boards::Bitboards;
use super::plan::{Cell, Group, Plan, Rule};
use super::{Loop, LoopKind};
use crate::games::puzzlescript::syntax::pattern::Commands;

/// A group or a loop is cut short after this many rounds and play goes on, as in the official engine.
const MOST_ROUNDS: usize = 200;

impl<const N: usize> Bitboards<N> {
    /// Runs the groups of one phase in order, with their loops. `banned` has a bit for each rigid group to leave out.
    #[inline]
    pub fn run<const IS_TRACED: bool>(&mut self, plan: &Plan, groups: &[Group], banned: u32) {
        let mut next = 0;
        let mut jumps = 0;
        let mut has_changed = false;
        while let Some(group) = groups.get(next) {
            next += 1;
            if banned >> group.rigid_number & 1 == 0 {
                has_changed |= if group.is_random {
                    self.run_random_group::<IS_TRACED>(plan, group)
                } else {
                    self.run_group::<IS_TRACED>(plan, group)
                };
            }
            if let Some(start) = group.loops_to
                && std::mem::take(&mut has_changed)
            {
                if jumps == MOST_ROUNDS || self.fuel.is_spent() {
                    return self
                        .record_loop_in(groups[start..next].iter().flat_map(|group| &group.rules), LoopKind::Loop);
                }
                (next, jumps) = (start, jumps + 1);
            }
        }
    }

    #[cold]
    fn record_loop_in<'a>(&mut self, rules: impl IntoIterator<Item = &'a Rule>, kind: LoopKind) {
        if let Some(rule) = rules.into_iter().next() {
            self.record_loop(Loop { rule: rule.source, kind });
        }
    }

    /// Records a loop that was cut short, if it is the first. Nothing is recorded when a limit interrupted the turn,
    /// since it may have been about to end.
    pub fn record_loop(&mut self, found: Loop) {
        if self.fuel.interruption.is_none() {
            self.first_loop.get_or_insert(found);
        }
    }

    /// Runs a group until it changes nothing. Returns whether it changed anything.
    #[inline]
    fn run_group<const IS_TRACED: bool>(&mut self, plan: &Plan, group: &Group) -> bool {
        // The rules after the last one that changed anything have already seen this board, and need not run again.
        let mut unsettled = group.rules.len();
        for round in 0..MOST_ROUNDS {
            let mut last_change = None;
            for (index, rule) in group.rules.iter().enumerate() {
                if index >= unsettled && last_change.is_none() {
                    break;
                }
                if rule.needs & !self.summary == 0
                    && if IS_TRACED { self.apply_traced(plan, rule) } else { self.apply(plan, rule) }
                {
                    last_change = Some(index);
                    // A rigid rule's marks count as a change for its group, but do not make it fire.
                    if rule.rigid_number == 0 {
                        self.note_firing(rule);
                    }
                }
            }
            self.fuel.charge(20 + 6 * group.rules.len());
            match last_change {
                None => return round > 0,
                Some(_) if self.fuel.is_spent() => break,
                Some(index) if !group.draws => unsettled = index + usize::from(!group.rules[index].is_independent),
                Some(_) => {}
            }
        }
        self.record_loop_in(&group.rules, LoopKind::Group);
        true
    }

    /// [`Self::apply`] for a caller outside the inner loop of a turn.
    #[inline(never)]
    pub fn apply_rule(&mut self, plan: &Plan, rule: &Rule) -> bool {
        let has_changed = self.apply(plan, rule);
        if has_changed {
            self.note_firing(rule);
        }
        has_changed
    }

    /// Replaces each match of a rule, unless an earlier replacement has broken it. Returns whether anything changed.
    #[inline(always)]
    fn apply(&mut self, plan: &Plan, rule: &Rule) -> bool {
        self.fuel.burn(N);
        self.fuel.charge(20);
        if !rule.is_plain {
            return self.apply_compound(plan, rule);
        }
        let run = &rule.brackets[0][0];
        let starts = self.scan(run, rule.forward);
        !starts.is_empty() && self.replace_plainly(plan, rule, run, &starts)
    }

    /// Applies a rule that has several runs, or is rigid or random.
    #[inline(never)]
    fn apply_compound(&mut self, plan: &Plan, rule: &Rule) -> bool {
        if rule.is_independent {
            return self.apply_in_bulk(rule).inspect(|_| self.queue(rule)).unwrap_or(false);
        }
        if let Some(writer) = rule.only_writer {
            let run = &rule.brackets[writer][0];
            let starts = self.scan(run, rule.forward);
            let mut others = rule.brackets.iter().enumerate().filter(|&(index, _)| index != writer);
            if starts.is_empty() || !others.all(|(_, runs)| self.has_match(runs, rule.forward)) {
                return false;
            }
            if !self.overlap(&starts, rule.forward, run.len()) {
                self.queue(rule);
                return self.rewrite_run(run, rule.forward, starts);
            }
        }
        self.find(&rule.brackets, rule.forward) && self.replace_all(plan, rule)
    }

    fn replace_plainly(&mut self, plan: &Plan, rule: &Rule, run: &[Cell], starts: &Bits<N>) -> bool {
        self.queue(rule);
        if rule.is_independent || !self.overlap(starts, rule.forward, run.len()) {
            return self.rewrite_run(run, rule.forward, *starts);
        }
        self.matches.clear();
        self.list(&rule.brackets[0], rule.forward, starts);
        self.match_ends.clear();
        self.match_ends.push(self.matches.len());
        self.replace_all(plan, rule)
    }

    #[inline]
    pub(super) fn queue(&mut self, rule: &Rule) {
        if rule.commands != Commands::NONE {
            self.note_firing(rule);
            // A turn shows the first of its messages.
            if rule.commands.has(Commands::MESSAGE)
                && (!self.commands.has(Commands::MESSAGE) || self.commands.is_overridden_by(rule.commands))
            {
                self.message_source = rule.source;
            }
            self.commands = self.commands.then(rule.commands);
            if rule.commands.has(Commands::AGAIN) {
                self.again_source = rule.source;
            }
        }
    }

    /// How many ways there are to take one match of each bracket.
    pub(super) fn combinations(&self) -> usize {
        let counts = self.match_ends.iter().scan(0, |start, &end| Some(end - std::mem::replace(start, end)));
        counts.fold(1, usize::saturating_mul)
    }

    fn replace_all(&mut self, plan: &Plan, rule: &Rule) -> bool {
        self.queue(rule);
        let count = if rule.has_effect { self.combinations() } else { 0 };

        let mut changed = false;
        for number in 0..count {
            self.fuel.burn(rule.brackets.len());
            self.charge_cells(4 * rule.brackets.len());
            if self.fuel.is_spent() {
                self.record_loop_in([rule], LoopKind::Matches);
                break;
            }
            changed |= self.replace(plan, rule, number);
        }
        changed
    }

    /// Replaces one combination of matches, if it still holds. The first bracket's match varies fastest with `number`.
    #[inline]
    pub(super) fn replace(&mut self, plan: &Plan, rule: &Rule, number: usize) -> bool {
        let (_, stride) = self.sides[rule.forward as usize];
        let mut changed = false;
        for is_writing in [false, true] {
            let mut rest = number;
            let mut first = 0;
            for (bracket, runs) in rule.brackets.iter().enumerate() {
                let count = self.match_ends[bracket] - first;
                let index;
                (index, rest) = if rest < count { (rest, 0) } else { (rest % count, rest / count) };
                for (run, start) in runs.iter().zip(self.matches[first + index]) {
                    if is_writing {
                        let mut at = start as usize;
                        for cell in run {
                            changed |= self.rewrite_fully(plan, rule, cell, at);
                            at = at.wrapping_add_signed(stride);
                        }
                    } else if number > 0 && !self.still_matches(run, rule.forward, start as usize) {
                        return false;
                    }
                }
                first += count;
            }
        }
        changed
    }

    /// Replaces one match of a random group, drawn from those of all its rules.
    fn run_random_group<const IS_TRACED: bool>(&mut self, plan: &Plan, group: &Group) -> bool {
        let count = |boards: &mut Self, rule: &Rule| {
            boards.fuel.burn(N);
            boards.fuel.charge(20);
            if rule.needs & !boards.summary == 0 && boards.find(&rule.brackets, rule.forward) {
                boards.combinations()
            } else {
                0
            }
        };
        let total = group.rules.iter().map(|rule| count(self, rule)).fold(0, usize::saturating_add);
        if total > 0 {
            let mut number = self.roll(total);
            for rule in &group.rules {
                match number.checked_sub(count(self, rule)) {
                    Some(rest) => number = rest,
                    None if IS_TRACED => return self.replace_traced(plan, rule, number..number + 1),
                    None => {
                        self.queue(rule);
                        return self.replace(plan, rule, number);
                    }
                }
            }
        }
        false
    }

    #[inline]
    fn rewrite(&mut self, cell: &Cell, at: usize) -> bool {
        self.summary |= cell.adds;
        let planes = self.planes.as_mut_slice();
        let cleared = cell.clear.iter().fold(false, |changed, &plane| changed | planes[plane].set(at, false));
        cell.set.iter().fold(cleared, |changed, &plane| changed | planes[plane].set(at, true))
    }

    #[inline]
    fn rewrite_fully(&mut self, plan: &Plan, rule: &Rule, cell: &Cell, at: usize) -> bool {
        self.charge_cells(4 + cell.clear.len() + cell.set.len());
        let changed = if cell.draws() { self.rewrite_by_chance(plan, cell, at) } else { self.rewrite(cell, at) };
        if changed {
            self.note_firing(rule);
        }
        changed | (rule.rigid_number > 0 && self.mark_rigid(plan, rule, cell, at))
    }

    fn mark_rigid(&mut self, plan: &Plan, rule: &Rule, cell: &Cell, at: usize) -> bool {
        let marks = &mut self.rigid_marks[at * plan.layers..];
        let is_new = cell.steered.iter().any(|&layer| marks[layer] == 0);
        if is_new {
            cell.steered.iter().for_each(|&layer| marks[layer] |= rule.rigid_number);
        }
        is_new
    }

    fn rewrite_by_chance(&mut self, plan: &Plan, cell: &Cell, at: usize) -> bool {
        let spawn = (!cell.spawns.is_empty()).then(|| &cell.spawns[self.roll(cell.spawns.len())]);
        let mut set = cell.set.clone();
        if let Some((spawned, displaced)) = spawn {
            set.retain(|plane| *plane >= plan.changing || !displaced.contains(plane));
            set.push(*spawned);
        }
        set.extend(cell.pushed_at_random.iter().map(|first| first + self.roll(4)));
        let clear = cell
            .clear
            .iter()
            .chain(spawn.iter().flat_map(|(_, displaced)| displaced))
            .filter(|plane| !set.contains(plane));
        let cleared = clear.fold(false, |changed, &plane| changed | self.planes[plane].set(at, false));
        self.summary |= set.iter().fold(0, |all, &plane| all | plan.summary(plane));
        set.iter().fold(cleared, |changed, &plane| changed | self.planes[plane].set(at, true))
    }
}
