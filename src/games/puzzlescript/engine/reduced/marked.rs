//! A level's state space with every move in it, in which the states that are proven dead say so.

use super::Reduced;
use crate::base::{Board, Object};
use crate::games::puzzlescript::engine::bitboard_engine::BitboardEngine;
use crate::games::puzzlescript::syntax::pattern::Commands;
use crate::model::WatchedSpace;
use crate::search::{Space, Stop, Successors};

pub struct Marked<const N: usize>(Reduced<N>);

impl<const N: usize> Marked<N> {
    /// Takes an engine that is prepared for a search.
    pub fn new(engine: BitboardEngine<N>, most_work: u64) -> Self {
        let may_restart = engine.plan.commands.has(Commands::RESTART);
        Self(Reduced::new(engine, !may_restart, most_work))
    }
}

impl<const N: usize> Space for Marked<N> {
    fn width(&self) -> usize {
        self.0.width()
    }

    fn start(&self) -> Vec<u64> {
        self.0.start()
    }

    fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<(), Stop> {
        self.0.engine.expand(state, successors)
    }

    fn is_dead(&mut self, state: &[u64]) -> bool {
        self.0.engine.unpack(state);
        self.0.is_board_dead()
    }

    fn estimate(&mut self, state: &[u64]) -> u32 {
        self.0.engine.estimate(state)
    }

    fn estimate_is_lower_bound(&self) -> bool {
        false
    }

    fn board(&mut self, state: &[u64]) -> Board {
        self.0.board(state)
    }
}

impl<const N: usize> WatchedSpace for Marked<N> {
    fn is_watched(&mut self, state: &[u64], input: u8) -> Result<bool, Stop> {
        let engine = &mut self.0.engine;
        engine.load(state);
        engine.try_input(input)?;
        engine.return_to_base();
        engine.boards.fuel.take_work();
        Ok(engine.boards.recording.has_events())
    }

    fn has_met_chance(&self) -> bool {
        self.0.engine.doubts.met_chance
    }

    fn is_player(&self, object: Object) -> bool {
        let plan = &self.0.engine.plan;
        plan.player_parts.iter().any(|&(part, _)| plan.plane_of[object] == Some(part))
    }
}
