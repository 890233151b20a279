//! Recognises a grid that was written with a separator between its cells, such as `# S . . #`.

use super::tile::{Legend, Tile};

const SEPARATORS: [char; 3] = [' ', '\t', ','];
/// In a grid with fewer rows or columns than this, empty columns can alternate by chance.
const SMALLEST_SIDE: usize = 3;

/// The rows without their separators, if every other column holds nothing else. The rows must be equally long.
///
/// A space is also ice, so a real level can have such columns. It then has spaces in its other columns too, and is left
/// alone unless taking the columns out closes a ring of wall around it.
pub fn without_separators(rows: &[Vec<char>], legend: &Legend) -> Option<Vec<Vec<char>>> {
    if rows.len() < SMALLEST_SIDE {
        return None;
    }
    let without = |first_gap: usize| {
        let separator = *rows[0].get(first_gap)?;
        let mut gaps = rows.iter().flat_map(|row| row.iter().skip(first_gap).step_by(2));
        if !SEPARATORS.contains(&separator) || legend.own.contains_key(&separator) || gaps.any(|&gap| gap != separator)
        {
            return None;
        }
        let cells: Vec<Vec<_>> =
            rows.iter().map(|row| row.iter().copied().skip(1 - first_gap).step_by(2).collect()).collect();
        let is_clear = || cells.iter().all(|row| !row.contains(&separator)) || has_ring_of_wall(&cells, legend);
        (cells[0].len() >= SMALLEST_SIDE && is_clear()).then_some(cells)
    };
    without(1).or_else(|| without(0))
}

fn has_ring_of_wall(rows: &[Vec<char>], legend: &Legend) -> bool {
    let sides = rows.iter().flat_map(|row| row.first().into_iter().chain(row.last()));
    let mut ring = sides.chain(&rows[0]).chain(&rows[rows.len() - 1]);
    ring.all(|&character| legend.tile(character) == Some(Tile::Wall))
}
