//! How many of other people's levels get a verdict in a fixed time.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::machine::OneCore;
use crate::measure::timed;
use crate::outside::{shared, shared_files};
use crate::report::{Goal, Report, Table, figure, section};
use crate::support::data::read;
use crate::support::sokoban::{collection, sokoban_game};
use crate::support::{Folder, levelsmith};

pub fn run(report: &mut Report) {
    let _pinned = OneCore::pin_or_warn();
    let ours = levelsmith();
    corpus(report, ours.get_program());
    sokoban(report, ours.get_program());
}

pub fn solve(build: &OsStr, file: &Path) -> Command {
    let mut command = Command::new(build);
    command.args(["solve", "--json"]).arg(file);
    command
}

/// A build's answer for each level of a game.
pub fn answers(build: &OsStr, game: &Path, seconds: &str) -> Vec<Value> {
    timed(solve(build, game).args(["--time", seconds])).0.json_lines()
}

pub fn count(answers: &[Value], counts: impl Fn(&Value) -> bool) -> f64 {
    answers.iter().filter(|answer| counts(answer)).count() as f64
}

pub fn is_solved(answer: &Value) -> bool {
    answer["status"] == "solved"
}

pub fn is_proven(answer: &Value) -> bool {
    answer["optimal"] == true
}

/// Whether a level got no verdict for a reason that no budget would mend.
fn is_refused(answer: &Value) -> bool {
    answer["reason"].as_str().is_some_and(|reason| reason.contains("random") || reason.contains("real time"))
}

fn corpus(report: &mut Report, build: &OsStr) {
    section(
        "Verdicts on published games",
        "`solve --time 0.25` on every level of PuzzleScript's solver benchmark, on one core.",
    );
    let Some(games) = report.needs("Corpus levels solved", shared_files("puzzlescript/corpus")) else { return };
    let all = Vec::from_iter(games.iter().flat_map(|game| answers(build, game, "0.25")));
    let table = Table::new(["Levels", "Count"]);
    let row = |name: &str, counts: fn(&Value) -> bool| table.row([name.to_owned(), figure(count(&all, counts))]);
    row("all", |_| true);
    row("solved", is_solved);
    row("proven shortest", is_proven);
    row("proven unsolvable", |answer| answer["status"] == "unsolvable");
    row("unknown because of chance or the clock", is_refused);
    let refused = count(&all, is_refused);
    report.goal("Corpus levels that are unknown because of chance or the clock", refused, Goal::AtMost(60.0), "");
}

fn sokoban(report: &mut Report, build: &OsStr) {
    section(
        "Verdicts on Sokoban",
        "Collections by David W. Skinner, written as a PuzzleScript game, on one core. The time is for each level, and \
         what the route leaves of it goes to the proof.",
    );
    let table = Table::new(["Collection", "Levels", "Time", "Solved", "Proven shortest"]);
    for (name, seconds, goal) in [("Microban", "0.25", 150.0), ("Microban", "5", 155.0), ("Sasquatch", "10", 20.0)] {
        let what = format!("{name} levels solved in {seconds} s");
        let Some(source) = report.needs(&what, shared(&format!("sokoban/{}.txt", name.to_lowercase()))) else { return };
        let folder = Folder::with(&[("game.puzzlescript", &sokoban_game(&collection(&read(&source))))]);
        let all = answers(build, &folder.path("game.puzzlescript"), seconds);
        let [solved, proven] = [is_solved, is_proven].map(|counts| count(&all, counts));
        table.row([name.to_owned(), all.len().to_string(), format!("{seconds} s"), figure(solved), figure(proven)]);
        report.goal(&what, solved, Goal::AtLeast(goal), "");
    }
}
