//! Paints and reshapes a grid, and moves everything that points into it.

use crate::base::words::quoted;
use crate::base::{Grid, Pos, Refusal, Reshape, TextEdit};
use crate::games::kitchen::syntax::file::KitchenFile;
use crate::games::kitchen::syntax::floor::Floor;
use crate::games::kitchen::syntax::kinds::{StationKind, Terrain};
use crate::model::Paint;
use crate::yaml::edit;

pub fn paint(file: &KitchenFile, cells: &[Pos], paint: Paint) -> Result<Vec<TextEdit>, Refusal> {
    let character = paint.character_or(|| file.legend.ground().first().copied())?;
    file.legend.tile(character).ok_or_else(|| Paint::unknown(character))?;
    let grid = file.rows.grid().ok_or("the grid has errors")?;
    let mut painted = grid.clone();
    cells.iter().for_each(|&pos| painted[pos] = character);
    let mut edits = file.rows.paint(&file.source, cells.iter().map(|&pos| (pos, character)));
    edits.extend(follow_stations(file, &grid, &painted, Some)?);
    Ok(edits)
}

pub fn reshape(file: &KitchenFile, reshape: Reshape) -> Result<Vec<TextEdit>, Refusal> {
    let (Some(grid), true) = (file.rows.grid(), file.floor.is_some() && file.loads()) else {
        return Err("the level has errors".into());
    };
    let is_blocking = |character| {
        file.legend.tile(character).is_some_and(|tile| tile.terrain != Terrain::Floor && tile.station.is_none())
    };
    let (wall, ground) = (character_for(file, Terrain::Wall, '#'), character_for(file, Terrain::Floor, '.'));
    let reshaped = reshape.fill(&grid, is_blocking, wall, ground);
    if has_window(file, &grid) && !has_window(file, &reshaped) {
        return Err("that would remove the last `serve` station".into());
    }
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
    edits.extend(follow_stations(file, &grid, &reshaped, |pos| reshape.target(pos, grid.size()))?);
    edits.retain(|edit| file.source.text()[edit.range] != edit.text);
    Ok(edits)
}

fn has_window(file: &KitchenFile, grid: &Grid<char>) -> bool {
    Floor::stations(grid, &file.legend).iter().any(|station| station.kind == StationKind::Serve)
}

/// The edits that keep each hazard on its station. Stations are numbered in reading order, so any change to the grid
/// can change their ids. `target` says where a cell of `before` is in `after`.
fn follow_stations(
    file: &KitchenFile,
    before: &Grid<char>,
    after: &Grid<char>,
    target: impl Fn(Pos) -> Option<Pos>,
) -> Result<Vec<TextEdit>, Refusal> {
    let [old_stations, new_stations] = [before, after].map(|grid| Floor::stations(grid, &file.legend));
    let mut edits = Vec::new();
    for reference in file.hazards.iter().flat_map(|hazard| &hazard.station) {
        let Some(old) = old_stations.iter().find(|station| station.id == reference.value) else { continue };
        let new = new_stations.iter().find(|station| Some(station.pos) == target(old.pos));
        let new = new.ok_or_else(|| format!("a hazard is at {}", quoted(&old.id)))?;
        if new.id != old.id {
            edits.push(TextEdit::replace(reference.range, &new.id));
        }
    }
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

/// The edits that make the legend cover the new grid. An entry that falls out of use stays, since it is the user's.
fn legend_edits(file: &KitchenFile, grid: &Grid<char>, fillers: [(char, Terrain); 2]) -> Vec<TextEdit> {
    let Some(tiles) = file.tree.entry("tiles").map(|entry| &entry.value) else { return Vec::new() };
    let is_used = |character: char| grid.cells().contains(&character);
    let new = fillers
        .into_iter()
        .filter(|(character, _)| is_used(*character) && !file.legend.entries.contains_key(character));
    let entry = |(character, terrain): (char, Terrain)| {
        edit::add_entry(&file.source, tiles, &format!("\"{character}\""), &format!("{{kind: {}}}", terrain.name()))
    };
    new.filter_map(entry).collect()
}
