//! Guesses how far a board is from a win, by the ways that its pieces can really take. It proves nothing.

use super::pieces::{NO_WAY, PieceGraph};
use super::relaxation::Relaxation;
use super::subgoals::subgoals;
use crate::games::puzzlescript::engine::bits::Bits;
use crate::games::puzzlescript::engine::boards::Bitboards;
use crate::games::puzzlescript::engine::plan::{Condition, Plan, Test};
use crate::games::puzzlescript::syntax::Quantifier;
use crate::search::Outlook;

/// The most pieces that are measured. Pairing costs the product of two counts, so the rest are only counted.
const MOST_MEASURED: usize = 24;
/// Tables of distances take two bytes for each pair of cells, so a larger board is measured in straight lines.
const MOST_CELLS_WITH_TABLES: usize = 2_048;

/// Measures how far a kind of piece has to travel.
#[derive(Clone)]
struct Distances<const N: usize> {
    graph: Option<PieceGraph<N>>,
    /// For each cell that has been asked about, the distances to it.
    tables: Vec<Option<Box<[u16]>>>,
    /// The distances to a cell where the piece can vanish.
    to_sink: Option<Box<[u16]>>,
}

impl<const N: usize> Distances<N> {
    fn new(plan: &Plan, boards: &Bitboards<N>, relaxation: Option<&Relaxation<N>>, pieces: &Test) -> Self {
        let relaxation = relaxation.filter(|_| boards.cells <= MOST_CELLS_WITH_TABLES);
        let graph = relaxation.and_then(|relaxation| PieceGraph::new(plan, boards, relaxation, pieces));
        let to_sink = graph.as_ref().map(|graph| graph.distances(boards, graph.sinks));
        Self { tables: vec![None; if graph.is_some() { boards.cells } else { 0 }], graph, to_sink }
    }

    fn can_move(&self) -> bool {
        self.graph.as_ref().is_none_or(|graph| graph.can_move() || !graph.sources.is_empty())
    }

    /// Where the graph knows no way, a rule may still make one, so that counts as far rather than as impossible.
    fn between(&mut self, boards: &Bitboards<N>, from: usize, to: usize) -> usize {
        let straight = || boards.pos(from).manhattan(boards.pos(to));
        let Some(graph) = &self.graph else { return straight() };
        match self.tables[to].get_or_insert_with(|| graph.distances(boards, Bits::of(to)))[from] {
            NO_WAY if graph.sources.is_empty() => straight() + far(boards),
            NO_WAY => straight(),
            distance => distance.into(),
        }
    }

    fn to_sink(&self, from: usize) -> usize {
        self.to_sink.as_ref().map(|table| table[from]).filter(|&distance| distance != NO_WAY).map_or(0, usize::from)
    }
}

fn far<const N: usize>(boards: &Bitboards<N>) -> usize {
    boards.height + boards.cells / boards.height
}

#[derive(Clone)]
pub struct Guide<const N: usize> {
    player: Distances<N>,
    /// For each condition, its subject and what that is to be on.
    conditions: Vec<[Distances<N>; 2]>,
    /// Pieces that a rule on the way to a win wants somewhere, with the distances to the nearest such place.
    subgoals: Vec<(Test, Box<[u16]>)>,
    unpaired: Vec<usize>,
}

impl<const N: usize> Guide<N> {
    pub fn new(plan: &Plan, boards: &Bitboards<N>, relaxation: Option<&Relaxation<N>>) -> Self {
        let distances = |pieces: &Test| Distances::new(plan, boards, relaxation, pieces);
        let sides = |condition: &Condition| {
            [distances(&condition.subject), distances(condition.on.as_ref().unwrap_or(&Test::default()))]
        };
        let measure = |(pieces, places): (Test, Bits<N>)| {
            let graph = PieceGraph::new(plan, boards, relaxation?, &pieces).filter(PieceGraph::can_move)?;
            Some((pieces, graph.distances(boards, places)))
        };
        let subgoals = relaxation.into_iter().flat_map(|relaxation| subgoals(plan, boards, relaxation));
        Self {
            player: distances(&plan.player),
            conditions: plan.conditions.iter().map(sides).collect(),
            subgoals: subgoals.filter_map(measure).collect(),
            unpaired: Vec::new(),
        }
    }

    pub fn outlook(&mut self, plan: &Plan, boards: &Bitboards<N>) -> Outlook {
        let (mut unmet, mut distance) = (0, 0);
        // The pieces that the player still has to deal with.
        let mut pending = Bits::EMPTY;
        for (Condition { quantifier, subject, on }, sides) in plan.conditions.iter().zip(&mut self.conditions) {
            let subjects = boards.passing(subject, boards.whole);
            let bases = on.as_ref().map_or(boards.whole, |on| boards.passing(on, boards.whole));
            let (placed, strays, free) = (subjects & bases, subjects & !bases, bases & !subjects);
            let subject_moves = sides[0].can_move() || !sides[1].can_move();
            let [subject_side, base_side] = sides;
            let mut between = |stray, base| match subject_moves {
                true => subject_side.between(boards, stray, base),
                false => base_side.between(boards, base, stray),
            };
            self.unpaired.clear();
            match quantifier {
                Quantifier::No => {
                    unmet += placed.count();
                    distance += far(boards) / 2 * placed.count();
                    if on.is_none() {
                        distance += measured(&placed).map(|cell| subject_side.to_sink(cell)).sum::<usize>();
                    }
                    pending.add(placed);
                }
                Quantifier::Some if placed.is_empty() => {
                    self.unpaired.extend(measured(&free));
                    let pairs =
                        measured(&strays).flat_map(|stray| self.unpaired.iter().map(move |&base| (stray, base)));
                    unmet += 1;
                    distance += pairs.map(|(stray, base)| between(stray, base)).min().unwrap_or(far(boards));
                    pending.add(if subject_moves { strays } else { free });
                }
                Quantifier::All if !strays.is_empty() => {
                    self.unpaired.extend(free.cells().take(4 * MOST_MEASURED));
                    for stray in measured(&strays) {
                        let nearest = self.unpaired.iter().map(|&base| between(stray, base)).zip(0..).min();
                        nearest.inspect(|&(_, index)| _ = self.unpaired.swap_remove(index));
                        distance += nearest.map_or(far(boards), |(distance, _)| distance);
                    }
                    unmet += strays.count();
                    distance += strays.count();
                    pending.add(if subject_moves { strays } else { free });
                }
                Quantifier::Some | Quantifier::All => {}
            }
            boards.charge_planes(12);
            boards.charge_cells((2 + self.unpaired.len()) * strays.count().min(MOST_MEASURED));
        }
        for (pieces, distances) in &self.subgoals {
            let pieces = boards.passing(pieces, boards.whole);
            let nearest = measured(&pieces).map(|cell| distances[cell]).filter(|&distance| distance != NO_WAY).min();
            distance += nearest.map_or(far(boards), usize::from);
        }
        let approach = self.approach(plan, boards, pending);
        Outlook { unmet: unmet as u32, distance: distance as u32, approach: approach as u32 }
    }

    /// How far the player is from the nearest of some pieces.
    fn approach(&mut self, plan: &Plan, boards: &Bitboards<N>, pieces: Bits<N>) -> usize {
        let Some(player) = boards.passing(&plan.player, boards.whole).cells().next() else { return far(boards) };
        boards.charge_cells(2 * pieces.count().min(MOST_MEASURED));
        measured(&pieces).map(|piece| self.player.between(boards, player, piece)).min().unwrap_or(0)
    }
}

fn measured<const N: usize>(cells: &Bits<N>) -> impl Iterator<Item = usize> {
    cells.cells().take(MOST_MEASURED)
}
