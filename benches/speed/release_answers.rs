//! The solvers beside those of the last release. The two must give the same answers.

use std::ffi::OsStr;
use std::process::Command;

use serde_json::Value;

use crate::ice::HeavyLevel;
use crate::machine::OneCore;
use crate::measure::{geometric_mean, median, median_solve, number};
use crate::outside::shared_files;
use crate::report::{Goal, Report, Table, figure, ms, section, times};
use crate::support::data::contradicts;
use crate::support::items;
use crate::transform;
use crate::verdicts::{answers, count, is_proven, is_solved, solve};

const RUNS: usize = 5;

/// The release's binary, and then ours.
type Builds<'a> = [&'a OsStr; 2];

pub fn run(report: &mut Report, builds: Builds<'_>) {
    let _pinned = OneCore::pin_or_warn();
    corpus(report, builds);
    transformer(report, builds);
    ice(report, builds);
}

fn corpus(report: &mut Report, builds: Builds<'_>) {
    section(
        "Verdicts beside the release",
        "`solve --time 0.25` on every level of PuzzleScript's solver benchmark, on one core. The builds take turns game \
         by game. No verdict or length of one contradicts the other's.",
    );
    let Some(games) = report.needs("Verdicts beside the release", shared_files("puzzlescript/corpus")) else { return };
    let mut all = [Vec::new(), Vec::new()];
    for game in &games {
        all.iter_mut().zip(builds).for_each(|(so_far, build)| so_far.extend(answers(build, game, "0.25")));
    }
    assert_eq!(all[0].len(), all[1].len());
    for (then, now) in all[0].iter().zip(&all[1]) {
        assert!(!contradicts(then, now) && !contradicts(now, then), "{then} against {now}");
    }
    let table = Table::new(["Levels", "Release", "Now", "Ratio"]);
    let row = |name: &str, counts: fn(&Value) -> bool| {
        let [then, now] = all.each_ref().map(|answers| count(answers, counts));
        table.row([name.to_owned(), figure(then), figure(now), format!("{:.3}×", now / then)]);
        now / then
    };
    let (solved, proven) = (row("solved", is_solved), row("proven shortest", is_proven));
    report.goal("Corpus levels solved in 250 ms, over the release's", solved, Goal::AtLeast(1.15), "×");
    report.goal("Corpus levels proven shortest in 250 ms, over the release's", proven, Goal::AtLeast(1.05), "×");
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
