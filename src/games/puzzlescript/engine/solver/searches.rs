//! Chooses the searches that suit a level.

use super::detours::Trail;
use crate::base::Board;
use crate::games::puzzlescript::engine::pushing::{SokobanLevel, Trial};
use crate::games::puzzlescript::engine::reduced::ReducedSpace;
use crate::games::puzzlescript::engine::{Doubts, Engine, Loop};
use crate::search::{Algorithm, End, Limits, Search, Stop, explore};

/// Breadth-first search gets this much work before a search over walks does: a few milliseconds. It finds the first of
/// the shortest solutions in the order of the moves, so a small level has the same one under every algorithm.
const WORK_FOR_THE_FIRST_SOLUTION: u64 = 15_000_000;

pub struct Searches {
    engine: Box<dyn Engine>,
    is_opening: bool,
    sokoban: Option<SokobanLevel>,
    /// It is built on first use, since Sokoban seldom needs it.
    reduced: Option<Box<dyn ReducedSpace>>,
}

/// Searches that run one after another within the same limits.
struct Sequence<'a> {
    limits: &'a Limits,
    work: u64,
}

impl Sequence<'_> {
    /// Runs a search with what is left. The result counts the work of those before it too.
    fn run(&mut self, search: impl FnOnce(Limits) -> Search) -> Search {
        let result = search(Limits { work: self.limits.work - self.work, ..self.limits.clone() });
        self.work += result.work;
        Search { work: self.work, ..result }
    }
}

impl Searches {
    /// Takes an engine that is prepared for a search.
    pub fn new(mut engine: Box<dyn Engine>, is_opening: bool) -> Self {
        Self {
            sokoban: engine.sokoban(Trial::Quick).filter(|level| !level.is_solved()),
            engine,
            is_opening,
            reduced: None,
        }
    }

    /// What all the searches so far have met.
    pub fn doubts(&mut self) -> Doubts {
        self.reduced.as_mut().map(|space| space.engine().doubts()).unwrap_or_default()
    }

    pub fn first_loop(&mut self) -> Option<Loop> {
        self.reduced.as_mut()?.engine().facts().first_loop
    }

    fn reduced(&mut self, limits: &Limits, walks: bool) -> &mut dyn ReducedSpace {
        let space = self.reduced.get_or_insert_with(|| self.engine.reduced(self.is_opening, limits.work / 4));
        space.engine().set_limits(limits);
        space.set_walking(walks);
        &mut **space
    }

    /// Whether the level can be won, by the search that is quickest to prove that it cannot.
    pub fn is_winnable(&mut self, limits: &Limits) -> Option<bool> {
        let search = match &self.sokoban {
            Some(level) if level.is_exact => level.sokoban.find_route(limits),
            _ => self.reduced(limits, false).search(Algorithm::BreadthFirst, limits),
        };
        match search.end {
            End::Won { .. } => Some(true),
            End::Exhausted => Some(false),
            End::Stopped { .. } => None,
        }
    }

    /// Looks for a solution of the level `new` near the boards that a route passed in the level `old`.
    pub fn find_near(&mut self, old: &Board, new: &Board, boards: &[Board], limits: &Limits) -> Option<Vec<u8>> {
        let states: Vec<_> = boards.iter().map(|board| self.engine.pack_board(board)).collect();
        Trail::new(old, new, &states).follow(self.reduced(limits, false), limits)
    }

    /// Looks for any solution.
    pub fn find_route(&mut self, limits: &Limits) -> Search {
        let mut sequence = Sequence { limits, work: 0 };
        if let Some(SokobanLevel { sokoban, is_exact }) = &self.sokoban {
            let search = sequence.run(|limits| sokoban.find_route(&if *is_exact { limits } else { limits.halved() }));
            let is_final = match &search.end {
                End::Won { moves, .. } => *is_exact || self.engine.duplicate().is_won_by(moves),
                end => *is_exact && !is_out_of_memory(end),
            };
            if is_final {
                return search;
            }
        }
        sequence.run(|limits| explore(self.reduced(&limits, true), &limits))
    }

    /// Looks for a shortest solution, given any that is known.
    pub fn find_shortest(&mut self, known: Option<&[u8]>, limits: &Limits) -> Search {
        let mut sequence = Sequence { limits, work: 0 };
        let is_sokoban = self.sokoban.as_ref().is_some_and(|level| level.is_exact);
        let has_walks = is_sokoban || !self.reduced(limits, true).has_unit_costs();
        let by_moves = sequence.run(|mut limits| {
            if has_walks {
                limits.work = WORK_FOR_THE_FIRST_SOLUTION.min(limits.work / 4);
            }
            // What a search meets is kept in its engine, and other threads would have their own.
            limits.uses_all_cores &= !self.engine.may_have_doubts();
            self.reduced(&limits, false).search(Algorithm::BreadthFirst, &limits)
        });
        let End::Stopped { lower_bound: least, stop: Stop::Work | Stop::States } = by_moves.end else {
            return by_moves;
        };
        if !has_walks {
            return by_moves;
        }
        let mut by_walks = sequence.run(|limits| match &self.sokoban {
            Some(level) if level.is_exact => level.sokoban.find_shortest(known, &limits),
            _ => {
                let limits = Limits { moves: known.map_or(limits.moves, |known| known.len() - 1), ..limits };
                self.reduced(&limits, true).search(Algorithm::AStar, &limits)
            }
        });
        if let End::Stopped { lower_bound, .. } = &mut by_walks.end {
            *lower_bound = least.max(*lower_bound);
        }
        // No solution is shorter than the known one, if a search that left out only longer ones finds none.
        if let (End::Exhausted, Some(known)) = (&by_walks.end, known) {
            by_walks.end = End::Stopped { lower_bound: known.len(), stop: Stop::Moves };
        }
        by_walks
    }
}

/// The Sokoban solver says this at once of a level that is too large for it.
fn is_out_of_memory(end: &End) -> bool {
    matches!(end, End::Stopped { stop: Stop::Memory, .. })
}
