//! Finds a solution with the fewest moves, by A* over pushes. Each push costs one move more than the walk to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::{Board, START, Stance, Way};
use super::deadlocks::{Deadlocks, Positions};
use super::matching::Matching;
use super::paths::Paths;
use crate::search::{End, Stop};

#[derive(Clone, Copy)]
struct Arrival {
    cost: u32,
    parent: u32,
    push: Option<Stance>,
}

pub fn find<const W: usize>(board: &Board<W>, known: Option<&[u8]>) -> Result<End, Stop> {
    let mut matching = Matching::new(board, Way::Push, &mut Paths::new(board))?;
    let mut deadlocks = Deadlocks::new(board, Way::Push, matching.live);
    let bound = known.map_or(u32::MAX, |moves| moves.len() as u32);
    let mut positions = Positions::new();
    positions.insert(board.crates, START);
    board.meter.add_state(0)?;
    let mut arrivals = vec![Arrival { cost: 0, parent: 0, push: None }];
    let mut open = BinaryHeap::from([(Reverse(0), 0, 0)]);
    while let Some((Reverse(priority), cost, parent)) = open.pop() {
        board.meter.prove_at_least(priority as usize);
        board.meter.charge(500);
        board.meter.check()?;
        let arrival = arrivals[parent as usize];
        if cost > arrival.cost {
            continue;
        }
        let (crates, player) = positions.get(parent as usize);
        if crates == board.targets {
            let chain = std::iter::successors(Some(arrival), |arrival| Some(arrivals[arrival.parent as usize]));
            let mut pushes: Vec<_> = chain.map_while(|arrival| arrival.push).collect();
            pushes.reverse();
            return Ok(End::Won { moves: board.moves(&pushes), is_shortest: true });
        }
        let free = board.floor - crates;
        if arrival.push.is_some_and(|push| {
            deadlocks.prove(board.position(crates, player), board.next(push.cell, push.side.opposite()))
        }) {
            continue;
        }
        let beside = board.border(crates);
        for (ring, cost) in board.rings(player, free).zip(cost + 1..) {
            for from in (ring & beside).iter() {
                for Stance { side: dir, .. } in Stance::around(from) {
                    let push = Stance { cell: board.next(from, dir), side: dir.opposite() };
                    let to = board.next(push.cell, dir);
                    if !crates.contains(push.cell) || !free.contains(to) || !matching.live.contains(to) {
                        continue;
                    }
                    let crates = crates.without(push.cell).with(to);
                    board.meter.charge(300);
                    if deadlocks.is_known(crates, push.cell, to)
                        || positions.find(crates, push.cell).is_some_and(|index| arrivals[index].cost <= cost)
                    {
                        continue;
                    }
                    let Some(left) = matching.pushes_left(crates).filter(|left| cost + left < bound) else { continue };
                    let arrival = Arrival { cost, parent, push: Some(push) };
                    let (index, is_new) = positions.insert(crates, push.cell);
                    if is_new {
                        board.meter.add_state(Positions::<W>::BYTES + 32)?;
                        arrivals.push(arrival);
                    }
                    arrivals[index] = arrival;
                    open.push((Reverse(cost + left), cost, index as u32));
                }
            }
        }
    }
    Ok(known.map_or(End::Exhausted, |moves| End::Won { moves: moves.to_vec(), is_shortest: true }))
}
