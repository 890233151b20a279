//! A level being played.

use super::{Outcome, Request};
use crate::base::words::quoted;
use crate::base::{Board, Dir};

pub trait Play: Send {
    /// A key that means nothing now is ignored. The error says why play cannot go on.
    fn press(&mut self, key: Key) -> Result<(), String>;

    fn status(&self) -> Status;

    /// The moves that lead from the start to here, without those that did nothing or were taken back.
    fn moves(&self) -> String;

    /// Its objects are the indices of [`super::Document::sprites`].
    fn board(&self) -> Board;

    /// In a level where it can be lost.
    fn health(&self) -> Option<u64> {
        None
    }

    /// Solves the rest of the level.
    fn solve(self: Box<Self>, request: &Request) -> Outcome;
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
    const OTHERS: [(char, Self); 4] = [('X', Self::Action), ('Z', Self::Undo), ('!', Self::Restart), ('.', Self::Wait)];

    pub fn from_letter(letter: char) -> Option<Self> {
        let other = Self::OTHERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter)).map(|&(_, key)| key);
        Dir::from_letter(letter).or(Dir::ALL.into_iter().find(|dir| dir.arrow() == letter)).map(Self::Go).or(other)
    }

    /// Spaces and commas are skipped.
    pub fn read_all(text: &str) -> Result<Vec<Self>, String> {
        let letters = text.chars().enumerate().filter(|&(_, letter)| !letter.is_whitespace() && letter != ',');
        let refuse = |index: usize, letter| {
            format!(
                "character {}, {}, is no move; write U, D, L, R, X (action), Z (undo), ! (restart) or . (wait)",
                index + 1,
                quoted(letter)
            )
        };
        letters.map(|(index, letter)| Self::from_letter(letter).ok_or_else(|| refuse(index, letter))).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    Won,
    /// With the cause, as a sentence without its capital and stop.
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
