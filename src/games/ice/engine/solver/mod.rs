//! Solves a level, and reviews its shortest solutions.
//!
//! A small level is searched breadth first. A larger one starts again in `search/pruned.rs`, which takes states by
//! depth plus a lower bound, and still sees every shortest solution. The bound is a table over the cells of the player
//! and one rock (`rock_bounds.rs`). A state is also dropped if its position was reached sooner with no more holes and
//! no less health (`pruning.rs`).
//!
//! The design lints ask about all shortest solutions. Their questions are answered by dynamic programming over the
//! graph of those solutions (`paths.rs` and `review.rs`).

mod decoration;
mod lower_bounds;
mod paths;
mod pruning;
mod reach;
mod review;
mod rock_bounds;
mod survey;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

pub use self::lower_bounds::LowerBounds;
pub use self::reach::Reach;
pub use self::review::{Review, Witness};

use self::pruning::DeadStates;
use self::survey::Survey;
use super::play::IcePlay;
use super::probe::IceProbe;
use super::{Ending, PreparedLevel, Run};
use crate::base::Dir;
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::moves::{LETTERS, letters};
use crate::games::ice::syntax::tile::Tile;
use crate::model::{Outcome, Play, PlayOptions, Probe, Puzzle, Reason, Replay, ReplayEnd, Request, Solution, Verdict};
use crate::search::{Algorithm, End, Limits, Searchable, Shortest, Stop, effort};

/// The budget of the search that explains why a level is unsolvable, when the lower bounds have already proven it.
const STATES_FOR_A_REASON: usize = 1_000;
/// The budget to which a search for the effort grows, which is that of a normal solve by default.
const STATES_FOR_THE_EFFORT: usize = 5_000_000;
/// The budget of a search that a hover waits for. It is enough for most levels, and still quick.
pub const STATES_FOR_A_HOVER: usize = 200_000;

/// Runs the searches for hovers and boards. The allocator keeps a search's memory for the thread that ran it, and
/// requests come on many threads.
static HOVER_THREAD: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started"));

pub struct IcePuzzle {
    pub level: Arc<IceLevel>,
    key: u128,
    reach: OnceLock<Reach>,
}

impl IcePuzzle {
    pub fn new(level: impl Into<Arc<IceLevel>>) -> Self {
        let level = level.into();
        Self { key: level.fingerprint(), level, reach: OnceLock::new() }
    }

    /// Builds the engine. It is not kept, since a workspace can hold thousands of levels.
    fn prepare(&self) -> Arc<PreparedLevel> {
        PreparedLevel::new(self.level.clone())
    }

    /// The fewest states that any search needs to win, or `None` if no search wins within `states`.
    pub fn effort(&self, states: usize) -> Option<usize> {
        let mut space = self.prepare().space();
        effort(&Limits::states(states), |algorithm, limits| space.search(algorithm, limits).states_to_win())
    }

    /// The effort of a level that was solved in `solved_in` states. The plain searches that measure it may need many
    /// more than the solver did, so their budget grows until one wins.
    pub fn effort_of_solved(&self, solved_in: usize) -> Option<usize> {
        let widen = |&states: &usize| (states < STATES_FOR_THE_EFFORT).then(|| STATES_FOR_THE_EFFORT.min(states * 4));
        std::iter::successors(Some(solved_in + 1), widen).find_map(|states| self.effort(states))
    }

    /// Where the player can get to, worked out on first use.
    pub fn reach(&self) -> &Reach {
        self.reach.get_or_init(|| HOVER_THREAD.install(|| Reach::explore(&self.prepare(), STATES_FOR_A_HOVER)))
    }
}

impl Puzzle for IcePuzzle {
    fn key(&self) -> u128 {
        self.key
    }

    fn move_letters(&self) -> &'static [char] {
        &LETTERS
    }

    fn play(&self, options: PlayOptions<'_>) -> Box<dyn Play> {
        Box::new(IcePlay::new(self.prepare(), options.par))
    }

    fn replay(&self, moves: &[u8], _: &Limits) -> Result<Replay, Stop> {
        let played = Run::new(&self.level).follow(moves.iter().map(|&input| Dir::ALL[usize::from(input)]));
        let end = match played.last().map(|last| last.ending) {
            Some(Ending::Wins) => ReplayEnd::Won,
            Some(Ending::Blocked | Ending::Dies) => ReplayEnd::Failed,
            Some(Ending::Stops) | None => ReplayEnd::Unfinished,
        };
        Ok(Replay { end, played: played.len() })
    }

    fn space(&self, _: &Limits) -> Option<Box<dyn Searchable>> {
        Some(self.prepare().space())
    }

    fn probe(&self) -> Box<dyn Probe + '_> {
        Box::new(IceProbe::new(self.prepare()))
    }

    fn solve(&self, request: &Request<'_>) -> Outcome {
        let prepared = self.prepare();
        if let Algorithm::AStar | Algorithm::Greedy = request.algorithm {
            return Outcome::of_search(&prepared.space().search(request.algorithm, &request.limits), &LETTERS);
        }
        // Without rocks or thin ice, the search itself costs no more than the lower bounds.
        let may_be_large = self.level.has(Tile::Rock) || self.level.has(Tile::ThinIce);
        if request.algorithm == Algorithm::Auto && may_be_large && prepared.lower_bounds().is_unreachable() {
            let outcome = Outcome::new(Verdict::Unsolvable, 0);
            return if request.review {
                outcome.with_review(Reach::explore(&prepared, STATES_FOR_A_REASON))
            } else {
                outcome
            };
        }
        let survey = if request.algorithm == Algorithm::Auto {
            // To say why a level is unsolvable, the review needs every place that the player can get to.
            let dead_states = if request.review { DeadStates::Last } else { DeadStates::Skipped };
            Survey::pruned(&prepared, dead_states, &request.limits)
        } else {
            Survey::plain(&prepared, &request.limits)
        };
        let states = survey.states;
        let unknown =
            |lower_bound, stop| Outcome::new(Verdict::Unknown { lower_bound, reason: Reason::Stopped(stop) }, states);
        match survey.shortest {
            Shortest::Exactly(length) => {
                solved(&prepared, survey, length, request).unwrap_or_else(|stop| unknown(length, stop))
            }
            Shortest::Unsolvable if request.review => {
                Outcome::new(Verdict::Unsolvable, states).with_review(survey.reach(&prepared))
            }
            Shortest::Unsolvable => Outcome::new(Verdict::Unsolvable, states),
            Shortest::AtLeast(lower_bound, stop) => unknown(lower_bound, stop),
        }
    }
}

/// The outcome of a search that won in `length` moves, with the review of its solutions if that was asked for.
fn solved(
    prepared: &Arc<PreparedLevel>,
    survey: Survey,
    length: usize,
    request: &Request<'_>,
) -> Result<Outcome, Stop> {
    let paths = survey.paths(prepared, length, &request.limits)?;
    let moves = letters(paths.canonical().iter().map(|step| step.dir));
    let solution = Solution { moves, is_shortest: true, is_timed: false, count: Some(paths.count()) };
    let mut outcome = Outcome::new(Verdict::Solved(solution), survey.states);
    if !request.review {
        return Ok(outcome);
    }
    let review = Review::new(prepared, &paths, survey.into_plain_layers(), outcome.states, &request.limits);
    outcome.is_settled = review.is_complete;
    Ok(outcome.with_review(review))
}

/// Finds the first shortest solution of a level, with no count of solutions and no review.
pub fn shortest(level: IceLevel, limits: &Limits) -> End {
    PreparedLevel::new(Arc::new(level)).breadth_first(limits).0.end
}
