//! Adds, copies, moves and removes whole levels. Messages stay where they are.

use super::scene::Fillers;
use crate::base::{Grid, Pos, Refusal, TextEdit, TextRange};
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::level::LevelText;
use crate::model::Arrangement;

/// The comments that say something of the level below them, however far above it they stand.
const NOTES: [&str; 5] = ["par", "solution", "needs", "avoids", "levelsmith"];

pub fn arrange(file: &ScriptFile, index: usize, arrangement: Arrangement) -> Result<Vec<TextEdit>, Refusal> {
    let level = file.level(index);
    let (text, newline) = (file.source.text(), file.source.newline());
    let own = block(level);
    let insert_below = |block: &str| vec![TextEdit::insert(own.end, [newline, newline, block].concat())];
    match arrangement {
        Arrangement::Add => Ok(insert_below(&empty_room(level).lines().join(newline))),
        Arrangement::Duplicate => Ok(insert_below(&text[own])),
        Arrangement::Remove if file.syntax.maps.len() == 1 => Err("a game needs at least one level".into()),
        Arrangement::Remove => {
            let above = file.source.rest_of_line(text[..own.start].trim_end().len()).end.min(own.start);
            Ok(vec![TextEdit::replace(TextRange::new(above, own.end), "")])
        }
        Arrangement::MoveTo(target) if target >= file.syntax.maps.len() => {
            Err(format!("there is no level {}", target + 1).into())
        }
        Arrangement::MoveTo(target) => Ok(move_level(file, index, target)),
    }
}

/// The whole lines that make up a level: its rows, the comments directly above them, and its notes.
///
/// Other comments, such as a heading or a level that is commented out, are not the level's to take along.
fn block(level: LevelText<'_>) -> TextRange {
    let LevelText { source, syntax, map } = level;
    let first_note = NOTES.iter().filter_map(|key| level.note(key)).map(|note| note.range.start).min();
    let mut start = map.rows[0].start;
    let above =
        syntax.comments.iter().rev().filter(|comment| (map.range.start..map.rows[0].start).contains(&comment.start));
    for comment in above {
        let is_adjacent = source.line_of(comment.end) + 1 >= source.line_of(start);
        if !is_adjacent && first_note.is_none_or(|note| comment.end < note) {
            break;
        }
        start = comment.start;
    }
    let line_start = source.line_start(source.line_of(start));
    // A comment that ends the line of the entry before shares that line, which must stay.
    let start = if source.text()[line_start..start].trim().is_empty() { line_start } else { start };
    TextRange::new(start, syntax.end_of_line(source, source.line_of(map.range.end)))
}

/// A room of the same size as a level, with a wall round it and the player inside, as far as the legend can spell them.
fn empty_room(level: LevelText<'_>) -> Grid<char> {
    let Fillers { ground, wall } = Fillers::of(level);
    let (width, height) = level.size();
    let wall = wall.filter(|_| width.min(height) > 2);
    let is_edge = |pos: Pos| pos.x == 0 || pos.y == 0 || pos.x + 1 == width || pos.y + 1 == height;
    let mut room = Grid::from_fn(width, height, |pos| wall.filter(|_| is_edge(pos)).unwrap_or(ground));
    if let Some(player) = level.syntax.names.character_of("player") {
        room[Pos::new(width / 2, height / 2)] = player;
    }
    room
}

/// Leaves the level's own text alone and moves the others past it, so that a cursor or a mark in it goes with it.
fn move_level(file: &ScriptFile, from: usize, to: usize) -> Vec<TextEdit> {
    let text = file.source.text();
    let first = from.min(to);
    let slots: Vec<_> = (first..=from.max(to)).map(|index| block(file.level(index))).collect();
    let mut order = slots.clone();
    let moved = order.remove(from - first);
    order.insert(to - first, moved);

    // The new text on either side of the level that moves.
    let mut sides = [String::new(), String::new()];
    let mut side = 0;
    for (place, (slot, &block)) in slots.iter().zip(&order).enumerate() {
        if place > 0 {
            sides[side] += &text[slots[place - 1].end..slot.start];
        }
        sides[side] += &separator(file, first + place, slot.start);
        if block == moved {
            side = 1;
        } else {
            sides[side] += &text[block];
        }
    }
    let around = [TextRange::new(slots[0].start, moved.start), TextRange::new(moved.end, slots[slots.len() - 1].end)];
    let edits = around.into_iter().zip(sides).filter(|(range, new)| from != to && text[*range] != *new);
    edits.map(|(range, new)| TextEdit::replace(range, new)).collect()
}

/// The line breaks that rows need at `start`, to stay apart from the level before the one with this index. There are
/// none unless that level is followed at once by a note.
fn separator(file: &ScriptFile, index: usize, start: usize) -> String {
    let Some(before) = index.checked_sub(1).map(|before| file.syntax.maps[before].range.end) else {
        return String::new();
    };
    let source = &file.source;
    let mut lines = source.line_of(before) + 1..source.line_of(start);
    let has_message = file.syntax.messages.iter().any(|message| (before..start).contains(&message.range.start));
    let is_apart = has_message || lines.any(|line| source.line(line).trim().is_empty());
    let breaks = usize::from(!is_apart) + usize::from(source.line_start(source.line_of(start)) != start);
    source.newline().repeat(breaks)
}
