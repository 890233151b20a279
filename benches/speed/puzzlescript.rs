//! The PuzzleScript solver against breadth-first search over the official engine, and `auto` on all of Microban.

use std::path::Path;

use serde_json::Value;

use crate::machine::OneCore;
use crate::measure::{geometric_mean, json_command, median_solve, number, timed};
use crate::outside::{self, PUZZLESCRIPT, shared};
use crate::report::{Goal, Report, Table, figure, ms, or_dash, section, times};
use crate::support::data::read_json_lines;
use crate::support::repository;

const RUNS: usize = 5;
const MICROBAN: &str = "microban.txt";

pub fn run(report: &mut Report) {
    against_official_engine(report);
    microban_by_auto(report);
}

/// The searches of all the levels of a game, added up.
#[derive(Clone, Copy)]
struct Work {
    states: f64,
    millis: f64,
}

impl Work {
    fn of(answers: &[Value]) -> Self {
        let sum = |key| answers.iter().map(|answer| number(answer, key)).sum();
        Self { states: sum("states"), millis: sum("millis") }
    }

    fn rate(self) -> f64 {
        self.states / self.millis * 1e3
    }
}

fn against_official_engine(report: &mut Report) {
    const WHAT: &str = "PuzzleScript: states a second against the official engine";
    section(
        "PuzzleScript",
        "Breadth-first search on one core, over the levels of each game that have a known shortest solution. Both \
         find that length, and the official engine accepts levelsmith's moves. The official engine is warmed up \
         first; levelsmith starts cold on each level.",
    );
    let Some(data) = report.needs(WHAT, shared("puzzlescript")) else { return };
    let checkout = report.needs(WHAT, outside::node().and_then(|_| outside::folder(PUZZLESCRIPT)));
    let _pinned = OneCore::pin_or_warn();
    let table =
        Table::new(["Game", "Levels", "States", "Official, states/s", "levelsmith, states/s", "By rate", "By time"]);
    let mut ratios = Vec::new();
    for cases in read_json_lines(&data.join("shortest.jsonl")).chunk_by(|a, b| a["game"] == b["game"]) {
        let name = cases[0]["game"].as_str().unwrap();
        let game = data.join("games").join(name);
        let answers: Vec<_> = cases.iter().map(|case| solve(&game, case)).collect();
        let ours = Work::of(&answers);
        let official = checkout.as_ref().map(|checkout| official_work(checkout, &game, &answers));
        let ratio = official.map(|official| ours.rate() / official.rate());
        ratios.extend(ratio);
        if let Some(ratio) = ratio.filter(|_| name == MICROBAN) {
            report.goal(&format!("{WHAT}, Microban"), ratio, Goal::AtLeast(50.0), "×");
        }
        table.row([
            name.trim_end_matches(".txt").to_owned(),
            cases.len().to_string(),
            figure(ours.states),
            or_dash(official.map(|official| figure(official.rate()))),
            figure(ours.rate()),
            or_dash(ratio.map(times)),
            or_dash(official.map(|official| times(official.millis / ours.millis))),
        ]);
    }
    if checkout.is_some() {
        let what = format!("{WHAT}, geometric mean of {} games", ratios.len());
        report.goal(&what, geometric_mean(&ratios), Goal::AtLeast(20.0), "×");
    }
}

fn solve(game: &Path, case: &Value) -> Value {
    let mut command = json_command("solve", game);
    let answer = median_solve(command.args(["--algorithm", "bfs", "--level", &case["level"].to_string()]), RUNS);
    assert_eq!(answer["length"], case["shortest"], "{answer}");
    answer
}

fn official_work(checkout: &Path, game: &Path, answers: &[Value]) -> Work {
    let levels = answers.iter().map(|answer| ["level", "moves"].map(|key| answer[key].as_str().unwrap()).join(":"));
    let mut node = outside::node().unwrap();
    node.arg(repository("benches/peers/official-bfs.js")).args([checkout, game]).args(levels);
    let official = timed(&mut node).0.exits(0).json_lines();
    assert_eq!(official.len(), answers.len());
    for (theirs, ours) in official.iter().zip(answers) {
        assert!(theirs["length"] == ours["length"] && theirs["accepts"] == true, "{theirs} against {ours}");
    }
    Work::of(&official)
}

fn microban_by_auto(report: &mut Report) {
    const WHAT: &str = "Microban levels solved by `auto`";
    section("All of Microban", "One run of `solve` on one core, with `auto` and the deep budget.");
    let Some(game) = report.needs(WHAT, shared(&format!("puzzlescript/games/{MICROBAN}"))) else { return };
    let _pinned = OneCore::pin_or_warn();
    let answers = timed(&mut json_command("solve", &game)).0.json_lines();
    let table = Table::new(["Level", "Verdict", "Moves", "Proven shortest", "States", "Search"]);
    for answer in &answers {
        let [level, status] = ["level", "status"].map(|key| answer[key].as_str().unwrap().to_owned());
        if let Some(moves) = answer["moves"].as_str() {
            let replay = timed(json_command("play", &game).args(["--level", &level, "--moves", moves])).0;
            assert_eq!(replay.json()["status"], "won", "{answer}");
        }
        table.row([
            level,
            status,
            or_dash(answer["length"].as_u64()),
            if answer["optimal"] == true { "yes" } else { "no" }.to_owned(),
            figure(number(answer, "states")),
            ms(number(answer, "millis")),
        ]);
    }
    let solved = answers.iter().filter(|answer| answer["status"] == "solved").count();
    report.goal(WHAT, solved as f64, Goal::AtLeast(10.0), "");
}
