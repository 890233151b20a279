//! Reshapes a grid, and moves everything that points into it.

use crate::base::words::quoted;
use crate::base::{Grid, Refusal, Reshape, TextEdit};
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::games::kitchen::syntax::floor::Floor;
use crate::games::kitchen::syntax::kinds::Terrain;
use crate::yaml::edit;

pub fn reshape(file: &KitchenFile, reshape: Reshape) -> Result<Vec<TextEdit>, Refusal> {
    let (Some(grid), Some(floor), true) = (file.rows.grid(), &file.floor, file.load_errors.is_empty()) else {
        return Err("the level has errors".into());
    };
    let is_blocking = |character| {
        file.legend.tile(character).is_some_and(|tile| tile.terrain != Terrain::Floor && tile.station.is_none())
    };
    let (wall, ground) = (character_for(file, Terrain::Wall, '#'), character_for(file, Terrain::Floor, '.'));
    let reshaped = reshape.fill(&grid, is_blocking, wall, ground);
    let mut edits = file.rows.reshape(&file.source, reshape, &reshaped);
    edits.extend(legend_edits(file, &reshaped, [(wall, Terrain::Wall), (ground, Terrain::Floor)]));
    for point in file.points() {
        // A point that is off the grid has no cell to follow, so it is left as it is.
        if grid.contains(point.pos()) {
            let target =
                reshape.target(point.pos(), grid.size()).ok_or_else(|| format!("a spawn or hazard is at {point}"))?;
            edits.extend(
                point
                    .parts
                    .into_iter()
                    .zip([target.x, target.y])
                    .map(|(range, number)| TextEdit::replace(range, number.to_string())),
            );
        }
    }
    // Stations are numbered in reading order, so moving them can change their ids.
    let stations = Floor::stations(&reshaped, &file.legend);
    for reference in file.hazards.iter().flat_map(|hazard| &hazard.station) {
        let Some(old) = floor.station(&reference.value) else { continue };
        let target = reshape.target(old.pos, grid.size());
        let new = stations
            .iter()
            .find(|station| Some(station.pos) == target)
            .ok_or_else(|| format!("a hazard is at {}", quoted(&old.id)))?;
        edits.push(TextEdit::replace(reference.range, &new.id));
    }
    edits.retain(|edit| file.source.text()[edit.range] != edit.text);
    Ok(edits)
}

/// The legend's character for a terrain without a station, or else a character that is not in use.
fn character_for(file: &KitchenFile, terrain: Terrain, usual: char) -> char {
    let declared = file.legend.tiles().find(|(_, tile)| tile.terrain == terrain && tile.station.is_none());
    let spare = if terrain == Terrain::Wall { "W%@X" } else { "_,-f" };
    let free =
        || std::iter::once(usual).chain(spare.chars()).find(|character| !file.legend.entries.contains_key(character));
    declared.map(|(character, _)| character).or_else(free).unwrap_or(usual)
}

/// The edits that make the legend cover the new grid and hold nothing more.
fn legend_edits(file: &KitchenFile, grid: &Grid<char>, fillers: [(char, Terrain); 2]) -> Vec<TextEdit> {
    let Some(tiles) = file.tree.entry("tiles").map(|entry| &entry.value) else { return Vec::new() };
    let is_used = |character: char| grid.cells().contains(&character);
    let new = fillers
        .into_iter()
        .filter(|(character, _)| is_used(*character) && !file.legend.entries.contains_key(character));
    let added = new.filter_map(|(character, terrain)| {
        edit::add_entry(&file.source, tiles, &format!("\"{character}\""), &format!("{{kind: {}}}", terrain.name()))
    });
    let unused = tiles.entries().iter().filter(|entry| entry.name().parse().is_ok_and(|character| !is_used(character)));
    added.chain(unused.filter_map(|entry| edit::remove_entry(&file.source, tiles, entry))).collect()
}
