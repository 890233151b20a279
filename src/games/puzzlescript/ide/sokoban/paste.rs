//! Recognises Sokoban boards that were pasted among a game's levels, and writes them in the game's own legend.

use std::collections::{BTreeMap, BTreeSet};

use super::import::level_text;
use crate::base::{Finding, Fix, Object, Source, TextEdit, TextRange};
use crate::games::puzzlescript::ide::spelling::{add_to_legend, spare_characters};
use crate::games::puzzlescript::syntax::errors::UNKNOWN_TILE;
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::level::{LevelText, implied_background};
use crate::games::puzzlescript::syntax::names::Meaning;
use crate::games::puzzlescript::syntax::sokoban::{Collection, Square};
use crate::games::script_text::comment;

/// The objects of a game that stand for Sokoban's.
struct SokobanObjects {
    floor: Object,
    wall: Object,
    player: Object,
    pushed: Object,
    target: Object,
}

/// Replaces the errors that pasted boards cause by one finding for each paste.
pub fn explain_pasted_boards(file: &ScriptFile, findings: &mut Vec<Finding>) {
    if !file.syntax.maps.iter().any(|map| map.is_broken) {
        return;
    }
    let is_part =
        |level: &LevelText<'_>| level.map.is_broken && (is_text(*level) || read(file, lines(*level)).is_some());
    let levels = Vec::from_iter(file.all_levels().map(|level| (level, is_part(&level))));
    // A message or a comment between two boards is the designer's own, so they were not pasted together.
    let are_neighbours = |a, b| file.source.text()[lines(a).end..lines(b).start].trim().is_empty();
    for run in levels.chunk_by(|&(a, is_a), &(b, is_b)| is_a && is_b && are_neighbours(a, b)) {
        let (first, is_pasted) = run[0];
        let range = lines(first).cover(lines(run[run.len() - 1].0));
        let Some(collection) = is_pasted.then(|| read(file, range)).flatten() else { continue };
        findings.retain(|finding| !range.touches(finding.range.start));
        let subject = if collection.entries.len() > 1 { "these levels are" } else { "this level is" };
        let fix = conversion(file, first, range, &collection);
        let advice =
            if fix.is_some() { "not in this game's legend" } else { "but this game lacks a crate, a target or a wall" };
        let finding = Finding::new(&UNKNOWN_TILE, range, format!("{subject} in Sokoban's notation, {advice}"));
        findings.push(finding.detail("trap", "sokoban_board").fixes(fix));
    }
}

/// The whole lines of a level's rows, since a Sokoban row can start with spaces.
fn lines(LevelText { source, map, .. }: LevelText<'_>) -> TextRange {
    TextRange::new(source.line_start(source.line_of(map.rows[0].start)), source.rest_of_line(map.range.end).end)
}

/// Whether what was read as a level is only text that comes with a board, such as `; 12` or `Title: Knots`.
fn is_text(level: LevelText<'_>) -> bool {
    let is_moves = |row: &str| row.chars().all(|letter| "udlrUDLR".contains(letter));
    let is_heading =
        |row: &str| row.contains(' ') && row.split(' ').all(|word| word.chars().all(char::is_alphanumeric));
    level
        .rows()
        .all(|row| row.starts_with(';') || row.contains(": ") || row.ends_with(':') || is_moves(row) || is_heading(row))
}

/// Absent unless the text has boards, and each is a level of plain Sokoban.
fn read(file: &ScriptFile, range: TextRange) -> Option<Collection> {
    let collection = Collection::read(&Source::new("", &file.source.text()[range]));
    let is_sound = collection.entries.iter().all(|entry| entry.board.is_ok());
    (is_sound && !collection.entries.is_empty()).then_some(collection)
}

fn conversion(file: &ScriptFile, level: LevelText<'_>, range: TextRange, collection: &Collection) -> Option<Fix> {
    let names = &file.syntax.names;
    let roles = SokobanObjects::of(file)?;
    let boards = || collection.entries.iter().filter_map(|entry| Some((entry, entry.board.as_ref().ok()?)));
    let mut spare = spare_characters(names);
    let mut characters = BTreeMap::new();
    let mut legend = Vec::new();
    for &square in BTreeSet::from_iter(boards().flat_map(|(_, board)| board.0.cells())) {
        let objects = roles.on(square);
        let known = names.character_for(&names.on_background(&objects, Some(roles.floor)), Some(roles.floor));
        let character = known.or_else(|| {
            let character = spare.next()?;
            legend.push((character, Vec::from_iter(names.spell(&objects)).join(" and ")));
            Some(character)
        });
        characters.insert(square, character?);
    }
    let notes = &collection.notes;
    let header = Vec::from_iter(notes.title.iter().chain(&notes.author).chain(&notes.remarks).map(String::as_str));
    let levels = boards().map(|(entry, board)| level_text(entry, &board.0.map(|square| characters[square])));
    let text = comment(super::NOTES, &header.join("\n")) + &Vec::from_iter(levels).join("\n");
    let mut edits = vec![TextEdit::replace(range, text.trim_end().replace('\n', file.source.newline()))];
    if !legend.is_empty() {
        edits.push(add_to_legend(level, &legend).ok()?);
    }
    Some(Fix::new("Convert it to this game's legend", edits))
}

impl SokobanObjects {
    /// A win condition tells the crate and the target, or else their names do. The wall is what else blocks the player.
    fn of(file: &ScriptFile) -> Option<Self> {
        let names = &file.syntax.names;
        let is_written = |object: Object| names.characters().any(|(_, name)| name.meaning.members() == [object]);
        let pick = |meaning: &Meaning| {
            let mut members = meaning.members().iter().copied();
            members.clone().find(|&member| is_written(member)).or(members.next())
        };
        let named = |words: &[&str]| words.iter().find_map(|word| pick(&names.get(word)?.meaning));
        let players = names.get("player")?.meaning.members();
        let player = named(&["player"])?;
        let is_obstacle = |object: Object| names.layer(object) == names.layer(player) && !players.contains(&object);
        let sides = file
            .syntax
            .conditions
            .iter()
            .filter_map(|condition| pick(&condition.subject).zip(pick(condition.on.as_ref()?)));
        let by_name = named(&["crate", "box"]).zip(named(&["target", "goal"]));
        let mut pairs = sides.flat_map(|(subject, on)| [(subject, on), (on, subject)]).chain(by_name);
        let (pushed, target) =
            pairs.find(|&(pushed, target)| is_obstacle(pushed) && names.layer(target) != names.layer(pushed))?;
        let sound = || file.all_levels().filter(|level| !level.map.is_broken);
        let floor = sound().next().and_then(|level| implied_background(names, &level.characters()));
        let corners = sound().filter_map(|level| level.name_of(level.rows().next()?.chars().next()?));
        let likely = ["wall", "#"].iter().filter_map(|word| names.get(word)).chain(corners);
        let wall = likely.filter_map(|name| pick(&name.meaning)).find(|&wall| is_obstacle(wall) && wall != pushed)?;
        Some(Self { floor: floor.or_else(|| named(&["background"]))?, wall, player, pushed, target })
    }

    fn on(&self, square: Square) -> Vec<Object> {
        match square {
            Square::Floor => vec![self.floor],
            Square::Wall => vec![self.wall],
            Square::Target => vec![self.target],
            Square::Crate => vec![self.pushed],
            Square::CrateOnTarget => vec![self.pushed, self.target],
            Square::Player => vec![self.player],
            Square::PlayerOnTarget => vec![self.player, self.target],
        }
    }
}
