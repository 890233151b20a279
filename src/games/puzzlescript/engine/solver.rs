//! Solves a level.

use std::hash::Hash;
use std::sync::{Arc, Mutex};

use xxhash_rust::xxh3::Xxh3Default;

use super::compile::Program;
use super::{Ending, Engine, LevelFacts};
use crate::base::Board;
use crate::games::puzzlescript::engine;
use crate::games::puzzlescript::syntax::pattern::Motion;
use crate::model::{Outcome, Puzzle, Reason, Request, Verdict};
use crate::search::{Algorithm, End, Limits, Search, Space, Stop, Successors, best_first, breadth_first};

pub struct ScriptPuzzle {
    pub program: Arc<Program>,
    pub board: Board,
    key: u128,
    /// The last moves that were replayed. Findings are made again on every keystroke, and a replay can be slow.
    replayed: Mutex<Option<(Vec<Motion>, Replay)>>,
}

/// How a run of moves ended, and after how many of them.
pub type Replay = (Ending, usize);

impl ScriptPuzzle {
    pub fn new(program: Arc<Program>, board: Board) -> Self {
        let mut hasher = Xxh3Default::new();
        (program.key, &board).hash(&mut hasher);
        Self { key: hasher.digest128(), program, board, replayed: Mutex::default() }
    }

    pub fn engine(&self, seed: &str) -> Box<dyn Engine> {
        engine::new(&self.program, &self.board, seed)
    }

    pub fn replay(&self, moves: &[Motion]) -> Replay {
        let mut replayed = self.replayed.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if let Some((_, replay)) = replayed.as_ref().filter(|(known, _)| known == moves) {
            return *replay;
        }
        let mut engine = self.engine("");
        let mut replay = (engine.begin(), 0);
        while let (Ending::Rests, Some(&input)) = (replay.0, moves.get(replay.1)) {
            replay = (engine.play(Some(input)), replay.1 + 1);
        }
        replayed.insert((moves.to_vec(), replay)).1
    }
}

impl Puzzle for ScriptPuzzle {
    fn key(&self) -> u128 {
        self.key
    }

    fn solve(&self, request: &Request) -> Outcome {
        let mut engine = self.engine("");
        engine.set_limits(&request.limits);
        let ending = engine.begin();
        solve_from(&self.program, engine, ending, request)
    }
}

/// What solving a level finds besides its verdict.
pub struct Review {
    /// As they were at the start, with any loop that was met.
    pub facts: LevelFacts,
    effort: Option<usize>,
}

pub fn effort_of(outcome: &Outcome) -> Option<usize> {
    outcome.review::<Review>()?.effort
}

/// Solves from wherever play has got to.
pub fn solve_from(program: &Program, engine: Box<dyn Engine>, ending: Ending, request: &Request) -> Outcome {
    let (facts, limits) = (engine.facts(), &request.limits);
    let mut explorer = Explorer::new(program, engine);
    let unknown = |reason| Outcome::new(Verdict::Unknown { lower_bound: 0, reason }, 0);
    let known = |end| Outcome::of_search(&Search { end, states: 1 }, &Motion::LETTERS);
    let outcome = match ending {
        _ if program.setup.is_real_time => unknown(Reason::RealTime),
        _ if facts.is_random => unknown(Reason::Random),
        Ending::Runaway => unknown(Reason::Stopped(limits.check_time().err().unwrap_or(Stop::Runaway))),
        Ending::Wins => known(End::Won { moves: Vec::new(), is_shortest: true }),
        Ending::Rests if facts.can_be_won => {
            Outcome::of_search(&explorer.search(request.algorithm, limits), &Motion::LETTERS)
        }
        Ending::Rests | Ending::Cycles => known(End::Exhausted),
    };
    if let Some(states) = explorer.fewest_states.filter(|_| request.review) {
        explorer.search(Algorithm::AStar, &Limits { states, ..limits.clone() });
    }
    let facts = LevelFacts { first_loop: explorer.engine.facts().first_loop, ..facts };
    outcome.with_review(Review { facts, effort: explorer.fewest_states })
}

pub struct Explorer {
    pub engine: Box<dyn Engine>,
    start: Vec<u64>,
    inputs: &'static [Motion],
    /// That any search so far has needed to win.
    fewest_states: Option<usize>,
}

impl Clone for Explorer {
    fn clone(&self) -> Self {
        Self { engine: self.engine.fork(), start: self.start.clone(), ..*self }
    }
}

impl Explorer {
    pub fn new(program: &Program, mut engine: Box<dyn Engine>) -> Self {
        let facts = engine.facts();
        // Where the conditions hold already, even a turn that changes nothing wins.
        let tries_action = program.setup.allows_action && (facts.has_idle_rules || facts.meets_conditions);
        Self {
            start: engine.state(),
            engine,
            inputs: &Motion::ALL[..4 + usize::from(tries_action)],
            fewest_states: None,
        }
    }

    pub fn search(&mut self, algorithm: Algorithm, limits: &Limits) -> Search {
        self.engine.set_limits(limits);
        let mut search = match algorithm {
            Algorithm::Auto => return self.find_and_prove(limits),
            Algorithm::BreadthFirst => breadth_first(self, limits).0,
            Algorithm::AStar | Algorithm::Greedy => best_first(self, algorithm, limits),
        };
        if let (End::Stopped { stop: stop @ Stop::Runaway, .. }, Err(cause)) = (&mut search.end, limits.check_time()) {
            *stop = cause;
        }
        self.fewest_states = self.fewest_states.into_iter().chain(search.states_to_win()).min();
        search
    }

    /// Some solution comes first, so that there is one to show if the proof outlasts the budget.
    fn find_and_prove(&mut self, limits: &Limits) -> Search {
        let quick = self.search(Algorithm::Greedy, limits);
        if matches!(quick.end, End::Exhausted | End::Stopped { stop: Stop::Cancelled | Stop::Time, .. }) {
            return quick;
        }
        let proof = self.search(Algorithm::BreadthFirst, limits);
        match (quick.end, &proof.end) {
            (End::Won { moves, .. }, &End::Stopped { lower_bound, .. }) => {
                Search { end: End::Won { is_shortest: moves.len() <= lower_bound, moves }, ..proof }
            }
            _ => proof,
        }
    }

    /// False unless it is proven that there is just one shortest solution.
    pub fn has_one_solution(&mut self, limits: &Limits) -> bool {
        let (search, layers) = breadth_first(self, limits);
        let End::Won { moves, .. } = search.end else { return false };
        // How many shortest routes lead to each state. Two are as good as any more.
        let mut routes = vec![0_u8; layers.layer(moves.len() - 1).end];
        routes[0] = 1;
        let (mut solutions, mut successors) = (0, Successors::default());
        for layer in (0..moves.len()).map(|depth| layers.layer(depth)) {
            for parent in layer.clone() {
                successors.clear();
                for input in self.inputs.chunks(1) {
                    let Ok(win) = self.engine.expand(layers.state(parent), input, &mut successors) else {
                        return false;
                    };
                    solutions += win.map_or(0, |_| usize::from(routes[parent]));
                }
                let (onward, children) = (layer.end..routes.len(), successors.iter(self.start.len()));
                for child in children.filter_map(|(_, state)| layers.find(state)).filter(|child| onward.contains(child))
                {
                    routes[child] = (routes[child] + routes[parent]).min(2);
                }
            }
        }
        solutions == 1
    }
}

impl Space for Explorer {
    const ESTIMATE_IS_BOUND: bool = false;

    fn width(&self) -> usize {
        self.start.len()
    }

    fn start(&self) -> Vec<u64> {
        self.start.clone()
    }

    fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<Option<u8>, Stop> {
        self.engine.expand(state, self.inputs, successors)
    }

    fn estimate(&mut self, state: &[u64]) -> Option<u32> {
        Some(self.engine.estimate(state))
    }
}
