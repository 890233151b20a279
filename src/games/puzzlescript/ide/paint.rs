//! Painting a level's cells, with characters of the legend or layer by layer.

use super::spelling;
use crate::base::words::quoted;
use crate::base::{Board, Object, Pos, Refusal, TextEdit};
use crate::games::puzzlescript::syntax::level::{LevelText, implied_background};
use crate::model::Paint;

pub fn paint(level: LevelText<'_>, cells: &[Pos], paint: Paint) -> Result<Vec<TextEdit>, Refusal> {
    let names = &level.syntax.names;
    let background = implied_background(names, &level.characters());
    match paint {
        Paint::Character(character) => {
            if level.name_of(character).is_none_or(|name| name.meaning.is_property()) {
                return Err(Paint::unknown(character));
            }
            let mut characters = level.characters();
            cells.iter().for_each(|&pos| characters[pos] = character);
            Ok(level.repaint(&characters))
        }
        Paint::Object(object) => {
            let definition = names.objects.get(object).ok_or("the game has no such object")?;
            let layer =
                definition.layer.ok_or_else(|| format!("{} is in no collision layer", quoted(&definition.name)))?;
            change_cells(level, cells, |objects| {
                objects.retain(|&other| names.layer(other) != layer);
                objects.push(object);
            })
        }
        Paint::Eraser => change_cells(level, cells, |objects| {
            let is_ground =
                |object: Object| background.is_some_and(|ground| names.layer(ground) == names.layer(object));
            let top =
                objects.iter().copied().filter(|&object| !is_ground(object)).max_by_key(|&object| names.layer(object));
            match top {
                Some(top) => objects.retain(|&object| object != top),
                None => *objects = Vec::from_iter(background),
            }
        }),
    }
}

/// The edits that change the objects of some cells, each of them once.
fn change_cells(
    level: LevelText<'_>,
    cells: &[Pos],
    change: impl Fn(&mut Vec<Object>),
) -> Result<Vec<TextEdit>, Refusal> {
    let before = level.board();
    let mut is_chosen = before.map(|_| false);
    cells.iter().for_each(|&pos| is_chosen[pos] = true);
    let (width, height) = before.size();
    let after = Board::from_fn(width, height, |pos, objects| {
        objects.extend(before.at(pos));
        if is_chosen[pos] {
            change(objects);
        }
    });
    Ok(spelling::write(level, &after)?.edits)
}
