//! Gathers what is known about which events can happen in a level, and which of them every win has.
//!
//! One play is evidence about every event at once, so a search is only run for what no known play settles.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::allowance::Allowance;
use crate::model::{Event, EventLog, Outcome, Probe, Puzzle, Request, Use, Verdict};
use crate::search::Limits;

/// How many plays of random moves are tried before any search, and how long each is.
const RANDOM_PLAYS: usize = 6;
const RANDOM_MOVES: usize = 150;

pub struct Evidence<'a> {
    puzzle: &'a dyn Puzzle,
    probe: &'a dyn Probe,
    /// The level's own outcome, if it has been solved.
    outcome: Option<&'a Outcome>,
    /// The events of every play so far.
    seen: BTreeSet<Event>,
    /// The events that a search has proven to happen in no play.
    ruled_out: BTreeSet<Event>,
    /// The known wins, each with all that happens in it.
    wins: Vec<(Arc<str>, EventLog)>,
    /// For some events, a win without them that a search found, or `None` if it proved that there is none.
    avoided: HashMap<Vec<Event>, Option<Arc<str>>>,
}

impl<'a> Evidence<'a> {
    /// Starts from what the level's solution does.
    pub fn new(
        puzzle: &'a dyn Puzzle,
        probe: &'a dyn Probe,
        outcome: Option<&'a Outcome>,
        allowance: &mut Allowance,
    ) -> Self {
        let mut evidence = Self {
            puzzle,
            probe,
            outcome,
            seen: BTreeSet::new(),
            ruled_out: BTreeSet::new(),
            wins: Vec::new(),
            avoided: HashMap::new(),
        };
        outcome.and_then(Outcome::solution).inspect(|solution| evidence.add_route(&solution.moves, allowance));
        evidence
    }

    /// Plays at random from points along the solution, which shows most of the events that can happen at all.
    pub fn wander(&mut self, allowance: &mut Allowance) {
        let solution = self.outcome.and_then(Outcome::solution);
        let route = solution.and_then(|solution| self.puzzle.read_moves(&solution.moves)).unwrap_or_default();
        let mut rng = fastrand::Rng::with_seed(0);
        for play in 0..RANDOM_PLAYS {
            let mut moves = route[..route.len() * play / RANDOM_PLAYS].to_vec();
            moves.extend((0..RANDOM_MOVES).map(|_| rng.u8(..self.puzzle.move_letters().len() as u8)));
            if !allowance.is_spent() {
                self.log_events(&moves, &allowance.limits(), allowance);
            }
        }
    }

    fn log_events(&mut self, moves: &[u8], limits: &Limits, allowance: &mut Allowance) -> EventLog {
        let log = self.probe.log_events(moves, limits);
        allowance.charge(0, log.work);
        self.seen.extend(&log.events);
        log
    }

    fn add_route(&mut self, letters: &str, allowance: &mut Allowance) {
        // A route that a search has found is worth following to its end, however small the round's limits are.
        let log =
            self.log_events(&self.puzzle.read_moves(letters).unwrap_or_default(), &allowance.all_left(), allowance);
        if log.is_sure_win {
            self.wins.push((letters.into(), log));
        }
    }

    /// The events of every play so far.
    pub fn seen(&self) -> impl Iterator<Item = Event> {
        self.seen.iter().copied()
    }

    pub fn has_seen(&self, event: Event) -> bool {
        self.seen.contains(&event)
    }

    /// Whether it is proven that no play has an event.
    pub fn is_impossible(&self, event: Event) -> bool {
        !self.has_seen(event) && (self.ruled_out.contains(&event) || self.probe.is_impossible(event))
    }

    /// The shortest known win in which none of some events happens.
    pub fn witness(&self, events: &[Event]) -> Option<&Arc<str>> {
        let played = self.wins.iter().filter(|(_, log)| !log.has_any(events)).map(|(moves, _)| moves);
        played.chain(self.avoided.get(events).and_then(Option::as_ref)).min_by_key(|moves| moves.len())
    }

    fn is_in_every_win(&self, events: &[Event]) -> bool {
        self.outcome.is_some_and(|outcome| outcome.verdict == Verdict::Unsolvable)
            || self.avoided.get(events).is_some_and(Option::is_none)
    }

    pub fn usage(&self, events: &[Event]) -> Use {
        if events.iter().all(|&event| self.is_impossible(event)) {
            return Use::Never;
        }
        let is_solved = self.outcome.is_some_and(|outcome| outcome.solution().is_some());
        let has_happened = events.iter().any(|&event| self.has_seen(event));
        match self.witness(events) {
            Some(moves) if has_happened => Use::Optional(moves.clone()),
            None if self.is_in_every_win(events) && (has_happened || is_solved) => Use::Needed,
            _ => Use::Unknown,
        }
    }

    /// Looks for a win without some events. Returns whether a larger search could tell no more.
    pub fn try_avoiding(&mut self, events: &[Event], allowance: &mut Allowance) -> bool {
        if self.witness(events).is_some()
            || self.is_in_every_win(events)
            || events.iter().all(|&event| self.is_impossible(event))
        {
            return true;
        }
        // Where a game has chance, the solution's log proves nothing. It mostly still wins, and is quick to check.
        let earlier = self.outcome.filter(|_| self.wins.is_empty());
        let outcome = allowance.solve(|limits| {
            let request = Request { earlier, wants_shortest: earlier.is_none(), ..Request::verdict(limits) };
            self.probe.solve_avoiding(events, &request)
        });
        match &outcome.verdict {
            Verdict::Solved(solution) => {
                self.add_route(&solution.moves, allowance);
                self.avoided.insert(events.to_vec(), Some(solution.moves.as_str().into()));
            }
            Verdict::Unsolvable => _ = self.avoided.insert(events.to_vec(), None),
            Verdict::Unknown { .. } => return outcome.is_settled,
        }
        true
    }

    /// Looks for a play for each of some events, until those that are left are proven to have none. Returns whether a
    /// larger search could tell no more.
    pub fn try_seeking(&mut self, events: &[Event], allowance: &mut Allowance) -> bool {
        let mut open = events.to_vec();
        let mut last_count = usize::MAX;
        loop {
            open.retain(|&event| !self.has_seen(event) && !self.is_impossible(event));
            // A route whose log was cut short has shown nothing new.
            if open.is_empty() || open.len() == last_count || allowance.is_spent() {
                return open.is_empty();
            }
            last_count = open.len();
            let outcome = allowance.solve(|limits| self.probe.solve_seeking(&open, &Request::any_solution(limits)));
            match &outcome.verdict {
                Verdict::Solved(solution) => self.add_route(&solution.moves, allowance),
                Verdict::Unsolvable => self.ruled_out.extend(&open),
                Verdict::Unknown { .. } => return outcome.is_settled,
            }
        }
    }
}
