//! A compiled game, which makes an engine for any of its levels.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Engine;
use super::bitboard_engine::BitboardEngine;
use super::compile::Program;
use super::plan::Plan;
use crate::base::{Board, Object};

/// A large game's plan takes tens of megabytes, so only the last few are kept.
const MOST_PLANS: usize = 4;

const MOST_CELLS_FREED_AT_ONCE: usize = 10_000;

/// A plan is built by the first thread that needs it, while the others wait.
type SharedPlan = Arc<OnceLock<Arc<Plan>>>;

pub struct CompiledGame {
    pub program: Program,
    /// The plans that were used last, the latest first, each with the objects that it is for.
    plans: Mutex<VecDeque<(Vec<Object>, SharedPlan)>>,
}

impl CompiledGame {
    pub fn new(program: Program) -> Arc<Self> {
        Arc::new(Self { program, plans: Mutex::default() })
    }

    /// An engine that starts on a board. Its code is specialised for the number of words in a plane.
    pub fn engine(&self, board: &Board, seed: &str) -> Box<dyn Engine> {
        let plan = self.plan_for(board);
        let (width, height) = board.size();
        match (width * height).div_ceil(64) {
            ..=1 => Box::new(BitboardEngine::<1>::new(plan, board, seed)),
            2 => Box::new(BitboardEngine::<2>::new(plan, board, seed)),
            3..=4 => Box::new(BitboardEngine::<4>::new(plan, board, seed)),
            5..=8 => Box::new(BitboardEngine::<8>::new(plan, board, seed)),
            9..=16 => Box::new(BitboardEngine::<16>::new(plan, board, seed)),
            17..=32 => Box::new(BitboardEngine::<32>::new(plan, board, seed)),
            33..=128 => Box::new(BitboardEngine::<128>::new(plan, board, seed)),
            _ => Box::new(BitboardEngine::<1024>::new(plan, board, seed)),
        }
    }

    /// A plan depends only on which objects a board has, so most levels and most edits to one share it.
    fn plan_for(&self, board: &Board) -> Arc<Plan> {
        let mut present = board.contents().concat();
        present.sort_unstable();
        present.dedup();
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let known = plans.iter().position(|(objects, _)| *objects == present).and_then(|index| plans.remove(index));
        let entry = known.unwrap_or_else(|| (present.clone(), SharedPlan::default()));
        let plan = entry.1.clone();
        plans.push_front(entry);
        plans.truncate(MOST_PLANS);
        drop(plans);
        plan.get_or_init(|| Arc::new(Plan::new(&self.program, &present))).clone()
    }
}

/// Freeing a large game takes longer than a keystroke may, so another thread does it.
impl Drop for CompiledGame {
    fn drop(&mut self) {
        if self.program.cells > MOST_CELLS_FREED_AT_ONCE {
            let garbage = (self.program.take_rules(), std::mem::take(&mut self.plans));
            // If no thread can be started, the closure is dropped here, which frees it all the same.
            _ = std::thread::Builder::new().spawn(move || drop(garbage));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Source;
    use crate::games::puzzlescript::syntax::file::ScriptFile;

    #[test]
    fn boards_with_the_same_objects_share_a_plan() {
        let text = format!("{}\n\nP*O\n\nO.*P\n\nP.O\n", include_str!("../template.puzzlescript"));
        let file = ScriptFile::parse(Arc::new(Source::new("a.pz", text)), None);
        let game = CompiledGame::new(Program::compile(&file.syntax, None, &Default::default()));
        let plans: Vec<_> = file.all_levels().map(|level| game.plan_for(&level.board())).collect();
        let [.., pushed, turned, without_crate] = plans.as_slice() else { panic!("three levels were added") };
        assert!(Arc::ptr_eq(pushed, turned) && !Arc::ptr_eq(pushed, without_crate));
    }
}
