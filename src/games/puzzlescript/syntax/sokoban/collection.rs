//! Reads a collection into its levels, each with its title, credit and solution.

use std::collections::BTreeSet;

use super::board::{SokobanBoard, Square};
use super::layout::take_leads;
use super::notes::{Notes, SavedGame, TextLine};
use super::sections::{MOST_CELLS, Section, sections, too_large, too_many_cells};
use crate::base::Source;
use crate::base::words::{count, quoted};
use crate::games::puzzlescript::syntax::LARGEST_SIDE;

pub struct Collection {
    pub notes: Notes,
    pub entries: Vec<SokobanEntry>,
    /// The first line of each drawing that has walls but no pieces, and so is kept among the notes.
    pub drawings: Vec<usize>,
}

/// One level of a collection.
pub struct SokobanEntry {
    /// The line of its first row, from 1.
    pub line: usize,
    pub board: Result<SokobanBoard, Fault>,
    pub notes: Notes,
    /// The shortest of its saved games that wins, as the letters `UDLR`.
    pub solution: Option<String>,
    /// What a designer should know about how it was read.
    pub doubts: Vec<String>,
}

/// Why a board is no level of plain Sokoban.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is for another game, which this names.
    Variant(String),
    Broken {
        line: usize,
        problem: String,
    },
}

impl Collection {
    pub fn read(source: &Source) -> Self {
        let mut sections = sections(source);
        let leads = take_leads(&mut sections);
        let header = &sections[0].text;
        let heading = header.iter().copied().find(|line| !line.text.is_empty()).filter(|line| line.may_be_title());
        let game = header.iter().find_map(|line| line.value_of("game"));
        let mut spent = 0;
        let levels = sections.iter().zip(leads).skip(1);
        let entries = levels.map(|(section, lead)| entry(section, &lead, game, &mut spent)).collect();
        let drawings = sections.iter().flat_map(|section| &section.drawings).copied().collect();
        Self { notes: Notes::read(header, &["collection", "title", "set"], heading), entries, drawings }
    }
}

/// `lead` is the level's text before its board, and `game` what the whole file says that it is for. `spent` counts the
/// cells and moves of all levels so far.
fn entry(section: &Section<'_>, lead: &[TextLine<'_>], game: Option<&str>, spent: &mut usize) -> SokobanEntry {
    let line = section.rows[0].0;
    let mut text = [lead, &section.text].concat();
    let mut board = board(section, text.iter().find_map(|line| line.value_of("game")).or(game), spent);
    let mut doubts = Vec::new();
    let mut solution = None;
    if let Ok(board) = &board {
        if let Some(gap) = board.gap() {
            let hint = if gap.y <= 1 { "; has its first row lost its indent?" } else { "" };
            let line = section.rows[gap.y].0;
            doubts.push(format!("its wall is open on line {line}, where only the edge stops the player{hint}"));
        }
        if text.iter().any(|line| line.value_of("boxorder").or(line.value_of("goalorder")).is_some()) {
            doubts.push("its `boxorder` and `goalorder` are kept as notes, and any crate fits any target".to_owned());
        }
        solution = take_solution(board, &mut text, &mut doubts, spent);
    }
    if *spent > MOST_CELLS {
        board = Err(Fault::Broken { line, problem: too_many_cells() });
    }
    // A title follows its board only where the text there is nothing but that title, or clings to the board.
    let mut after = section.text.iter().filter(|line| !line.text.is_empty());
    let first_after = after.next().filter(|&line| line.number == section.text[0].number || after.next().is_none());
    let heading = lead.iter().chain(first_after).copied().find(|line| line.may_be_title() && !line.is_solution_label());
    let title_keys = if heading.is_some() { &["title"][..] } else { &["title", "name", "level", "maze"] };
    SokobanEntry { line, board, notes: Notes::read(&text, title_keys, heading), solution, doubts }
}

/// Finds the shortest saved game that wins, and takes it out of the text.
fn take_solution(
    board: &SokobanBoard,
    text: &mut Vec<TextLine<'_>>,
    doubts: &mut Vec<String>,
    spent: &mut usize,
) -> Option<String> {
    let mut wins = Vec::new();
    for game in SavedGame::find_all(text) {
        let letters = game.letters().unwrap_or_default();
        *spent += letters.len() + board.0.cells().len();
        match board.winning_moves(&letters) {
            _ if *spent > MOST_CELLS => return None,
            Some(moves) => wins.push((moves, game)),
            None => {
                let line = game.lines[0].number;
                doubts.push(format!("the moves on line {line} do not win, so they are kept as a note"));
            }
        }
    }
    let best = wins.iter().map(|(moves, _)| moves).min_by_key(|moves| moves.len())?;
    let same = wins.iter().filter(|(moves, _)| moves == best).flat_map(|(_, game)| &game.lines);
    let taken = BTreeSet::from_iter(same.map(|line| line.number));
    text.retain(|line| !taken.contains(&line.number) && !line.is_solution_label());
    Some(best.to_ascii_uppercase())
}

fn board(section: &Section<'_>, game: Option<&str>, spent: &mut usize) -> Result<SokobanBoard, Fault> {
    const VARIANTS: [&str; 5] = ["hexoban", "trioban", "octoban", "multiban", "cyberbox"];
    if let Some(game) = game.filter(|game| VARIANTS.iter().any(|variant| game.to_lowercase().contains(variant))) {
        return Err(Fault::Variant(quoted(game)));
    }
    let mut rows = Vec::new();
    for (index, (line, row)) in section.rows.iter().enumerate() {
        let broken = |problem| Fault::Broken { line: *line, problem };
        let row = row.clone().map_err(broken)?;
        if index >= LARGEST_SIDE || row.iter().rposition(|&square| square != Square::Floor) >= Some(LARGEST_SIDE) {
            return Err(broken(too_large()));
        }
        rows.push(row);
    }
    if *spent > MOST_CELLS {
        return Err(Fault::Broken { line: section.rows[0].0, problem: too_many_cells() });
    }
    let board = SokobanBoard::of_rows(&rows);
    *spent += board.0.cells().len();
    let [players, crates, targets] =
        [Square::has_player, Square::has_crate, Square::has_target].map(|is_wanted| board.find(is_wanted).count());
    let problem = match players {
        _ if board.is_hexagonal() => return Err(Fault::Variant("Hexoban".to_owned())),
        2.. => return Err(Fault::Variant(format!("Multiban, with {players} players"))),
        0 => "the board has no player".to_owned(),
        _ if crates != targets || crates == 0 => {
            format!("the board has {} and {}", count(crates, "crate"), count(targets, "target"))
        }
        _ => return Ok(board),
    };
    Err(Fault::Broken { line: section.rows[0].0, problem })
}
