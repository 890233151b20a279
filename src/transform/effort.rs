//! Measures a level's effort within limits that may be too small for it.

use crate::model::Puzzle;
use crate::search::{Algorithm, End, Limits, Stop};

#[derive(Clone, Copy)]
pub struct Effort {
    /// The fewest states that one of the plain searches needs to win. Unless it is exact, they all need more.
    pub states: usize,
    pub is_exact: bool,
    /// What the costliest of the searches took.
    pub work: u64,
}

impl Effort {
    /// Each search can only lower the figure, so the rest are left out once it `is_enough` no more. Absent if the level
    /// has nothing to search.
    pub fn measure(puzzle: &dyn Puzzle, limits: &Limits, is_enough: impl Fn(usize) -> bool) -> Option<Self> {
        let mut space = puzzle.space(limits)?;
        let mut effort = Self { states: limits.states, is_exact: false, work: 0 };
        for algorithm in [Algorithm::Greedy, Algorithm::AStar, Algorithm::BreadthFirst] {
            let search = space.search(algorithm, &Limits { states: effort.states, ..limits.clone() });
            effort.work = effort.work.max(search.work);
            match search.end {
                End::Won { .. } => (effort.states, effort.is_exact) = (search.states.min(effort.states), true),
                End::Stopped { stop, .. } if stop != Stop::States && !effort.is_exact => {
                    effort.states = search.states.min(effort.states);
                }
                End::Stopped { .. } | End::Exhausted => {}
            }
            if effort.is_exact && !is_enough(effort.states) {
                break;
            }
        }
        Some(effort)
    }
}
