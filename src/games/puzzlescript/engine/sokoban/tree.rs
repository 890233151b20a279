//! The search in one direction for some solution. Each of its steps takes one crate any distance.

use super::board::{Board, Position, Stance, Trip, Way};
use super::cells::Cell;
use super::corrals::crates_to_push;
use super::deadlocks::Deadlocks;
use super::features::{FeatureQueue, feature};
use super::matching::Matching;
use super::paths::Paths;
use super::plan::Plan;
use super::positions::Positions;
use crate::search::Stop;

/// How far a position seems to be from the goal. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// The stages of the plan that are still to come.
    stages: u8,
    /// Into how many areas the crates divide the floor.
    areas: u8,
    /// How many narrow passages are closed by crates that are not on goals.
    gaps: u8,
    pushes: u16,
}

/// A trip from a stored position that is yet to be tried. The least is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// False for the few trips from a position that are the best at improving some part of its score.
    is_ordinary: bool,
    /// The score after the trip.
    stages: u8,
    areas: u8,
    gaps: u8,
    pushes: u16,
    parent: u32,
    trip: Trip,
}

impl Candidate {
    fn score(&self) -> Score {
        Score { stages: self.stages, areas: self.areas, gaps: self.gaps, pushes: self.pushes }
    }
}

pub struct Tree<'a, 'b, const W: usize> {
    board: &'a Board<'a, W>,
    way: Way,
    plan: Plan<W>,
    matching: &'b mut Matching<'a, W>,
    deadlocks: &'b mut Deadlocks<'a, W>,
    paths: Paths<'a, W>,
    positions: Positions<'a, W>,
    /// For each position but the starts, its parent and the trip from there.
    arrivals: Vec<Option<(u32, Trip)>>,
    queue: FeatureQueue<'a, Candidate>,
    candidates: Vec<Candidate>,
}

impl<'a, 'b, const W: usize> Tree<'a, 'b, W> {
    pub fn new(
        board: &'a Board<'a, W>,
        way: Way,
        plan: Plan<W>,
        matching: &'b mut Matching<'a, W>,
        deadlocks: &'b mut Deadlocks<'a, W>,
    ) -> Result<Self, Stop> {
        let mut tree = Self {
            board,
            way,
            plan,
            matching,
            deadlocks,
            paths: Paths::new(board),
            positions: Positions::new(board.meter),
            arrivals: Vec::new(),
            queue: FeatureQueue::new(board.meter),
            candidates: Vec::new(),
        };
        for position in board.starts(way) {
            tree.store(position, None)?;
            tree.expand(position, None)?;
        }
        Ok(tree)
    }

    /// Chooses the kind of position to grow from next. Returns `false` if every trip has been tried.
    pub fn next_turn(&mut self) -> bool {
        self.queue.next_turn()
    }

    /// Tries trips until one leads to a new position that is not proven lost, and returns that position.
    pub fn grow(&mut self) -> Result<Option<Position<W>>, Stop> {
        let board = self.board;
        while let Some(Candidate { parent, trip, .. }) = self.queue.pop() {
            board.meter.check()?;
            let crates = self.positions.get(parent as usize).0.without(trip.from).with(trip.to.cell);
            let player = board.player(trip.to);
            // More deadlocks may be known now than when the trip was queued.
            if crates.iter().any(|cell| self.deadlocks.is_known(crates, player, cell)) {
                continue;
            }
            let position = board.position(crates, player);
            if self.store(position, Some((parent, trip)))? && !self.deadlocks.prove(position, trip.to.cell) {
                self.expand(position, Some(trip.to.cell))?;
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    pub fn contains(&mut self, position: Position<W>) -> bool {
        self.positions.find(position.crates, position.region.player()).is_some()
    }

    /// The part of a solution that lies between this search's start and a stored position, as trips played forwards.
    pub fn trips(&mut self, position: Position<W>) -> Vec<Trip> {
        let board = self.board;
        let last =
            self.positions.find(position.crates, position.region.player()).and_then(|index| self.arrivals[index]);
        let chain = std::iter::successors(last, |&(parent, _)| self.arrivals[parent as usize]);
        if self.way == Way::Push {
            let mut trips: Vec<_> = chain.map(|(_, trip)| trip).collect();
            trips.reverse();
            return trips;
        }
        let undo = |(parent, trip): (u32, Trip)| {
            let (crates, player) = self.positions.get(parent as usize);
            let region = board.position(crates, player).region;
            let to = Stance::around(trip.from).find(|&stance| region.contains(board.player(stance)));
            Trip { from: trip.to.cell, to: to.expect("the player pulled the crate from some side") }
        };
        chain.map(undo).collect()
    }

    /// Stores a position, and says whether it is new.
    fn store(&mut self, position: Position<W>, arrival: Option<(u32, Trip)>) -> Result<bool, Stop> {
        let (_, is_new) = self.positions.insert(position.crates, position.region.player());
        if is_new {
            self.board.meter.add_state()?;
            self.arrivals.push(arrival);
        }
        Ok(is_new)
    }

    /// Queues the trips from the position that was stored last, which was reached by taking a crate to `moved`.
    fn expand(&mut self, position: Position<W>, moved: Option<Cell>) -> Result<(), Stop> {
        let board = self.board;
        let Some(score) = self.score(position) else { return Ok(()) };
        let mut movable = board.movable(self.way, position);
        if self.way == Way::Push {
            movable = movable & crates_to_push(board, position);
        }
        // Wherever the crate that has just moved can go now, it could go in one trip from the parent.
        for from in movable.iter().filter(|&from| Some(from) != moved) {
            board.meter.check()?;
            self.add_candidates(position, score, from);
        }
        favour_the_best(&mut self.candidates, score);
        self.queue.extend((score.stages, score.areas, 0), self.candidates.drain(..));
        Ok(())
    }

    /// Returns `None` if the crates cannot all reach goals.
    fn score(&mut self, position: Position<W>) -> Option<Score> {
        let board = self.board;
        let Position { crates, region } = position;
        let pushes = self.matching.pushes_left(crates)?.try_into().unwrap_or(u16::MAX);
        if self.way == Way::Push && self.deadlocks.is_cut_off(position) {
            return None;
        }
        let free = board.floor - crates;
        let gaps = (crates - board.goals(self.way)).iter().map(|cell| board.gaps_closed(cell, &free)).sum();
        let areas = 1 + board.areas(free - region).count();
        Some(Score { stages: self.plan.stages_left(crates), areas: feature(areas), gaps: feature(gaps), pushes })
    }

    /// Lists the trips of one crate, each with an estimate of the score after it.
    fn add_candidates(&mut self, position: Position<W>, score: Score, from: Cell) {
        let board = self.board;
        let others = position.crates.without(from);
        let free = board.floor - others;
        let goals = board.goals(self.way);
        let gaps = |cell| if goals.contains(cell) { 0 } else { board.gaps_closed(cell, &free) };
        let other_stages = self.plan.stages_left(others);
        let other_gaps = usize::from(score.gaps).saturating_sub(gaps(from));
        let other_pushes = i32::from(score.pushes) - self.matching.potential(from);
        self.paths.explore(self.way, from, position.region, free, self.matching.live);
        for step in self.paths.steps().iter().filter(|step| step.pushes > 0) {
            let to = step.stance.cell;
            let crates = others.with(to);
            if self.deadlocks.is_known(crates, board.player(step.stance), to) {
                continue;
            }
            board.meter.charge(200);
            self.candidates.push(Candidate {
                is_ordinary: true,
                stages: if self.plan.uses(to) { self.plan.stages_left(crates) } else { other_stages },
                areas: feature(self.paths.areas_after(to, score.areas.into())),
                gaps: feature(other_gaps + gaps(to)),
                pushes: (other_pushes + self.matching.potential(to)).clamp(0, u16::MAX.into()) as u16,
                parent: self.arrivals.len() as u32 - 1,
                trip: Trip { from, to: step.stance },
            });
        }
    }
}

/// For each part of the score, marks the trip that improves it most without harming the parts that matter more.
fn favour_the_best(candidates: &mut [Candidate], now: Score) {
    let mut favour = |improves: &dyn Fn(Score) -> bool, rank: fn(Score) -> u16| {
        let better = candidates.iter_mut().filter(|candidate| improves(candidate.score()));
        if let Some(best) = better.min_by_key(|candidate| (rank(candidate.score()), candidate.score())) {
            best.is_ordinary = false;
        }
    };
    let is_no_worse = |new: Score| new.stages <= now.stages && new.areas <= now.areas && new.gaps <= now.gaps;
    favour(&|new| new.stages < now.stages, |new| new.stages.into());
    favour(&|new| new.areas < now.areas, |new| new.areas.into());
    favour(&|new| new.gaps < now.gaps && is_no_worse(new), |new| new.gaps.into());
    favour(&|new| new.pushes < now.pushes && is_no_worse(new), |new| new.pushes);
}
