//! A level as a picture, and changes to its shape.

use std::collections::BTreeMap;

use super::hover::summary;
use crate::base::{Dir, Object, Pos, Refusal, Reshape, TextEdit};
use crate::games::puzzlescript::engine::puzzle::ScriptPuzzle;
use crate::games::puzzlescript::syntax::level::{LevelText, implied_background};
use crate::games::puzzlescript::syntax::names::{Definition, Name};
use crate::games::puzzlescript::syntax::pattern::Motion;
use crate::model::{Arrow, Brush, LayerObject, Overlay, Scene, Solution};

/// The level as a picture, or `None` if its map is broken. `solved` is the puzzle with its solution, once one has been
/// found.
pub fn scene(level: LevelText<'_>, solved: Option<(&ScriptPuzzle, &Solution)>) -> Option<Scene> {
    if level.map.is_broken {
        return None;
    }
    let names = &level.syntax.names;
    let background = implied_background(names, &level.characters());
    let brush = |(character, name): (char, &Name)| Brush {
        character,
        name: summary(names, name),
        objects: names.on_background(name.meaning.members(), background),
    };
    let object = |(sprite, definition): (Object, &Definition)| {
        Some(LayerObject { name: definition.name.clone(), sprite, layer: definition.layer? })
    };
    let arrows = solved.map(|(puzzle, solution)| arrows(puzzle, solution));
    Some(Scene {
        board: level.board(),
        rows: level.map.rows.clone(),
        palette: names.characters().map(brush).collect(),
        objects: names.objects.iter().enumerate().filter_map(object).collect(),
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

/// The characters that new cells are filled with.
pub struct Fillers {
    pub ground: char,
    pub wall: Option<char>,
}

impl Fillers {
    pub fn of(level: LevelText<'_>) -> Self {
        let names = &level.syntax.names;
        let characters = level.characters();
        let wall = names.character_of("wall");
        let implied = implied_background(names, &characters).and_then(|object| names.character_for(&[object], None));
        // Some games spell no bare background, and lay a floor of their own over it.
        let commonest = || {
            let mut counts = BTreeMap::new();
            characters.cells().iter().for_each(|&character| *counts.entry(character).or_insert(0) += 1);
            let best = counts.into_iter().max_by_key(|&(character, count)| (Some(character) != wall, count));
            best.expect("a level has a cell").0
        };
        Self { ground: implied.or(names.character_of("background")).unwrap_or_else(commonest), wall }
    }
}

pub fn reshape(level: LevelText<'_>, reshape: Reshape) -> Result<Vec<TextEdit>, Refusal> {
    let Fillers { ground, wall } = Fillers::of(level);
    let wall =
        wall.or((reshape != Reshape::AddRing).then_some(ground)).ok_or("the legend has no character for a wall")?;
    let reshaped = reshape.fill(&level.characters(), |character| character == wall, wall, ground);
    let at = if let Reshape::AddRow(y) | Reshape::RemoveRow(y) = reshape { y } else { usize::MAX };
    let mut edits = level.rewrite(&reshaped, at);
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
