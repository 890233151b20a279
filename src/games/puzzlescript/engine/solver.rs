//! Solves a level: some route first, and then the proof of which is shortest.

use super::{CompiledGame, Ending, Engine, LevelFacts};
use crate::games::puzzlescript::syntax::pattern::Motion;
use crate::model::{Outcome, Reason, Request, Verdict};
use crate::search::{Algorithm, End, Limits, Search, Stop};

/// What solving a level finds besides its verdict.
pub struct Review {
    /// As they were at the start, with any loop that was met.
    pub facts: LevelFacts,
    effort: Option<usize>,
}

pub fn effort_of(outcome: &Outcome) -> Option<usize> {
    outcome.review::<Review>()?.effort
}

/// Solves from wherever play has got to. `ending` is how the last input ended.
pub fn solve_from(game: &CompiledGame, mut engine: Box<dyn Engine>, ending: Ending, request: &Request<'_>) -> Outcome {
    let facts = engine.facts();
    let work_left = request.limits.work;
    engine.prepare_search();
    let mut solver = Solver { engine, request, facts, work_left, fewest_states: None, was_cut_short: false };
    let unknown = |reason| Outcome::new(Verdict::Unknown { lower_bound: 0, reason }, 0);
    let known = |end| Outcome::of_search(&Search { end, states: 1, work: 0 }, &Motion::LETTERS);
    let outcome = match ending {
        _ if game.program.setup.is_real_time => unknown(Reason::RealTime),
        _ if facts.is_random => unknown(Reason::Random),
        Ending::Runaway => unknown(Reason::Stopped(solver.engine.stop_reason())),
        Ending::Wins => known(End::Won { moves: Vec::new(), is_shortest: true }),
        Ending::Rests if facts.can_be_won => Outcome::of_search(&solver.solve(), &Motion::LETTERS),
        Ending::Rests | Ending::Cycles => known(End::Exhausted),
    };
    solver.reviewed(outcome)
}

/// The searches of one level, which share its budget of work.
struct Solver<'a> {
    engine: Box<dyn Engine>,
    request: &'a Request<'a>,
    facts: LevelFacts,
    work_left: u64,
    /// The fewest states that any search so far has needed to win.
    fewest_states: Option<usize>,
    /// Whether a search that only the review needs would have gone on with a larger budget.
    was_cut_short: bool,
}

impl Solver<'_> {
    fn solve(&mut self) -> Search {
        let search = match self.request.algorithm {
            Algorithm::Auto => self.find_and_prove(),
            algorithm => self.search(algorithm, self.request.limits.states, self.work_left),
        };
        if self.request.review
            && let Some(states) = self.fewest_states
        {
            let guided = self.search(Algorithm::AStar, states, self.work_left);
            self.was_cut_short |= matches!(guided.end, End::Stopped { stop, .. } if stop != Stop::States);
        }
        search
    }

    /// Looks for any solution first, so that there is one to show if the proof outlasts the budget.
    fn find_and_prove(&mut self) -> Search {
        let states = self.request.limits.states;
        // Work runs out before states only where turns are slow, and there breadth-first search seldom gets far.
        let quick = self.search(Algorithm::Greedy, states, self.work_left / 4 * 3);
        match quick.end {
            End::Exhausted | End::Stopped { stop: Stop::Cancelled | Stop::Time, .. } => return quick,
            End::Stopped { .. } => self.was_cut_short = true,
            End::Won { .. } => {
                if let Some(on_route) = self.request.on_route {
                    on_route(self.reviewed(Outcome::of_search(&quick, &Motion::LETTERS)));
                }
            }
        }
        let proof = self.search(Algorithm::BreadthFirst, states, self.work_left);
        match (quick.end, &proof.end) {
            (End::Won { moves, .. }, &End::Stopped { lower_bound, .. }) => {
                Search { end: End::Won { is_shortest: moves.len() <= lower_bound, moves }, ..proof }
            }
            _ => proof,
        }
    }

    fn search(&mut self, algorithm: Algorithm, states: usize, work: u64) -> Search {
        let limits = Limits { states, work, ..self.request.limits.clone() };
        self.engine.set_limits(&limits);
        let search = self.engine.search(algorithm, &limits);
        self.work_left -= search.work;
        self.fewest_states = self.fewest_states.into_iter().chain(search.states_to_win()).min();
        search
    }

    fn reviewed(&self, mut outcome: Outcome) -> Outcome {
        let facts = LevelFacts { first_loop: self.engine.facts().first_loop, ..self.facts };
        outcome.has_partial_review = self.was_cut_short;
        outcome.with_review(Review { facts, effort: self.fewest_states })
    }
}
