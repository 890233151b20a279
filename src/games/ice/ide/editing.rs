//! Completion, colours, hints and highlights.

use crate::base::words::count;
use crate::base::{Completion, Markup, Pos, Spanned, TextRange, Token};
use crate::games::ice::engine::{PlayedMove, Run};
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::moves::dir_of;
use crate::games::ice::syntax::schema::SCHEMA;
use crate::games::ice::syntax::tile::Tile;
use crate::model::{PathCell, Solution};

const TEMPLATE: &str = r###########"name: New Level
difficulty: tutorial
par: 4
grid:
  - "########"
  - "#S    ##"
  - "#      #"
  - "#   G  #"
  - "#      #"
  - "#  #   #"
  - "########"
"###########;

pub fn complete(file: &IceFile, offset: usize) -> Vec<Completion> {
    if let Some(range) = file.rows.tile_slot(&file.source, offset) {
        return tiles(file, range);
    }
    let Some(slot) = SCHEMA.slot_at(&file.source, offset) else { return file.rows.new_rows(&file.source, offset) };
    let template =
        slot.template(&file.source, &file.tree, "level", || Some((TEMPLATE.to_owned(), "New Level".to_owned())));
    let is_tile = |character| file.legend.tile(character).is_some();
    let entries = slot.legend_entries(&file.source, &file.rows, is_tile, ("", ""));
    template.into_iter().chain(entries).chain(slot.completions).collect()
}

fn tiles(file: &IceFile, range: TextRange) -> Vec<Completion> {
    let uses = |character: char| file.rows.cells().filter(|(_, cell)| cell.character == character).count();
    let offers = |tile: Tile| {
        let mut characters: Vec<_> = file.legend.characters(tile).collect();
        // Spaces are not offered in a block, where an editor or YAML can silently drop them.
        characters.retain(|&character| character != ' ' || !file.rows.is_block);
        if tile == Tile::Warp {
            // Offer the warps that lack a partner, and then one unused character for a new pair.
            let fresh = characters.iter().copied().find(|&character| uses(character) == 0);
            characters.retain(|&character| uses(character) == 1);
            characters.extend(fresh);
        }
        characters.into_iter().map(move |character| {
            Completion::tile(character, &tile.words(), range).doc(Markup::default().prose(tile.doc()))
        })
    };
    Tile::ALL.into_iter().flat_map(offers).collect()
}

pub fn tokens(file: &IceFile) -> Vec<Spanned<Token>> {
    let keys = file.tree.entry("tiles").into_iter().flat_map(|tiles| tiles.value.entries());
    let keys = keys.filter_map(|entry| Some((entry.name().parse().ok()?, entry.key.inner_range())));
    let characters = file.rows.cells().map(|(_, cell)| (cell.character, cell.range)).chain(keys);
    characters.filter_map(|(character, range)| Some(file.legend.tile(character)?.token().at(range))).collect()
}

pub fn hints(file: &IceFile, solution: &Solution) -> Vec<(usize, String)> {
    let moves = played_moves(file, solution)
        .into_iter()
        .zip(1..)
        .map(|(played, number)| (played.from.y, format!("{number}{}", played.dir.arrow())));
    let par = file.tree.entry("par").map(|par| {
        (file.source.rest_of_line(par.value.range.end).end, format!("shortest: {}", count(solution.length(), "move")))
    });
    par.into_iter().chain(file.rows.margin_notes(&file.source, moves)).collect()
}

pub fn played_moves(file: &IceFile, solution: &Solution) -> Vec<PlayedMove> {
    let moves = solution.moves.chars().filter_map(dir_of);
    file.level().map(|level| Run::new(level).follow(moves)).unwrap_or_default()
}

/// The cells that a solution passes, each once. Where moves cross, a move that starts in the cell is preferred, and
/// then the earlier move.
pub fn path(file: &IceFile, solution: &Solution) -> Vec<PathCell> {
    let Some(level) = file.level() else { return Vec::new() };
    let mut marks = Vec::new();
    for (played, number) in played_moves(file, solution).into_iter().zip(1..) {
        marks.extend(played.cells().map(|pos| PathCell {
            pos,
            range: file.rows.range_of(pos),
            number,
            dir: played.dir,
            is_turn: pos == played.from,
            is_blank: level.grid[pos] == Tile::Ice,
        }));
    }
    marks.sort_by_key(|mark| (mark.pos, !mark.is_turn, mark.number));
    marks.dedup_by_key(|mark| mark.pos);
    marks
}

pub fn highlights(file: &IceFile, offset: usize) -> Vec<TextRange> {
    let cells = file.rows.cell_at(offset).map(|(_, cell)| linked_cells(file, cell.character));
    let cells = cells.or_else(|| move_cells(file, offset)).or_else(|| named_cell(file, offset).map(|pos| vec![pos]));
    cells.into_iter().flatten().filter_map(|pos| Some(file.rows.cell(pos)?.range)).collect()
}

fn linked_cells(file: &IceFile, character: char) -> Vec<Pos> {
    match file.legend.tile(character) {
        Some(Tile::Warp) => {
            file.rows.cells().filter(|(_, cell)| cell.character == character).map(|(pos, _)| pos).collect()
        }
        Some(Tile::Plate | Tile::Barrier) => file.cells_of(Tile::Plate).chain(file.cells_of(Tile::Barrier)).collect(),
        _ => Vec::new(),
    }
}

fn move_cells(file: &IceFile, offset: usize) -> Option<Vec<Pos>> {
    let moves = file.solution.as_ref()?;
    let index = moves.iter().position(|written| written.range.contains(offset))?;
    let played = *Run::new(file.level()?).follow(moves.iter().map(|written| written.dir)).get(index)?;
    Some(played.cells().chain((played.end != played.entry).then_some(played.end)).collect())
}

/// The cell that coordinates such as `4,2` name, if `offset` is on such a pair in a comment.
fn named_cell(file: &IceFile, offset: usize) -> Option<Pos> {
    let comment = file.tree.comments.iter().find(|comment| comment.touches(offset))?;
    let mut named = Pos::find_in(&file.source.text()[*comment]).into_iter();
    named.find(|pos| pos.range.touches(offset - comment.start)).map(|pos| pos.value)
}

#[cfg(test)]
mod tests {
    use crate::games::fixture::{findings, load};

    #[test]
    fn the_template_is_free_of_findings() {
        let found = findings(&*load("a.ice.yaml", super::TEMPLATE));
        assert!(found.is_empty(), "{found:#?}");
    }
}
