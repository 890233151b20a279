//! Explains why a rule did not fire in a move.

use std::collections::BTreeSet;

use super::fixes::Candidate;
use super::matching::{Fault, FaultKind, Matcher, Placement, wanted_motions};
use super::timing::{Attempt, OtherMatch, closest_attempt};
use super::wording::{Wording, sentence, some_of};
use super::{LastMove, ScriptDebugger, steps};
use crate::base::words::list;
use crate::base::{Dir, Pos, Refusal};
use crate::games::puzzlescript::engine::trace::{Piece, Pieces, StepKind};
use crate::games::puzzlescript::syntax::pattern::{Cell, Modifier, Motion, Rewrite, Term};
use crate::model::Clue;

const MOST_PLACES: usize = 3;
/// A place is only named if it is at most this much further from a match than the closest.
const MOST_EXTRA_COST: usize = 1;

/// The clues, and the changes to the rules that they suggest.
pub fn explain(
    debugger: &ScriptDebugger<'_>,
    last: &LastMove<'_>,
    rule: usize,
) -> Result<(Vec<Clue>, Vec<Candidate>), Refusal> {
    let (wording, trace) = (debugger.wording(), &last.traced.trace);
    let matcher = Matcher::new(wording.rule(rule), trace);
    let Some(attempt) = closest_attempt(&debugger.file.syntax, trace, rule, &matcher) else {
        // No turn was played, or the trace is cut before the rule ran. The last step says which.
        return Ok((vec![steps::clue(wording, &last.traced, trace.steps.len() - 1)], Vec::new()));
    };
    let board = trace.board_after(attempt.step + 1);
    let mut explainer =
        Explainer { wording, last, rule, matcher, board, attempt, clues: Vec::new(), candidates: Vec::new() };
    if explainer.attempt.best.cost == 0 {
        return Ok((vec![explainer.idle_match()], Vec::new()));
    }
    let places = explainer.closest_places();
    let culprits = places.iter().flat_map(|place| place.faults(&explainer.board)).map(|fault| fault.pos);
    let history = debugger.history(last.run, culprits.collect(), explainer.attempt.step + 1)?;
    explainer.explain_absence();
    for (index, place) in places.iter().enumerate() {
        explainer.clues.push(explainer.near_miss(place, &history));
        if index == 0 {
            explainer.explain_timing();
            explainer.suggest_swap(place);
        }
    }
    explainer.explain_direction();
    if !explainer.candidates.iter().any(|candidate| candidate.changes_timing())
        && let Some(clue) = debugger.missing_again(last, rule)
    {
        explainer.explain_again(clue);
    }
    Ok((explainer.clues, explainer.candidates))
}

/// Gathers the clues about one rule, from the turn in which it came closest to firing.
pub struct Explainer<'a> {
    pub wording: Wording<'a>,
    pub last: &'a LastMove<'a>,
    rule: usize,
    pub matcher: Matcher<'a>,
    pub attempt: Attempt<'a>,
    /// The board that the rule saw.
    pub board: Pieces,
    clues: Vec<Clue>,
    candidates: Vec<Candidate>,
}

impl<'a> Explainer<'a> {
    /// A clue about a place on the board that the rule saw.
    pub fn clue(&self, clause: &str, place: &Placement<'_>) -> Clue {
        Clue { text: sentence(clause), step: Some(self.attempt.step), cells: place.positions(), ..Clue::default() }
    }

    /// Explains a rule that matches, and still does not fire.
    fn idle_match(&self) -> Clue {
        let (steps, syntax) = (&self.last.traced.trace.steps, &self.wording.file.syntax);
        let best = &self.attempt.best;
        let group = syntax.group_of(self.rule);
        let lacks_objects = |&(pos, cell): &(Pos, &Cell)| {
            let wanted = || cell.terms.iter().filter(|term| term.modifier != Modifier::No);
            let is_wanted = |piece: &&Piece| wanted().any(|term| term.subject.members().contains(&piece.object));
            self.board[pos].iter().filter(is_wanted).count() < wanted().count()
        };
        let drawn = steps
            .get(self.attempt.step + 1)
            .and_then(|step| step.firing())
            .filter(|firing| group.contains(&firing.rule));
        let reason = match &steps[self.attempt.start].kind {
            StepKind::Retry(banned) if banned.contains(&self.rule) => {
                "its rigid group was blocked and is left out".to_owned()
            }
            _ if best.cells.iter().any(lacks_objects) => {
                "only by counting one object for two terms, and each needs an object of its own".to_owned()
            }
            _ if syntax.rules[group.start].rewrite().is_random => match drawn {
                Some(firing) => format!("its `random` group drew line {}", self.wording.line(firing.rule)),
                None => "the match that its `random` group drew changed nothing".to_owned(),
            },
            _ => "what it would leave there is so already, and a rule only fires if it changes something".to_owned(),
        };
        self.clue(&format!("it matches at {}, but {reason}", best.cells[0].0), best)
    }

    /// The places to explain. If the rule matches somewhere at another time, that is the only one.
    fn closest_places(&self) -> Vec<Placement<'a>> {
        if let Some(other_match) = &self.attempt.other_match {
            return vec![other_match.placement.clone()];
        }
        let (rule, has_all) = (self.matcher.rule, self.absent_terms().next().is_none());
        let mut places =
            self.matcher.closest(&self.board, rule.run_directions(), if has_all { MOST_PLACES } else { 1 });
        let worst = self.attempt.best.rank() + MOST_EXTRA_COST;
        let others = places.split_off(1);
        places.extend(others.into_iter().filter(|place| place.rank() <= worst && place.distance == 0));
        // Where nothing that the rule asks for is there, one place is like any other.
        let wanted = rule.tested_terms().filter(|term| term.modifier != Modifier::No).count();
        places.retain(|place| {
            let missing =
                place.faults(&self.board).into_iter().filter(|fault| matches!(fault.kind, FaultKind::Missing));
            has_all || missing.count() < wanted
        });
        places
    }

    /// The terms that ask for an object which is nowhere on the board.
    fn absent_terms(&self) -> impl Iterator<Item = &'a Term> {
        let is_on_board = |term: &Term| {
            self.board.cells().iter().flatten().any(|piece| term.subject.members().contains(&piece.object))
        };
        self.matcher.rule.tested_terms().filter(move |term| term.modifier != Modifier::No && !is_on_board(term))
    }

    fn explain_absence(&mut self) {
        let absent: BTreeSet<_> = self.absent_terms().map(|term| self.wording.subject(&term.subject)).collect();
        if !absent.is_empty() && self.attempt.other_match.is_none() {
            let text = sentence(&format!("when it runs, the board has no {} at all", list(absent, "or")));
            self.clues.push(Clue { text, step: Some(self.attempt.step), ..Clue::default() });
        }
    }

    /// Suggests the opposite movement word, if that is all that keeps a place from matching.
    fn suggest_swap(&mut self, place: &Placement<'a>) {
        let faults = place.faults(&self.board);
        if let [Fault { term, kind: FaultKind::WrongMovement(Piece { motion: Some(motion), .. }), .. }] = faults[..]
            && let Some(opposite) = opposite(term.modifier)
            && wanted_motions(opposite, place.direction) == [motion]
        {
            self.candidates.push(Candidate::Swap(term.modifier, opposite));
        }
    }

    /// Says when in the turn the rule would have matched.
    fn explain_timing(&mut self) {
        let Some(OtherMatch { placement, step, turning_step }) = &self.attempt.other_match else { return };
        let other = self.last.traced.trace.steps[*turning_step].firing().map(|firing| firing.rule);
        let (rule, line) = (self.matcher.rule, other.map(|other| self.wording.line(other)));
        let rival = other.filter(|&other| self.wording.rule(other).is_late == rule.is_late);
        let event = line.map_or("objects move".to_owned(), |line| format!("line {line} fires"));
        let (clause, candidate) = match (*step < self.attempt.step, rival) {
            (true, Some(rival)) => (
                format!("it matches until {event}, and rules run from the top down"),
                Some(Candidate::MoveAbove(rival)),
            ),
            (true, None) => {
                (format!("it matches until {event}, and a `late` rule runs after that"), Some(Candidate::RemoveLate))
            }
            (false, Some(rival)) => (
                format!("it matches once {event}, but rules run from the top down, so it has run by then"),
                Some(Candidate::MoveBelow(rival)),
            ),
            // A late rule cannot use movements.
            (false, None) if rule.uses_movements() => {
                (format!("it matches once {event}, but it has run by then"), None)
            }
            (false, None) => {
                (format!("it matches once {event}, but only a `late` rule runs after that"), Some(Candidate::AddLate))
            }
        };
        self.clues.push(Clue { line, step: Some(*step), ..self.clue(&clause, placement) });
        self.candidates.extend(candidate);
    }

    /// Names a direction in which the rule would match, if it ran in that.
    fn explain_direction(&mut self) {
        let rule = self.matcher.rule;
        let own = rule.run_directions();
        // Rules that are written out for each direction in turn are meant to run in only one.
        let neighbours =
            [self.rule.wrapping_sub(1), self.rule + 1].map(|number| self.wording.file.syntax.rules.get(number));
        let is_sibling = |other: &Rewrite| {
            let has_same_shape = other.left.iter().map(Vec::len).eq(rule.left.iter().map(Vec::len));
            has_same_shape && !other.directions.is_empty() && other.directions != rule.directions
        };
        if neighbours.into_iter().flatten().any(|other| is_sibling(other.rewrite())) {
            return;
        }
        let others: Vec<_> = Dir::ALL.into_iter().filter(|dir| rule.is_directional() && !own.contains(dir)).collect();
        let Some(place) = self.matcher.best(&self.board, &others).filter(|place| place.cost == 0) else { return };
        let clause = format!(
            "it would match reading {} from {}, but it only runs {}",
            place.direction.name(),
            place.cells[0].0,
            some_of(own.iter().map(|dir| dir.name().to_owned()))
        );
        // A rule about still objects often matches in other directions, and is meant not to run in them.
        let is_about_movement = rule.tested_terms().any(|term| !wanted_motions(term.modifier, Dir::Up).is_empty());
        let index = if is_about_movement { 0 } else { self.clues.len() };
        self.clues.insert(index, self.clue(&clause, &place));
        self.candidates.extend([Candidate::Direct(None), Candidate::Direct(Some(place.direction))]);
    }

    /// Adds the clue that another turn is wanted. The last rule to fire next to the match could ask for it.
    fn explain_again(&mut self, clue: Clue) {
        let firings = self.last.traced.trace.firings().map(|(_, firing)| firing);
        let is_near = |&pos: &Pos| clue.cells.iter().any(|other| other.manhattan(pos) <= 1);
        let near = firings.filter(|firing| firing.cells.iter().any(is_near));
        self.candidates.extend(near.last().map(|firing| Candidate::AddAgain(firing.rule)));
        self.clues.push(clue);
    }
}

/// The modifier for the opposite movement.
fn opposite(modifier: Modifier) -> Option<Modifier> {
    match modifier {
        Modifier::Relative(arrow) => Some(Modifier::Relative(arrow.opposite())),
        Modifier::Going(motion) => {
            Some(Modifier::Going(Motion::ALL[Dir::ALL.get(motion as usize)?.opposite() as usize]))
        }
        _ => None,
    }
}
