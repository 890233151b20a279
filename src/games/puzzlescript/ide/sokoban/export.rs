//! Writes the levels of a game that plays as Sokoban does as a collection.

use std::any::Any;

use super::{AUTHOR, NOTES};
use crate::base::words::{one_line, printable, quoted};
use crate::base::{Grid, Refusal};
use crate::games::puzzlescript::engine::pushing::SokobanLevel;
use crate::games::puzzlescript::ide::document::ScriptDocument;
use crate::games::puzzlescript::ide::level::ScriptLevel;
use crate::games::puzzlescript::syntax::file::ScriptFile;
use crate::games::puzzlescript::syntax::sokoban::{COMMENT_END, Notes, SokobanBoard, Square};
use crate::games::puzzlescript::syntax::{Section, key_and_value};
use crate::model::{Converted, ExportedLevel, Level};

/// `title` is for levels that come from several games.
pub fn export(levels: &[ExportedLevel<'_>], title: &str) -> Result<Converted, Refusal> {
    let games = Vec::from_iter(levels.chunk_by(|a, b| a.document.source().path == b.document.source().path));
    let mut header = Notes { title: Some(title.to_owned()), ..Notes::default() };
    let mut exported = Converted::default();
    for &levels in &games {
        let document: &ScriptDocument = (levels[0].document as &dyn Any).downcast_ref().ok_or("this is no game")?;
        let credits = game_notes(&document.file);
        if games.len() > 1 {
            write_game(document, levels, credits, &mut exported)?;
        } else {
            write_game(document, levels, Notes::default(), &mut exported)?;
            header = Notes { title: credits.title.or(header.title), ..credits };
        }
    }
    Ok(Converted { text: notes_text(&header) + &exported.text, ..exported })
}

/// `credits` are those of the game, if the collection has several and so its levels must carry them.
fn write_game(
    document: &ScriptDocument,
    levels: &[ExportedLevel<'_>],
    credits: Notes,
    out: &mut Converted,
) -> Result<(), Refusal> {
    let name = quoted(document.file.source.file_name());
    let mut about_game = Vec::from_iter(credits.title.into_iter().chain(credits.remarks));
    let mut written = 0;
    let mut is_proven = true;
    let mut skipped = Vec::new();
    for level in levels {
        let script = &document.levels[level.index];
        let Some(found) = script.puzzle.as_ref().and_then(|puzzle| puzzle.as_sokoban()) else {
            skipped.push(format!("level {} of {name} is skipped, since it does not play as Sokoban does", script.id()));
            continue;
        };
        let board = board(&found);
        let solution = level.moves.as_deref().filter(|moves| !moves.is_empty());
        let solution = solution.map(|moves| board.winning_moves(&moves.replace('X', "")));
        if solution == Some(None) && board.0.find_all(Square::Crate).next().is_some() {
            skipped
                .push(format!("level {} of {name} is skipped, since its solution breaks Sokoban's rules", script.id()));
            continue;
        }
        let mut notes = level_notes(script);
        notes.author = notes.author.or(credits.author.clone());
        notes.remarks.splice(..0, about_game.drain(..));
        let solution = solution.flatten().map(|moves| format!("Solution:\n{moves}\n"));
        out.text += &format!("\n{}{}{}", rows_text(&board), notes_text(&notes), solution.unwrap_or_default());
        is_proven &= found.is_exact;
        written += 1;
    }
    if written == 0 {
        let rules = "one player who pushes crates, one at a time, onto as many targets";
        return Err(format!("no level of {name} plays as Sokoban does, with {rules}").into());
    }
    out.warnings.extend(skipped);
    if !is_proven {
        out.warnings.push(format!("{name} played as Sokoban in a trial, but has further rules, which are lost"));
    }
    Ok(())
}

/// The level's board. It gets a ring of wall if it relies on its edge, since Sokoban has no edge.
fn board(SokobanLevel { sokoban, .. }: &SokobanLevel) -> SokobanBoard {
    let mut squares: Grid<_> = sokoban.floor.map(|&is_floor| if is_floor { Square::Floor } else { Square::Wall });
    sokoban.targets.iter().for_each(|&pos| squares[pos] = Square::Target);
    let crates = sokoban.crates.iter().map(|&pos| (pos, Square::Crate, Square::CrateOnTarget));
    for (pos, alone, on_target) in crates.chain([(sokoban.player, Square::Player, Square::PlayerOnTarget)]) {
        squares[pos] = if squares[pos] == Square::Target { on_target } else { alone };
    }
    let board = SokobanBoard(squares);
    let is_row = |row: &[Square]| {
        let drawn = || row.iter().copied().filter(|&square| square != Square::Floor);
        drawn().next().is_none_or(Square::may_end_row) && drawn().next_back().is_none_or(Square::may_end_row)
    };
    if board.gap().is_none() && board.0.rows().all(is_row) { board } else { board.walled() }
}

fn rows_text(board: &SokobanBoard) -> String {
    let rows = board.0.map(|square| square.character()).lines();
    // A blank line would end the board, so a row of floor inside it is written as `-`.
    let rows = Vec::from_iter(rows.iter().map(|row| if row.trim().is_empty() { "-" } else { row.trim_end() }));
    let (first, last) = (rows.iter().position(|&row| row != "-"), rows.iter().rposition(|&row| row != "-"));
    rows[first.unwrap_or(0)..=last.unwrap_or(0)].join("\n") + "\n"
}

/// A comment such as `(title: …)` has the whole of a text that was cut to fit the prelude.
fn game_notes(ScriptFile { source, syntax, .. }: &ScriptFile) -> Notes {
    let in_prelude = || syntax.comments.iter().filter(|comment| syntax.section_at(comment.start) == Section::Prelude);
    let comments = |wanted: &'static str| {
        let keyed = in_prelude().filter_map(|&comment| key_and_value(source, comment));
        keyed.filter(move |(key, _)| *key == wanted).map(|(_, text)| text.value)
    };
    let credit = |key| Some(comments(key).next().or(Some(&syntax.prelude.get(key)?.value))?.to_owned());
    let remarks = comments(NOTES).flat_map(str::lines).map(|line| line.trim().to_owned());
    Notes { title: credit("title"), author: credit(AUTHOR), remarks: remarks.collect() }
}

/// The last message before a level is its title.
fn level_notes(level: &ScriptLevel) -> Notes {
    let mut remarks = level.presentation().messages_before;
    let title = remarks.pop();
    remarks.extend(level.text().notes(NOTES).flat_map(|text| text.value.lines()).map(|line| line.trim().to_owned()));
    Notes { title, author: level.text().note(AUTHOR).map(|author| author.value.to_owned()), remarks }
}

/// Remarks go into a comment block, where no program takes them for a board or a key.
fn notes_text(Notes { title, author, remarks }: &Notes) -> String {
    let entry = |key: &str, value: &Option<String>| {
        let text = one_line(value.as_deref().unwrap_or_default());
        if text.is_empty() { text } else { format!("{key}: {text}\n") }
    };
    let remark = |line: &String| {
        let is_marker = line.to_lowercase().starts_with("comment") && line.ends_with(':');
        format!("{}{}\n", if is_marker { "; " } else { "" }, printable(line))
    };
    let block = match String::from_iter(remarks.iter().map(remark)) {
        lines if lines.is_empty() => lines,
        lines => format!("Comment:\n{lines}{COMMENT_END}\n"),
    };
    [entry("Title", title), entry("Author", author), block].concat()
}
