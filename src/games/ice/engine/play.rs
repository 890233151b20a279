//! A level being played by a person.

use std::sync::Arc;

use super::solver::{self, IcePuzzle};
use super::{Ending, Run};
use crate::base::{Board, Dir};
use crate::games::ice::ide::art::Piece;
use crate::games::ice::syntax::moves::letters;
use crate::games::ice::syntax::tile::Tile;
use crate::model::{Key, Outcome, Play, Request, Status, Verdict};
use crate::search::Algorithm;

pub struct Session {
    puzzle: Arc<IcePuzzle>,
    par: Option<usize>,
    run: Run,
    moves: Vec<Dir>,
    ending: Ending,
    /// The runs that a restart ended, so that undo can bring them back.
    abandoned: Vec<Vec<Dir>>,
}

impl Session {
    pub fn new(puzzle: Arc<IcePuzzle>, par: Option<usize>) -> Self {
        Self {
            run: Run::new(&puzzle.level),
            puzzle,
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

impl Play for Session {
    fn press(&mut self, key: Key) -> Result<(), String> {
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
            Ending::Dies => Status::Lost(self.puzzle.level.grid[self.run.player()].death()),
            _ if self.par.is_some_and(|par| self.moves.len() >= par) => Status::Lost("par is used up"),
            _ => Status::Playing,
        }
    }

    fn moves(&self) -> String {
        letters(self.moves.iter().copied())
    }

    fn board(&self) -> Board {
        let (level, run) = (&self.puzzle.level, &self.run);
        let mut ground = level.grid.map(|&tile| match tile {
            Tile::Rock => Piece::Tile(Tile::Ice),
            Tile::Barrier if run.is_open() => Piece::OpenBarrier,
            tile => Piece::Tile(tile),
        });
        run.holes().for_each(|pos| ground[pos] = Piece::Hole);
        let rocks: Vec<_> = run.rocks().collect();
        Board::from_fn(ground.width(), ground.height(), |pos, objects| {
            let (rock, player) = (
                rocks.contains(&pos).then_some(Piece::Tile(Tile::Rock)),
                (pos == run.player()).then_some(Piece::Player),
            );
            objects.extend([Some(ground[pos]), rock, player].into_iter().flatten().map(Piece::object));
        })
    }

    fn health(&self) -> Option<u64> {
        let burnt_out = self.ending == Ending::Dies && self.puzzle.level.grid[self.run.player()] == Tile::Coals;
        self.puzzle.level.has(Tile::Coals).then(|| if burnt_out { 0 } else { self.run.health() })
    }

    fn solve(self: Box<Self>, request: &Request) -> Outcome {
        match self.ending {
            Ending::Dies => Outcome::new(Verdict::Unsolvable, 0),
            _ => {
                let search = solver::search(
                    &self.puzzle.level,
                    &self.run.into_engine(),
                    Algorithm::BreadthFirst,
                    &request.limits,
                );
                Outcome::of_search(&search, &Dir::ALL.map(Dir::letter))
            }
        }
    }
}
