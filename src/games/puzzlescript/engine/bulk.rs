//! Replaces all the matches of a rule at once, where none of them can disturb another.

use super::bits::Bits;
use super::boards::Bitboards;
use super::plan::{Cell, Rule};
use crate::base::Dir;

/// How many operations on planes it takes to move one a step.
const OPERATIONS_A_STEP: usize = 4;

impl<const N: usize> Bitboards<N> {
    /// Applies a rule to all its matches. Returns whether that changed anything, or `None` if the rule does not match.
    pub fn apply_in_bulk(&mut self, rule: &Rule) -> Option<bool> {
        if !rule.brackets[1..].iter().all(|runs| self.has_match(runs, rule.forward)) {
            return None;
        }
        let mut changed = false;
        for runs in &rule.brackets {
            // A run is only part of a match where the next run can follow it, so the runs are taken last to first.
            let run_starts = self.run_starts(runs, rule.forward);
            let mut later = None::<Bits<N>>;
            for (run, mut starts) in runs.iter().zip(run_starts).rev() {
                if let Some(later) = later {
                    starts = starts & self.beyond(later, rule.forward.opposite(), run.len());
                }
                if starts.is_empty() {
                    return None;
                }
                changed |= self.rewrite_run(run, rule.forward, starts);
                later = Some(starts);
            }
        }
        Some(changed)
    }

    /// Whether a bracket matches anywhere.
    pub fn has_match(&self, runs: &[Vec<Cell>], forward: Dir) -> bool {
        match runs {
            [run] => !self.scan(run, forward).is_empty(),
            _ => !self.run_starts(runs, forward)[runs.len() - 1].is_empty(),
        }
    }

    /// For each run, the cells where it can start once those before it have matched.
    fn run_starts(&self, runs: &[Vec<Cell>], forward: Dir) -> [Bits<N>; 3] {
        let mut run_starts = [self.scan(&runs[0], forward), Bits::EMPTY, Bits::EMPTY];
        for index in 1..runs.len() {
            let starts = self.scan(&runs[index], forward);
            if !starts.is_empty() {
                run_starts[index] = starts & self.beyond(run_starts[index - 1], forward, runs[index - 1].len());
            }
        }
        run_starts
    }

    /// Whether any two matches of a run share a cell.
    #[inline]
    pub fn overlap(&self, starts: &Bits<N>, forward: Dir, length: usize) -> bool {
        self.charge_planes(OPERATIONS_A_STEP * (length - 1));
        let step = self.stepper(forward);
        let mut front = *starts;
        (1..length).any(|_| {
            front = step(front);
            !(front & *starts).is_empty()
        })
    }

    /// The cells that lie `least` or more steps in a direction from any cell of `front`.
    fn beyond(&self, mut front: Bits<N>, dir: Dir, least: usize) -> Bits<N> {
        let step = self.stepper(dir);
        (0..least).for_each(|_| front = step(front));
        let mut all = Bits::EMPTY;
        let mut steps = least;
        while !front.is_empty() {
            all = all | front;
            front = step(front) & !all;
            steps += 1;
        }
        self.charge_planes(OPERATIONS_A_STEP * steps);
        all
    }

    /// Moves cells one step in a direction, and drops those that would leave the board.
    #[inline]
    pub fn step(&self, cells: Bits<N>, dir: Dir) -> Bits<N> {
        self.stepper(dir)(cells)
    }

    /// [`Self::step`] as a function that does not borrow the board.
    #[inline(always)]
    fn stepper(&self, dir: Dir) -> impl Fn(Bits<N>) -> Bits<N> + use<N> {
        let (side, stride) = self.sides[dir as usize];
        #[inline(always)]
        move |cells| (cells & side).shifted(-stride)
    }

    #[inline]
    pub fn rewrite_run(&mut self, run: &[Cell], forward: Dir, mut places: Bits<N>) -> bool {
        let step = self.stepper(forward);
        let planes = self.planes.as_mut_slice();
        let mut changes = Bits::EMPTY;
        let mut writes = 0;
        for (index, cell) in run.iter().enumerate() {
            if index > 0 {
                places = step(places);
            }
            writes += cell.clear.len() + cell.set.len();
            for &plane in &cell.clear {
                changes = changes | (planes[plane] & places);
                planes[plane] = planes[plane] & !places;
            }
            for &plane in &cell.set {
                changes = changes | (!planes[plane] & places);
                planes[plane] = planes[plane] | places;
            }
            self.summary |= cell.adds;
        }
        self.charge_planes(2 * writes + OPERATIONS_A_STEP * (run.len() - 1));
        !changes.is_empty()
    }
}
