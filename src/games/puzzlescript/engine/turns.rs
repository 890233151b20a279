//! Keeps each turn of an input, so that a person can watch them one by one. It is off in a search.

use super::bitboard_engine::BitboardEngine;
use super::bits::Bits;
use crate::games::puzzlescript::syntax::pattern::Commands;

/// The limits on the turns that are kept of one input: their number, and the words of all their planes.
const MOST_TURNS: usize = 1_000;
const MOST_WORDS: usize = 1 << 22;

#[derive(Clone)]
pub struct Turn<const N: usize> {
    /// The changing planes after the turn.
    pub planes: Vec<Bits<N>>,
    pub is_again: bool,
    /// The number of the rule whose message it shows.
    pub message_rule: Option<usize>,
    pub is_checkpoint: bool,
}

impl<const N: usize> BitboardEngine<N> {
    /// Keeps a turn whose rules have run and queued these commands, which are yet to be obeyed.
    pub(super) fn record_turn(&mut self, commands: Commands) {
        let Some(mut turns) = self.turns.take() else { return };
        let planes = self.board_to_restore(commands).unwrap_or(self.changing());
        let message_rule = commands.has(Commands::MESSAGE).then_some(self.boards.message_source);
        let is_checkpoint =
            commands.has(Commands::CHECKPOINT) && !commands.has(Commands::CANCEL.with(Commands::RESTART));
        let room = MOST_TURNS.min(MOST_WORDS / (N * planes.len().max(1)));
        // A message matters more than a picture, so messages get some room of their own.
        if turns.len() < room || (message_rule.is_some() && turns.len() < 2 * room) {
            let is_again = !turns.is_empty() && !self.is_restarting;
            turns.push(Turn { planes: planes.to_vec(), is_again, message_rule, is_checkpoint });
        }
        self.turns = Some(turns);
    }
}
