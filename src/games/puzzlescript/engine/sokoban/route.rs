//! Finds some solution, by searching forwards and backwards until the two searches meet.

use super::board::{Board, Position, START, Stance, Way};
use super::cells::{Cell, Cells};
use super::corrals::crates_to_push;
use super::deadlocks::{Deadlocks, Positions};
use super::features::{FeatureQueue, Features};
use super::matching::Matching;
use super::packing::Packing;
use super::paths::Paths;
use crate::base::Dir;
use crate::search::{End, Stop};

pub fn find<const W: usize>(board: &Board<W>) -> Result<End, Stop> {
    let mut forward = Half::new(board, Way::Push)?;
    let mut backward = Half::new(board, Way::Pull)?;
    forward.add_root(board.position(board.crates, START))?;
    for region in board.areas(board.floor - board.targets) {
        backward.add_root(Position { crates: board.targets, region })?;
    }
    let position = loop {
        let (half, other) =
            if forward.work <= backward.work { (&mut forward, &mut backward) } else { (&mut backward, &mut forward) };
        if !half.queue.turn() {
            return Ok(End::Exhausted);
        }
        let before = board.meter.work();
        if let Some(position) = half.step(other)? {
            break position;
        }
        half.work += board.meter.work() - before;
    };
    let mut pushes = forward.pushes_to(position);
    pushes.reverse();
    pushes.extend(backward.pushes_to(position));
    Ok(End::Won { moves: board.moves(&pushes), is_shortest: false })
}

/// Takes one crate of a stored position any distance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    weight: u16,
    features: Features,
    distance: u16,
    parent: u32,
    from: Cell,
    to: Cell,
    side: Dir,
}

struct Half<'a, const W: usize> {
    board: &'a Board<'a, W>,
    way: Way,
    paths: Paths<'a, W>,
    matching: Matching<'a, W>,
    deadlocks: Deadlocks<'a, W>,
    packing: Packing<W>,
    positions: Positions<W>,
    arrivals: Vec<Option<Move>>,
    queue: FeatureQueue<Move>,
    work: u64,
}

impl<'a, const W: usize> Half<'a, W> {
    fn new(board: &'a Board<'a, W>, way: Way) -> Result<Self, Stop> {
        let mut paths = Paths::new(board);
        let matching = Matching::new(board, way, &mut paths)?;
        Ok(Self {
            board,
            way,
            deadlocks: Deadlocks::new(board, way, matching.live),
            packing: Packing::new(board, way, &mut paths)?,
            paths,
            matching,
            positions: Positions::new(),
            arrivals: Vec::new(),
            queue: FeatureQueue::new(),
            work: 0,
        })
    }

    fn add_root(&mut self, position: Position<W>) -> Result<(), Stop> {
        self.store(position, None)?;
        self.expand(position, 0);
        self.board.meter.check()
    }

    fn store(&mut self, position: Position<W>, arrival: Option<Move>) -> Result<bool, Stop> {
        if !self.positions.insert(position.crates, position.region.player()).1 {
            return Ok(false);
        }
        self.arrivals.push(arrival);
        self.board.meter.add_state(Positions::<W>::BYTES + size_of::<Move>())?;
        Ok(true)
    }

    fn step(&mut self, other: &mut Self) -> Result<Option<Position<W>>, Stop> {
        let board = self.board;
        while let Some(next) = self.queue.pop() {
            board.meter.release(size_of::<Move>());
            board.meter.charge(600);
            board.meter.check()?;
            let crates = self.positions.get(next.parent as usize).0.without(next.from).with(next.to);
            let player = board.next(next.to, next.side);
            if crates.iter().any(|cell| self.deadlocks.is_known(crates, player, cell)) {
                continue;
            }
            let position = board.position(crates, player);
            if !self.store(position, Some(next))? {
                continue;
            }
            if other.positions.find(crates, position.region.player()).is_some() {
                return Ok(Some(position));
            }
            if !self.deadlocks.prove(position, next.to) {
                self.expand(position, next.weight);
                break;
            }
        }
        Ok(None)
    }

    fn expand(&mut self, position: Position<W>, weight: u16) {
        let board = self.board;
        let Position { crates, region } = position;
        let Some(distance) = self.matching.pushes_left(crates) else { return };
        let free = board.floor - crates;
        let areas = board.areas(free - region).count() + 1;
        let unpacked = |crates: Cells<W>| (crates.len() - self.packing.packed(crates)) as u8;
        let features = Features { unpacked: unpacked(crates), areas: areas as u8 };
        let movable = if self.way == Way::Push { crates_to_push(board, position) } else { crates };
        let mut moves = Vec::new();
        for from in movable.iter() {
            let can_move =
                |stance| region.contains(board.player(stance)) && board.advance(self.way, stance, &free).is_some();
            if !Stance::around(from).any(can_move) {
                continue;
            }
            self.paths.explore(self.way, from, region, free, self.matching.live);
            let free = free.with(from);
            let other_areas = areas - self.paths.areas_around(from, &free);
            let other_distance = distance as i32 - self.matching.potential(from);
            for step in self.paths.steps().iter().filter(|step| step.pushes > 0) {
                let Stance { cell: to, side } = step.stance;
                let crates = crates.without(from).with(to);
                board.meter.charge(200);
                if self.deadlocks.is_known(crates, board.player(step.stance), to) {
                    continue;
                }
                moves.push(Move {
                    weight: weight.saturating_add(1),
                    features: Features {
                        unpacked: unpacked(crates),
                        areas: (other_areas + self.paths.areas_around(to, &free)) as u8,
                    },
                    distance: (other_distance + self.matching.potential(to)).clamp(0, 65535) as u16,
                    parent: self.arrivals.len() as u32 - 1,
                    from,
                    to,
                    side,
                });
            }
        }
        if let Some(best) = moves
            .iter_mut()
            .filter(|m| m.features.unpacked < features.unpacked)
            .min_by_key(|m| (m.features, m.distance))
        {
            best.weight = weight;
        }
        if let Some(best) = moves
            .iter_mut()
            .filter(|m| m.features.areas < features.areas)
            .min_by_key(|m| (m.features.areas, m.features, m.distance))
        {
            best.weight = weight;
        }
        board.meter.allocate(size_of_val(moves.as_slice()));
        self.queue.extend(features, moves.into_iter());
    }

    fn pushes_to(&mut self, position: Position<W>) -> Vec<Stance> {
        let board = self.board;
        let mut pushes = Vec::new();
        let mut index =
            self.positions.find(position.crates, position.region.player()).expect("both searches stored it");
        while let Some(arrival) = self.arrivals[index] {
            index = arrival.parent as usize;
            let (crates, player) = self.positions.get(index);
            let region = board.position(crates, player).region;
            self.paths.explore(self.way, arrival.from, region, board.floor - crates, self.matching.live);
            let stance = Stance { cell: arrival.to, side: arrival.side };
            let step = self.paths.steps().iter().find(|step| step.stance == stance).expect("the move was found before");
            pushes.extend(self.paths.trace(*step).map(|after| match self.way {
                Way::Push => Stance { cell: board.player(after), ..after },
                Way::Pull => after,
            }));
        }
        pushes
    }
}
