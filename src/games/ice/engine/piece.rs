//! The objects of an ice board, and the board that a state stands for.

use super::Engine;
use crate::base::{Board, Object};
use crate::games::ice::syntax::level::IceLevel;
use crate::games::ice::syntax::tile::Tile;

/// What a cell can hold in play.
#[derive(Clone, Copy)]
pub enum Piece {
    Tile(Tile),
    Hole,
    OpenBarrier,
    Player,
}

impl Piece {
    pub fn object(self) -> Object {
        match self {
            Self::Tile(tile) => tile as Object,
            Self::Hole => Tile::ALL.len(),
            Self::OpenBarrier => Tile::ALL.len() + 1,
            Self::Player => Tile::ALL.len() + 2,
        }
    }
}

impl Engine {
    /// The board of a state. `level` is the one that the engine was built from.
    pub fn board(&self, level: &IceLevel, state: &[u64]) -> Board {
        let player = self.pos(self.player(state));
        let mut ground = level.grid.map(|&tile| match tile {
            Tile::Rock => Piece::Tile(Tile::Ice),
            Tile::Barrier if self.is_open(state) => Piece::OpenBarrier,
            tile => Piece::Tile(tile),
        });
        for (pos, hole) in level.grid.find_all(Tile::ThinIce).zip(&self.layout.holes) {
            if hole.get(state) != 0 && pos != player {
                ground[pos] = Piece::Hole;
            }
        }
        let rocks: Vec<_> = self.rocks(state).map(|rock| self.pos(rock)).collect();
        Board::from_fn(ground.width(), ground.height(), |pos, objects| {
            objects.push(ground[pos].object());
            objects.extend(rocks.contains(&pos).then_some(Piece::Tile(Tile::Rock).object()));
            objects.extend((pos == player).then_some(Piece::Player.object()));
        })
    }
}
