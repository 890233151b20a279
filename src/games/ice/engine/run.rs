//! A level being played, move by move.

use super::{Ending, Engine, Slide};
use crate::base::{Dir, Pos};
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;

pub struct Run {
    engine: Engine,
    state: Vec<u64>,
    health: u64,
    thin_ice: Vec<Pos>,
}

impl Run {
    pub fn new(level: &IceLevel) -> Self {
        let (engine, thin_ice) = (Engine::new(level), level.grid.find_all(Tile::ThinIce).collect());
        Self { state: engine.start().to_vec(), engine, health: level.health, thin_ice }
    }

    pub fn restart(&mut self) {
        self.state.copy_from_slice(self.engine.start());
    }

    /// An engine that starts where this run has got to.
    pub fn into_engine(self) -> Engine {
        Engine { start: self.state, ..self.engine }
    }

    pub fn play(&mut self, dir: Dir) -> Ending {
        self.play_move(dir).ending
    }

    pub fn play_move(&mut self, dir: Dir) -> PlayedMove {
        let (from, surroundings) = (self.player(), self.engine.surroundings(&self.state));
        let Slide { ending, entry, end, .. } = self.engine.slide(&mut self.state, &surroundings, dir);
        PlayedMove { dir, from, entry: self.engine.pos(entry), end: self.engine.pos(end), ending }
    }

    /// Plays moves up to the first that is blocked, fatal or winning.
    pub fn follow(mut self, moves: impl IntoIterator<Item = Dir>) -> Vec<PlayedMove> {
        let mut played_moves: Vec<PlayedMove> = Vec::new();
        for dir in moves {
            if played_moves.last().is_none_or(|last| last.ending == Ending::Stops) {
                played_moves.push(self.play_move(dir));
            }
        }
        played_moves
    }

    /// Whether the last of the moves wins.
    pub fn wins(self, moves: impl ExactSizeIterator<Item = Dir>) -> bool {
        let length = moves.len();
        self.follow(moves).get(length.wrapping_sub(1)).is_some_and(|last| last.ending == Ending::Wins)
    }

    pub fn player(&self) -> Pos {
        self.engine.pos(self.engine.player(&self.state))
    }

    pub fn health(&self) -> u64 {
        self.health - IceLevel::BURN * self.engine.layout.landings.get(&self.state)
    }

    pub fn is_open(&self) -> bool {
        self.engine.is_open(&self.state)
    }

    pub fn rocks(&self) -> impl Iterator<Item = Pos> {
        self.engine.rocks(&self.state).map(|rock| self.engine.pos(rock))
    }

    pub fn holes(&self) -> impl Iterator<Item = Pos> {
        let thin_ice = self.thin_ice.iter().copied().zip(&self.engine.layout.holes);
        thin_ice.filter(|&(pos, hole)| hole.get(&self.state) != 0 && pos != self.player()).map(|(pos, _)| pos)
    }
}

/// A move that was played.
#[derive(Clone, Copy, Debug)]
pub struct PlayedMove {
    pub dir: Dir,
    pub from: Pos,
    /// The last cell of the straight line.
    pub entry: Pos,
    /// Where the player ends up: `entry`, unless that is a warp.
    pub end: Pos,
    pub ending: Ending,
}

impl PlayedMove {
    /// The straight line, with both its ends.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(self.from), move |&pos| (pos != self.entry).then(|| pos.step(self.dir)))
    }
}
