//! The rule debugger: the steps of a move, why a rule did not fire, who changed a cell, and how to fire a rule.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::play::RunRequest;
use super::{Error, LevelRef, Point};
use crate::analysis::{Firing, shortest_firing};
use crate::base::words::{count, shortened};
use crate::base::{Pos, Refusal};
use crate::model::{Debugger, Explanation, LastChange, MoveTrace, Puzzle, Reason, Run, Solution};
use crate::search::{Limits, Monitor, Stop};
use crate::workspace::Tier;

/// The first search for a play that fires a rule gets the normal budget once for each level, but at most this often.
const MOST_NORMAL_BUDGETS: usize = 4;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FireRequest {
    pub line: usize,
    /// Whether to try every level of the file.
    #[serde(default)]
    pub any_level: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FireAnswer {
    status: &'static str,
    /// From 1.
    level: Option<usize>,
    moves: Option<String>,
    is_shortest: bool,
    text: String,
}

/// The number of the rule on a line.
fn rule_on(level: LevelRef<'_>, line: usize) -> Result<usize, Error> {
    let lines: Vec<_> = level.analysis.document.rule_lines().collect();
    lines.binary_search(&line).map_err(|_| {
        let nearest = lines.iter().min_by_key(|other| other.abs_diff(line));
        let advice = nearest.map(|nearest| format!("; the nearest is on line {nearest}")).unwrap_or_default();
        Error::refused(format!("there is no rule on line {line}{advice}"))
    })
}

fn debugger<'a>(level: LevelRef<'a>) -> Result<Box<dyn Debugger + 'a>, Error> {
    level.playable()?;
    level.get().debugger().ok_or_else(|| Error::refused("only a PuzzleScript game has rules to debug"))
}

/// Asks a level's debugger about a run. Cancelling the limits stops it.
fn ask<T>(
    level: LevelRef<'_>,
    request: &RunRequest,
    limits: &Limits,
    question: impl FnOnce(&dyn Debugger, Run<'_>) -> Result<T, Refusal>,
) -> Result<T, Error> {
    let answer = question(&*debugger(level)?, Run { keys: &request.read_keys()?, seed: request.seed(), limits });
    if limits.monitor.is_cancelled() { Err(Error::Cancelled) } else { Ok(answer?) }
}

/// The trace of a run's last move.
pub fn trace(level: LevelRef<'_>, run: &RunRequest, limits: &Limits) -> Result<MoveTrace, Error> {
    ask(level, run, limits, |debugger, run| debugger.trace(run))
}

/// The traces of a run's opening turn and of all its moves.
pub fn trace_all(level: LevelRef<'_>, run: &RunRequest, limits: &Limits) -> Result<Vec<MoveTrace>, Error> {
    ask(level, run, limits, |debugger, run| debugger.trace_all(run))
}

/// Explains what the rule on a line did in a run's last move, or why it did nothing.
pub fn why(level: LevelRef<'_>, run: &RunRequest, line: usize, limits: &Limits) -> Result<Explanation, Error> {
    debugger(level)?;
    let rule = rule_on(level, line)?;
    ask(level, run, limits, |debugger, run| debugger.explain(run, rule))
}

/// Says what last changed a cell, up to a step of a run's last move or else to its end.
pub fn who(
    level: LevelRef<'_>,
    run: &RunRequest,
    cell: Point,
    step: Option<usize>,
    limits: &Limits,
) -> Result<LastChange, Error> {
    ask(level, run, limits, |debugger, run| debugger.last_change(run, Pos::new(cell.x, cell.y), step))
}

/// Searches for the shortest play that fires a rule. Cancelling the monitor keeps the best so far.
pub fn fire(level: LevelRef<'_>, request: &FireRequest, monitor: &Arc<Monitor>) -> Result<FireAnswer, Error> {
    let (document, line) = (&level.analysis.document, request.line);
    let wanted = if request.any_level { 0..document.level_count() } else { level.index..level.index + 1 };
    let playable = wanted.clone().filter_map(|index| Some((index, document.level(index).puzzle()?)));
    let (indices, puzzles): (Vec<_>, Vec<_>) = playable.unzip();
    debugger(LevelRef { index: indices.first().copied().unwrap_or(level.index), ..level })?;
    let broken = wanted.clone().find(|index| indices.binary_search(index).is_err());
    let unknown = |index: usize, reason: &str| {
        FireAnswer::failed(
            "unknown",
            format!("No play was found that fires line {line}. In level {}, {reason}.", index + 1),
        )
    };
    Ok(match (search(level, &puzzles, rule_on(level, line)?, monitor)?, broken) {
        (Firing::Found { level, solution }, _) => {
            let is_shortest = solution.is_shortest && broken.is_none();
            FireAnswer::found(line, indices[level] + 1, Solution { is_shortest, ..solution })
        }
        (Firing::Unknown { level, reason }, _) => unknown(indices[level], &reason.to_string()),
        (Firing::Never, Some(broken)) => unknown(broken, "errors keep it from being searched"),
        (Firing::Never, None) => {
            let levels = if wanted.len() > 1 { "any level".to_owned() } else { format!("level {}", wanted.end) };
            FireAnswer::failed("never", format!("No play of {levels} fires line {line}."))
        }
    })
}

/// Searches some levels with the normal budget, and with the deep one only if that finds nothing. A play that fires the
/// rule is worth more than a long wait for the proof that none is shorter.
fn search(
    level: LevelRef<'_>,
    puzzles: &[Arc<dyn Puzzle>],
    rule: usize,
    monitor: &Arc<Monitor>,
) -> Result<Firing, Error> {
    let limits = |tier| {
        let limits = level.analysis.study_limits(tier).ok_or_else(|| Error::refused("this game has no solver"));
        limits.map(|limits| Limits { monitor: monitor.clone(), ..limits })
    };
    let normal = limits(Tier::Normal)?;
    let work = normal.work.saturating_mul(puzzles.len().min(MOST_NORMAL_BUDGETS) as u64);
    Ok(match shortest_firing(puzzles, rule, &Limits { work, ..normal }) {
        Firing::Unknown { reason: Reason::Stopped(Stop::States | Stop::Work), .. } => {
            shortest_firing(puzzles, rule, &limits(Tier::Deep)?)
        }
        firing => firing,
    })
}

impl FireAnswer {
    fn found(line: usize, level: usize, Solution { moves, is_shortest, .. }: Solution) -> Self {
        let doubt = if is_shortest { "" } else { ", maybe not the fewest" };
        let text = match moves.len() {
            0 => format!("Line {line} fires in the opening turn of level {level}."),
            length => format!(
                "Line {line} fires in level {level} after {}{doubt}: {}",
                count(length, "move"),
                shortened(&moves)
            ),
        };
        Self { status: "found", level: Some(level), moves: Some(moves), is_shortest, text }
    }

    fn failed(status: &'static str, text: String) -> Self {
        Self { status, level: None, moves: None, is_shortest: false, text }
    }
}
