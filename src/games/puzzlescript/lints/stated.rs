//! Checks the comments `(par: …)` and `(solution: …)` against what the solver finds.

use crate::base::words::{count, quoted, shortened};
use crate::base::{Finding, Fix, Spanned, TextRange, declare_lint};
use crate::games::puzzlescript::engine::puzzle::ScriptPuzzle;
use crate::games::puzzlescript::syntax::level::LevelText;
use crate::model::{Outcome, Replay, ReplayEnd, Verdict};

declare_lint! {
    /// `(par: N)` above a level is not the length of its shortest solution.
    ///
    /// It fires only on proof: a shorter solution was found, or none is as short. The quick fix sets par.
    PAR_MISMATCH: Error;

    /// `(solution: …)` above a level does not win with its last move.
    ///
    /// The moves are `U`, `D`, `L`, `R`, and `X` for the action key. In a real-time game, `.` is a tick of the clock.
    /// The quick fix writes the solver's solution. A comment in which most characters are no moves is left alone.
    SOLUTION_INVALID: Error;

    /// `(solution: …)` wins, but a shorter one exists.
    ///
    /// The quick fix writes it.
    SOLUTION_NOT_SHORTEST: Warning;
}

pub fn check_par(level: LevelText<'_>, verdict: &Verdict) -> Option<Finding> {
    let note = level.note("par")?;
    let message = match (note.value.parse::<usize>(), verdict) {
        (Err(_), _) => format!("par must be a whole number, not {}", quoted(note.value)),
        // Nobody may be quick enough for such a route, so it says nothing about par.
        (_, Verdict::Solved(solution)) if solution.is_timed => return None,
        (Ok(par), Verdict::Solved(solution)) if solution.length() < par => {
            format!("par is {par}, but this {}-move route wins: {}", solution.length(), shortened(&solution.moves))
        }
        (Ok(par), Verdict::Solved(solution)) if solution.length() > par && solution.is_shortest => {
            format!("par is {par}, but the shortest solution takes {}", count(solution.length(), "move"))
        }
        (Ok(par), &Verdict::Unknown { lower_bound, .. }) if lower_bound > par => {
            format!("par is {par}, but any solution takes {} or more", count(lower_bound, "move"))
        }
        _ => return None,
    };
    let finding = Finding::new(&PAR_MISMATCH, note.range, message);
    Some(match verdict {
        Verdict::Solved(solution) if solution.is_shortest => {
            let length = solution.length();
            let fix = Fix::new(format!("Set par to {length}"), level.set_note("par", &length.to_string()));
            finding.detail("length", length).detail("moves", solution.moves.as_str()).fixes([fix.automatic()])
        }
        _ => finding,
    })
}

pub fn check_solution(
    level: LevelText<'_>,
    puzzle: &ScriptPuzzle,
    outcome: &Outcome,
    replay: Option<Replay>,
) -> Option<Finding> {
    let note = level.note("solution")?;
    let found = outcome.solution();
    let result = match read_moves(note, puzzle) {
        Ok(moves) => length_of_win(note.range, &moves, replay?),
        Err(fault) => Err(fault),
    };
    let finding = match result {
        Err((range, problem)) => Finding::new(&SOLUTION_INVALID, range, problem),
        Ok(length) => {
            let shorter = found.filter(|found| found.length() < length && !found.is_timed)?;
            let message =
                format!("this wins in {length} moves, but {} wins in {}", shortened(&shorter.moves), shorter.length());
            Finding::new(&SOLUTION_NOT_SHORTEST, note.range, message)
        }
    };
    let fix = |moves: &str| {
        Fix::new(format!("Replace it with {}", shortened(moves)), level.set_note("solution", moves)).automatic()
    };
    Some(finding.fixes(found.map(|found| fix(&found.moves))))
}

/// Where a written solution goes wrong, and how.
type Fault = (TextRange, String);

/// The moves of a level's `(solution: …)`, if it has one that can be read.
pub fn written_moves(level: LevelText<'_>, puzzle: &ScriptPuzzle) -> Option<Vec<u8>> {
    let moves = read_moves(level.note("solution")?, puzzle).ok()?;
    Some(moves.iter().map(|written| written.value).collect())
}

fn read_moves(note: Spanned<&str>, puzzle: &ScriptPuzzle) -> Result<Vec<Spanned<u8>>, Fault> {
    let read = |(at, letter): (usize, char)| {
        let range = TextRange::sized(note.range.start + at, letter.len_utf8());
        let problem = match (puzzle.game.program.setup.inputs.number(letter), letter) {
            (Some(value), _) => return Ok(Spanned { value, range }),
            (None, 'X' | 'x') => "this game has no action key".to_owned(),
            (None, _) => format!("{} is not a move; write U, D, L, R and X", quoted(letter)),
        };
        Err((range, problem))
    };
    note.value.char_indices().filter(|&(_, letter)| !letter.is_whitespace() && letter != ',').map(read).collect()
}

/// Returns the number of moves if the last of them wins, and otherwise what is wrong. `range` covers all the moves.
fn length_of_win(range: TextRange, moves: &[Spanned<u8>], Replay { end, played }: Replay) -> Result<usize, Fault> {
    let last = played.checked_sub(1).map_or(range, |last| moves[last].range);
    match end {
        ReplayEnd::Won if played == moves.len() => Ok(played),
        ReplayEnd::Won => Err((moves[played].range, format!("move {played} has already won; remove the rest"))),
        ReplayEnd::Unfinished => Err((last, format!("after {} the level is not won", count(played, "move")))),
        ReplayEnd::Failed => Err((last, format!("after move {played}, `again` repeats for ever"))),
    }
}
