//! The moves of a game, and the letters that they are written with.

use crate::games::puzzlescript::syntax::pattern::Motion::{self, Action, Down, Left, Right, Up};

/// What a turn starts with: a key, or else a tick of the clock.
pub type Input = Option<Motion>;

/// The inputs that a game takes. A move's number is its place in these lists.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Inputs {
    pub all: &'static [Input],
    pub letters: &'static [char],
}

impl Inputs {
    pub fn new(has_action: bool, has_clock: bool) -> Self {
        const ALL: [Input; 6] = [Some(Up), Some(Down), Some(Left), Some(Right), Some(Action), None];
        const LETTERS: [char; 6] = ['U', 'D', 'L', 'R', 'X', '.'];
        if has_clock && !has_action {
            return Self { all: &[ALL[0], ALL[1], ALL[2], ALL[3], None], letters: &['U', 'D', 'L', 'R', '.'] };
        }
        let count = 4 + usize::from(has_action) + usize::from(has_clock);
        Self { all: &ALL[..count], letters: &LETTERS[..count] }
    }

    pub fn has_action(self) -> bool {
        self.all.contains(&Some(Action))
    }

    pub fn has_clock(self) -> bool {
        self.all.contains(&None)
    }

    /// The number of the move that a letter of either case stands for.
    pub fn number(self, letter: char) -> Option<u8> {
        Some(self.letters.iter().position(|known| known.eq_ignore_ascii_case(&letter))? as u8)
    }
}
