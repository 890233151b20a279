//! An ice level as a picture, and painting on it.

use super::art;
use super::editing::played_moves;
use crate::base::{Board, Grid, Pos, Refusal, TextEdit};
use crate::games::ice::engine::solver::{IcePuzzle, Review};
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::tile::Tile;
use crate::model::{Arrow, Brush, Outcome, Overlay, Paint, Scene, Solution, Sprite};

pub fn scene(
    file: &IceFile,
    puzzle: Option<&IcePuzzle>,
    outcome: Option<&Outcome>,
    route: Option<&Solution>,
) -> Option<Scene> {
    let characters = file.rows.grid()?;
    let warps = characters.iter().filter(|&(_, &character)| file.legend.tile(character) == Some(Tile::Warp));
    let stops = puzzle.into_iter().flat_map(|puzzle| puzzle.reach().first_stop.iter());
    let deceptions = outcome.and_then(Outcome::review::<Review>).into_iter().flat_map(|review| &review.deceptive_moves);
    let hidden_spoiler = |overlay| Overlay { is_spoiler: true, is_usual: false, ..overlay };
    let overlays = vec![
        Overlay {
            spots: warps.map(|(pos, character)| (pos, character.to_string())).collect(),
            ..Overlay::new("warps", "Warp pairs", 0x7a42c9ff)
        },
        Overlay {
            spots: stops.filter_map(|(pos, first)| Some((pos, (*first)?.to_string()))).collect(),
            ..hidden_spoiler(Overlay::new("stops", "Where the player can stop", 0x1f7ac4ff))
        },
        Overlay {
            arrows: deceptions.map(|&(from, to)| Arrow::new(from, to)).collect(),
            ..hidden_spoiler(Overlay::new("deceptive", "Deceptive moves", 0xc23ab5ff))
        },
        Overlay::solution(route.map(|route| arrows(file, route)).unwrap_or_default()),
    ];
    Some(Scene {
        board: art::board(&characters, &file.legend),
        rows: file.rows.ranges(),
        palette: palette(file),
        objects: Vec::new(),
        overlays,
    })
}

/// Draws a board in characters. A warp that is still where the file has it keeps the character of its pair.
pub fn glyphs(file: &IceFile, board: &Board) -> Grid<char> {
    let sprites = art::sprites();
    let (width, height) = board.size();
    let warp = |pos| {
        file.rows
            .cell(pos)
            .map(|cell| cell.character)
            .filter(|&character| file.legend.tile(character) == Some(Tile::Warp))
    };
    Grid::from_fn(width, height, |pos| {
        let is_bare_warp = art::objects(Tile::Warp).eq(board.at(pos).iter().copied());
        let own = if is_bare_warp { warp(pos) } else { None };
        own.or(Sprite::top(board.at(pos), &sprites).map(|sprite| sprite.glyph)).unwrap_or(' ')
    })
}

fn arrows(file: &IceFile, solution: &Solution) -> Vec<Arrow> {
    let mut arrows = Vec::new();
    for (played, number) in played_moves(file, solution).into_iter().zip(1..) {
        arrows.push(Arrow { number: Some(number), ..Arrow::new(played.from, played.entry) });
        arrows.extend((played.end != played.entry).then(|| Arrow {
            number: Some(number),
            is_jump: true,
            ..Arrow::new(played.entry, played.end)
        }));
    }
    arrows
}

/// A brush for each tile. For warps, there is one for each pair in use and one for a new pair.
fn palette(file: &IceFile) -> Vec<Brush> {
    let is_used = |character: &char| file.rows.cells().any(|(_, cell)| cell.character == *character);
    let brushes = |tile: Tile| {
        let characters = || file.legend.characters(tile);
        let offered = match tile {
            Tile::Warp => {
                characters().filter(is_used).chain(characters().find(|character| !is_used(character))).collect()
            }
            _ => Vec::from_iter(file.character_for(tile, Pos::new(1, 1))),
        };
        let name = move |character| if tile == Tile::Warp { format!("warp {character}") } else { tile.words() };
        offered.into_iter().map(move |character| Brush {
            character,
            name: name(character),
            objects: art::objects(tile).collect(),
        })
    };
    Tile::ALL.into_iter().flat_map(brushes).collect()
}

/// The edits that paint some cells. A tile that a level has only one of is moved, not copied.
pub fn paint(file: &IceFile, cells: &[Pos], paint: Paint) -> Result<Vec<TextEdit>, Refusal> {
    let character = paint.character_or(|| file.character_for(Tile::Ice, Pos::new(1, 1)))?;
    let tile = file.legend.tile(character).ok_or_else(|| Paint::unknown(character))?;
    let ice = |pos: Pos| Some((pos, file.character_for(Tile::Ice, pos)?));
    let painted: Vec<_> = match tile {
        Tile::Start | Tile::Goal | Tile::Plate | Tile::Barrier => {
            file.cells_of(tile).filter_map(ice).chain(cells.last().map(|&pos| (pos, character))).collect()
        }
        Tile::Ice => return Ok(file.paint(cells.iter().copied(), tile)),
        _ => cells.iter().map(|&pos| (pos, character)).collect(),
    };
    Ok(file.rows.paint(&file.source, painted))
}
