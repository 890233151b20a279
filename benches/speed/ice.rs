//! The ice solver against the baseline, and the cost of design warnings, on the heavy levels.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::machine::OneCore;
use crate::measure::{geometric_mean, json_command, median, median_solve, number, timed};
use crate::outside;
use crate::report::{Goal, Report, Table, figure, ms, or_dash, section, times};
use crate::support::data::read_table;
use crate::support::repository;

const RUNS: usize = 5;

/// A search of more states takes the baseline seconds, which is long enough to be steady in one run.
const MOST_STATES_TO_REPEAT: usize = 100_000;

pub struct HeavyLevel {
    pub name: String,
    pub path: PathBuf,
    status: String,
    moves: String,
    baseline_states: usize,
}

impl HeavyLevel {
    pub fn all() -> Vec<Self> {
        let level = |row: &HashMap<String, String>| Self {
            name: row["file"].trim_end_matches(".ice.yaml").to_owned(),
            path: heavy(&row["file"]),
            status: row["status"].clone(),
            moves: row["moves"].clone(),
            baseline_states: row["baseline_states"].parse().unwrap(),
        };
        read_table(&heavy("expected.tsv")).iter().map(level).collect()
    }

    #[track_caller]
    pub fn assert_answer(&self, answer: &Value) {
        let moves = answer["moves"].as_str().unwrap_or_default();
        assert!(answer["status"] == self.status && moves == self.moves, "a wrong answer for {}: {answer}", self.name);
    }
}

pub fn heavy(file: &str) -> PathBuf {
    repository("benches/heavy").join(file)
}

pub fn run(report: &mut Report) {
    against_baseline(report);
    validate_against_solve(report);
}

fn against_baseline(report: &mut Report) {
    const WHAT: &str = "Ice: speed against the baseline, geometric mean";
    section(
        "Heavy ice levels",
        "Time to the answer on one core, for the search alone. Both solvers give the same verdict and moves. \
         The baseline is warmed up first; levelsmith starts cold each time.",
    );
    let _pinned = OneCore::pin_or_warn();
    let has_node = report.needs(WHAT, outside::node()).is_some();
    let table = Table::new(["Level", "Baseline states", "Baseline", "States", "levelsmith", "Faster"]);
    let mut ratios = Vec::new();
    for level in HeavyLevel::all() {
        let baseline = has_node.then(|| baseline_millis(&level));
        let answer = median_solve(&mut json_command("solve", &level.path), RUNS);
        level.assert_answer(&answer);
        let ratio = baseline.map(|millis| millis / number(&answer, "millis"));
        ratios.extend(ratio);
        table.row([
            level.name,
            figure(level.baseline_states as f64),
            or_dash(baseline.map(ms)),
            figure(number(&answer, "states")),
            ms(number(&answer, "millis")),
            or_dash(ratio.map(times)),
        ]);
    }
    if has_node {
        report.goal(WHAT, geometric_mean(&ratios), Goal::AtLeast(50.0), "×");
    }
}

fn baseline_millis(level: &HeavyLevel) -> f64 {
    // This level has every kind of tile, so the JIT has seen each branch.
    let warm_up = heavy("all-16.ice.yaml");
    let runs = if level.baseline_states > MOST_STATES_TO_REPEAT { 1 } else { 3 };
    let mut node = outside::node().unwrap();
    node.arg("--max-old-space-size=4096").arg(repository("benches/peers/baseline.js"));
    let answers = timed(node.arg(warm_up).args(vec![&level.path; runs])).0.exits(0).json_lines();
    answers[1..].iter().for_each(|answer| level.assert_answer(answer));
    median(answers[1..].iter().map(|answer| number(answer, "millis")))
}

fn validate_against_solve(report: &mut Report) {
    section(
        "Design warnings on heavy ice levels",
        &format!("The whole process on one core, median of {RUNS}. `validate` reaches a verdict on every level."),
    );
    let _pinned = OneCore::pin_or_warn();
    let table = Table::new(["Level", "`solve`", "`validate`", "Ratio"]);
    let mut worst = 0.0;
    for level in HeavyLevel::all() {
        let rounds: Vec<_> = (0..RUNS).map(|_| solve_and_validate(&level.path, &level.status)).collect();
        let [solve, validate] = [0, 1].map(|index| median(rounds.iter().map(|round| round[index])));
        worst = f64::max(worst, validate / solve);
        table.row([level.name, ms(solve), ms(validate), times(validate / solve)]);
    }
    report.goal("Ice: `validate` over `solve`, worst level", worst, Goal::AtMost(3.0), "×");
}

fn solve_and_validate(path: &Path, status: &str) -> [f64; 2] {
    let (solved, solve) = timed(&mut json_command("solve", path));
    let (validated, validate) = timed(&mut json_command("validate", path));
    let has = |rule| validated.findings().iter().any(|finding| finding["rule"] == rule);
    assert_eq!(solved.json()["status"], status);
    assert!(!has("SOLVER_LIMIT") && has("UNSOLVABLE") == (status == "unsolvable"), "{}", validated.stdout);
    [solve, validate]
}
