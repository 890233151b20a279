//! Reads a collection into its levels, each with its title, credit and solution.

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
        let mut cells = 0;
        let levels = sections.iter().zip(leads).skip(1);
        let entries = levels.map(|(section, lead)| entry(section, &lead, game, &mut cells)).collect();
        let drawings = sections.iter().flat_map(|section| &section.drawings).copied().collect();
        Self { notes: Notes::read(header, &["collection", "title", "set"], heading), entries, drawings }
    }
}

/// `lead` is the level's text before its board, and `game` what the whole file says that it is for.
/// `cells` counts the cells of all boards so far.
fn entry(section: &Section<'_>, lead: &[TextLine<'_>], game: Option<&str>, cells: &mut usize) -> SokobanEntry {
    let mut text = [lead, &section.text].concat();
    let board = board(section, text.iter().find_map(|line| line.value_of("game")).or(game), cells);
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
        let saved = SavedGame::find_all(&text);
        let wins = Vec::from_iter(saved.iter().map(|game| board.winning_moves(&game.letters()?)));
        solution = wins.iter().flatten().min_by_key(|moves| moves.len()).cloned();
        for (game, moves) in saved.iter().zip(&wins) {
            let first = game.lines[0].number;
            if moves.is_none() {
                doubts.push(format!("the moves on line {first} do not win, so they are kept as a note"));
            } else if *moves == solution {
                let lines = first..first + game.lines.len();
                let is_label = |line: &TextLine<'_>| line.text.trim_end_matches(':').eq_ignore_ascii_case("solution");
                text.retain(|line| !(lines.contains(&line.number) || line.number < first && is_label(line)));
            }
        }
    }
    // A title follows its board only where the text there is nothing but that title, or clings to the board.
    let mut after = section.text.iter().filter(|line| !line.text.is_empty());
    let first_after = after.next().filter(|&line| line.number == section.text[0].number || after.next().is_none());
    let first_after = first_after.filter(|line| !line.text.eq_ignore_ascii_case("solution"));
    let heading = lead.iter().chain(first_after).copied().find(|line| line.may_be_title());
    SokobanEntry {
        line: section.rows[0].0,
        board,
        notes: Notes::read(&text, &["title", "name", "level", "maze"], heading),
        solution: solution.map(|moves| moves.to_ascii_uppercase()),
        doubts,
    }
}

fn board(section: &Section<'_>, game: Option<&str>, cells: &mut usize) -> Result<SokobanBoard, Fault> {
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
    if *cells > MOST_CELLS {
        return Err(Fault::Broken { line: section.rows[0].0, problem: too_many_cells() });
    }
    let board = SokobanBoard::of_rows(&rows);
    *cells += board.0.cells().len();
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
