//! States for the search. A layer holds one object in a cell, so its planes pack into the bits of that object's number.

use super::Ending;
use super::bitboard_engine::{BitboardEngine, copy};
use super::bits::Bits;
use crate::games::puzzlescript::syntax::pattern::{Commands, Motion};
use crate::search::{Stop, Successors};

/// Buffers that are kept, so that a search allocates nothing for a turn.
#[derive(Clone, Default)]
pub struct Scratch {
    pub state: Vec<u64>,
    pub places: Vec<crate::base::Pos>,
}

fn digits(objects: usize) -> u32 {
    usize::BITS - objects.leading_zeros()
}

impl<const N: usize> BitboardEngine<N> {
    /// Only then can two equal boards have different futures.
    fn remembers_checkpoint(&self) -> bool {
        self.plan.commands.has(Commands::CHECKPOINT) && self.plan.commands.has(Commands::RESTART)
    }

    #[inline]
    fn words(&self) -> usize {
        if N <= 2 { N } else { self.boards.cells.div_ceil(64) }
    }

    #[inline]
    pub fn pack(&mut self) {
        let (words, boards) = (self.words(), 1 + usize::from(self.remembers_checkpoint()));
        let state = &mut self.scratch.state;
        state.clear();
        for board in [&self.boards.planes, &self.restart_point].into_iter().take(boards) {
            for planes in &self.plan.changing_layers {
                for digit in 0..digits(planes.len()) {
                    let chosen = (1_usize..).zip(planes).filter(|(number, _)| number >> digit & 1 != 0);
                    state
                        .extend_from_slice(&chosen.fold(Bits::EMPTY, |all, (_, &plane)| all | board[plane]).0[..words]);
                }
            }
        }
        if state.is_empty() {
            state.push(0);
        }
    }

    #[inline]
    pub fn unpack(&mut self, mut state: &[u64]) {
        let (words, boards) = (self.words(), 1 + usize::from(self.remembers_checkpoint()));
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

    #[inline]
    pub fn try_inputs(
        &mut self,
        state: &[u64],
        inputs: &[Motion],

        successors: &mut Successors,
    ) -> Result<Option<u8>, Stop> {
        self.unpack(state);
        self.boards.summarise(&self.plan);
        let (summary, remembers) = (self.boards.summary, self.remembers_checkpoint());
        copy(&mut self.base[0], &self.boards.planes);
        if remembers {
            copy(&mut self.base[1], &self.restart_point);
        }
        for &input in inputs {
            match self.press(Some(input)) {
                Ending::Wins => return Ok(Some(input as u8)),
                Ending::Runaway => return Err(Stop::Runaway),
                Ending::Cycles => {}
                Ending::Rests if !remembers && !self.differs_from(&self.base[0]) => continue,
                Ending::Rests => {
                    self.pack();
                    successors.push(input as u8, &self.scratch.state);
                }
            }
            copy(&mut self.boards.planes, &self.base[0]);
            self.boards.summary = summary;
            if remembers {
                copy(&mut self.restart_point, &self.base[1]);
            }
        }
        Ok(None)
    }
}
