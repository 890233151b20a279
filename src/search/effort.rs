//! How hard a level is for a solver.

use super::{Algorithm, Limits};

/// The fewest states that any of the three searches needs. `states_to_win` runs one, and gives nothing if it finds no win.
pub fn effort(limits: &Limits, mut states_to_win: impl FnMut(Algorithm, &Limits) -> Option<usize>) -> Option<usize> {
    [Algorithm::Greedy, Algorithm::AStar, Algorithm::BreadthFirst].into_iter().fold(None, |fewest, algorithm| {
        let states = states_to_win(algorithm, &Limits { states: fewest.unwrap_or(limits.states), ..limits.clone() });
        states.into_iter().chain(fewest).min()
    })
}
