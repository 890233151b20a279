//! The planes of a board in play, and how patterns are found on them.

use super::Loop;
use super::bits::Bits;
use super::chance::Draws;
use super::fuel::Fuel;
use super::plan::{Cell, Plan, Summary, Test};
use super::trace::Recorder;
use super::watch::Recording;
use crate::base::{Board, Dir, Pos};
use crate::games::puzzlescript::syntax::pattern::Commands;

/// One match of a bracket: the cell where each of its runs starts. A run is the cells between ellipses.
pub type Match = [u32; 3];

/// The most matches that are listed. More would take too much memory, and too long to replace.
const MOST_MATCHES: usize = 1 << 21;

#[derive(Clone)]
pub struct Bitboards<const N: usize> {
    pub planes: Vec<Bits<N>>,
    pub summary: Summary,
    pub height: usize,
    pub cells: usize,
    /// For each cell, its column and row. Looking them up is faster than dividing.
    places: Vec<[u16; 2]>,
    /// Every cell of the board.
    pub whole: Bits<N>,
    /// For each direction, the cells that have a neighbour there, and what to add to a cell's number to get to it.
    pub sides: [(Bits<N>, isize); 4],
    pub commands: Commands,
    /// The last rule that asked for another turn.
    pub again_source: usize,
    /// The rule that queued the message, if `commands` has one.
    pub message_source: usize,
    /// The fuel of the current input. Once it is spent, every loop ends.
    pub fuel: Fuel,
    pub first_loop: Option<Loop>,
    pub draws: Draws,
    /// For each cell and layer, the number of the rigid group that set its movement, or 0.
    pub rigid_marks: Vec<u8>,
    pub matches: Vec<Match>,
    /// For each bracket, the index in `matches` where its matches end.
    pub match_ends: Vec<usize>,
    pub recording: Recording<N>,
    /// Present while a move is being traced.
    pub recorder: Option<Box<Recorder<N>>>,
}

impl<const N: usize> Bitboards<N> {
    pub fn new(plan: &Plan, board: &Board, draws: Draws) -> Self {
        let (width, height) = board.size();
        let mut whole = Bits::EMPTY;
        let mut sides = [-1, 1, -(height as isize), height as isize].map(|stride| (Bits::EMPTY, stride));
        for (Pos { x, y }, _) in board.iter() {
            let cell = x * height + y;
            whole.set(cell, true);
            for ((side, _), has_neighbour) in sides.iter_mut().zip([y > 0, y + 1 < height, x > 0, x + 1 < width]) {
                side.set(cell, has_neighbour);
            }
        }
        let mut boards = Self {
            planes: planes_of(plan, board),
            summary: 0,
            height,
            cells: width * height,
            places: (0..width).flat_map(|x| (0..height).map(move |y| [x as u16, y as u16])).collect(),
            whole,
            sides,
            commands: Commands::NONE,
            again_source: 0,
            message_source: 0,
            fuel: Fuel::default(),
            first_loop: None,
            draws,
            rigid_marks: vec![0; if plan.is_rigid { width * height * plan.layers } else { 0 }],
            matches: Vec::new(),
            match_ends: Vec::new(),
            recording: Recording::new(plan, whole, height),
            recorder: None,
        };
        boards.summarise(plan);
        boards
    }

    /// Charges for some operations on whole planes, each of which has an overhead besides its words.
    #[inline(always)]
    pub fn charge_planes(&self, operations: usize) {
        self.fuel.charge(operations * (N + 4));
    }

    /// Charges for some operations on single cells.
    #[inline(always)]
    pub fn charge_cells(&self, operations: usize) {
        self.fuel.charge(operations * 8);
    }

    /// Works out the summary again, after the changing planes have been overwritten.
    #[inline(always)]
    pub fn summarise(&mut self, plan: &Plan) {
        self.summary = self.summary >> 64 << 64 | Summary::from(self.present_objects(plan));
    }

    /// A bit for each changing plane that is not empty. Planes that are 64 apart share a bit.
    #[inline(always)]
    pub fn present_objects(&self, plan: &Plan) -> u64 {
        let planes = self.planes[..plan.changing].iter().enumerate();
        planes.fold(0, |all, (plane, bits)| all | u64::from(!bits.is_empty()) << (plane % 64))
    }

    #[inline(always)]
    pub fn pos(&self, cell: usize) -> Pos {
        let [x, y] = self.places[cell];
        Pos::new(x.into(), y.into())
    }

    /// The cells among `within` that pass a test.
    #[inline(always)]
    pub fn passing(&self, test: &Test, within: Bits<N>) -> Bits<N> {
        self.charge_planes(test.cost);
        passing(&self.planes, test, within)
    }

    #[inline(always)]
    fn passes(&self, test: &Test, cell: usize) -> bool {
        self.charge_cells(test.cost);
        let holds = |&plane: &usize| self.planes[plane].get(cell);
        if let Some(plane) = &test.only {
            return holds(plane);
        }
        test.all.iter().all(holds)
            && !test.none.iter().any(holds)
            && test.any.iter().all(|choices| choices.iter().any(holds))
    }

    /// The cells from which a run matches, going in the direction `forward`.
    #[inline(always)]
    pub fn scan(&self, run: &[Cell], forward: Dir) -> Bits<N> {
        self.scan_by(
            run,
            forward,
            #[inline(always)]
            |_, test, within| passing(&self.planes, test, within),
        )
    }

    /// As [`Self::scan`], with a function that tests the cell at each index of the run.
    #[inline(always)]
    pub fn scan_by(&self, run: &[Cell], forward: Dir, passing: impl Fn(usize, &Test, Bits<N>) -> Bits<N>) -> Bits<N> {
        let (side, stride) = &self.sides[forward as usize];
        let mut found = self.whole;
        let mut cost = 0;
        for (index, cell) in run.iter().enumerate().rev() {
            cost += cell.test.cost;
            found = passing(index, &cell.test, found);
            if index == 0 || found.is_empty() {
                break;
            }
            found = found.shifted(*stride) & *side;
        }
        self.charge_planes(cost);
        found
    }

    #[inline(always)]
    pub fn still_matches(&self, run: &[Cell], forward: Dir, start: usize) -> bool {
        run.iter().enumerate().all(|(index, cell)| self.passes(&cell.test, self.ahead(start, forward, index)))
    }

    #[inline(always)]
    pub fn ahead(&self, cell: usize, forward: Dir, count: usize) -> usize {
        cell.wrapping_add_signed(self.sides[forward as usize].1 * count as isize)
    }

    /// Lists each bracket's matches. Returns whether they all have some.
    pub fn find(&mut self, brackets: &[Vec<Vec<Cell>>], forward: Dir) -> bool {
        self.matches.clear();
        self.match_ends.clear();
        brackets.iter().all(|runs| {
            let first = self.matches.len();
            let starts = self.scan(&runs[0], forward);
            self.list(runs, forward, &starts);
            self.match_ends.push(self.matches.len());
            self.matches.len() > first && !self.fuel.is_spent()
        })
    }

    /// Adds a bracket's matches in the official order: along the rule's axis, and then by how many cells each ellipsis
    /// skips.
    pub fn list(&mut self, runs: &[Vec<Cell>], forward: Dir, starts: &Bits<N>) {
        let first = self.matches.len();
        self.matches.extend(starts.cells().map(|cell| [cell as u32, 0, 0]));
        self.charge_planes(2);
        self.charge_cells(4 + 4 * (self.matches.len() - first));
        if !forward.is_vertical() {
            self.matches[first..].sort_unstable_by_key(|&[cell, ..]| (self.places[cell as usize][1], cell));
        }
        for index in 1..runs.len() {
            let partial = first..self.matches.len();
            let side = self.sides[forward as usize].0;
            let ends = if partial.is_empty() { Bits::EMPTY } else { self.scan(&runs[index], forward) };
            for at in partial.clone().take_while(|_| !ends.is_empty()) {
                let mut found = self.matches[at];
                let mut cell = self.ahead(found[index - 1] as usize, forward, runs[index - 1].len() - 1);
                while side.get(cell) {
                    cell = self.ahead(cell, forward, 1);
                    self.fuel.burn(1);
                    self.charge_cells(1);
                    if ends.get(cell) {
                        found[index] = cell as u32;
                        self.matches.push(found);
                    }
                }
                if self.matches.len() > MOST_MATCHES {
                    self.fuel.burn(usize::MAX);
                    break;
                }
            }
            self.matches.drain(partial);
        }
    }
}

/// The planes of a board. An object that has none in the plan is left out.
pub fn planes_of<const N: usize>(plan: &Plan, board: &Board) -> Vec<Bits<N>> {
    let mut planes = vec![Bits::EMPTY; plan.planes];
    let (_, height) = board.size();
    for (Pos { x, y }, objects) in board.iter() {
        for plane in objects.iter().filter_map(|&object| plan.plane_of[object]) {
            planes[plane].set(x * height + y, true);
        }
    }
    planes
}

#[inline(always)]
fn passing<const N: usize>(planes: &[Bits<N>], test: &Test, within: Bits<N>) -> Bits<N> {
    test.passing_by(within, |plane| planes[plane], |plane| planes[plane])
}
