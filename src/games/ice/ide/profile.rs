//! An ice level's figures.

use serde_json::json;

use crate::games::ice::engine::solver::{IcePuzzle, Review};
use crate::games::ice::syntax::difficulty::Difficulty;
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::level::IceLevel;
use crate::model::{Outcome, Profile, TextMap, entries};

pub fn profile(file: &IceFile, puzzle: Option<&IcePuzzle>, outcome: Option<&Outcome>) -> Profile {
    let solution = outcome.and_then(Outcome::solution);
    let review = outcome.and_then(Outcome::review::<Review>);
    let text = |key| file.tree.text_of(key);
    Profile {
        name: text("name").map(str::to_owned),
        difficulty: file.difficulty.map(Difficulty::name).into(),
        axes: entries(json!({
            "length": solution.map(|solution| solution.length()),
            "solutions": solution.and_then(|solution| solution.count),
            "quadrants": review.map(|review| review.fewest_quadrants.value.count_ones()),
            "deceptive_paths": review.map(|review| review.deceptive_ends.len()),
            "mechanics": file.level().map(IceLevel::mechanics),
            "effort": puzzle.zip(solution.and(outcome)).and_then(|(puzzle, outcome)| puzzle.effort_of_solved(outcome.states)),
        })),
        facts: entries(json!({
            "author": text("author"),
            "notes": text("notes"),
            "width": file.rows.width,
            "height": file.rows.rows.len(),
            "par": file.par,
            "health": file.level().map(|level| level.health),
            "moves": solution.map(|solution| &solution.moves),
        })),
        grids: vec![TextMap::as_written(file.rows.lines())],
        ..Profile::default()
    }
}
