//! Showing the solver's solution, and writing it into the file.

use super::{Action, Error, LevelRef};
use crate::base::TextEdit;
use crate::model::{Outcome, PathCell, Solution, SolutionFields};

/// Whether an action needs more than the solver has found so far, so that a deep search must come first.
pub fn needs_search(level: LevelRef<'_>, action: Action) -> bool {
    match action {
        Action::ShowSolution | Action::Suggest => false,
        Action::Write(SolutionFields::Solution) if level.solution().is_some() && !level.is_pending() => false,
        Action::Solve | Action::Write(_) => !level.outcome().is_some_and(|outcome| outcome.is_settled),
    }
}

/// The verdict in a line, with the moves if there are any.
pub fn describe_verdict(outcome: &Outcome) -> String {
    match outcome.solution() {
        Some(solution) => format!("{}: {}", outcome.verdict, solution.moves),
        None => outcome.verdict.to_string(),
    }
}

/// The edits that write the solver's solution or its length. Empty if the file has them already.
///
/// Par is written only from a solution that is proven to be shortest.
pub fn solution_edits(level: LevelRef<'_>, outcome: &Outcome, fields: SolutionFields) -> Result<Vec<TextEdit>, Error> {
    match outcome.solution() {
        Some(solution) if solution.is_shortest || fields == SolutionFields::Solution => {
            Ok(level.solution_edits(fields, solution))
        }
        _ => Err(Error::refused(format!("Nothing was written: {}", outcome.verdict))),
    }
}

/// The solver's solution, with the cells that it passes. Absent unless there is a path to draw.
pub fn solution_path(level: LevelRef<'_>) -> Option<(&Solution, Vec<PathCell>)> {
    let solution = level.solution()?;
    let cells = level.grid().path(solution);
    (!cells.is_empty()).then_some((solution, cells))
}
