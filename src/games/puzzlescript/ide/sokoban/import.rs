//! Makes a game of a Sokoban collection.

use super::{AUTHOR, NOTES};
use crate::base::words::quoted;
use crate::base::{Grid, Refusal};
use crate::games::puzzlescript::syntax::sokoban::{Collection, Fault, SokobanEntry, Square};
use crate::games::script_text::{comment, credits, message};
use crate::model::{Converted, ImportRequest, Importer, Input, Likeness};

pub const IMPORTER: Importer = Importer { name: "a Sokoban collection (.xsb, .sok, .txt)", recognise, read };

/// All of the game but its credits and levels. Its legend is Sokoban's own notation, with `-` for floor.
const GAME: &str = include_str!("game.template");

fn recognise(input: &Input) -> Likeness {
    let likeness = |entry: &SokobanEntry| match entry.board {
        Ok(_) => Likeness::Certain,
        Err(_) => Likeness::Possible,
    };
    Collection::read(&input.source).entries.iter().map(likeness).max().unwrap_or(Likeness::Unlike)
}

fn read(request: &ImportRequest<'_>) -> Result<Converted, Refusal> {
    let source = &request.input.source;
    let Collection { notes, entries, drawings } = Collection::read(source);
    let mut levels = String::new();
    let mut warnings = Vec::new();
    for (entry, number) in entries.iter().zip(1..) {
        let title = entry.notes.title.as_ref().map(|title| format!(", {},", quoted(title))).unwrap_or_default();
        let about = |line: usize, what: &str| format!("line {line}: level {number}{title} {what}");
        match &entry.board {
            Ok(board) => {
                let character = |&square: &Square| if square == Square::Floor { '-' } else { square.character() };
                levels += &format!("\n{}", level_text(entry, &board.0.map(character)));
                warnings
                    .extend(entry.doubts.iter().map(|doubt| about(entry.line, &format!("is imported, but {doubt}"))));
            }
            Err(Fault::Variant(game)) => warnings.push(about(entry.line, &format!("is skipped, since it is {game}"))),
            Err(Fault::Broken { line, problem }) if request.skips_broken => {
                warnings.push(about(*line, &format!("is skipped, since {problem}")));
            }
            Err(Fault::Broken { line, problem }) => {
                let has_sound = entries.iter().any(|entry| entry.board.is_ok());
                let advice = if has_sound { "; --skip-broken imports the others" } else { "" };
                return Err(about(*line, &format!("cannot be read: {problem}{advice}")).into());
            }
        }
    }
    if levels.is_empty() {
        let first = warnings.first().map_or("", String::as_str);
        return Err(format!("there is no level of plain Sokoban; {first}").into());
    }
    let drawing = |line| format!("line {line}: this drawing has no player or crate, so it is kept as a note");
    warnings.extend(drawings.into_iter().map(drawing));
    let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
    let holder = || notes.remarks.iter().find_map(|line| line.strip_prefix("Copyright:"));
    let text = [
        credits(notes.title.as_deref().unwrap_or(&stem), notes.author.as_deref().or_else(holder).unwrap_or_default()),
        comment(NOTES, &notes.remarks.join("\n")),
        GAME.to_owned(),
        levels,
    ];
    Ok(Converted { text: text.concat(), warnings })
}

/// A level's title, comments and rows. It ends with a line break.
pub(super) fn level_text(SokobanEntry { notes, solution, .. }: &SokobanEntry, cells: &Grid<char>) -> String {
    let title = notes.title.as_deref().unwrap_or_default();
    // A number alone on the screen would puzzle a player.
    let is_number = title.parse::<u64>().is_ok();
    let parts = [
        message(&if is_number { format!("Level {title}") } else { title.to_owned() }),
        comment(AUTHOR, notes.author.as_deref().unwrap_or_default()),
        comment(NOTES, &notes.remarks.join("\n")),
        comment("solution", solution.as_deref().unwrap_or_default()),
        cells.lines().join("\n"),
    ];
    parts.concat() + "\n"
}
