//! Explains why a rule did not fire in a move.

use std::collections::BTreeSet;

use super::fixes::Candidate;
use super::history::{History, Record};
use super::matching::{Fault, FaultKind, Matcher, Placement, wanted_motions};
use super::timing::{Chance, NearTime, best_chance};
use super::wording::{Wording, move_name, sentence, some_of};
use super::{LastMove, ScriptDebugger, steps};
use crate::base::words::list;
use crate::base::{Dir, Pos, Refusal};
use crate::games::puzzlescript::engine::trace::{Effect, Piece, Pieces, StepKind};
use crate::games::puzzlescript::syntax::pattern::{Modifier, Motion, Rewrite, Term};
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
    let Some(chance) = best_chance(&debugger.file.syntax, trace, rule, &matcher) else {
        // No turn was played, or the trace is cut before the rule ran. The last step says which.
        let step = trace.steps.len() - 1;
        let clue = Clue { text: steps::text(wording, &last.traced, step), step: Some(step), ..Clue::default() };
        return Ok((vec![clue], Vec::new()));
    };
    let board = trace.board_after(chance.step + 1);
    let mut inquiry =
        Inquiry { wording, last, rule, matcher, board, chance, clues: Vec::new(), candidates: Vec::new() };
    if inquiry.explain_match() {
        return Ok((inquiry.clues, inquiry.candidates));
    }
    let places = inquiry.closest_places();
    let culprits = places.iter().flat_map(|place| place.faults(&inquiry.board)).map(|fault| fault.pos);
    let history = debugger.history(last.run, culprits.collect(), inquiry.chance.step + 1)?;
    inquiry.explain_absence();
    for (index, place) in places.iter().enumerate() {
        inquiry.explain_place(place, &history);
        if index == 0 {
            inquiry.explain_timing();
            inquiry.suggest_swap(place);
        }
    }
    inquiry.explain_direction();
    if !inquiry.candidates.iter().any(|candidate| candidate.changes_timing())
        && let Some(clue) = debugger.missing_again(last, rule)
    {
        inquiry.explain_again(clue);
    }
    Ok((inquiry.clues, inquiry.candidates))
}

/// The look at one rule, in the turn where it came closest to firing.
struct Inquiry<'a> {
    wording: Wording<'a>,
    last: &'a LastMove<'a>,
    rule: usize,
    matcher: Matcher<'a>,
    chance: Chance<'a>,
    /// The board that the rule saw.
    board: Pieces,
    clues: Vec<Clue>,
    candidates: Vec<Candidate>,
}

impl<'a> Inquiry<'a> {
    /// A clue about a place on the board that the rule saw.
    fn clue(&self, clause: &str, place: &Placement<'_>) -> Clue {
        Clue { text: sentence(clause), step: Some(self.chance.step), cells: place.positions(), ..Clue::default() }
    }

    /// Explains a rule that was left out, or that matches and still does not fire. Returns whether it is such a rule.
    fn explain_match(&mut self) -> bool {
        let (steps, syntax) = (&self.last.traced.trace.steps, &self.wording.file.syntax);
        let (best, group) = (&self.chance.best, syntax.group_of(self.rule));
        if best.cost > 0 {
            return false;
        }
        let drawn = steps
            .get(self.chance.step + 1)
            .and_then(|step| step.firing())
            .filter(|firing| group.contains(&firing.rule));
        let reason = match &steps[self.chance.start].kind {
            StepKind::Retry(banned) if banned.contains(&self.rule) => {
                "its rigid group was blocked and is left out".to_owned()
            }
            _ if syntax.rules[group.start].rewrite().is_random => match drawn {
                Some(firing) => format!("its `random` group drew line {}", self.wording.line(firing.rule)),
                None => "the match that its `random` group drew changed nothing".to_owned(),
            },
            _ => "what it would leave there is so already, and a rule only fires if it changes something".to_owned(),
        };
        self.clues.push(self.clue(&format!("it matches at {}, but {reason}", best.cells[0].0), best));
        true
    }

    /// The places to explain. If the rule matches somewhere at another time, that is the only one.
    fn closest_places(&self) -> Vec<Placement<'a>> {
        if let Some(near_time) = &self.chance.near_time {
            return vec![near_time.placement.clone()];
        }
        let (rule, has_all) = (self.matcher.rule, self.absent_terms().next().is_none());
        let mut places =
            self.matcher.closest(&self.board, rule.run_directions(), if has_all { MOST_PLACES } else { 1 });
        let worst = self.chance.best.rank() + MOST_EXTRA_COST;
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
        if !absent.is_empty() && self.chance.near_time.is_none() {
            let text = sentence(&format!("when it runs, the board has no {} at all", list(absent, "or")));
            self.clues.push(Clue { text, step: Some(self.chance.step), ..Clue::default() });
        }
    }

    fn explain_place(&mut self, place: &Placement<'a>, history: &History) {
        let faults = place.faults(&self.board);
        let causes: Vec<_> = faults.iter().map(|fault| (fault, self.cause(fault, history))).collect();
        let is_plain_gap =
            |(fault, cause): &(&Fault<'_>, Option<_>)| matches!(fault.kind, FaultKind::Missing) && cause.is_none();
        // The objects that one cell lacks go in one clause.
        let clauses = causes.chunk_by(|a, b| a.0.pos == b.0.pos && is_plain_gap(a) && is_plain_gap(b)).map(|alike| {
            let subject = list(alike.iter().map(|(fault, _)| self.wording.subject(&fault.term.subject)), "or");
            let (fault, cause) = &alike[0];
            let cause = cause.as_ref().map(|(clause, _)| format!(": {clause}")).unwrap_or_default();
            self.fault(fault, &subject, place.direction) + &cause
        });
        let edge = place.edge.map(|edge| format!("the board ends after {edge}"));
        let clauses = Vec::from_iter(clauses.chain(edge).take(MOST_PLACES)).join("; and ");
        let turn = match self.last.traced.trace.steps[self.chance.step].turn {
            0 => String::new(),
            turn => format!("in turn {turn}, "),
        };
        let reading = match self.matcher.rule.is_directional() {
            true => format!("reading {} from {}, ", place.direction.name(), place.cells[0].0),
            false => String::new(),
        };
        self.clues.push(Clue {
            line: causes.iter().find_map(|(_, cause)| cause.as_ref()?.1),
            culprit: faults.first().map(|fault| fault.pos).or(place.edge),
            ..self.clue(&format!("{turn}{reading}{clauses}"), place)
        });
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

    fn fault(&self, &Fault { pos, term, kind }: &Fault<'_>, subject: &str, direction: Dir) -> String {
        let wording = self.wording;
        match kind {
            FaultKind::Missing => match wording.contents(&self.board[pos], None) {
                Some(others) => format!("there is no {subject} at {pos}, only {others}"),
                None => format!("there is no {subject} at {pos}"),
            },
            FaultKind::Unwanted(object) => format!("{} breaks `no {subject}`", wording.object_at(object, pos)),
            FaultKind::WrongMovement(piece) => {
                let (object, word) = (wording.object_at(piece.object, pos), term.modifier.word());
                match (term.modifier, wanted_motions(term.modifier, direction)) {
                    (_, [Motion::Action]) => format!("{object} has no `action`"),
                    (Modifier::Relative(_), [motion]) => format!("{object} is not moving {} (`{word}`)", motion.name()),
                    (Modifier::Stationary | Modifier::Moving, _) => format!("{object} is not {word}"),
                    (Modifier::RandomDir, _) => format!("`{word}` never matches {object}"),
                    (_, motions) => {
                        format!("{object} is not moving {}", list(motions.iter().map(|motion| motion.name()), "or"))
                    }
                }
            }
        }
    }

    /// What brought a fault about, with the line that is to blame.
    fn cause(&self, fault: &Fault<'_>, history: &History) -> Option<(String, Option<usize>)> {
        let members = fault.term.subject.members();
        let explains = |record: &&Record| match (fault.kind, record.effect) {
            (FaultKind::Missing, Effect::Removed | Effect::Left) => members.contains(&record.object),
            (FaultKind::Unwanted(object), Effect::Placed | Effect::Arrived) => record.object == object,
            (FaultKind::WrongMovement(piece), Effect::Steered(_)) => record.object == piece.object,
            _ => false,
        };
        let recorded = || {
            let record = history.at(fault.pos).find(explains)?;
            let (number, _) = record.time;
            let time =
                if number == self.last.traced.number { String::new() } else { format!(" in {}", move_name(number)) };
            Some((record.clause(self.wording, "it") + &time, record.agent.line(self.wording)))
        };
        self.blocked_arrival(fault).or_else(recorded)
    }

    /// The cause of a missing object that tried to move in during this turn.
    fn blocked_arrival(&self, fault: &Fault<'_>) -> Option<(String, Option<usize>)> {
        let steps = &self.last.traced.trace.steps[self.chance.start..=self.chance.step];
        let mut movements = steps.iter().flat_map(|step| step.movements());
        let blocked = movements.find(|movement| {
            matches!(fault.kind, FaultKind::Missing)
                && movement.blocker.is_some()
                && movement.to() == fault.pos
                && fault.term.subject.members().contains(&movement.object)
        })?;
        Some((self.wording.movement(blocked, &[]), Some(self.wording.layer_line(blocked.object))))
    }

    /// Says when in the turn the rule would have matched.
    fn explain_timing(&mut self) {
        let Some(NearTime { placement, step, turning_step }) = &self.chance.near_time else { return };
        let other = self.last.traced.trace.steps[*turning_step].firing().map(|firing| firing.rule);
        let (rule, line) = (self.matcher.rule, other.map(|other| self.wording.line(other)));
        let rival = other.filter(|&other| self.wording.rule(other).is_late == rule.is_late);
        let event = line.map_or("objects move".to_owned(), |line| format!("line {line} fires"));
        let (clause, candidate) = match (*step < self.chance.step, rival) {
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
