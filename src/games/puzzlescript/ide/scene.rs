//! A level as a picture, and changes to its cells and shape.

use super::hover::summary;
use crate::base::{Dir, Pos, Refusal, Reshape, TextEdit};
use crate::games::puzzlescript::engine::puzzle::ScriptPuzzle;
use crate::games::puzzlescript::syntax::level::{LevelText, implied_background};
use crate::games::puzzlescript::syntax::pattern::Motion;
use crate::model::{Arrow, Brush, Overlay, Scene, Solution};

/// The level as a picture, or `None` if its map is broken. `solved` is the puzzle with its solution, once one has been
/// found.
pub fn scene(level: LevelText<'_>, solved: Option<(&ScriptPuzzle, &Solution)>) -> Option<Scene> {
    if level.map.is_broken {
        return None;
    }
    let names = &level.syntax.names;
    let background = implied_background(names, &level.characters());
    let brush = |(character, name): (char, &crate::games::puzzlescript::syntax::names::Name)| {
        let members = name.meaning.members();
        let below = background
            .filter(|&background| members.iter().all(|&member| names.layer(member) != names.layer(background)));
        Brush {
            character,
            name: summary(names, name),
            objects: below.into_iter().chain(members.iter().copied()).collect(),
        }
    };
    let arrows = solved.map(|(puzzle, solution)| arrows(puzzle, solution));
    Some(Scene {
        board: level.board(),
        rows: level.map.rows.clone(),
        palette: names.characters().map(brush).collect(),
        overlays: vec![Overlay::solution(arrows.unwrap_or_default())],
    })
}

/// The arrows along the player's path. A move gets none unless there is exactly one player before and after it.
fn arrows(puzzle: &ScriptPuzzle, solution: &Solution) -> Vec<Arrow> {
    let arrow = |(pair, number): (&[Option<Pos>], usize)| {
        let (from, to) = pair[0].zip(pair[1]).filter(|(from, to)| from != to)?;
        Some(Arrow { from, to, number: Some(number), is_jump: from.x != to.x && from.y != to.y })
    };
    puzzle.player_path(&solution.moves).windows(2).zip(1..).filter_map(arrow).collect()
}

pub fn paint(level: LevelText<'_>, cells: &[Pos], character: char) -> Option<Vec<TextEdit>> {
    level.name_of(character).filter(|name| !name.meaning.is_property())?;
    let mut characters = level.characters();
    cells.iter().for_each(|&pos| characters[pos] = character);
    Some(level.rewrite(&characters))
}

pub fn reshape(level: LevelText<'_>, reshape: Reshape) -> Result<Vec<TextEdit>, Refusal> {
    let names = &level.syntax.names;
    let character = |name| {
        let wanted = names.get(name)?.meaning.members();
        names
            .characters()
            .find(|(_, name)| matches!(name.meaning.members(), [only] if wanted.contains(only)))
            .map(|(character, _)| character)
    };
    let ground = character("background").ok_or("the legend has no character for the background")?;
    let wall = character("wall")
        .or((reshape != Reshape::AddRing).then_some(ground))
        .ok_or("the legend has no character for a wall")?;
    let mut edits = level.rewrite(&reshape.fill(&level.characters(), |character| character == wall, wall, ground));
    let turn = |letter| match Motion::from_letter(letter).and_then(|motion| Dir::ALL.get(motion as usize)) {
        Some(&dir) => Motion::LETTERS[reshape.turn(dir) as usize],
        None => letter,
    };
    if Reshape::SYMMETRIES.contains(&reshape)
        && let Some(moves) = level.note("solution")
    {
        edits.extend(level.set_note("solution", &moves.value.chars().map(turn).collect::<String>()));
    }
    Ok(edits)
}
