//! Timed runs of a command, and the statistics over them. Times are in milliseconds.

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

use crate::support::{Output, levelsmith};

pub fn millis_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

/// Runs a command to its end. The tests' runner polls, which is too coarse for a clock.
pub fn timed(command: &mut Command) -> (Output, f64) {
    let start = Instant::now();
    let output = command.stdin(Stdio::null()).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let millis = millis_since(start);
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (Output { code: output.status.code(), stdout, stderr }, millis)
}

/// `levelsmith VERB --json FILE`, ready for more arguments.
pub fn json_command(verb: &str, file: &std::path::Path) -> Command {
    let mut command = levelsmith();
    command.args([verb, "--json"]).arg(file);
    command
}

/// The answer of a `solve` of one level, with the median `millis` of several runs.
pub fn median_solve(command: &mut Command, runs: usize) -> Value {
    let mut answers: Vec<_> = (0..runs).map(|_| timed(command).0.json()).collect();
    answers.sort_by(|a, b| number(a, "millis").total_cmp(&number(b, "millis")));
    answers.swap_remove((runs - 1) / 2)
}

#[track_caller]
pub fn number(object: &Value, key: &str) -> f64 {
    object[key].as_f64().unwrap_or_else(|| panic!("no number `{key}` in {object}"))
}

pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    percentile(samples, 50)
}

/// By nearest rank.
pub fn percentile(samples: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut samples: Vec<_> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() * percent).div_ceil(100) - 1]
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
