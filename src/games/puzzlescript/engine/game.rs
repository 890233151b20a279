//! A compiled game, which makes an engine for any of its levels.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Engine;
use super::bitboard_engine::BitboardEngine;
use super::chance::Draws;
use super::compile::Program;
use super::plan::Plan;
use super::slice::slice;
use crate::base::{Board, Object};

/// A large game's plan takes tens of megabytes, so only the last few are kept.
const MOST_PLANS: usize = 4;

const MOST_CELLS_FREED_AT_ONCE: usize = 10_000;

/// The plans for levels that have the same objects. Each is built by the first thread that needs it, while the others
/// wait.
struct Plans {
    present: Vec<Object>,
    whole: OnceLock<Arc<Plan>>,
    slice: OnceLock<Option<Arc<Plan>>>,
}

pub struct CompiledGame {
    pub program: Program,
    /// The plans that were used last, the latest first.
    plans: Mutex<VecDeque<Arc<Plans>>>,
    with_output: OnceLock<Option<Arc<Self>>>,
}

impl CompiledGame {
    pub fn new(program: Program) -> Arc<Self> {
        Arc::new(Self { program, plans: Mutex::default(), with_output: OnceLock::new() })
    }

    /// The game as a person plays it. The solver leaves out the rules that only make a sound or show a
    /// message, and this keeps them.
    pub fn for_play(&self) -> &Self {
        self.with_output.get_or_init(|| self.program.with_output().map(Self::new)).as_deref().unwrap_or(self)
    }

    /// An engine that starts on a board.
    pub fn engine(&self, board: &Board, seed: &str) -> Box<dyn Engine> {
        self.engine_with_draws(board, || Draws::seeded(seed))
    }

    /// As [`Self::engine`], with the random numbers to use if the level has random rules.
    pub(super) fn engine_with_draws(&self, board: &Board, draws: impl FnOnce() -> Draws) -> Box<dyn Engine> {
        let plan = self.plan_for(board);
        let draws = if plan.is_random() { draws() } else { Draws::default() };
        engine(plan, board, draws)
    }

    /// An engine for only what can affect a win, at the same point of play as one for the whole game. Absent if the
    /// game is too large to slice.
    pub fn slice_of(&self, whole: &dyn Engine) -> Option<Box<dyn Engine>> {
        self.slice_at(&whole.current_board(), whole.restart_board().as_ref())
    }

    /// As [`Self::slice_of`], for a board and the one that a restart goes back to, if that is another.
    pub fn slice_at(&self, board: &Board, restart_board: Option<&Board>) -> Option<Box<dyn Engine>> {
        let plan = self.slice_plan_for([board].into_iter().chain(restart_board))?;
        let mut engine = engine(plan, board, Draws::default());
        restart_board.inspect(|restart_board| engine.set_restart_board(restart_board));
        Some(engine)
    }

    /// The plan of the slice for a level that can show these boards. Absent if the game is too large to slice.
    pub(super) fn slice_plan_for<'a>(&self, boards: impl Iterator<Item = &'a Board>) -> Option<Arc<Plan>> {
        let plans = self.plans_for(boards);
        plans.slice.get_or_init(|| slice(&self.program, &plans.present).map(Arc::new)).clone()
    }

    pub(super) fn plan_for(&self, board: &Board) -> Arc<Plan> {
        let Program { setup, phases, .. } = &self.program;
        let plans = self.plans_for([board].into_iter());
        plans.whole.get_or_init(|| Arc::new(Plan::new(setup, phases, &plans.present))).clone()
    }

    /// A plan depends only on which objects there are, so most levels and most edits to one share it.
    fn plans_for<'a>(&self, boards: impl Iterator<Item = &'a Board>) -> Arc<Plans> {
        let mut present: Vec<_> = boards.flat_map(Board::contents).flatten().copied().collect();
        present.sort_unstable();
        present.dedup();
        let mut all = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let known = all.iter().position(|plans| plans.present == present).and_then(|index| all.remove(index));
        let plans =
            known.unwrap_or_else(|| Arc::new(Plans { present, whole: OnceLock::new(), slice: OnceLock::new() }));
        all.push_front(plans.clone());
        all.truncate(MOST_PLANS);
        plans
    }
}

/// An engine whose code is specialised for the number of words in a plane.
fn engine(plan: Arc<Plan>, board: &Board, draws: Draws) -> Box<dyn Engine> {
    let (width, height) = board.size();
    match (width * height).div_ceil(64) {
        ..=1 => Box::new(BitboardEngine::<1>::new(plan, board, draws)),
        2 => Box::new(BitboardEngine::<2>::new(plan, board, draws)),
        3..=4 => Box::new(BitboardEngine::<4>::new(plan, board, draws)),
        5..=8 => Box::new(BitboardEngine::<8>::new(plan, board, draws)),
        9..=16 => Box::new(BitboardEngine::<16>::new(plan, board, draws)),
        17..=32 => Box::new(BitboardEngine::<32>::new(plan, board, draws)),
        33..=128 => Box::new(BitboardEngine::<128>::new(plan, board, draws)),
        _ => Box::new(BitboardEngine::<1024>::new(plan, board, draws)),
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
