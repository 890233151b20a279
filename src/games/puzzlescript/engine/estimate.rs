//! An estimate of the moves left, from the win conditions. It can be too high, so it proves nothing.

use super::bitboard_engine::BitboardEngine;
use super::bits::Bits;
use super::plan::Condition;
use crate::base::Pos;
use crate::games::puzzlescript::syntax::Quantifier;

/// The most objects that are paired with a target. Pairing costs the product of the two counts, so on a crowded board
/// the rest are only counted.
const MOST_MATCHED: usize = 24;

impl<const N: usize> BitboardEngine<N> {
    pub fn distance_to_win(&mut self) -> u32 {
        let boards = &self.boards;
        let places = &mut self.scratch.places;
        let player = boards.passing(&self.plan.player, boards.whole).cells().next().map(|cell| boards.pos(cell));
        let nearest = |from: Pos, to: &Bits<N>| {
            to.cells().take(4 * MOST_MATCHED).map(|cell| from.manhattan(boards.pos(cell))).min()
        };
        let walk = |to: &Bits<N>| player.and_then(|player| nearest(player, to)).unwrap_or(0);
        let moving = || boards.planes[..self.plan.changing].iter().fold(Bits::EMPTY, |all, &plane| all | plane);
        // An object that is missing may yet be made by a rule, so it counts as far away rather than unreachable.
        let far = boards.height + boards.cells / boards.height;
        let mut total = 0;
        boards.charge_planes(self.plan.changing);
        for Condition { quantifier, subject, on } in &self.plan.conditions {
            let subjects = boards.passing(subject, boards.whole);
            let bases = on.as_ref().map_or(boards.whole, |on| boards.passing(on, boards.whole));
            let placed = subjects & bases;
            let strays = subjects & !bases;
            let free = bases & !subjects;
            let [subject_count, base_count] =
                [subjects, bases].map(|cells| cells.cells().take(4 * MOST_MATCHED).count());
            boards.charge_cells(subject_count + base_count + subject_count.min(MOST_MATCHED) * base_count / 2);
            total += match quantifier {
                Quantifier::No => far / 2 * placed.cells().count() + walk(&placed),
                Quantifier::Some if !placed.is_empty() => 0,
                Quantifier::Some => subjects
                    .cells()
                    .take(MOST_MATCHED)
                    .filter_map(|cell| nearest(boards.pos(cell), &bases))
                    .min()
                    .unwrap_or(far),
                Quantifier::All if strays.is_empty() => 0,
                Quantifier::All => {
                    places.clear();
                    places.extend(free.cells().take(4 * MOST_MATCHED).map(|cell| boards.pos(cell)));
                    let mut take_nearest = |from: Pos| {
                        let index = (0..places.len()).min_by_key(|&index| from.manhattan(places[index]))?;
                        Some(from.manhattan(places.swap_remove(index)))
                    };
                    let distances = strays.cells().enumerate().map(|(rank, cell)| match rank {
                        ..MOST_MATCHED => take_nearest(boards.pos(cell)).unwrap_or(far),
                        _ => 1,
                    });
                    distances.sum::<usize>() + walk(&((strays | free) & moving())).saturating_sub(1)
                }
            };
        }
        total.max(1) as u32
    }
}
