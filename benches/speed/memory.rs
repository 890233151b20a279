//! The memory that an ice search takes for each state, and whether it comes back.

use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::ice::HeavyLevel;
use crate::machine::{OneCore, peak_bytes};
use crate::measure::{json_command, median, number, timed};
use crate::report::{Goal, Report, Table, figure, mib, section};
use crate::server::Server;
use crate::support::levels::ENDLESS;

const RUNS: usize = 5;
const CAP_MIB: u32 = 128;

pub fn run(report: &mut Report) {
    bytes_a_state(report);
    at_the_cap(report);
}

fn bytes_a_state(report: &mut Report) {
    const WHAT: &str = "Ice: peak bytes a stored state, worst level";
    section(
        "Memory for each state",
        &format!(
            "Peak resident memory of `solve` on one core, less that of a run which stops at the first state. \
             Median of {RUNS}."
        ),
    );
    let peak = |level: &HeavyLevel, options: &[&str]| {
        let runs = (0..RUNS).map(|_| peak_bytes(json_command("solve", &level.path).args(options)));
        runs.collect::<Result<Vec<_>, _>>().map(median)
    };
    let _pinned = OneCore::pin_or_warn();
    let table = Table::new(["Level", "States", "Peak", "Without the search", "Bytes a state"]);
    let mut worst = 0.0;
    for level in HeavyLevel::all() {
        let peaks = peak(&level, &[]).and_then(|whole| Ok((whole, peak(&level, &["--max-states", "1"])?)));
        let Some((whole, fixed)) = report.needs(WHAT, peaks) else { return };
        let answer = timed(&mut json_command("solve", &level.path)).0.json();
        level.assert_answer(&answer);
        let states = number(&answer, "states");
        let each = (whole - fixed).max(0.0) / states.max(1.0);
        worst = f64::max(worst, each);
        table.row([level.name, figure(states), mib(whole), mib(fixed), figure(each)]);
    }
    report.goal(WHAT, worst, Goal::AtMost(32.0), "");
}

fn at_the_cap(report: &mut Report) {
    const WHAT: &str = "Share of a capped search's memory that is given back";
    section(
        "A search that meets the memory cap",
        &format!("The server's resident memory around a deep solve with a cap of {CAP_MIB} MiB. It ends as unknown."),
    );
    let uri = "file:///nowhere/scree.ice.yaml";
    let mut server = Server::levelsmith(json!({"ice": {"budget": {"normal": 20_000, "memory_mib": CAP_MIB}}}));
    server.open(uri, ENDLESS);
    server.diagnostics(uri);
    let Some(before) = report.needs(WHAT, server.resident()) else { return };
    server.solve(uri);
    let blames_memory = |it: &serde_json::Value| it["code"] == "SOLVER_LIMIT" && it.to_string().contains("memory");
    while !server.diagnostics(uri).iter().any(blames_memory) {}
    thread::sleep(Duration::from_millis(200));
    let after = server.resident().unwrap();
    Table::new(["Cap", "Before", "Peak", "After"]).row([
        format!("{CAP_MIB} MiB"),
        mib(before.now),
        mib(after.peak),
        mib(after.now),
    ]);
    // The cap counts what a search stores, and the allocator holds a few MiB besides.
    let over_cap = (after.peak - before.now) / f64::from(CAP_MIB << 20);
    report.goal("A capped search's memory over its cap", over_cap, Goal::AtMost(1.1), "×");
    report.goal(WHAT, 100.0 * (after.peak - after.now) / (after.peak - before.now), Goal::AtLeast(90.0), "%");
}
