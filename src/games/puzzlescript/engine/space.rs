//! A level as a state space.
//!
//! A cell holds at most one object of a layer, so a state stores the number of that object, a plane for each bit.

use super::bitboard_engine::{BitboardEngine, copy};
use super::bits::Bits;
use super::plan::{Plan, digits};
use super::{Ending, Engine};
use crate::base::Board;
use crate::search::{Edge, Space, Stop, Successors};

/// Buffers that are kept, so that a search allocates nothing for a turn.
#[derive(Clone, Default)]
pub struct Scratch {
    pub state: Vec<u64>,
    pub places: Vec<crate::base::Pos>,
}

/// What a move does, if it does anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Changes,
    Wins,
}

/// What it costs the search to look up and store a state: a cache miss, and the hashing and copying of each word.
const WORK_TO_STORE: usize = 300;
const WORK_A_STORED_WORD: usize = 20;

/// Adds a board to a state, with so many words of each plane.
#[inline(always)]
pub fn pack_planes<const N: usize>(plan: &Plan, board: &[Bits<N>], words: usize, state: &mut Vec<u64>) {
    for planes in &plan.packed_planes {
        state.extend_from_slice(&planes.iter().fold(Bits::EMPTY, |all, &plane| all | board[plane]).0[..words]);
    }
}

impl<const N: usize> BitboardEngine<N> {
    #[inline]
    pub fn words(&self) -> usize {
        if N <= 2 { N } else { self.boards.cells.div_ceil(64) }
    }

    #[inline]
    pub fn pack(&mut self) {
        let (words, boards) = (self.words(), 1 + usize::from(self.plan.remembers_checkpoint()));
        self.boards.charge_planes(boards * self.plan.packing_cost);
        let state = &mut self.scratch.state;
        state.clear();
        for board in [&self.boards.planes, &self.restart_point].into_iter().take(boards) {
            pack_planes(&self.plan, board, words, state);
        }
        if state.is_empty() {
            state.push(0);
        }
    }

    #[inline]
    pub fn unpack(&mut self, mut state: &[u64]) {
        let (words, boards) = (self.words(), 1 + usize::from(self.plan.remembers_checkpoint()));
        self.boards.charge_planes(boards * self.plan.packing_cost);
        for board in [&mut self.boards.planes, &mut self.restart_point].into_iter().take(boards) {
            for planes in &self.plan.changing_layers {
                planes.iter().for_each(|&plane| board[plane] = self.boards.whole);
                for digit in 0..digits(planes.len()) {
                    let mut bits = Bits::EMPTY;
                    bits.0[..words].copy_from_slice(&state[..words]);
                    state = &state[words..];
                    for (number, &plane) in (1_usize..).zip(planes) {
                        board[plane] = board[plane] & if number >> digit & 1 != 0 { bits } else { !bits };
                    }
                }
            }
        }
    }

    /// Makes a state the base board, from which moves are tried.
    #[inline]
    pub fn load(&mut self, state: &[u64]) {
        self.unpack(state);
        self.boards.summarise(&self.plan);
        self.set_base();
    }

    /// Makes the present board the base board.
    #[inline]
    pub fn set_base(&mut self) {
        self.base_summary = self.boards.summary;
        copy(&mut self.base[0], &self.boards.planes);
        if self.plan.remembers_checkpoint() {
            copy(&mut self.base[1], &self.restart_point);
        }
    }

    #[inline]
    pub fn return_to_base(&mut self) {
        copy(&mut self.boards.planes, &self.base[0]);
        self.boards.clear_movements(&self.plan);
        self.boards.summary = self.base_summary;
        if self.plan.remembers_checkpoint() {
            copy(&mut self.restart_point, &self.base[1]);
        }
    }

    /// Plays a numbered move from the base board. If it leads nowhere, or chance decides where, this returns `None` and
    /// the engine is on the base board again.
    #[inline(always)]
    pub fn try_input(&mut self, number: u8) -> Result<Option<Effect>, Stop> {
        let input = self.plan.inputs.all[usize::from(number)];
        let ending = match self.plan.is_random() {
            true => self.play_with_every_draw(&|engine| engine.press(input)),
            false => Some(self.press(input)),
        };
        let effect = match ending {
            Some(Ending::Rests) if !self.has_left_base() => return Ok(None),
            Some(Ending::Runaway) => return Err(self.stop_reason()),
            Some(Ending::Rests) => Some(Effect::Changes),
            Some(Ending::Wins) => Some(Effect::Wins),
            Some(Ending::Stuck) | None => None,
        };
        self.doubts.met_chance |= ending.is_none();
        self.doubts.met_clock |= input.is_none();
        if effect.is_none() {
            self.return_to_base();
        }
        Ok(effect)
    }

    #[inline]
    fn has_left_base(&self) -> bool {
        if self.plan.remembers_checkpoint() { !self.is_at(&self.base) } else { self.differs_from(&self.base[0]) }
    }

    /// Adds the present board as the state that an edge leads to.
    #[inline]
    pub fn push_successor(&mut self, edge: Edge, successors: &mut Successors) {
        self.pack();
        self.boards.fuel.charge(WORK_TO_STORE + WORK_A_STORED_WORD * self.scratch.state.len());
        successors.push(edge, &self.scratch.state);
    }

    /// Tries each input from a state, and goes back to that state after each.
    #[inline]
    fn try_inputs(&mut self, state: &[u64], successors: &mut Successors) -> Result<(), Stop> {
        self.load(state);
        for index in 0..self.input_numbers.len() {
            let input = self.input_numbers[index];
            match self.try_input(input)? {
                Some(Effect::Wins) => successors.push_goal(Edge::of_move(input)),
                Some(Effect::Changes) => self.push_successor(Edge::of_move(input), successors),
                None => continue,
            }
            self.return_to_base();
        }
        Ok(())
    }
}

impl<const N: usize> Space for BitboardEngine<N> {
    fn width(&self) -> usize {
        self.start.len()
    }

    fn start(&self) -> Vec<u64> {
        self.start.clone()
    }

    /// The work that it reports includes that of the estimates since the last expansion.
    #[inline(never)]
    fn expand(&mut self, state: &[u64], successors: &mut Successors) -> Result<(), Stop> {
        let expanded = self.try_inputs(state, successors);
        successors.add_work(self.boards.fuel.take_work());
        expanded
    }

    fn is_dead(&mut self, _: &[u64]) -> bool {
        !self.plan.can_be_won()
    }

    #[inline(never)]
    fn estimate(&mut self, state: &[u64]) -> u32 {
        self.unpack(state);
        self.distance_to_win()
    }

    fn estimate_is_lower_bound(&self) -> bool {
        false
    }

    fn board(&mut self, state: &[u64]) -> Board {
        self.unpack(state);
        self.current_board()
    }
}
