//! What one level holds, and hashes that tell whether another level is laid out alike.

use std::sync::OnceLock;

use xxhash_rust::xxh3::{xxh3_64_with_seed, xxh3_128};

use super::Symmetry;
use crate::base::{Board, Grid, Object};
use crate::games::puzzlescript::syntax::level::LevelText;

pub struct LevelSummary {
    /// A hash of the rows as they are written.
    pub(super) text_hash: u128,
    /// The objects that the level starts with, in ascending order.
    pub objects: Vec<Object>,
    /// A hash that no symmetry changes. Few levels share it, so only those need [`Self::images`].
    pub coarse_hash: u64,
    images: OnceLock<[u128; 8]>,
}

impl LevelSummary {
    pub(super) fn new(text_hash: u128, board: &Board) -> Self {
        let mut objects = board.contents().concat();
        objects.sort_unstable();
        objects.dedup();
        let cells = cell_hashes(board);
        let (width, height) = cells.size();
        // A symmetry keeps each cell's distances from the nearest two edges.
        let with_place = cells.iter().map(|(pos, cell)| {
            let [across, down] = [pos.x.min(width - 1 - pos.x), pos.y.min(height - 1 - pos.y)];
            xxh3_64_with_seed(&cell.to_le_bytes(), (across.min(down) << 16 | across.max(down)) as u64)
        });
        Self { text_hash, objects, coarse_hash: with_place.fold(0, u64::wrapping_add), images: OnceLock::new() }
    }

    pub fn has_any(&self, objects: &[Object]) -> bool {
        objects.iter().any(|object| self.objects.binary_search(object).is_ok())
    }

    /// A hash of the level's board after each of [`Symmetry::ALL`]. `text` is that of this level.
    pub fn images(&self, text: LevelText<'_>) -> &[u128; 8] {
        self.images.get_or_init(|| {
            let cells = cell_hashes(&text.board());
            Symmetry::ALL.map(|symmetry| {
                let image = symmetry.apply(&cells);
                let mut bytes = Vec::with_capacity(8 * (image.cells().len() + 1));
                bytes.extend_from_slice(&image.width().to_le_bytes());
                image.cells().iter().for_each(|cell| bytes.extend_from_slice(&cell.to_le_bytes()));
                xxh3_128(&bytes)
            })
        })
    }
}

/// A hash of the objects in each cell.
fn cell_hashes(board: &Board) -> Grid<u64> {
    board.map(|objects| objects.iter().fold(0, |hash, object| xxh3_64_with_seed(&object.to_le_bytes(), hash)))
}
