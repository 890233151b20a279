//! Tells whether chance decides how an input ends, by playing it with every sequence of draws.

use super::Ending;
use super::bitboard_engine::BitboardEngine;
use super::boards::Bitboards;
use super::rng::Rng;
use crate::base::ChoiceEnumerator;

/// An input that can go more ways than this counts as decided by chance.
const MOST_OUTCOMES: usize = 400;
/// So does one that draws more often than this, which also ends a chain of `again` that only luck would stop.
const MOST_DRAWS: usize = 32;

/// Where an engine's random numbers come from.
#[derive(Clone)]
pub enum Draws {
    /// In play, they are the official engine's.
    Seeded(Box<Rng>),
    /// In a search, every choice is tried.
    Enumerated(ChoiceEnumerator),
}

impl Draws {
    pub fn seeded(seed: &str) -> Self {
        Self::Seeded(Box::new(Rng::new(seed)))
    }
}

impl Default for Draws {
    fn default() -> Self {
        Self::Enumerated(ChoiceEnumerator::default())
    }
}

impl<const N: usize> Bitboards<N> {
    /// One of `count` choices, from 0.
    pub fn roll(&mut self, count: usize) -> usize {
        match &mut self.draws {
            Draws::Seeded(rng) => rng.roll(count),
            Draws::Enumerated(_) if count == 1 => 0,
            Draws::Enumerated(choices) if choices.depth() < MOST_DRAWS => choices.choose(count),
            Draws::Enumerated(_) => {
                self.fuel.burn(usize::MAX);
                0
            }
        }
    }

    /// How many choices the current input has had to make. Absent in play, where they are not counted.
    pub fn draws_so_far(&self) -> Option<usize> {
        if let Draws::Enumerated(choices) = &self.draws { Some(choices.depth()) } else { None }
    }

    /// Whether the current input has had a choice to make, for all that is known.
    pub fn may_have_drawn(&self) -> bool {
        self.draws_so_far() != Some(0)
    }
}

impl<const N: usize> BitboardEngine<N> {
    /// Plays an input from the base board, and returns the ending that it has whatever is drawn. If chance decides, it
    /// returns `None`, and the board is meaningless.
    #[inline(never)]
    pub fn play_with_every_draw(&mut self, play: &dyn Fn(&mut Self) -> Ending) -> Option<Ending> {
        self.boards.draws = Draws::default();
        let known_loop = self.boards.first_loop;
        let ending = play(self);
        if !self.boards.may_have_drawn() {
            return Some(ending);
        }
        let ending = self.agreed_ending(ending, play);
        // A rule that only loops under the draws which were forced on it is no fault of the game.
        self.boards.first_loop = known_loop;
        if self.boards.fuel.interruption.is_some() { Some(Ending::Runaway) } else { ending }
    }

    /// Plays an input again with each remaining sequence of draws, for as long as it ends as it did the first time.
    fn agreed_ending(&mut self, first: Ending, play: &dyn Fn(&mut Self) -> Ending) -> Option<Ending> {
        if first == Ending::Runaway {
            return None;
        }
        let first_position = self.snapshot();
        for _ in 0..MOST_OUTCOMES {
            if let Draws::Enumerated(choices) = &mut self.boards.draws
                && !choices.advance()
            {
                return Some(first);
            }
            self.return_to_base();
            if play(self) != first || (first == Ending::Rests && !self.is_at(&first_position)) {
                return None;
            }
        }
        None
    }
}
