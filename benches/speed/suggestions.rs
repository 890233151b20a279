//! How often `harder` and `mend` give a result on other people's levels, and with how few changes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value;

use crate::measure::{json_command, median, number, percentile, timed};
use crate::outside::{shared, shared_files};
use crate::report::{Goal, Report, Table, figure, ms, section};
use crate::support::data::read_json_lines;
use crate::support::{Folder, items, string, strings};

const SECONDS: &str = "5";
/// The most cells that a fix may change to count.
const MOST_CHANGES: f64 = 3.0;

type Cell = (usize, usize);

pub fn harder(report: &mut Report) {
    section(
        "`harder` on published games",
        &format!(
            "`--preset harder --time {SECONDS}` on all cores, on the first level of each game of PuzzleScript's solver \
             benchmark that `solve --time 1` wins in one move or more. The figures are those of the first result."
        ),
    );
    let Some(games) = report.needs("`harder` on published games", shared_files("puzzlescript/corpus")) else { return };
    let (mut runs, mut without_result, mut opened) = (Vec::new(), BTreeMap::<_, usize>::new(), 0);
    let levels = Vec::from_iter(games.iter().filter_map(|game| Some((game, first_solved_level(game)?))));
    for (game, level) in &levels {
        let options = ["--level", level, "--preset", "harder", "--time", SECONDS];
        let (output, _) = timed(json_command("transform", game).args(options));
        if output.code != Some(0) {
            *without_result.entry(if output.code == Some(1) { "nothing found" } else { "refused" }).or_default() += 1;
            continue;
        }
        let before = timed(json_command("show", game).args(["--grid", "--level", level])).0.json();
        let run = output.json();
        let text = String::from_utf8_lossy(&std::fs::read(game).unwrap()).into_owned();
        let opens = |result: &Value| opens_the_level(&text, &strings(&before["grid"]), &strings(&result["grid"]));
        if let Some(result) = items(&run["results"]).iter().find(|result| opens(result)) {
            println!("\nLevel {level} of {} is opened by: {}", game.display(), result["description"]);
            opened += 1;
        }
        runs.push(run);
    }
    let changes = || runs.iter().map(|run| number(&run["results"][0], "changes"));
    let growth = |key| {
        let measured = runs.iter().filter(|run| !run["original"].is_null());
        median(measured.map(|run| number(&run["results"][0], key) / number(&run["original"], key)))
    };
    let share = 100.0 * runs.len() as f64 / levels.len() as f64;
    let table = Table::new(["Figure", "Value"]);
    let rows = [
        ("games with a solved level", levels.len() as f64),
        ("with a result", runs.len() as f64),
        ("changed cells, median", median(changes())),
        ("changed cells, 90th percentile", percentile(changes(), 90)),
        ("effort over the level's, median", growth("effort")),
        ("length over the level's, median", growth("length")),
        ("with any result that opens an enclosed level", opened as f64),
    ];
    let failures = without_result.into_iter().map(|(cause, count)| (cause, count as f64));
    rows.into_iter().chain(failures).for_each(|(what, value)| table.row([what.to_owned(), figure(value)]));
    report.goal("`harder`: games with a result", share, Goal::AtLeast(80.0), "%");
    report.goal("`harder`: changed cells, median", median(changes()), Goal::AtMost(4.0), "");
    report.goal("`harder`: enclosed levels that were opened", opened as f64, Goal::AtMost(0.0), "");
}

fn first_solved_level(game: &Path) -> Option<String> {
    let answer =
        |level: usize| timed(json_command("solve", game).args(["--time", "1", "--level", &level.to_string()])).0;
    let answers = (1..).map(answer).map_while(|output| output.json_lines().pop());
    let is_won = |answer: &Value| answer["status"] == "solved" && answer["length"] != 0;
    answers.zip(1..).find(|(answer, _)| is_won(answer)).map(|(_, level): (_, usize)| level.to_string())
}

/// Judges by the text alone, so as not to depend on what levelsmith takes for the wall. A wall is `#`, a character whose
/// legend line says "wall", or one that fills the first and last rows and is not the floor. A level is enclosed if all
/// that is outside the wall is one character.
fn opens_the_level(game: &str, before: &[&str], after: &[&str]) -> bool {
    let inner_rows = before.iter().skip(1).take(before.len().saturating_sub(2));
    let inner =
        String::from_iter(inner_rows.flat_map(|row| row.chars().skip(1).take(row.chars().count().saturating_sub(2))));
    let floor = inner.chars().max_by_key(|&tile| inner.matches(tile).count());
    let in_legend = game.lines().filter_map(|line| line.split_once('=')).filter_map(|(name, meaning)| {
        name.trim().parse::<char>().ok().filter(|_| meaning.to_lowercase().contains("wall"))
    });
    let fills_ends = |tile: char| [before[0], before[before.len() - 1]].concat().chars().all(|other| other == tile);
    let first = before[0].chars().next().filter(|&first| Some(first) != floor && fills_ends(first));
    let mut walls = in_legend.chain(first).chain(['#']).map(|wall| wall.to_ascii_lowercase());
    let [before, after] = [before, after].map(|rows| {
        let cells =
            rows.iter().enumerate().flat_map(|(y, row)| row.chars().enumerate().map(move |(x, tile)| ((x, y), tile)));
        BTreeMap::from_iter(cells.map(|(cell, tile)| (cell, tile.to_ascii_lowercase())))
    });
    walls.any(|wall| {
        let was_outside = outside(&before, wall);
        let is_enclosed = BTreeSet::from_iter(was_outside.iter().map(|cell| before[cell])).len() <= 1;
        let was_inside =
            |cell: &Cell| before.get(cell).is_some_and(|&tile| tile != wall) && !was_outside.contains(cell);
        is_enclosed && outside(&after, wall).iter().any(was_inside)
    })
}

/// The cells that can be reached from the grid's edge without crossing the wall.
fn outside(grid: &BTreeMap<Cell, char>, wall: char) -> BTreeSet<Cell> {
    let around = |(x, y): Cell| [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
    let mut waiting =
        Vec::from_iter(grid.keys().copied().filter(|&cell| around(cell).iter().any(|next| !grid.contains_key(next))));
    let mut reached = BTreeSet::new();
    while let Some(cell) = waiting.pop() {
        if grid.get(&cell).is_some_and(|&tile| tile != wall) && reached.insert(cell) {
            waiting.extend(around(cell));
        }
    }
    reached
}

pub fn mend(report: &mut Report) {
    section(
        "`mend` on generated ice levels",
        &format!(
            "`--finding RULE --time {SECONDS} --write 1` on all cores, for each warning of 400 generated levels but those \
             about par. It is cleared if the result changes at most {MOST_CHANGES} cells, and `validate` then has one \
             finding fewer of that rule and no more of any other, hints included."
        ),
    );
    let Some(cases) = report.needs("`mend` on generated levels", shared("ice/cases.jsonl")) else { return };
    let mut by_rule = BTreeMap::<String, Vec<Attempt>>::new();
    for case in read_json_lines(&cases) {
        let source = string(&case["source"]);
        let before = Folder::with(&[(ICE_FILE, source)]).run(&["validate", "--json", ICE_FILE]).json();
        for warning in items(&before["warnings"]).iter().filter(|warning| !string(&warning["rule"]).starts_with("PAR_"))
        {
            by_rule.entry(string(&warning["rule"]).to_owned()).or_default().push(attempt(source, &before, warning));
        }
    }
    let all = Vec::from_iter(by_rule.values().flatten().copied());
    let table = Table::new(["Rule", "Warnings", "Cleared", "With one cell", "Median time"]);
    let share = |attempts: &[Attempt], most: f64| {
        let cleared = attempts.iter().filter(|attempt| attempt.changes.is_some_and(|changes| changes <= most));
        100.0 * cleared.count() as f64 / attempts.len() as f64
    };
    for (rule, attempts) in
        by_rule.iter().map(|(rule, attempts)| (format!("`{rule}`"), attempts)).chain([("all".into(), &all)])
    {
        table.row([
            rule,
            figure(attempts.len() as f64),
            format!("{:.0}%", share(attempts, MOST_CHANGES)),
            format!("{:.0}%", share(attempts, 1.0)),
            ms(median(attempts.iter().map(|attempt| attempt.millis))),
        ]);
    }
    report.goal("`mend`: ice warnings cleared within three cells", share(&all, MOST_CHANGES), Goal::AtLeast(80.0), "%");
    shortcut(report);
}

const ICE_FILE: &str = "case.ice.yaml";

#[derive(Clone, Copy)]
struct Attempt {
    /// Absent unless the warning was cleared.
    changes: Option<f64>,
    millis: f64,
}

/// `before` is what `validate` says of the level, and `warning` one of its findings.
fn attempt(source: &str, before: &Value, warning: &Value) -> Attempt {
    let folder = Folder::with(&[(ICE_FILE, source)]);
    let rule = string(&warning["rule"]);
    let mut command = json_command("transform", &folder.path(ICE_FILE));
    command.args(["--finding", rule, "--time", SECONDS, "--write", "1"]);
    if let [Some(x), Some(y)] = ["x", "y"].map(|key| warning["detail"][key].as_u64()) {
        command.args(["--at", &format!("{x},{y}")]);
    }
    let (output, millis) = timed(&mut command);
    if output.code != Some(0) {
        return Attempt { changes: None, millis };
    }
    let [before, after] = [before, &folder.run(&["validate", "--json", ICE_FILE]).json()].map(tally);
    let mended = ("warnings", rule.to_owned());
    let brings_none = after.iter().all(|(key, now)| Some(now) <= before.get(key));
    assert!(brings_none && after.get(&mended) < before.get(&mended), "{rule} in:\n{source}");
    Attempt { changes: Some(number(&output.json()["results"][0], "changes")), millis }
}

/// How many findings a report has of each severity and rule.
fn tally(report: &Value) -> BTreeMap<(&'static str, String), usize> {
    let mut tally = BTreeMap::new();
    for severity in ["errors", "warnings", "hints"] {
        for finding in items(&report[severity]) {
            *tally.entry((severity, string(&finding["rule"]).to_owned())).or_default() += 1;
        }
    }
    tally
}

fn shortcut(report: &mut Report) {
    const WHAT: &str = "`mend`: cells changed to close the way round a pit";
    let Some(game) = report.needs(WHAT, shared("faults/echo.puzzlescript")) else { return };
    let options = ["--level", "4", "--preset", "mend", "--needs", "Pit", "--time", SECONDS];
    let run = timed(json_command("transform", &game).args(options)).0.exits(0).json();
    report.goal(WHAT, number(&run["results"][0], "changes"), Goal::AtMost(1.0), "");
}
