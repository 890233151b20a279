//! Where a kind of piece can travel, whether it is pushed or rules take it from one cell and put it in another.

use std::collections::BTreeMap;

use super::relaxation::Relaxation;
use crate::base::Dir;
use crate::games::puzzlescript::engine::bits::Bits;
use crate::games::puzzlescript::engine::boards::Bitboards;
use crate::games::puzzlescript::engine::plan::{Cell, Plan, Plane, Rule, Test};

/// The distance of a cell from which there is no way.
pub const NO_WAY: u16 = u16::MAX;

/// Every step that a piece can take in any play of a level, and perhaps more.
#[derive(Clone)]
pub struct PieceGraph<const N: usize> {
    /// For each number that a step adds to a cell's, the cells from which that step can be taken.
    steps: BTreeMap<isize, Bits<N>>,
    /// The cells where a piece may vanish.
    pub sinks: Bits<N>,
    /// The cells where a piece may appear without having left a known cell.
    pub sources: Bits<N>,
}

/// What a cell of a rule does to the number of pieces in it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Balance {
    Keeps,
    Loses,
    MayLose,
    /// It holds a piece afterwards. The flag says that it may have held one already.
    Gains(bool),
}

impl<const N: usize> PieceGraph<N> {
    /// The graph of the objects that pass a test. Absent unless those are alternatives in a single layer, which makes
    /// each cell that passes one piece.
    pub fn new(plan: &Plan, boards: &Bitboards<N>, relaxation: &Relaxation<N>, test: &Test) -> Option<Self> {
        let planes = test.alternatives()?;
        if planes.iter().any(|&plane| plan.layer_of[plane] != plan.layer_of[planes[0]]) {
            return None;
        }
        let mut graph = Self { steps: BTreeMap::new(), sinks: Bits::EMPTY, sources: Bits::EMPTY };
        for &plane in planes.iter().filter(|&&plane| plane < plan.changing) {
            for dir in Dir::ALL {
                graph.add_step(relaxation.steps(plan, boards, plane, dir), boards.sides[dir as usize].1);
            }
        }
        let writes = |cell: &Cell| cell.cleared().chain(cell.added()).any(|plane| planes.contains(&plane));
        for rule in plan.rules().filter(|rule| rule.cells().any(writes)) {
            let mut runs = relaxation.starts(boards, rule).unwrap_or_default();
            runs.retain(|(run, _)| run.iter().any(writes));
            for &(run, starts) in &runs {
                // Two runs can match the same piece, so what each finds in its cells is not certain.
                let balances: Vec<_> = run.iter().map(|cell| balance(plan, planes, cell, runs.len() == 1)).collect();
                graph.add_run(boards, rule, &balances, starts);
            }
        }
        Some(graph)
    }

    fn add_step(&mut self, from: Bits<N>, offset: isize) {
        if !from.is_empty() {
            self.steps.entry(offset).or_insert(Bits::EMPTY).add(from);
        }
    }

    fn add_run(&mut self, boards: &Bitboards<N>, rule: &Rule, balances: &[Balance], starts: Bits<N>) {
        let gains = || (0..balances.len()).filter(|&index| matches!(balances[index], Balance::Gains(_)));
        let losses = balances.iter().filter(|&&balance| balance == Balance::Loses).count();
        let stride = boards.sides[rule.forward as usize].1;
        let mut places = starts;
        for (index, &balance) in balances.iter().enumerate() {
            if balance == Balance::Loses {
                gains().for_each(|gain| self.add_step(places, (gain as isize - index as isize) * stride));
            }
            let is_sink = match balance {
                Balance::Keeps => false,
                Balance::Loses => losses > gains().count(),
                Balance::MayLose => true,
                Balance::Gains(may_overwrite) => may_overwrite,
            };
            if is_sink {
                self.sinks.add(places);
            }
            if matches!(balance, Balance::Gains(_)) && gains().count() > losses {
                self.sources.add(places);
            }
            places = boards.step(places, rule.forward);
        }
    }

    pub fn can_move(&self) -> bool {
        !self.steps.is_empty()
    }

    /// The cells that are 0, 1, 2 and more steps from the nearest of `ends`.
    fn layers<'a>(&'a self, boards: &'a Bitboards<N>, ends: Bits<N>) -> impl Iterator<Item = Bits<N>> + 'a {
        let mut seen = ends;
        std::iter::successors(Some(ends), move |front| {
            boards.charge_planes(4 * self.steps.len() + 4);
            let before =
                self.steps.iter().fold(Bits::EMPTY, |all, (&offset, &from)| all | (front.shifted(offset) & from));
            let next = before & !seen;
            seen.add(next).then_some(next)
        })
    }

    /// The cells from which a piece may get to one of `ends`.
    pub fn reaching(&self, boards: &Bitboards<N>, ends: Bits<N>) -> Bits<N> {
        self.layers(boards, ends).fold(Bits::EMPTY, |all, layer| all | layer)
    }

    /// For each cell, the fewest steps from it to one of `ends`, or [`NO_WAY`].
    pub fn distances(&self, boards: &Bitboards<N>, ends: Bits<N>) -> Box<[u16]> {
        let mut distances = vec![NO_WAY; boards.cells];
        for (distance, layer) in (0..NO_WAY).zip(self.layers(boards, ends)) {
            layer.cells().for_each(|cell| distances[cell] = distance);
        }
        boards.charge_cells(boards.cells);
        distances.into()
    }
}

fn balance(plan: &Plan, planes: &[Plane], cell: &Cell, is_exact: bool) -> Balance {
    let is_piece = |plane: &Plane| planes.contains(plane);
    let test = &cell.test;
    let is_tested = test.choices().any(|choices| choices.iter().all(is_piece));
    let holds_one = is_exact && is_tested;
    let mut possible = planes.iter().filter(|&&plane| !is_exact || test.admits(plan, plane));
    let may_clear = cell.cleared().any(|plane| is_piece(&plane));
    let may_add = cell.added().any(|plane| is_piece(&plane));
    if !cell.spawns.is_empty() && (may_add || may_clear) {
        return if may_add { Balance::Gains(true) } else { Balance::MayLose };
    }
    match (may_add, may_clear) {
        (true, _) if holds_one => Balance::Keeps,
        (true, _) => Balance::Gains(possible.next().is_some()),
        (false, true) if holds_one && possible.all(|plane| cell.clear.contains(plane)) => Balance::Loses,
        (false, true) => Balance::MayLose,
        (false, false) => Balance::Keeps,
    }
}
