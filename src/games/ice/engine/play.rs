//! A level being played by a person.

use std::sync::Arc;

use super::{Ending, PreparedLevel, Run};
use crate::base::{Board, Dir, Refusal};
use crate::games::ice::syntax::moves::{LETTERS, letters};
use crate::games::ice::syntax::tile::Tile;
use crate::model::{Key, Outcome, Play, Request, Status, Verdict};
use crate::search::Algorithm;

pub struct IcePlay {
    prepared: Arc<PreparedLevel>,
    par: Option<usize>,
    run: Run,
    moves: Vec<Dir>,
    ending: Ending,
    /// The runs that a restart ended, so that undo can bring them back.
    abandoned: Vec<Vec<Dir>>,
}

impl IcePlay {
    pub fn new(prepared: Arc<PreparedLevel>, par: Option<usize>) -> Self {
        Self {
            run: Run::new(&prepared.level),
            prepared,
            par,
            moves: Vec::new(),
            ending: Ending::Stops,
            abandoned: Vec::new(),
        }
    }

    fn replay(&mut self) {
        self.run.restart();
        self.ending = self.moves.iter().fold(Ending::Stops, |_, &dir| self.run.play(dir));
    }
}

impl Play for IcePlay {
    fn press(&mut self, key: Key) -> Result<(), Refusal> {
        match key {
            Key::Go(dir) if self.status() == Status::Playing => match self.run.play(dir) {
                Ending::Blocked => {}
                ending => {
                    self.ending = ending;
                    self.moves.push(dir);
                }
            },
            Key::Undo => {
                if self.moves.pop().is_none() {
                    self.moves = self.abandoned.pop().unwrap_or_default();
                }
                self.replay();
            }
            Key::Restart if !self.moves.is_empty() => {
                self.abandoned.push(std::mem::take(&mut self.moves));
                self.replay();
            }
            _ => {}
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match self.ending {
            Ending::Wins => Status::Won,
            Ending::Dies => Status::Lost(self.prepared.level.grid[self.run.player()].death()),
            _ if self.par.is_some_and(|par| self.moves.len() >= par) => Status::Lost("par is used up"),
            _ => Status::Playing,
        }
    }

    fn moves(&self) -> String {
        letters(self.moves.iter().copied())
    }

    fn board(&self) -> Board {
        self.prepared.space().board(self.run.state())
    }

    fn move_limit(&self) -> Option<usize> {
        self.par
    }

    fn health(&self) -> Option<u64> {
        let burnt_out = self.ending == Ending::Dies && self.prepared.level.grid[self.run.player()] == Tile::Coals;
        self.prepared.level.has(Tile::Coals).then(|| if burnt_out { 0 } else { self.run.health() })
    }

    fn solve(self: Box<Self>, request: &Request<'_>) -> Outcome {
        if self.ending == Ending::Dies {
            return Outcome::new(Verdict::Unsolvable, 0);
        }
        let search = self.prepared.space_from(self.run.state()).search(Algorithm::BreadthFirst, &request.limits);
        Outcome::of_search(&search, &LETTERS)
    }
}
