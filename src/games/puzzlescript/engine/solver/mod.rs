//! Solves a level: some route first, and then the proof of which is shortest.
//!
//! The searches run on a slice of the game. Whatever they find is replayed on the whole game before it counts.
//!
//! It first tries the level's last solution. Up to three quarters of the work then goes to finding a route, and the
//! rest to the proof.
//!
//! These modules of the engine make the search smaller. `slice/` leaves out what cannot affect a win. `chance.rs`
//! leaves out a move unless every sequence of draws agrees on it. `pushing.rs` recognises Sokoban, which `sokoban/`
//! solves push by push. `reduced/` drops dead states, and joins a walk to the move after it. `tests/` checks each step
//! against plain breadth-first search on generated games.
//!
//! A slice cannot tell whether a decoration changed, and `again` depends on that. Where it would matter, the solver
//! starts again on the whole game. `Puzzle::space` and the effort use none of these steps, except the slice of a game
//! that has chance or a clock.

mod detours;
mod searches;

use self::searches::Searches;
use super::inputs::Inputs;
use super::puzzle::ScriptPuzzle;
use super::{CompiledGame, Doubts, Ending, Engine, LevelFacts, Loop};
use crate::base::Board;
use crate::model::{Outcome, Reason, Request, Verdict};
use crate::search::{Algorithm, End, Limits, Search, Stop, effort};

/// What solving a level finds besides its verdict.
pub struct Review {
    /// As they were at the start, with any loop that was met. Only chance that can affect a win counts.
    pub facts: LevelFacts,
    effort: Option<usize>,
    /// The key of the game and the board of a solved level, for when it has been edited.
    origin: Option<(u128, Board)>,
}

pub fn effort_of(outcome: &Outcome) -> Option<usize> {
    outcome.review::<Review>()?.effort
}

/// Where a solver starts.
pub struct Start<'a> {
    /// An engine for the whole game, at the board to solve.
    pub engine: Box<dyn Engine>,
    /// How its last input ended. Absent if chance decided that, so that the board is only one of several.
    pub ending: Option<Ending>,
    /// The level, if no move has been made in it.
    pub level: Option<&'a ScriptPuzzle>,
}

/// Whether a level whose opening turn has been played can be won. Absent unless that is found out within the limits.
pub fn is_winnable(mut engine: Box<dyn Engine>, limits: &Limits) -> Option<bool> {
    engine.prepare_search();
    Searches::new(engine, true).is_winnable(limits)
}

pub fn solve_from(game: &CompiledGame, start: Start<'_>, request: &Request<'_>) -> Outcome {
    let Start { engine: mut whole, ending, level } = start;
    whole.forget_history();
    let facts = whole.facts();
    let solver = Solver {
        game,
        inputs: game.program.setup.inputs,
        whole,
        level,
        request,
        facts,
        work_left: request.limits.work,
    };
    let unknown = |reason| Outcome::new(Verdict::Unknown { lower_bound: 0, reason }, 0);
    let known = |end| Outcome::of_search(&Search { end, states: 1, work: 0 }, &[]);
    let outcome = match ending {
        None => unknown(Reason::Random),
        Some(Ending::Runaway) => unknown(Reason::Stopped(solver.whole.stop_reason())),
        Some(Ending::Wins) => known(End::Won { moves: Vec::new(), is_shortest: true }),
        Some(Ending::Rests) if facts.can_be_won => return solver.solve(),
        Some(Ending::Rests | Ending::Stuck) => known(End::Exhausted),
    };
    solver.reviewed(outcome, None)
}

/// The solving of one level, whose searches share its budget of work.
struct Solver<'a> {
    game: &'a CompiledGame,
    inputs: Inputs,
    /// The whole game at the start. Only copies of it are played.
    whole: Box<dyn Engine>,
    level: Option<&'a ScriptPuzzle>,
    request: &'a Request<'a>,
    facts: LevelFacts,
    work_left: u64,
}

impl Solver<'_> {
    fn solve(mut self) -> Outcome {
        let is_reference = self.request.algorithm != Algorithm::Auto && self.is_plain();
        let slice = if is_reference { None } else { self.game.slice_of(&*self.whole) };
        let mut outcome = None;
        if let Some(slice) = slice {
            self.facts.random_rule = slice.facts().random_rule;
            // What a slice leaves out can still decide how long `again` goes on. Then only the whole game will do.
            outcome = Some(self.solve_on(slice)).filter(|outcome| !is_runaway(outcome));
        }
        let outcome = outcome.unwrap_or_else(|| self.solve_on(self.whole.duplicate()));
        if self.request.review && outcome.solution().is_some() {
            return self.with_effort(outcome);
        }
        self.reviewed(outcome, None)
    }

    /// Whether the whole game has neither chance nor a clock.
    fn is_plain(&self) -> bool {
        self.whole.facts().random_rule.is_none() && !self.inputs.has_clock()
    }

    fn limits(&self) -> Limits {
        Limits { work: self.work_left, ..self.request.limits.clone() }
    }

    fn solve_on(&mut self, mut engine: Box<dyn Engine>) -> Outcome {
        engine.prepare_search();
        if self.request.algorithm != Algorithm::Auto {
            let search = engine.search_within(self.request.algorithm, &self.limits());
            self.note_loop(engine.facts().first_loop);
            return self.verified(search, engine.doubts());
        }
        let mut searches = Searches::new(engine, self.level.is_some());
        let repaired = self.repair_earlier(&mut searches);
        if let Some(moves) = repaired.clone().filter(|_| !self.request.wants_shortest) {
            let search = Search { end: End::Won { moves, is_shortest: false }, states: 0, work: 0 };
            return self.outcome(&search, searches.doubts());
        }
        // Where a proof is in reach, it takes few states. So most of the work goes to finding a route.
        let mut route = searches.find_route(&Limits { work: self.work_left / 4 * 3, ..self.limits() });
        self.note_loop(searches.first_loop());
        // A level gets the same route whatever came before it, unless the earlier one leads to a better.
        if let Some(moves) = repaired
            && !matches!(&route.end, End::Won { moves: fresh, .. } if fresh.len() <= moves.len())
        {
            route.end = End::Won { moves, is_shortest: false };
        }
        let found = self.verified(route.clone(), searches.doubts());
        let known = match &route.end {
            End::Exhausted | End::Stopped { stop: Stop::Cancelled | Stop::Time | Stop::Runaway, .. } => return found,
            End::Stopped { .. } => None,
            End::Won { .. } if found.solution().is_none() || !self.request.wants_shortest => return found,
            End::Won { moves, .. } => Some(moves.as_slice()),
        };
        if known.is_some() {
            self.announce(&found);
        }
        let proof = searches.find_shortest(known, &self.limits());
        self.note_loop(searches.first_loop());
        match (known, &proof.end) {
            (Some(known), &End::Stopped { lower_bound, .. }) => {
                self.work_left -= proof.work;
                let end = End::Won { moves: known.to_vec(), is_shortest: known.len() <= lower_bound };
                self.outcome(&Search { end, ..proof }, searches.doubts())
            }
            _ => Some(self.verified(proof, searches.doubts()))
                .filter(|proven| proven.solution().is_some() || known.is_none())
                .unwrap_or(found),
        }
    }

    /// Looks for a solution near the one that the level had before it was edited, and announces it.
    fn repair_earlier(&mut self, searches: &mut Searches) -> Option<Vec<u8>> {
        let (level, earlier) = (self.level?, self.request.earlier?);
        let letters = earlier.solution()?.moves.chars();
        let moves: Vec<_> = letters.map(|letter| self.inputs.number(letter)).collect::<Option<_>>()?;
        // This work is extra, so that the other searches get as far as they would without it.
        let limits = Limits { work: self.work_left / 4, ..self.limits() };
        let (mut old, (mut boards, still_wins)) = (&level.board, level.boards_along(&moves, &limits));
        if let Some((game, board)) = earlier.review::<Review>().and_then(|review| review.origin.as_ref())
            && !still_wins
            && (*game, board.size()) == (self.game.program.key, level.board.size())
        {
            old = board;
            (boards, _) = ScriptPuzzle::new(level.game.clone(), board.clone()).boards_along(&moves, &limits);
        }
        let moves = searches.find_near(old, &level.board, &boards, &limits)?;
        self.replay(&moves).ok()?;
        let search = Search { end: End::Won { moves: moves.clone(), is_shortest: false }, states: 0, work: 0 };
        self.announce(&self.outcome(&search, searches.doubts()));
        Some(moves)
    }

    /// Charges for a search, and returns its outcome. A route that fails in the whole game gives no verdict.
    fn verified(&mut self, mut search: Search, doubts: Doubts) -> Outcome {
        self.work_left -= search.work;
        if let End::Won { moves, .. } = &search.end
            && let Err(stop) = self.replay(moves)
        {
            search.end = End::Stopped { lower_bound: 0, stop };
        }
        self.outcome(&search, doubts)
    }

    /// Checks that the last of some moves wins the whole game.
    fn replay(&mut self, moves: &[u8]) -> Result<(), Stop> {
        let mut engine = self.whole.duplicate();
        // A route that was found in time is not thrown away for the time that its check takes.
        engine.set_limits(&Limits::cancelled_by(&self.request.limits.monitor));
        let mut endings = moves.iter().map(|&number| engine.play(self.inputs.all[usize::from(number)])).enumerate();
        let last = endings.find(|&(_, ending)| ending != Ending::Rests);
        self.note_loop(engine.facts().first_loop);
        match last {
            Some((index, Ending::Wins)) if index + 1 == moves.len() => Ok(()),
            Some((_, Ending::Runaway)) => Err(engine.stop_reason()),
            _ => Err(Stop::Runaway),
        }
    }

    /// What a search proves, given the moves that it had to leave out or to assume.
    fn outcome(&self, search: &Search, doubts: Doubts) -> Outcome {
        let mut outcome = Outcome::of_search(search, self.inputs.letters);
        let is_exact = !doubts.met_chance && !doubts.met_clock;
        match &mut outcome.verdict {
            Verdict::Solved(solution) => {
                solution.is_shortest &= is_exact;
                solution.is_timed = doubts.met_clock;
            }
            Verdict::Unsolvable if doubts.met_chance => {
                outcome.verdict = Verdict::Unknown { lower_bound: 0, reason: Reason::Random };
            }
            Verdict::Unknown { lower_bound, .. } if !is_exact => *lower_bound = 0,
            Verdict::Unsolvable | Verdict::Unknown { .. } => {}
        }
        outcome
    }

    fn note_loop(&mut self, found: Option<Loop>) {
        self.facts.first_loop = self.facts.first_loop.or(found);
    }

    /// Tells the caller of a solution while the work goes on.
    fn announce(&self, outcome: &Outcome) {
        if let Some(on_route) = self.request.on_route {
            on_route(self.reviewed(outcome.clone(), None));
        }
    }

    /// Adds the level's effort, which is measured by the plain searches so that it says the same of any game.
    fn with_effort(mut self, mut outcome: Outcome) -> Outcome {
        self.announce(&outcome);
        let plain = if self.is_plain() { None } else { self.game.slice_of(&*self.whole) };
        let mut engine = plain.unwrap_or_else(|| self.whole.duplicate());
        engine.prepare_search();
        // A proof that fails uses up the budget, so the effort gets a little more.
        self.work_left = self.work_left.max(self.request.limits.work / 8);
        let budget = self.request.limits.states;
        let mut was_cut_short = false;
        let effort = effort(&self.limits(), |algorithm, limits| {
            let search = engine.search_within(algorithm, &Limits { work: self.work_left, ..limits.clone() });
            self.work_left -= search.work;
            was_cut_short |=
                matches!(search.end, End::Stopped { stop, .. } if stop != Stop::States || limits.states == budget);
            search.states_to_win()
        });
        self.note_loop(engine.facts().first_loop);
        outcome.has_partial_review = was_cut_short;
        self.reviewed(outcome, effort)
    }

    fn reviewed(&self, outcome: Outcome, effort: Option<usize>) -> Outcome {
        let level = self.level.filter(|_| self.request.review && outcome.solution().is_some());
        let origin = level.map(|level| (self.game.program.key, level.board.clone()));
        let work = self.request.limits.work - self.work_left.min(self.request.limits.work);
        outcome.with_work(work).with_review(Review { facts: self.facts, effort, origin })
    }
}

fn is_runaway(outcome: &Outcome) -> bool {
    matches!(outcome.verdict, Verdict::Unknown { reason: Reason::Stopped(Stop::Runaway), .. })
}
