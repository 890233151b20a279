//! Reads a collection: finds its boards, and gives each the text that belongs to it.

use super::board::{SokobanBoard, Square};
use super::notes::{COMMENT_END, Notes, SavedGame, TextLine};
use super::run_length;
use crate::base::Source;
use crate::base::words::{count, quoted};
use crate::games::puzzlescript::syntax::levels::LARGEST_SIDE;

/// The most cells of all boards together. Run lengths could otherwise make a small file fill the memory.
const MOST_CELLS: usize = 1 << 23;
const SEPARATOR: char = '|';

pub struct Collection {
    pub notes: Notes,
    pub entries: Vec<SokobanEntry>,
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

/// What a line can be, before its neighbours are looked at.
enum Line<'a> {
    Text(TextLine<'a>),
    /// One row, or several that are parted by `|`.
    Rows(Vec<Vec<Square>>),
    /// Only floor. It is a row between other rows, and a ruled line anywhere else.
    Floor,
    /// It looks like a row, but has this problem. It counts as one only beside other rows.
    Damaged(String),
}

/// A board's rows, each with its line, and the text up to the next board.
#[derive(Default)]
struct Section<'a> {
    rows: Vec<(usize, Result<Vec<Square>, String>)>,
    text: Vec<TextLine<'a>>,
}

impl Collection {
    pub fn read(source: &Source) -> Self {
        let mut sections = sections(source);
        let keys_lead = do_keys_lead(&sections);
        let mut leads = vec![Vec::new()];
        for index in 0..sections.len() - 1 {
            let is_titled = index == 0 || !leads[index].is_empty();
            let text = &mut sections[index].text;
            leads.push(text.split_off(start_of_lead(text, index == 0, is_titled, keys_lead)));
        }
        let header = &sections[0].text;
        let heading = header.iter().copied().find(|line| !line.text.is_empty()).filter(|line| line.may_be_title());
        let game = header.iter().find_map(|line| line.value_of("game"));
        let mut cells = 0;
        let levels = sections.iter().zip(leads).skip(1);
        let entries = levels.map(|(section, lead)| entry(section, &lead, game, &mut cells)).collect();
        Self { notes: Notes::read(header, &["collection", "title", "set"], heading), entries }
    }
}

/// Splits a text at its boards. The first section is the text before them, and has no rows.
fn sections(source: &Source) -> Vec<Section<'_>> {
    let lines = classify(source);
    let may_be_row = |line: &Line<'_>| !matches!(line, Line::Text(_));
    let mut sections = vec![Section::default()];
    for run in lines.chunk_by(|(_, line), (_, next)| may_be_row(line) && may_be_row(next)) {
        let is_row = |(_, line): &(usize, Line<'_>)| matches!(line, Line::Rows(_) | Line::Damaged(_));
        let span = run.iter().position(is_row).zip(run.iter().rposition(is_row)).filter(|_| is_board(source, run));
        for (index, (number, line)) in run.iter().enumerate() {
            if span.is_some_and(|(first, _)| index == first) {
                sections.push(Section::default());
            }
            let last = sections.len() - 1;
            let Section { rows, text } = &mut sections[last];
            match line {
                Line::Text(line) => text.push(*line),
                _ if span.is_none_or(|(first, last)| !(first..=last).contains(&index)) => {
                    text.extend(TextLine::new(*number, source.line(number - 1)));
                }
                Line::Rows(read) => rows.extend(read.iter().map(|row| (*number, Ok(row.clone())))),
                Line::Floor => rows.push((*number, Ok(Vec::new()))),
                Line::Damaged(problem) => rows.push((*number, Err(problem.clone()))),
            }
        }
    }
    sections
}

/// Tells a board from a frame or a rule of `#` in the text, which has no pieces.
fn is_board(source: &Source, run: &[(usize, Line<'_>)]) -> bool {
    let has_piece = |row: &Vec<Square>| row.iter().any(|square| !matches!(square, Square::Wall | Square::Floor));
    run.iter().any(|(number, line)| match line {
        Line::Rows(rows) => rows.iter().any(has_piece),
        Line::Damaged(_) => source.line(number - 1).contains(['@', '$']),
        Line::Floor | Line::Text(_) => false,
    })
}

/// Each line that matters, with its number.
fn classify(source: &Source) -> Vec<(usize, Line<'_>)> {
    let text = |index| source.line(index).trim_start_matches('\u{feff}').trim_end();
    let is_end = |index| text(index).trim().replace('_', "-").eq_ignore_ascii_case(COMMENT_END);
    let is_start = |index| text(index).trim().eq_ignore_ascii_case("comment:");
    let mut lines = Vec::new();
    let mut cells = 0;
    let mut index = 0;
    while index < source.line_count() {
        let later = index + 1..source.line_count();
        let end = is_start(index).then(|| later.into_iter().find(|&next| is_end(next) || is_start(next))).flatten();
        if let Some(end) = end.filter(|&end| is_end(end)) {
            let free = |at| (at + 1, Line::Text(TextLine { number: at + 1, text: text(at).trim(), is_free: true }));
            lines.extend((index + 1..end).map(free));
            index = end;
        } else if let Some(line) = as_rows(text(index), &mut cells) {
            lines.push((index + 1, line));
        } else {
            lines.extend(TextLine::new(index + 1, text(index)).map(|line| (index + 1, Line::Text(line))));
        }
        index += 1;
    }
    lines
}

/// Absent if the line is text. `cells` counts the cells of all rows so far.
fn as_rows(line: &str, cells: &mut usize) -> Option<Line<'static>> {
    let is_notation = |character: char| character.is_ascii_digit() || "()|".contains(character);
    let squares = || line.chars().filter_map(Square::read);
    let drawn = || squares().filter(|&square| square != Square::Floor);
    let is_edge = |square| matches!(square, Square::Wall | Square::CrateOnTarget);
    if let Some((column, stray)) =
        line.chars().enumerate().find(|&(_, it)| !is_notation(it) && Square::read(it).is_none())
    {
        let strays = line.chars().filter(|&character| Square::read(character).is_none() && character != '\t').count();
        let inner = line.trim_start_matches([' ', '\t', '-', '_', '\u{a0}']);
        let is_walled = inner.starts_with('#') && inner.ends_with('#');
        let problem = format!("{} in column {} is no Sokoban tile", quoted(stray), column + 1);
        return (is_walled && strays * 2 <= inner.len()).then_some(Line::Damaged(problem));
    }
    if drawn().next().is_none() {
        return (line.contains(['-', '_']) && !line.contains(['(', ')'])).then_some(Line::Floor);
    }
    // Without a wall at either end it is text, such as `1.` or `...`. So is `#1`.
    let has_edge = drawn().next().is_some_and(is_edge) || drawn().next_back().is_some_and(is_edge);
    if !has_edge || (drawn().count() == 1 && line.ends_with(|last: char| last.is_ascii_digit())) {
        return None;
    }
    let expanded = match run_length::expand(line) {
        _ if *cells > MOST_CELLS => Err(too_many_cells()),
        Ok(expanded) => Ok(expanded),
        Err(run_length::Error::TooLong) => Err(too_large()),
        Err(run_length::Error::Malformed) => Err("a run length has no tile after it, or a bracket no partner".into()),
    };
    Some(expanded.map_or_else(Line::Damaged, |expanded| {
        *cells += expanded.len();
        let rows = expanded.trim_end_matches(SEPARATOR).split(SEPARATOR);
        Line::Rows(rows.map(|row| row.chars().filter_map(Square::read).collect()).collect())
    }))
}

fn too_many_cells() -> String {
    format!("the file passes the limit of {}", count(MOST_CELLS, "cell"))
}

fn too_large() -> String {
    format!("the board is over the limit of {LARGEST_SIDE} cells a side")
}

/// Whether a file puts keys such as `Title:` before their board. Most put them after it.
fn do_keys_lead(sections: &[Section<'_>]) -> bool {
    let title_at = |section: &Section<'_>| section.text.iter().position(|line| line.value_of("title").is_some());
    let is_parted = |section: &Section<'_>| {
        title_at(section).is_some_and(|title| section.text[..title].iter().any(|line| line.text.is_empty()))
    };
    matches!(sections, [header, between @ .., last]
        if title_at(header).is_some() && title_at(last).is_none() && !between.is_empty() && between.iter().all(is_parted))
}

/// Where the text before a board stops being about what came earlier, and starts to be about that board.
fn start_of_lead(text: &[TextLine<'_>], is_header: bool, is_earlier_titled: bool, keys_lead: bool) -> usize {
    let is_blank = |line: &TextLine<'_>| line.text.is_empty() && !line.is_free;
    let paragraph_of = |index: usize| text[..index].iter().rposition(is_blank).map_or(0, |blank| blank + 1);
    let titles = || text.iter().enumerate().filter(|(_, line)| line.value_of("title").is_some()).map(|(at, _)| at);
    if keys_lead && let Some(title) = titles().next_back() {
        return Some(paragraph_of(title)).filter(|&start| start > 0).unwrap_or(title);
    }
    let Some(last) = text.iter().rposition(|line| !is_blank(line)) else { return text.len() };
    let start = paragraph_of(last);
    let paragraph = &text[start..=last];
    let touches_earlier = start == 0 && !is_header;
    let touches_board = last + 1 == text.len();
    let is_heading = paragraph.len() <= 2 && paragraph.iter().all(|line| line.may_be_title());
    let has_moves = paragraph.iter().any(|line| line.has_moves());
    match (touches_earlier, touches_board) {
        (false, _) if is_heading => start,
        (false, true) if !has_moves && (!is_header || start > 0 && paragraph[0].may_be_title()) => start,
        (true, _) if is_heading && paragraph.len() == 1 && is_earlier_titled => start,
        (_, true) if text[last].may_be_title() && is_earlier_titled => last,
        _ => text.len(),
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
            doubts.push(format!(
                "its wall is open on line {}, where only the edge stops the player",
                section.rows[gap.y].0
            ));
        }
        if text.iter().any(|line| line.value_of("boxorder").or(line.value_of("goalorder")).is_some()) {
            doubts.push("its `boxorder` and `goalorder` are kept as notes, and any crate fits any target".to_owned());
        }
        let saved = SavedGame::find_all(&section.text);
        let wins = Vec::from_iter(saved.iter().map(|game| board.winning_moves(&game.letters()?)));
        solution = wins.iter().flatten().min_by_key(|moves| moves.len()).cloned();
        for (game, moves) in saved.iter().zip(&wins) {
            let first = game.lines[0].number;
            if moves.is_none() {
                doubts.push(format!("the moves on line {first} do not win, so they are kept as a note"));
            } else if *moves == solution {
                let lines = first..first + game.lines.len();
                let is_label = |line: &TextLine<'_>| line.text.trim_end_matches(':').eq_ignore_ascii_case("solution");
                text.retain(|line| !lines.contains(&line.number) && !(line.number < first && is_label(line)));
            }
        }
    }
    let first_after =
        section.text.first().filter(|line| !line.has_moves() && !line.text.eq_ignore_ascii_case("solution"));
    let heading = lead.iter().chain(first_after).copied().find(|line| line.may_be_title());
    SokobanEntry {
        line: section.rows[0].0,
        board,
        notes: Notes::read(&text, &["title"], heading),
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
