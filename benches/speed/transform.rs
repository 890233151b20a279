//! How many candidates the transformer judges a second, as it furnishes an empty 4×4 Sokoban room.

use std::process::Command;

use serde_json::Value;

use crate::machine::cores;
use crate::measure::{median, number, timed};
use crate::report::{Goal, Report, Table, figure, ms, section, times};
use crate::support::levels::SHED;
use crate::support::{Folder, levelsmith};

const INSPIRATION: &str = "\
choose 4 [No Crate][No Target] -> [Crate][Target]
choose 1 [No Crate] -> [Player]
";

const RUNS: usize = 3;

pub fn run(report: &mut Report) {
    let folder = room();
    let generated = ten_seconds(&folder);
    // About two seconds of work for one thread.
    two_threads(report, &folder, generated / 5);
}

/// The empty room, and the script that furnishes it.
pub fn room() -> Folder {
    let (head, _) = SHED.split_once("message").unwrap();
    let game = head.to_owned() + &"....\n".repeat(4);
    Folder::with(&[("room.puzzlescript", &game), ("room.transform", INSPIRATION)])
}

/// Returns how many candidates were generated.
fn ten_seconds(folder: &Folder) -> u64 {
    section(
        "The transformer",
        "Four crates, four targets and a player are placed at random in an empty 4×4 room, for 10 seconds on one \
         thread. A candidate counts as judged if it is new and went to the solver.",
    );
    let outcome = transform(levelsmith(), folder, 1, ["--time", "10"]);
    let best = &outcome["results"][0];
    Table::new(["Judged a second", "Of them unknown", "Best effort", "Its length"]).row([
        figure(rate(&outcome)),
        format!("{}%", figure(100.0 * number(&outcome, "unknown") / judged(&outcome))),
        figure(number(best, "effort")),
        figure(number(best, "length")),
    ]);
    outcome["generated"].as_u64().unwrap()
}

fn two_threads(report: &mut Report, folder: &Folder, candidates: u64) {
    const WHAT: &str = "Transformer: two threads against one";
    let second_core = if cores() > 1 { Ok(()) } else { Err("there is only one core".to_owned()) };
    let Some(()) = report.needs(WHAT, second_core) else { return };
    println!("\nThe same {} candidates give the same list. Median of {RUNS}.", figure(candidates as f64));
    let run = |threads| transform(levelsmith(), folder, threads, ["--candidates", &candidates.to_string()]);
    let rounds: Vec<_> = (0..RUNS).map(|_| [1, 2].map(run)).collect();
    for outcome in rounds.as_flattened() {
        assert_eq!(outcome["results"], rounds[0][0]["results"]);
    }
    let millis = [0, 1].map(|index| median(rounds.iter().map(|round| number(&round[index], "millis"))));
    let table = Table::new(["Threads", "Time", "Faster"]);
    for (index, &time) in millis.iter().enumerate() {
        table.row([(index + 1).to_string(), ms(time), times(millis[0] / time)]);
    }
    report.goal(WHAT, millis[0] / millis[1], Goal::AtLeast(1.7), "×");
}

pub fn transform(mut command: Command, folder: &Folder, threads: usize, limit: [&str; 2]) -> Value {
    command.args(["transform", "--json"]).arg(folder.path("room.puzzlescript"));
    command.arg("--rules").arg(folder.path("room.transform"));
    timed(command.args(["--seed", "1", "--threads", &threads.to_string()]).args(limit)).0.exits(0).json()
}

fn judged(outcome: &Value) -> f64 {
    ["solved", "unsolvable", "unknown"].iter().map(|key| number(outcome, key)).sum()
}

pub fn rate(outcome: &Value) -> f64 {
    judged(outcome) / number(outcome, "millis") * 1e3
}
