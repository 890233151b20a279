//! How long the default `normal` budget lets a level of a published game take.

use std::path::Path;

use crate::machine::OneCore;
use crate::measure::{json_command, median, percentile, timed};
use crate::outside::shared_files;
use crate::report::{Goal, Report, Table, figure, ms, section};

pub fn run(report: &mut Report) {
    const WHAT: &str = "Slowest level of the published games, with the `normal` budget";
    section(
        "The `normal` budget on published games",
        "`show` on each level, on one core: the whole process, compiling included. A game that does not load has no level here.",
    );
    let _pinned = OneCore::pin_or_warn();
    let table = Table::new(["Games", "Levels", "Solved", "Median", "p90", "Slowest", "Which"]);
    let mut worst: f64 = 0.0;
    for folder in ["corpus", "real"] {
        let Some(games) = report.needs(WHAT, shared_files(&format!("puzzlescript/{folder}"))) else { return };
        let levels: Vec<_> = games.iter().flat_map(|game| measure_levels(game)).collect();
        let slowest = levels.iter().max_by(|a, b| a.millis.total_cmp(&b.millis)).unwrap();
        let millis = || levels.iter().map(|level| level.millis);
        worst = worst.max(slowest.millis);
        table.row([
            format!("`{folder}`"),
            figure(levels.len() as f64),
            figure(levels.iter().filter(|level| level.is_solved).count() as f64),
            ms(median(millis())),
            ms(percentile(millis(), 90)),
            ms(slowest.millis),
            slowest.name.clone(),
        ]);
    }
    report.goal(WHAT, worst / 1e3, Goal::AtMost(3.0), " s");
}

struct Level {
    name: String,
    millis: f64,
    is_solved: bool,
}

fn measure_levels(game: &Path) -> Vec<Level> {
    let listed = timed(json_command("solve", game).args(["--max-states", "1", "--time", "0"])).0.json_lines();
    let measure = |line: &serde_json::Value| {
        let number = line["level"].as_str().unwrap();
        let (output, millis) = timed(json_command("show", game).args(["--level", number]));
        let name = format!("{}, level {number}", game.file_stem().unwrap().display());
        Level { name, millis, is_solved: output.exits(0).json()["moves"].is_string() }
    };
    listed.iter().map(measure).collect()
}
