//! Works out which board a rule saw in each turn of a move, and whether it matched at another time of that turn.

use std::ops::Range;

use super::matching::{Matcher, Placement};
use crate::base::Dir;
use crate::games::puzzlescript::engine::trace::{Pieces, Step, StepKind, Trace};
use crate::games::puzzlescript::syntax::Syntax;

/// How many tests of a term against a cell one explanation may make. It comes to some tenths of a second. Once they
/// are used up, the remaining boards are not looked at.
const MOST_TESTS: usize = 20_000_000;

/// How a rule fared in one turn.
pub struct Attempt<'a> {
    /// The index of the step that started the turn, or started it again for the last time.
    pub start: usize,
    /// The index of the step that left the board which the rule saw last.
    pub step: usize,
    pub best: Placement<'a>,
    pub other_match: Option<OtherMatch<'a>>,
}

/// A match at a time of the turn when the rule does not run.
pub struct OtherMatch<'a> {
    pub placement: Placement<'a>,
    /// The index of a step after which it holds.
    pub step: usize,
    /// The index of the step that ends it before the rule runs, or else makes it afterwards.
    pub turning_step: usize,
}

/// The turn of a move in which the rule with some number came closest to firing. Absent if the rule never ran.
pub fn closest_attempt<'a>(
    syntax: &Syntax,
    trace: &Trace,
    number: usize,
    matcher: &Matcher<'a>,
) -> Option<Attempt<'a>> {
    let steps = trace.whole_steps();
    let mut scan = Scan::new(trace, matcher);
    let mut attempts = Vec::new();
    for turn in turns(steps) {
        let Some(seen) = last_seen(syntax, steps, turn.clone(), number) else { continue };
        attempts.push(scan.turn(turn, seen));
        if scan.boards_left == 0 {
            break;
        }
    }
    attempts
        .into_iter()
        .flatten()
        .min_by_key(|attempt| (attempt.best.cost > 0, attempt.other_match.is_none(), attempt.best.rank()))
}

/// The steps of each turn up to its end, without those that a rigid group had taken back.
fn turns(steps: &[Step]) -> impl Iterator<Item = Range<usize>> {
    (0..steps.len()).filter(|&index| steps[index].is_start()).filter_map(|start| {
        let end =
            steps[start + 1..].iter().position(Step::is_turn_boundary).map_or(steps.len(), |length| start + 1 + length);
        (!steps.get(end).is_some_and(Step::is_start)).then_some(start..end)
    })
}

/// The index of the step that left the board which a rule saw last in a turn. Absent if the trace is cut before that.
fn last_seen(syntax: &Syntax, steps: &[Step], turn: Range<usize>, number: usize) -> Option<usize> {
    // A group or a loop runs until it changes nothing, so each of its rules sees the board that it ends with. A random
    // group runs once, and its rules see the board that it starts with.
    let rule = &syntax.rules[number];
    let first_after = match syntax.loops.iter().find(|rules| rules.contains(&number)) {
        Some(rules) => rules.end,
        None if syntax.rules[rule.group].rewrite().is_random => rule.group,
        None => syntax.group_of(number).end,
    };
    let is_movement = |&index: &usize| matches!(steps[index].kind, StepKind::Movement(_));
    let phase_start = if rule.rewrite().is_late { turn.clone().find(is_movement)? } else { turn.start };
    let is_after = |&index: &usize| steps[index].firing().is_none_or(|firing| firing.rule >= first_after);
    Some((phase_start + 1..steps.len()).find(is_after)? - 1)
}

/// Goes through the boards of a trace once, from the first on.
struct Scan<'a, 'b> {
    steps: &'b [Step],
    matcher: &'b Matcher<'a>,
    directions: Vec<Dir>,
    board: Pieces,
    /// How many steps have led to `board`.
    applied: usize,
    boards_left: usize,
}

impl<'a, 'b> Scan<'a, 'b> {
    fn new(trace: &'b Trace, matcher: &'b Matcher<'a>) -> Self {
        let (board, directions) = (trace.board_after(0), matcher.rule.run_directions().to_vec());
        let terms: usize = matcher.rule.left.iter().flatten().map(|cell| 1 + cell.terms.len()).sum();
        let boards_left = MOST_TESTS / (board.cells().len() * terms * directions.len());
        Self { steps: &trace.steps, matcher, directions, board, applied: 0, boards_left }
    }

    fn turn(&mut self, turn: Range<usize>, seen: usize) -> Option<Attempt<'a>> {
        let mut best = None;
        let mut other_match = None;
        let mut last_match = None;
        let mut has_changed = true;
        for index in turn.clone() {
            has_changed |= self.is_relevant(&self.steps[index]);
            // Another rule can only run between the firings of two rules, not among those of one.
            let rule = |index: usize| Some(self.steps.get(index)?.firing()?.rule);
            let is_amid_rule = rule(index).is_some() && rule(index) == rule(index + 1);
            if index != seen && (!has_changed || is_amid_rule || self.boards_left == 0) {
                continue;
            }
            has_changed = false;
            let placement = self.best_after(index)?;
            match (placement.cost, last_match.take()) {
                (0, _) if index > seen => {
                    other_match.get_or_insert(OtherMatch { placement, step: index, turning_step: index });
                    break;
                }
                (0, _) => last_match = Some((placement.clone(), index)),
                (_, Some((placement, step))) => other_match = Some(OtherMatch { placement, step, turning_step: index }),
                _ => {}
            }
            if index == seen {
                best = Some(placement);
            }
        }
        Some(Attempt { start: turn.start, step: seen, best: best?, other_match })
    }

    /// Whether a step changes an object that the rule names.
    fn is_relevant(&self, step: &Step) -> bool {
        let is_named = |object| self.matcher.rule.tested_terms().any(|term| term.subject.members().contains(&object));
        step.effects().any(|(_, object, _)| is_named(object))
    }

    fn best_after(&mut self, index: usize) -> Option<Placement<'a>> {
        self.steps[self.applied..=index].iter().for_each(|step| step.apply(&mut self.board));
        self.applied = index + 1;
        self.boards_left = self.boards_left.saturating_sub(1);
        self.matcher.best(&self.board, &self.directions)
    }
}
