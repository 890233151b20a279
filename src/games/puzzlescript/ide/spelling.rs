//! Writes a changed board in a level's characters, and adds the legend entries that this needs.

use crate::base::{Board, Grid, Object, Pos, Refusal, TextEdit};
use crate::games::puzzlescript::syntax::Section;
use crate::games::puzzlescript::syntax::level::{LevelText, implied_background, implied_background_by};
use crate::games::puzzlescript::syntax::names::Names;
use crate::model::GridText;

/// The characters that new legend entries may use. None is a keyword, a bracket or an equals sign.
const SPARE_CHARACTERS: &str = "+$%&!?~:;/0123456789abcdefghijklmnopqrstuwxyzαβγδεζηθικλμνξπρστυφχψω\
                                бвгджзийклмнптфцчшщъыьэюяàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþ";

/// A board in characters, with the objects of each character that the legend lacks.
struct Spelling {
    characters: Grid<char>,
    added: Vec<(char, Vec<Object>)>,
}

/// The text that makes a level hold a board of its own size. Cells that do not change keep their characters.
pub fn write(level: LevelText<'_>, board: &Board) -> Result<GridText, Refusal> {
    let names = &level.syntax.names;
    let implied = implied_background(names, &level.characters());
    let mut spelling = spell(level, board, implied)?;
    // A change can alter which background the level implies. Then every cell must name its own.
    if !spelling.reads_as(level, board) {
        spelling = spell(level, board, None)?;
    }
    let meaning =
        |(character, objects): &(char, Vec<Object>)| (*character, Vec::from_iter(names.spell(objects)).join(" and "));
    let legend: Vec<_> = spelling.added.iter().map(meaning).collect();
    let mut edits = level.repaint(&spelling.characters);
    if !legend.is_empty() {
        edits.push(add_to_legend(level, &legend)?);
    }
    Ok(GridText { rows: spelling.characters.lines(), legend, edits, board: board.clone() })
}

/// The characters that the legend does not have yet.
pub fn spare_characters(names: &Names) -> impl Iterator<Item = char> {
    SPARE_CHARACTERS.chars().filter(|&character| names.index_of_character(character).is_none())
}

/// `implied` is the background that a cell gets if its character names none.
fn spell(level: LevelText<'_>, board: &Board, implied: Option<Object>) -> Result<Spelling, Refusal> {
    let names = &level.syntax.names;
    let original = level.board();
    let mut spare = spare_characters(names);
    let mut spelling = Spelling { characters: level.characters(), added: Vec::new() };
    for (pos, objects) in board.iter() {
        if implied.is_some() && original.at(pos) == objects {
            continue;
        }
        let named: Vec<_> =
            objects.iter().copied().filter(|&object| Some(object) != implied || objects.len() == 1).collect();
        let added = spelling.added.iter().find(|(_, same)| *same == named).map(|&(character, _)| character);
        spelling.characters[pos] = match names.character_for(objects, implied).or(added) {
            Some(character) => character,
            None => {
                let character = spare.next().ok_or("the legend has no character left")?;
                spelling.added.push((character, named));
                character
            }
        };
    }
    Ok(spelling)
}

impl Spelling {
    /// Whether each cell that names no background would be given the one that it has on the board.
    fn reads_as(&self, level: LevelText<'_>, board: &Board) -> bool {
        let names = &level.syntax.names;
        let members = |pos: Pos| {
            let character = self.characters[pos];
            let added = self.added.iter().find(|(new, _)| *new == character).map(|(_, objects)| objects.as_slice());
            added.or(level.name_of(character).map(|name| name.meaning.members())).unwrap_or_default()
        };
        let implied = implied_background_by(names, board.size(), members);
        board.iter().all(|(pos, objects)| {
            objects.iter().all(|object| members(pos).contains(object) || Some(*object) == implied)
        })
    }
}

/// A new entry may use any object, so it goes below the last entry, or else below the header.
pub fn add_to_legend(level: LevelText<'_>, entries: &[(char, String)]) -> Result<TextEdit, Refusal> {
    let LevelText { source, syntax, .. } = level;
    let header = syntax.header(Section::Legend).ok_or("this needs a new legend entry, and there is no LEGEND")?;
    let last = syntax.names.all.iter().map(|name| name.range).fold(header, Ord::max);
    let mut line = source.line_of(last.end);
    if last == header && source.line(line + 1).trim_start().starts_with("==") {
        line += 1;
    }
    let entry = |(character, meaning): &(char, String)| format!("{}{character} = {meaning}", source.newline());
    Ok(TextEdit::insert(syntax.end_of_line(source, line), entries.iter().map(entry).collect::<String>()))
}
