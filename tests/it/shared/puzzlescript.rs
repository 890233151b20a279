//! PuzzleScript games, with the answers of the official compiler and engine.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::data::{contradicts, read, read_json_lines, read_table, shared};
use crate::support::people;
use crate::support::{Folder, Output, PATIENCE, assert_none, files_ending, items};

/// Some of these sources are too broken to be recognised by their content.
const FILE: &str = "case.puzzlescript";

/// Loading needs no search, and some of these games would spend the whole budget on every level.
const NO_SEARCH: (&str, &str) = ("levelsmith.toml", "[puzzlescript.budget]\nnormal = 1\n");

#[test]
#[ignore = "needs the shared data"]
fn sources_that_the_official_compiler_accepts_load() {
    let cases = compiler_cases(|case| case["has_errors"] == false);
    assert_eq!(cases.len(), 152);
    assert_none(cases.iter().filter_map(|case| {
        errors(case).first().map(|error| format!("{}, line {}: {}", case["name"], error["line"], error["message"]))
    }));
}

#[test]
#[ignore = "needs the shared data"]
fn sources_that_the_official_compiler_refuses_get_an_error() {
    let cases = compiler_cases(|case| case["has_errors"] == true);
    assert_most(&cases, (108, 113), |case| !errors(case).is_empty());
}

#[test]
#[ignore = "needs the shared data"]
fn errors_are_on_the_official_compilers_lines() {
    let cases = compiler_cases(|case| case["error_lines"] != json!([]));
    assert_most(&cases, (95, 104), |case| {
        errors(case).iter().any(|error| case["error_lines"].as_array().unwrap().contains(&error["line"]))
    });
}

#[test]
#[ignore = "needs the shared data"]
fn the_demo_games_are_recognised_and_load() {
    let games = files_ending(&shared("puzzlescript/games"), ".txt");
    assert_eq!(games.len(), 18);
    for game in games {
        Folder::with(&[("game.txt", &read(&game)), NO_SEARCH]).run(&["validate", "game.txt"]).exits(0);
    }
}

#[test]
#[ignore = "needs the shared data"]
fn shortest_solutions_have_the_official_length_and_win() {
    assert_none(solved_levels().iter().filter_map(|case| {
        let answer = on_level(case, &["solve"]);
        if answer["length"] != case["shortest"] || answer["optimal"] != true {
            return Some(format!("{answer} is not a proven {}", case["shortest"]));
        }
        failure_to_win(case, &answer["moves"])
    }));
}

#[test]
#[ignore = "needs the shared data"]
fn the_official_solutions_win_on_their_last_move() {
    assert_none(solved_levels().iter().filter_map(|case| failure_to_win(case, &case["moves"])));
}

fn compiler_cases(wanted: fn(&Value) -> bool) -> Vec<Value> {
    read_json_lines(&shared("puzzlescript/errors.jsonl")).into_iter().filter(wanted).collect()
}

fn errors(case: &Value) -> Vec<Value> {
    let folder = Folder::with(&[(FILE, case["source"].as_str().unwrap()), NO_SEARCH]);
    folder.run(&["validate", "--json", FILE]).json()["errors"].as_array().unwrap().clone()
}

#[track_caller]
fn assert_most(cases: &[Value], (least, total): (usize, usize), passes: impl Fn(&Value) -> bool) {
    assert_eq!(cases.len(), total);
    let missed: Vec<_> = cases.iter().filter(|case| !passes(case)).map(|case| case["name"].to_string()).collect();
    let report = format!("{} of {total} pass. Missed: {}", total - missed.len(), missed.join(", "));
    println!("{report}");
    assert!(total - missed.len() >= least, "{report}");
}

fn solved_levels() -> Vec<Value> {
    let cases = read_json_lines(&shared("puzzlescript/shortest.jsonl"));
    assert_eq!(cases.len(), 65);
    cases
}

fn failure_to_win(case: &Value, moves: &Value) -> Option<String> {
    let end = on_level(case, &["play", "--moves", moves.as_str().unwrap()]);
    (end["status"] != "won" || end["length"] != case["shortest"]).then(|| {
        format!("{} level {}: {} after {} of {moves}", case["game"], case["level"], end["status"], end["length"])
    })
}

fn on_level(case: &Value, args: &[&str]) -> Value {
    let game = shared("puzzlescript/games").join(case["game"].as_str().unwrap());
    let folder = Folder::with(&[]);
    Output::of(folder.command(args).arg(game).args(["--json", "--level", &case["level"].to_string()]), 5 * PATIENCE)
        .json()
}

#[test]
#[ignore = "needs the shared data"]
fn a_sokoban_length_that_is_called_shortest_is_the_best_that_people_found() {
    let people = read_table(&shared("sokoban/people.tsv"));
    let folder = Folder::with(&[(FILE, &people::game(&people))]);
    let mut solve = folder.command(&["solve", "--json", "--max-states", "200000", FILE]);
    let answers = Output::of(&mut solve, 20 * PATIENCE).exits(0).json_lines();
    assert_eq!(answers.len(), 221);
    let proven: Vec<_> = answers.iter().zip(&people).filter(|(answer, _)| answer["optimal"] == true).collect();
    assert!(proven.len() >= 220, "{} are proven", proven.len());
    let wrong = proven.iter().filter(|(answer, row)| answer["length"] != row["best_moves"].parse::<u64>().unwrap());
    assert_none(wrong.map(|(answer, row)| format!("{}: {answer}", row["id"])));
}

#[test]
#[ignore = "needs the shared data"]
fn no_search_of_a_published_level_contradicts_another() {
    let folder = Folder::with(&[]);
    let games = files_ending(&shared("puzzlescript/corpus"), ".txt");
    let solve = |algorithm| {
        let mut command = folder.command(&["solve", "--json", "--max-states", "1000", "--time", "0.1"]);
        Output::of(command.args(["--algorithm", algorithm]).args(&games), 40 * PATIENCE).json_lines()
    };
    let [reduced, plain] = ["auto", "bfs"].map(solve);
    assert_eq!([reduced.len(), plain.len()], [1_342; 2]);
    assert_none(
        reduced
            .iter()
            .zip(&plain)
            .flat_map(|(a, b)| [(a, b), (b, a)])
            .filter(|(claim, other)| contradicts(claim, other))
            .map(|(claim, other)| format!("{claim} against {other}")),
    );
}

#[test]
#[ignore = "needs the shared data"]
fn challenge_tells_how_often_people_fail_better_than_length_does() {
    let people = read_table(&shared("sokoban/people.tsv"));
    let folder = Folder::with(&[(FILE, &people::game(&people))]);
    let rows = Output::of(&mut folder.command(&["axes", "--json", FILE]), 20 * PATIENCE).exits(0).json();
    let [challenge, length] = ["challenge", "length"].map(|axis| {
        let figures: Vec<_> = items(&rows).iter().map(|row| row[axis].as_f64().expect("every level has it")).collect();
        people::spearman(&figures, &people::failure_rates(&people))
    });
    assert!(challenge >= length + 0.15, "{challenge} against {length}");
}

#[test]
#[ignore = "needs the shared data"]
fn no_use_of_a_rule_contradicts_a_win_on_the_official_engine() {
    let folder = Folder::with(&[]);
    let cases = read_json_lines(&shared("puzzlescript/traces.jsonl"));
    assert_eq!(cases.len(), 167);
    assert_none(cases.iter().flat_map(|case| {
        let mut command =
            folder.command(&["analyse", "--json", "--time", "0.3", "--level", &case["level"].to_string()]);
        let game = shared("puzzlescript").join(case["game"].as_str().unwrap());
        // The opening turn is not in the official trace.
        let has_opening = read(&game).to_lowercase().contains("run_rules_on_level_start");
        let level = Output::of(command.arg(game), PATIENCE).exits(0).json();
        let is_wrong =
            |rule: &&Value| match items(&case["fired"]).iter().any(|lines| items(lines).contains(&rule["line"])) {
                true => rule["use"] == "never",
                false => rule["use"] == "needed" && !has_opening,
            };
        let describe = |rule| format!("{} level {}: {rule}", case["game"], case["level"]);
        Vec::from_iter(items(&level["rules"]).iter().filter(is_wrong).map(describe))
    }));
}

#[test]
#[ignore = "needs the shared data"]
fn the_trace_of_each_move_has_the_rules_that_fire_on_the_official_engine() {
    let folder = Folder::with(&[]);
    let cases = read_json_lines(&shared("puzzlescript/traces.jsonl"));
    assert_eq!(cases.len(), 167);
    assert_none(cases.iter().filter_map(|case| {
        let (level, moves) = (case["level"].to_string(), case["moves"].as_str().unwrap());
        let mut command = folder.command(&["play", "--json", "--trace", "--level", &level, "--moves", moves]);
        let game = shared("puzzlescript").join(case["game"].as_str().unwrap());
        let end = Output::of(command.arg(game), PATIENCE).exits(0).json();
        let lines =
            |entry: &Value| BTreeSet::from_iter(items(&entry["fired"]).iter().map(|firing| firing["line"].as_u64()));
        let fired = json!(Vec::from_iter(items(&end["trace"]).iter().map(lines)));
        (fired != case["fired"] || end["status"] != "won").then(|| format!("{} level {level}: {fired}", case["game"]))
    }));
}

#[test]
#[ignore = "needs the shared data"]
fn unusual_published_games_play() {
    let folder = Folder::with(&[]);
    for name in ["The_Dragon's_Gold", "The_Overtaking", "An_Auspicious_Day_v0.2.1", "A_Plaid_Puzzle"] {
        let game = shared("puzzlescript/real").join(format!("{name}.txt"));
        let end = Output::of(folder.command(&["play", "--json", "--moves", "RXU"]).arg(game), 5 * PATIENCE).exits(0);
        assert_eq!(end.json()["status"], "playing", "{name}");
    }
}
