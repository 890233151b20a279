//! How many of other people's levels get a verdict in a fixed time, beside the last release.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::ice::HeavyLevel;
use crate::machine::OneCore;
use crate::measure::{geometric_mean, median, median_solve, number, timed};
use crate::outside::{self, shared, shared_files};
use crate::report::{Goal, Report, Table, figure, ms, section, times};
use crate::support::data::{contradicts, read};
use crate::support::sokoban::{collection, sokoban_game};
use crate::support::{Folder, items, levelsmith};
use crate::transform;

const RUNS: usize = 5;

/// The release's binary, and then ours.
type Builds<'a> = [&'a OsStr; 2];

pub fn run(report: &mut Report) {
    let Some(release) = report.needs("Verdicts beside the release", outside::release()) else { return };
    let ours = levelsmith();
    let builds = [release.as_os_str(), ours.get_program()];
    let _pinned = OneCore::pin_or_warn();
    corpus(report, builds);
    sokoban(report, builds);
    transformer(report, builds);
    ice(report, builds);
}

fn solve(build: &OsStr, file: &Path) -> Command {
    let mut command = Command::new(build);
    command.args(["solve", "--json"]).arg(file);
    command
}

/// Each build's answers for all the levels of some games. The builds take turns game by game, and must not contradict
/// each other.
fn answers(builds: Builds<'_>, games: &[PathBuf], seconds: [&str; 2]) -> [Vec<Value>; 2] {
    let mut all = [Vec::new(), Vec::new()];
    for game in games {
        for (build, answers) in all.iter_mut().enumerate() {
            answers.extend(timed(solve(builds[build], game).args(["--time", seconds[build]])).0.json_lines());
        }
    }
    assert_eq!(all[0].len(), all[1].len());
    for (then, now) in all[0].iter().zip(&all[1]) {
        assert!(!contradicts(then, now) && !contradicts(now, then), "{then} against {now}");
    }
    all
}

fn count(answers: &[Value], counts: impl Fn(&Value) -> bool) -> f64 {
    answers.iter().filter(|answer| counts(answer)).count() as f64
}

fn is_solved(answer: &Value) -> bool {
    answer["status"] == "solved"
}

fn is_proven(answer: &Value) -> bool {
    answer["optimal"] == true
}

/// Whether a level got no verdict for a reason that no budget would mend.
fn is_refused(answer: &Value) -> bool {
    answer["reason"].as_str().is_some_and(|reason| reason.contains("random") || reason.contains("real time"))
}

fn corpus(report: &mut Report, builds: Builds<'_>) {
    section(
        "Verdicts on published games",
        "`solve --time 0.25` on every level of PuzzleScript's solver benchmark, on one core. No verdict or length of \
         one build contradicts the other's.",
    );
    let Some(games) = report.needs("Corpus levels solved", shared_files("puzzlescript/corpus")) else { return };
    let all = answers(builds, &games, ["0.25"; 2]);
    let table = Table::new(["Levels", "Release", "Now", "Ratio"]);
    let row = |name: &str, counts: fn(&Value) -> bool| {
        let [then, now] = all.each_ref().map(|answers| count(answers, counts));
        table.row([name.to_owned(), figure(then), figure(now), format!("{:.3}×", now / then)]);
        (now, now / then)
    };
    row("all", |_| true);
    let (_, solved) = row("solved", is_solved);
    let (_, proven) = row("proven shortest", is_proven);
    row("proven unsolvable", |answer| answer["status"] == "unsolvable");
    let (refused, _) = row("unknown because of chance or the clock", is_refused);
    report.goal("Corpus levels solved in 250 ms, over the release's", solved, Goal::AtLeast(1.15), "×");
    report.goal("Corpus levels proven shortest in 250 ms, over the release's", proven, Goal::AtLeast(1.05), "×");
    report.goal("Corpus levels that are unknown because of chance or the clock", refused, Goal::AtMost(60.0), "");
}

fn sokoban(report: &mut Report, builds: Builds<'_>) {
    section(
        "Verdicts on Sokoban",
        "Collections by David W. Skinner, written as a PuzzleScript game, on one core. The time is for each level, and \
         what the route leaves of it goes to the proof.",
    );
    let table = Table::new([
        "Collection",
        "Levels",
        "Release's time",
        "Time",
        "Release, solved",
        "Solved",
        "Release, shortest",
        "Shortest",
    ]);
    for (name, seconds, goal) in
        [("Microban", ["0.25"; 2], 150.0), ("Microban", ["1", "5"], 155.0), ("Sasquatch", ["1", "10"], 20.0)]
    {
        let what = format!("{name} levels solved in {} s", seconds[1]);
        let Some(source) = report.needs(&what, shared(&format!("sokoban/{}.txt", name.to_lowercase()))) else { return };
        let folder = Folder::with(&[("game.puzzlescript", &sokoban_game(&collection(&read(&source))))]);
        let [then, now] = answers(builds, &[folder.path("game.puzzlescript")], seconds);
        table.row([
            name.to_owned(),
            now.len().to_string(),
            format!("{} s", seconds[0]),
            format!("{} s", seconds[1]),
            figure(count(&then, is_solved)),
            figure(count(&now, is_solved)),
            figure(count(&then, is_proven)),
            figure(count(&now, is_proven)),
        ]);
        report.goal(&what, count(&now, is_solved), Goal::AtLeast(goal), "");
    }
}

fn transformer(report: &mut Report, builds: Builds<'_>) {
    const CANDIDATES: &str = "10000";
    section(
        "The transformer beside the release",
        &format!(
            "The 4×4 room, with the same {CANDIDATES} candidates on one thread. Both give the same list. Median of {RUNS}."
        ),
    );
    let folder = transform::room();
    let run = |build| transform::transform(Command::new(build), &folder, 1, ["--candidates", CANDIDATES]);
    let rounds: Vec<_> = (0..RUNS).map(|_| builds.map(run)).collect();
    let [old_list, new_list] =
        rounds[0].each_ref().map(|run| Vec::from_iter(items(&run["results"]).iter().map(|result| &result["grid"])));
    assert_eq!(old_list, new_list);
    let [then, now] = [0, 1].map(|build| median(rounds.iter().map(|round| transform::rate(&round[build]))));
    Table::new(["Figure", "Release", "Now", "Faster"]).row([
        "judged a second".to_owned(),
        figure(then),
        figure(now),
        times(now / then),
    ]);
    report.goal("Transformer: candidates a second, over the release's", now / then, Goal::AtLeast(3.0), "×");
}

fn ice(report: &mut Report, builds: Builds<'_>) {
    section(
        "Heavy ice levels beside the release",
        &format!("Time to the same verdict, moves and count of solutions, on one core. Median of {RUNS}."),
    );
    let table = Table::new(["Level", "Release, states", "States", "Release", "Now", "Faster"]);
    let mut ratios = Vec::new();
    for level in HeavyLevel::all() {
        let [then, now] = builds.map(|build| median_solve(&mut solve(build, &level.path), RUNS));
        level.assert_answer(&now);
        assert_eq!(then["solutions"], now["solutions"], "{}", level.name);
        let ratio = number(&then, "millis") / number(&now, "millis");
        ratios.push(ratio);
        table.row([
            level.name,
            figure(number(&then, "states")),
            figure(number(&now, "states")),
            ms(number(&then, "millis")),
            ms(number(&now, "millis")),
            times(ratio),
        ]);
    }
    report.goal("Ice: speed over the release's, geometric mean", geometric_mean(&ratios), Goal::AtLeast(1.5), "×");
}
