//! Solves a level, and reviews its shortest solutions.

mod lower_bounds;
mod paths;
mod reach;
mod review;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

pub use self::reach::Reach;
pub use self::review::{Review, Witness};

use self::lower_bounds::LowerBounds;
use self::paths::Paths;
use super::{Ending, Engine};
use crate::base::Dir;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;
use crate::model::{Outcome, Puzzle, Reason, Request, Solution, Verdict};
use crate::search::{
    Algorithm, End, Layers, Limits, Search, Space, Stop, Successors, best_first, breadth_first, effort,
};

/// Enough to say why a level is unsolvable, when that was proven without a search.
const STATES_FOR_A_REASON: usize = 1_000;
/// Enough for most levels, and quick enough for a hover.
pub const STATES_FOR_A_HOVER: usize = 200_000;

pub struct IcePuzzle {
    pub level: IceLevel,
    key: u128,
    reach: OnceLock<Reach>,
}

impl IcePuzzle {
    pub fn new(level: IceLevel) -> Self {
        Self { key: level.fingerprint(), level, reach: OnceLock::new() }
    }

    /// Absent if no search wins within so many states.
    pub fn effort(&self, states: usize) -> Option<usize> {
        let engine = Engine::new(&self.level);
        effort(&Limits::states(states), |algorithm, limits| {
            search(&self.level, &engine, algorithm, limits).states_to_win()
        })
    }

    pub fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| Reach::survey(&self.level, STATES_FOR_A_HOVER))
    }
}

impl Puzzle for IcePuzzle {
    fn key(&self) -> u128 {
        self.key
    }

    fn solve(&self, request: &Request) -> Outcome {
        let level = &self.level;
        let engine = Engine::new(level);
        let letters = Dir::ALL.map(Dir::letter);
        if let Algorithm::AStar | Algorithm::Greedy = request.algorithm {
            return Outcome::of_search(&search(level, &engine, request.algorithm, &request.limits), &letters);
        }
        // Without rocks or thin ice, the search itself is as small as its relaxation.
        let may_be_large = level.has(Tile::Rock) || level.has(Tile::ThinIce);
        if request.algorithm == Algorithm::Auto && may_be_large && LowerBounds::new(level, &engine).is_unreachable() {
            let outcome = Outcome::new(Verdict::Unsolvable, 0);
            return if request.review {
                outcome.with_review(Reach::survey(level, STATES_FOR_A_REASON))
            } else {
                outcome
            };
        }
        let (search, layers) = explore(&engine, Purpose::Win, &request.limits);
        let outcome = Outcome::of_search(&search, &letters);
        match search.end {
            End::Won { ref moves, .. } => match Paths::trace(level, &engine, &layers, moves.len(), &request.limits) {
                Ok(paths) => {
                    drop(layers);
                    with_paths(outcome, level, &paths, request)
                }
                Err(stop) => stopped(moves.len(), stop, search.states),
            },
            End::Exhausted if request.review => outcome.with_review(Reach::of(level, &engine, &layers, true)),
            _ => outcome,
        }
    }
}

/// One search from the state that the engine starts in, with no count of solutions and no review.
pub fn search(level: &IceLevel, engine: &Engine, algorithm: Algorithm, limits: &Limits) -> Search {
    if let Algorithm::Auto | Algorithm::BreadthFirst = algorithm {
        return explore(engine, Purpose::Win, limits).0;
    }
    let lower_bounds = LowerBounds::new(level, engine);
    best_first(&mut Explorer::new(engine, engine.start().to_vec(), Purpose::Guided(&lower_bounds)), algorithm, limits)
}

fn with_paths(mut outcome: Outcome, level: &IceLevel, paths: &Paths, request: &Request) -> Outcome {
    if let Verdict::Solved(Solution { count, .. }) = &mut outcome.verdict {
        *count = Some(paths.count());
    }
    if !request.review {
        return outcome;
    }
    let review = Review::new(level, paths, &request.limits);
    outcome.is_settled = review.is_complete;
    outcome.with_review(review)
}

fn stopped(lower_bound: usize, stop: Stop, states: usize) -> Outcome {
    Outcome::new(Verdict::Unknown { lower_bound, reason: Reason::Stopped(stop) }, states)
}

/// Searches breadth first, with code that is specialised for the usual widths of a state.
fn explore(engine: &Engine, aim: Purpose<'_>, limits: &Limits) -> (Search, Layers) {
    match *engine.start() {
        [a] => breadth_first(&mut Explorer::new(engine, [a], aim), limits),
        [a, b] => breadth_first(&mut Explorer::new(engine, [a, b], aim), limits),
        [a, b, c] => breadth_first(&mut Explorer::new(engine, [a, b, c], aim), limits),
        ref wide => breadth_first(&mut Explorer::new(engine, wide.to_vec(), aim), limits),
    }
}

#[derive(Clone, Copy)]
enum Purpose<'a> {
    Win,
    /// To win, with an estimate of the moves left.
    Guided(&'a LowerBounds),
    /// To see every state, so a win does not end the search.
    Survey,
}

#[derive(Clone)]
struct Explorer<'a, Words> {
    engine: &'a Engine,
    next: Words,
    aim: Purpose<'a>,
}

impl<'a, Words> Explorer<'a, Words> {
    fn new(engine: &'a Engine, next: Words, aim: Purpose<'a>) -> Self {
        Self { engine, next, aim }
    }
}

impl<Words: AsRef<[u64]> + AsMut<[u64]> + Clone + Send> Space for Explorer<'_, Words> {
    const ESTIMATE_IS_BOUND: bool = true;

    fn width(&self) -> usize {
        self.next.as_ref().len()
    }

    fn start(&self) -> Vec<u64> {
        self.engine.start().to_vec()
    }

    #[inline(always)]
    fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<Option<u8>, Stop> {
        let surroundings = self.engine.surroundings(state);
        for dir in Dir::ALL {
            let next = self.next.as_mut();
            next.copy_from_slice(state);
            match self.engine.slide(next, &surroundings, dir).ending {
                Ending::Stops => successors.push(dir as u8, next),
                Ending::Wins if !matches!(self.aim, Purpose::Survey) => return Ok(Some(dir as u8)),
                _ => {}
            }
        }
        Ok(None)
    }

    fn estimate(&mut self, state: &[u64]) -> Option<u32> {
        match self.aim {
            Purpose::Guided(lower_bounds) => {
                lower_bounds.moves_left(self.engine.player(state), self.engine.is_open(state))
            }
            _ => Some(1),
        }
    }
}
