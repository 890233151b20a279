//! Builds the grid of an imported level from tiles that are given one by one.

use std::collections::BTreeMap;

use crate::base::words::{count, quoted};
use crate::base::{Grid, Pos, Refusal};
use crate::games::ice::syntax::bare_map::grid_entry;
use crate::games::ice::syntax::tile::{Legend, Tile};
use crate::yaml::Style;
use crate::yaml::edit::scalar;

/// A cell, with what a message calls the thing that stands there, such as `obstacles[2]`.
pub type Cell = (Pos, String);

pub struct GridBuilder {
    cells: Grid<char>,
    owners: BTreeMap<Pos, String>,
    /// The warps' characters that the usual legend lacks.
    extra_warps: Vec<char>,
}

/// A character for each pair of warps: the usual ten, and then others.
pub fn warp_characters() -> impl Iterator<Item = char> {
    let is_spare = |&character: &char| character.is_alphabetic() && Legend::default().tile(character).is_none();
    Vec::from_iter(Legend::default().characters(Tile::Warp))
        .into_iter()
        .chain(('a'..='z').chain('À'..).filter(is_spare))
}

impl GridBuilder {
    /// Makes a grid of ice.
    pub fn new(width: usize, height: usize) -> Self {
        Self { cells: Grid::from_fn(width, height, |_| ' '), owners: BTreeMap::new(), extra_warps: Vec::new() }
    }

    pub fn with_ring(width: usize, height: usize) -> Self {
        let is_ring = |pos: Pos| pos.x == 0 || pos.y == 0 || pos.x == width - 1 || pos.y == height - 1;
        Self { cells: Grid::from_fn(width, height, |pos| if is_ring(pos) { '#' } else { ' ' }), ..Self::new(0, 0) }
    }

    pub fn put(&mut self, cell: Cell, tile: Tile) -> Result<(), Refusal> {
        self.put_character(cell, Legend::default().characters(tile).next().unwrap_or(' '))
    }

    pub fn put_warp(&mut self, id: &str, ends: Vec<Cell>, character: char) -> Result<(), Refusal> {
        let places = String::from_iter(ends.iter().take(3).map(|(pos, _)| format!(" {pos}")));
        let mut cells = Vec::from_iter(ends.iter().map(|&(pos, _)| pos));
        cells.sort_unstable();
        cells.dedup();
        if cells.len() != 2 {
            return Err(format!("the warp {} has {}, not 2:{places}", quoted(id), count(cells.len(), "end")).into());
        }
        self.extra_warps.extend(Legend::default().tile(character).is_none().then_some(character));
        ends.into_iter().try_for_each(|end| self.put_character(end, character))
    }

    fn put_character(&mut self, (pos, owner): Cell, character: char) -> Result<(), Refusal> {
        let (width, height) = self.cells.size();
        match self.cells.get(pos) {
            None => return Err(format!("{owner} is at {pos}, outside the {width}×{height} grid").into()),
            Some(&other) if other != ' ' && other != character => {
                let other = self.owners.get(&pos).map_or("the outer wall", String::as_str);
                return Err(format!("{owner} is at {pos}, and so is {other}").into());
            }
            Some(_) => self.cells[pos] = character,
        }
        self.owners.insert(pos, owner);
        Ok(())
    }

    pub fn cells(&self) -> &Grid<char> {
        &self.cells
    }

    /// The lines of the key `grid`, and of `tiles` if the grid needs it.
    pub fn finish(self) -> String {
        let entry = |character: &char| format!("{}: warp", scalar(&character.to_string(), Style::Plain));
        let tiles = match Vec::from_iter(self.extra_warps.iter().map(entry)).join(", ") {
            entries if entries.is_empty() => entries,
            entries => format!("tiles: {{{entries}}}\n"),
        };
        format!("{}\n{tiles}", grid_entry(self.cells.lines(), "\n"))
    }
}

/// Refuses a grid that has not exactly one start and one goal. `place` says where a cell is in the imported file.
pub fn check_ends(cells: &Grid<char>, legend: &Legend, place: impl Fn(Pos) -> String) -> Result<(), Refusal> {
    for tile in [Tile::Start, Tile::Goal] {
        let mut found = cells.iter().filter(|&(_, &character)| legend.tile(character) == Some(tile));
        match (found.next(), found.next()) {
            (None, _) => return Err(format!("the map has no {}", tile.name()).into()),
            (Some((first, _)), Some((second, _))) => {
                let (first, second) = (place(first), place(second));
                return Err(format!("the map has a {} at {first}, and another at {second}", tile.name()).into());
            }
            _ => {}
        }
    }
    Ok(())
}
