//! Takes the detours out of a solution, so that it looks more like one that a person would play.

use std::ops::Range;

use super::board::{Board, State, Trip, Way};
use super::paths::Paths;
use crate::search::Stop;

/// The least work that is worth spending on a solution, however quickly it was found.
const LEAST_WORK: u64 = 30_000_000;

/// Turns trips that solve the level into moves. Joins and reorders the trips while that saves moves and work is left.
pub fn shorten<const W: usize>(board: &Board<W>, trips: &[Trip]) -> Result<Vec<u8>, Stop> {
    let states = vec![board.start()];
    let mut route = Route { board, paths: Paths::new(board), trips: Vec::new(), states, moves: Vec::new() };
    if !route.replace(0..0, trips, usize::MAX) {
        return Err(board.meter.check().expect_err("a search only makes trips that are possible"));
    }
    let most_work = board.meter.work() + LEAST_WORK.max(board.meter.work() / 4);
    let mut index = 0;
    let mut unchanged = 0;
    while unchanged < route.trips.len() && board.meter.work() < most_work && board.meter.check().is_ok() {
        index %= route.trips.len();
        if route.join(index) || route.swap(index) {
            unchanged = 0;
        } else {
            unchanged += 1;
            index += 1;
        }
    }
    Ok(route.moves.concat())
}

struct Route<'a, const W: usize> {
    board: &'a Board<'a, W>,
    paths: Paths<'a, W>,
    trips: Vec<Trip>,
    /// The state before each trip, and after the last.
    states: Vec<State<W>>,
    /// The moves of each trip, with the walk that leads to it.
    moves: Vec<Vec<u8>>,
}

impl<const W: usize> Route<'_, W> {
    /// Tries to make a trip and the same crate's next trip in one go, at the time of either.
    fn join(&mut self, first: usize) -> bool {
        let Trip { from, to } = self.trips[first];
        let Some(second) = (first + 1..self.trips.len()).find(|&index| self.trips[index].from == to.cell) else {
            return false;
        };
        let joined = [Trip { from, to: self.trips[second].to }];
        let between = self.trips[first + 1..second].to_vec();
        (from == joined[0].to.cell && self.improve(first..second + 1, between.clone()))
            || self.improve(first..second + 1, [&joined[..], &between].concat())
            || (!between.is_empty() && self.improve(first..second + 1, [&between[..], &joined].concat()))
    }

    /// Tries to make a trip after the next one.
    fn swap(&mut self, first: usize) -> bool {
        let Some(&[a, b]) = self.trips.get(first..first + 2) else { return false };
        self.improve(first..first + 2, vec![b, a])
    }

    /// Replaces some trips with others that leave the same crates, if that saves moves or, failing that, trips.
    fn improve(&mut self, mut range: Range<usize>, mut trips: Vec<Trip>) -> bool {
        // The next trip is played again too, since the walk to it may change.
        if let Some(&next) = self.trips.get(range.end) {
            trips.push(next);
            range.end += 1;
        }
        let moves: usize = self.moves[range.clone()].iter().map(Vec::len).sum();
        let bound = moves + usize::from(trips.len() < range.len());
        self.replace(range, &trips, bound)
    }

    /// Replaces some trips with others, if those are possible and take fewer moves than `bound`.
    fn replace(&mut self, mut range: Range<usize>, trips: &[Trip], mut bound: usize) -> bool {
        let mut state = self.states[range.start];
        let mut states = Vec::new();
        let mut moves = Vec::new();
        for &trip in trips {
            let Some(played) = self.play(&mut state, trip).filter(|played| played.len() < bound) else { return false };
            bound -= played.len();
            moves.push(played);
            states.push(state);
            if state.crates == self.board.targets {
                break;
            }
        }
        if state.crates == self.board.targets {
            range.end = self.trips.len();
        } else if state != self.states[range.end] {
            return false;
        }
        self.trips.splice(range.clone(), trips[..moves.len()].iter().copied());
        self.states.splice(range.start + 1..range.end + 1, states);
        self.moves.splice(range, moves);
        true
    }

    /// Makes a trip, or as much of it as solves the level. Returns `None` if it is impossible or a limit is reached.
    fn play(&mut self, state: &mut State<W>, trip: Trip) -> Option<Vec<u8>> {
        let board = self.board;
        if !state.crates.contains(trip.from) {
            return None;
        }
        let free = board.floor - state.crates;
        board.meter.charge(600);
        self.paths.explore(Way::Push, trip.from, board.flood(state.player, free), free, board.live);
        let mut moves = Vec::new();
        for push in self.paths.pushes_to(trip.to)? {
            board.meter.check().ok()?;
            board.push(state, push, &mut moves);
            if state.crates == board.targets {
                break;
            }
        }
        Some(moves)
    }
}
