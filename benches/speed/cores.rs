//! What the other cores add to a deep solve and to `validate`, which must not change an answer.

use std::process::Command;

use serde_json::Value;

use crate::ice::heavy;
use crate::machine::{OneCore, cores};
use crate::measure::{json_command, median, timed};
use crate::report::{Report, Table, ms, section, times};
use crate::samples::{USUAL_LEVELS, USUAL_RULES, gem_game, lake};
use crate::support::Folder;

const RUNS: usize = 3;

pub fn run(report: &mut Report) {
    section("One core and all", &format!("The whole process, median of {RUNS}. The answers are the same."));
    if report.needs("One core against all", OneCore::pin()).is_none() {
        return;
    }
    let folder = Folder::with(&[("gems.puzzlescript", &gem_game(USUAL_LEVELS, USUAL_RULES))]);
    (0..1000).for_each(|number| folder.write(&format!("lakes/{number}.ice.yaml"), lake(number)));
    let table = Table::new(["Work", "One core", &format!("{} cores", cores()), "Faster"]);
    for (what, verb, path) in [
        ("`solve`, the heaviest ice level", "solve", heavy("rocks8-25.ice.yaml")),
        ("`solve`, a PuzzleScript game", "solve", folder.path("gems.puzzlescript")),
        ("`validate`, the heavy ice levels", "validate", heavy("")),
        ("`validate`, 1,000 small ice levels", "validate", folder.path("lakes")),
    ] {
        let rounds: Vec<_> = (0..RUNS).map(|_| on_one_and_all(&mut json_command(verb, &path))).collect();
        let [one, all] = [0, 1].map(|index| median(rounds.iter().map(|round| round[index])));
        table.row([what.to_owned(), ms(one), ms(all), times(one / all)]);
    }
}

fn on_one_and_all(command: &mut Command) -> [f64; 2] {
    let pinned = OneCore::pin().unwrap();
    let (alone, one) = answers(command);
    drop(pinned);
    let (together, all) = answers(command);
    assert_eq!(alone, together, "the answers of {command:?}");
    [one, all]
}

fn answers(command: &mut Command) -> (Vec<Value>, f64) {
    let (output, millis) = timed(command);
    assert!(matches!(output.code, Some(0 | 1)), "{command:?} reached no verdict: {}", output.printed());
    let parse = |answer: serde_json::Result<Value>| {
        let mut answer = answer.unwrap();
        answer.as_object_mut().unwrap().retain(|key, _| key != "millis" && key != "states");
        answer
    };
    (serde_json::Deserializer::from_str(&output.stdout).into_iter().map(parse).collect(), millis)
}
