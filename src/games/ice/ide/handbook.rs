//! Ice levels in brief, from the tables that hovers use.

use crate::games::ice::syntax::difficulty::{DIFFICULTIES, Difficulty, Requirements};
use crate::games::ice::syntax::schema::GAME_SIDES;
use crate::games::ice::syntax::tile::{Legend, Tile};
use crate::model::{DifficultyGuide, Handbook, Term};

const SUMMARY: &str = "An ice level is a sliding puzzle with the rules of the game Ice Puzzle, in YAML. The player picks \
    a direction (`U`, `D`, `L` or `R`) and slides until something stops them; the edge of the grid does too. They win by \
    reaching the goal within par, which should equal the shortest solution. A direction that does not move them is no \
    move. A level has one start, one goal, warps in pairs, and at most one plate and one barrier. Cells are counted from \
    (0,0) at the top left.";

pub fn handbook() -> Handbook {
    let tile = |tile: Tile| Term {
        characters: Legend::default().characters(tile).collect(),
        ..Term::new("tile", tile.name(), tile.doc())
    };
    let difficulty = |difficulty: Difficulty| {
        let Requirements { moves, quadrants, deceptive_paths, mechanics } = Requirements::of(Some(difficulty));
        DifficultyGuide {
            name: difficulty.name(),
            description: DIFFICULTIES[difficulty as usize].doc,
            min_length: *moves.start(),
            max_length: Some(*moves.end()).filter(|&most| most < usize::MAX),
            min_quadrants: quadrants,
            min_deceptive_paths: deceptive_paths,
            min_mechanics: mechanics,
        }
    };
    Handbook {
        summary: SUMMARY,
        example: include_str!("../../../../examples/ice/first-slide.ice.yaml"),
        tiles: Tile::ALL.map(tile).into(),
        sides: GAME_SIDES,
        difficulties: Difficulty::ALL.map(difficulty).into(),
        ..Handbook::default()
    }
}
