//! `levelsmith solve`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::Status;
use super::paths::{absolute, shown};
use super::selection::Selection;
use super::terminal::{BAD, DOUBTFUL, GOOD, cancelled_with_output, refuse, say, with_progress};
use crate::base::Refusal;
use crate::base::words::{count, printable};
use crate::ide::VerdictReport;
use crate::model::{Outcome, Request, Verdict};
use crate::search::{Algorithm, Limits, Monitor};
use crate::workspace::Tier;

#[derive(clap::Args)]
pub struct Arguments {
    /// Level files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Solve only this level of each file, counting from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    /// Give up on a level after this many seconds
    #[arg(long, value_name = "S", value_parser = super::seconds)]
    time: Option<Duration>,
    /// Give up on a level after this many states [default: the deep budget]
    #[arg(long, value_name = "N")]
    max_states: Option<usize>,
    /// How to search
    #[arg(long, value_enum, default_value_t)]
    algorithm: Choice,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Choice {
    /// Whatever suits the game
    #[default]
    Auto,
    /// Breadth-first: a shortest solution
    Bfs,
    /// A*, guided by an estimate of the moves left; in PuzzleScript, maybe not the shortest
    Astar,
    /// Best-first: some solution, soon
    Greedy,
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let monitor = cancelled_with_output();
    let statuses = arguments
        .files
        .iter()
        .map(|file| solve_file(&absolute(file), arguments, &monitor).unwrap_or_else(|refusal| refuse(&refusal)));
    Ok(statuses.max().unwrap_or(Status::Fine))
}

fn solve_file(path: &Path, arguments: &Arguments, monitor: &Arc<Monitor>) -> Result<Status, Refusal> {
    let mut selection = Selection::default();
    let analysis = selection.open(path)?;
    let budget = selection.workspace.budget(path).ok_or_else(|| format!("{} holds nothing to solve", shown(path)))?;
    let levels = analysis.document.level_count();
    let chosen = match arguments.level {
        Some(number) => vec![Selection::level_index(&analysis, number)?],
        None => (0..levels).collect(),
    };
    let algorithm = match arguments.algorithm {
        Choice::Auto => Algorithm::Auto,
        Choice::Bfs => Algorithm::BreadthFirst,
        Choice::Astar => Algorithm::AStar,
        Choice::Greedy => Algorithm::Greedy,
    };
    let mut status = Status::Fine;
    for index in chosen {
        let puzzle = match Selection::puzzle(&analysis, index) {
            Ok(puzzle) => puzzle,
            Err(refusal) => {
                status = refuse(&refusal);
                continue;
            }
        };
        let (deep, started) = (budget.limits(Tier::Deep), Instant::now());
        let deadline = arguments.time.and_then(|time| started.checked_add(time));
        // A bound that the user gives is honoured, however slow the game's turns are.
        let work = if arguments.max_states.is_some() || arguments.time.is_some() { u64::MAX } else { deep.work };
        let limits = Limits {
            states: arguments.max_states.unwrap_or(deep.states),
            work,
            deadline,
            monitor: monitor.clone(),
            ..deep
        };
        let name = printable(&if levels > 1 { format!("{} level {}", shown(path), index + 1) } else { shown(path) });
        let request = Request { algorithm, ..Request::verdict(limits) };
        let progress = || format!("{name}: {}", count(request.limits.monitor.states(), "state"));
        let (outcome, elapsed) = with_progress(progress, || (puzzle.solve(&request), started.elapsed()));
        if monitor.is_cancelled() {
            break;
        }
        if arguments.json {
            let report = VerdictReport::new(analysis.document.level(index).id(), &outcome, Some(elapsed));
            say(serde_json::json!(Line { file: shown(path), report }));
        } else {
            say(for_people(&name, &outcome));
        }
        status = status.max(if outcome.solution().is_some() { Status::Fine } else { Status::Broken });
    }
    Ok(status)
}

fn for_people(name: &str, outcome: &Outcome) -> String {
    let (verdict, states) = (&outcome.verdict, count(outcome.states, "state"));
    match verdict {
        Verdict::Solved(solution) => format!("{name}: {GOOD}{verdict}{GOOD:#} ({states})\n  {}", solution.moves),
        Verdict::Unsolvable => format!("{name}: {BAD}{verdict}{BAD:#} ({states})"),
        Verdict::Unknown { .. } => format!("{name}: {DOUBTFUL}{verdict}{DOUBTFUL:#} ({states})"),
    }
}

#[derive(Serialize)]
struct Line<'a> {
    file: String,
    #[serde(flatten)]
    report: VerdictReport<'a>,
}
