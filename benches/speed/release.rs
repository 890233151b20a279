//! The figures of the other topics beside those of the last release.
//!
//! The benchmark runs itself once for each build, topic and round, and reads the tables that it prints.

use std::ffi::OsStr;
use std::process::Command;

use crate::measure::{geometric_mean, median, timed};
use crate::report::{Goal, Report, Table, figure, section, times};
use crate::support::levelsmith;
use crate::{outside, release_answers};

/// Those that measure what the release could do too.
const TOPICS: [&str; 9] =
    ["ice", "puzzlescript", "latency", "typing", "memory", "cores", "transform", "scale", "campaign"];
const ROUNDS: usize = 3;

/// One cell of a table.
struct Figure {
    name: String,
    value: f64,
    unit: String,
    more_is_better: bool,
}

pub fn run(report: &mut Report) {
    const WHAT: &str = "Every figure over the release's, geometric mean";
    let Some(release) = report.needs(WHAT, outside::release()) else { return };
    let ours = levelsmith();
    release_answers::run(report, [release.as_os_str(), ours.get_program()]);
    section(
        "Beside the release",
        &format!(
            "Each time, rate and size of the other tables. The two builds take turns, and each has the median of {ROUNDS} rounds. A cost below 1× is better than the release's. The last column says whether each of our rounds was worse than each of the release's."
        ),
    );
    let table = Table::new(["Figure", "Release", "Now", "Cost", "Always worse"]);
    let mut costs = Vec::new();
    let mut worst_steady_cost: f64 = 1.0;
    for topic in TOPICS {
        let rounds: Vec<_> = (0..ROUNDS)
            .map(|_| [release.as_os_str(), ours.get_program()].map(|binary| figures(topic, binary)))
            .collect();
        for (index, Figure { name, unit, more_is_better, .. }) in rounds[0][0].iter().enumerate() {
            assert!(rounds.as_flattened().iter().all(|run| run[index].name == *name), "{name} is not in every run");
            let [then, now] = [0, 1].map(|build| median(rounds.iter().map(|round| round[build][index].value)));
            let cost_of = |then: f64, now: f64| if *more_is_better { then / now } else { now / then };
            let cost = cost_of(then, now);
            let is_always_worse = rounds.iter().all(|[release, _]| {
                rounds.iter().all(|[_, ours]| cost_of(release[index].value, ours[index].value) > 1.0)
            });
            if is_always_worse {
                worst_steady_cost = worst_steady_cost.max(cost);
            }
            let mark = if is_always_worse { "yes" } else { "no" }.to_owned();
            table.row([
                name.clone(),
                format!("{}{unit}", figure(then)),
                format!("{}{unit}", figure(now)),
                times(cost),
                mark,
            ]);
            costs.push(cost);
        }
    }
    report.goal(WHAT, geometric_mean(&costs), Goal::AtMost(1.0), "×");
    report.goal(
        "Every figure over the release's, worst",
        costs.into_iter().fold(0.0, f64::max),
        Goal::AtMost(1.0),
        "×",
    );
    report.goal("The worst of those that were worse in every round", worst_steady_cost, Goal::AtMost(1.0), "×");
}

fn figures(topic: &str, binary: &OsStr) -> Vec<Figure> {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--bench", topic]).env("LEVELSMITH_BIN", binary).env(outside::NO_NODE, "1");
    let output = timed(&mut command).0.exits(0).stdout;
    let mut figures = Vec::new();
    let mut title = "";
    let mut headings = Vec::new();
    for line in output.lines() {
        title = line.strip_prefix("## ").unwrap_or(title);
        let Some(row) = line.strip_prefix("| ").and_then(|row| row.strip_suffix(" |")) else {
            headings.retain(|_| line.starts_with("|-"));
            continue;
        };
        let cells: Vec<_> = row.split(" | ").collect();
        if headings.is_empty() {
            headings = cells;
            continue;
        }
        for (heading, cell) in headings.iter().zip(&cells).skip(1) {
            let (number, unit) = cell.split_at(cell.find(' ').unwrap_or(cell.len()));
            let more_is_better = heading.ends_with("/s") || heading.ends_with("a second");
            if (more_is_better || [" ms", " MiB"].contains(&unit))
                && *heading != "Cap"
                && let Ok(value) = number.replace(',', "").parse()
            {
                figures.push(Figure {
                    name: format!("{title}: {}: {heading}", cells[0]),
                    value,
                    unit: unit.to_owned(),
                    more_is_better,
                });
            }
        }
    }
    figures
}
