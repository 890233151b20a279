//! A level being played.

use super::{Outcome, Request};
use crate::base::words::quoted;
use crate::base::{Board, Dir, Pos, Refusal};
use crate::search::Limits;

/// How a run starts.
#[derive(Clone, Copy)]
pub struct PlayOptions<'a> {
    /// The seed of the random numbers, in a game that has random rules.
    pub seed: &'a str,
    /// The level's par, for a game in which using it up loses the run.
    pub par: Option<usize>,
    /// The limits on play. Cancelling them stops a slow turn.
    pub limits: &'a Limits,
    /// Whether [`Play::fired_rules`] is wanted. It slows play down.
    pub lists_rules: bool,
}

impl PlayOptions<'_> {
    /// The seed that is used unless the user gives one. A level's picture is drawn with it too.
    pub const USUAL_SEED: &'static str = "0";
}

/// One run of a level, with undo and restart.
pub trait Play: Send {
    /// Presses a key, which is ignored if it means nothing now. The error says why play cannot go on.
    fn press(&mut self, key: Key) -> Result<(), Refusal>;

    fn status(&self) -> Status;

    /// The moves that lead from the start to here, without those that did nothing or were taken back.
    fn moves(&self) -> String;

    /// The board as it is now. Its objects are the indices of [`super::GridEditor::sprites`].
    fn board(&self) -> Board;

    /// Where the player is or was last, in a game whose screen follows them.
    fn player(&self) -> Option<Pos> {
        None
    }

    /// The turns of the last key, or of the opening before any key. The last of them has the present board.
    fn frames(&self) -> Vec<Frame> {
        vec![Frame::still(self.board(), self.player())]
    }

    /// The numbers of the rules that the last key or the opening fired, in the order in which they first did.
    fn fired_rules(&self) -> Vec<usize> {
        Vec::new()
    }

    /// Replaces the limits that the run started with.
    fn set_limits(&mut self, _: &Limits) {}

    /// How many moves lose the run, unless the last of them wins.
    fn move_limit(&self) -> Option<usize> {
        None
    }

    /// The player's health, in a level where it can be lost.
    fn health(&self) -> Option<u64> {
        None
    }

    /// Solves the rest of the level.
    fn solve(self: Box<Self>, request: &Request<'_>) -> Outcome;
}

/// What a person sees after one turn.
#[derive(Clone)]
pub struct Frame {
    pub board: Board,
    /// Where the player is or was last.
    pub player: Option<Pos>,
    /// Whether the turn follows another by itself, after a pause.
    pub is_again: bool,
    /// The number of the rule whose message is shown.
    pub message_rule: Option<usize>,
    pub is_checkpoint: bool,
}

impl Frame {
    /// A frame that only shows a board.
    pub fn still(board: Board, player: Option<Pos>) -> Self {
        Self { board, player, is_again: false, message_rule: None, is_checkpoint: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Go(Dir),
    Action,
    Undo,
    Restart,
    /// A turn without input.
    Wait,
}

impl Key {
    /// How users write each key, whatever the game.
    const LETTERS: [(char, Self); 8] = [
        ('U', Self::Go(Dir::Up)),
        ('D', Self::Go(Dir::Down)),
        ('L', Self::Go(Dir::Left)),
        ('R', Self::Go(Dir::Right)),
        ('X', Self::Action),
        ('Z', Self::Undo),
        ('!', Self::Restart),
        ('.', Self::Wait),
    ];

    /// The key that a letter of either case, or an arrow, stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        let by_letter =
            Self::LETTERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter)).map(|&(_, key)| key);
        by_letter.or(Dir::ALL.into_iter().find(|dir| dir.arrow() == letter).map(Self::Go))
    }

    pub fn letter(self) -> char {
        Self::LETTERS.iter().find(|(_, key)| *key == self).map_or('.', |&(letter, _)| letter)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Go(dir) => dir.name(),
            Self::Action => "action",
            Self::Undo => "undo",
            Self::Restart => "restart",
            Self::Wait => "wait",
        }
    }

    /// Reads the keys that a user wrote, skipping spaces and commas.
    pub fn read_all(text: &str) -> Result<Vec<Self>, Refusal> {
        let letters = text.chars().enumerate().filter(|&(_, letter)| !letter.is_whitespace() && letter != ',');
        let refuse = |index: usize, letter| {
            format!(
                "character {}, {}, is no move; write U, D, L, R, X (action), Z (undo), ! (restart) or . (wait)",
                index + 1,
                quoted(letter)
            )
        };
        letters.map(|(index, letter)| Self::from_letter(letter).ok_or_else(|| refuse(index, letter).into())).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Won,
    /// The run is lost. The text gives the cause, as a sentence without a capital or a full stop.
    Lost(&'static str),
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost(_) => "lost",
        }
    }
}
