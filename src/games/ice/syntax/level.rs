//! The parts of an ice level that affect play.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::Xxh3Default;

use super::tile::{Legend, Tile};
use crate::base::{Grid, Pos};

/// A playable level: one start, one goal, paired warps, and a plate if there is a barrier.
#[derive(Clone, Debug)]
pub struct IceLevel {
    pub grid: Grid<Tile>,
    pub start: Pos,
    pub goal: Pos,
    /// The two ends of each warp, in reading order.
    pub warps: Vec<[Pos; 2]>,
    pub health: u64,
}

impl IceLevel {
    /// The health that one landing on coals costs.
    pub const COALS_DAMAGE: u64 = 5;

    /// Builds a level from a grid of characters. Returns `None` unless they make a playable level.
    pub fn new(characters: &Grid<char>, legend: &Legend, health: u64) -> Option<Self> {
        let grid = characters.map(|&character| legend.tile(character));
        if grid.cells().contains(&None) {
            return None;
        }
        let grid = grid.map(|tile| tile.unwrap_or(Tile::Ice));
        let all = |tile| grid.find_all(tile).collect::<Vec<_>>();
        let ([start], [goal]) = (all(Tile::Start).try_into().ok()?, all(Tile::Goal).try_into().ok()?);
        let mut ends: BTreeMap<char, Vec<Pos>> = BTreeMap::new();
        for pos in all(Tile::Warp) {
            ends.entry(characters[pos]).or_default().push(pos);
        }
        let mut warps = ends.into_values().map(|ends| ends.try_into().ok()).collect::<Option<Vec<_>>>()?;
        warps.sort_unstable();
        let (plates, barriers) = (all(Tile::Plate).len(), all(Tile::Barrier).len());
        (barriers <= plates && plates <= 1).then_some(Self { grid, start, goal, warps, health })
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.grid.cells().contains(&tile)
    }

    pub fn find(&self, tile: Tile) -> Option<Pos> {
        self.grid.find_all(tile).next()
    }

    /// Whether a cell is a wall or outside the grid, which stop a slide alike.
    pub fn is_wall(&self, pos: Pos) -> bool {
        self.grid.get(pos).is_none_or(|&tile| tile == Tile::Wall)
    }

    pub fn partner(&self, warp: Pos) -> Option<Pos> {
        self.warps.iter().find_map(|&[a, b]| (warp == a).then_some(b).or((warp == b).then_some(a)))
    }

    /// Counts the level's mechanics: one for sliding, and one for each kind of hazard, warps, rocks and the plate.
    pub fn mechanics(&self) -> usize {
        let kinds = Tile::HAZARDS.into_iter().chain([Tile::Warp, Tile::Rock, Tile::Plate]);
        1 + kinds.filter(|&tile| self.has(tile)).count()
    }

    /// This level with every `old` tile turned into `new`.
    pub fn replacing(&self, old: Tile, new: Tile) -> Self {
        let grid = self.grid.map(|&tile| if tile == old { new } else { tile });
        Self { grid, warps: self.warps.clone(), ..*self }
    }

    /// A mask with the bit of the cell's quadrant. It is 0 for the middle row or column of an odd side.
    pub fn quadrant(&self, pos: Pos) -> u8 {
        let half = |at: usize, side: usize| (2 * at + 1 != side).then_some(2 * at / side);
        half(pos.x, self.grid.width()).zip(half(pos.y, self.grid.height())).map_or(0, |(x, y)| 1 << (2 * y + x))
    }

    pub fn fingerprint(&self) -> u128 {
        let mut hasher = Xxh3Default::new();
        std::hash::Hash::hash(&("ice", &self.grid, &self.warps, self.health), &mut hasher);
        hasher.digest128()
    }
}
