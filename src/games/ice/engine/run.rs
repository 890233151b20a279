//! A level being played, move by move.

use super::{Ending, Engine, Slide};
use crate::base::{Board, Dir, Pos};
use crate::games::ice::syntax::level::IceLevel;

pub struct Run {
    engine: Engine,
    state: Vec<u64>,
    health: u64,
}

impl Run {
    pub fn new(level: &IceLevel) -> Self {
        let engine = Engine::new(level);
        Self { state: engine.start().to_vec(), engine, health: level.health }
    }

    pub fn restart(&mut self) {
        self.state.copy_from_slice(self.engine.start());
    }

    pub fn play(&mut self, dir: Dir) -> Ending {
        self.play_move(dir).ending
    }

    pub fn play_move(&mut self, dir: Dir) -> PlayedMove {
        let from = self.player();
        let surroundings = self.engine.surroundings(&self.state);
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
        self.health - IceLevel::COALS_DAMAGE * self.engine.layout.landings.get(&self.state)
    }

    /// The board as it is now. `level` is the one that the run started on.
    pub fn board(&self, level: &IceLevel) -> Board {
        self.engine.board(level, &self.state)
    }

    /// The packed state that the run has got to.
    pub fn state(&self) -> &[u64] {
        &self.state
    }
}

/// A move that was played.
#[derive(Clone, Copy, Debug)]
pub struct PlayedMove {
    pub dir: Dir,
    pub from: Pos,
    /// The last cell that the player slides into, before any warp takes effect.
    pub entry: Pos,
    /// Where the player ends up: `entry`, unless that is a warp.
    pub end: Pos,
    pub ending: Ending,
}

impl PlayedMove {
    /// The cells that the player slides over, from `from` to `entry` inclusive.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(self.from), move |&pos| (pos != self.entry).then(|| pos.step(self.dir)))
    }
}
