//! `solve`: its three answers, its limits and its algorithms.

use serde_json::{Value, json};

use super::folder_with;
use crate::support::levels::{ENDLESS, LAKE, LAKE_MOVES, SLOW, SLOW_MOVES, UNSOLVABLE, lake_with};
use crate::support::{Folder, assert_mentions};

#[test]
fn people_see_the_verdict_and_the_moves() {
    assert_mentions(&folder_with(LAKE).run(&["solve", "lake.ice.yaml"]).exits(0).stdout, &["11 moves", LAKE_MOVES]);
    assert_mentions(&folder_with(UNSOLVABLE).run(&["solve", "lake.ice.yaml"]).exits(1).stdout, &["unsolvable"]);
    let output = folder_with(ENDLESS).run(&["solve", "lake.ice.yaml", "--max-states", "1000"]).exits(1);
    assert_mentions(&output.stdout, &["unknown", "no solution within"]);
}

#[test]
fn json_describes_a_solved_level() {
    let answer = solve(LAKE, &[], 0);
    let expected = json!({
        "file": "lake.ice.yaml", "level": "lake", "status": "solved",
        "length": 11, "moves": LAKE_MOVES, "optimal": true, "solutions": 2,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&answer[key], value, "{key} in {answer}");
    }
    assert!(answer["states"].as_u64() > Some(0) && answer["millis"].is_number(), "{answer}");
}

#[test]
fn par_and_solution_do_not_sway_the_solver() {
    assert_eq!(solve(&lake_with("par: 11", "par: 2").replace(LAKE_MOVES, "R"), &[], 0)["moves"], LAKE_MOVES);
}

#[test]
fn an_unsolvable_level_has_no_moves() {
    let answer = solve(UNSOLVABLE, &[], 1);
    assert_eq!(answer["status"], "unsolvable");
    assert!(answer["moves"].is_null() && answer["length"].is_null(), "{answer}");
}

#[test]
fn a_spent_budget_is_unknown_with_a_true_lower_bound() {
    let answer = solve(SLOW, &["--max-states", "1000"], 1);
    assert_eq!(answer["status"], "unknown");
    assert!((1..=23).contains(&answer["lower_bound"].as_u64().unwrap()), "{answer}");
    assert_mentions(answer["reason"].as_str().unwrap(), &["budget"]);
    assert_ne!(answer["optimal"], true);
    assert_eq!(solve(SLOW, &["--max-states", "1000"], 1)["lower_bound"], answer["lower_bound"], "results repeat");
}

#[test]
fn a_time_limit_ends_the_search() {
    let answer = solve(ENDLESS, &["--time", "0.05"], 1);
    assert_eq!(answer["status"], "unknown");
    assert_mentions(answer["reason"].as_str().unwrap(), &["time"]);
}

#[test]
fn the_settings_file_sets_the_limits_and_the_flag_overrides_it() {
    let folder = folder_with(SLOW);
    let args = ["solve", "--json", "lake.ice.yaml"];
    folder.write("levelsmith.toml", "[ice.budget]\ndeep = 1_000\n");
    assert_eq!(folder.run(&args).exits(1).json()["status"], "unknown");
    assert_eq!(folder.run(&[&args[..], &["--max-states", "1000000"]].concat()).exits(0).json()["moves"], SLOW_MOVES);

    folder.write("lake.ice.yaml", ENDLESS);
    folder.write("levelsmith.toml", "[ice.budget]\nmemory_mib = 2\n");
    assert_mentions(folder.run(&args).exits(1).json()["reason"].as_str().unwrap(), &["memory"]);
}

#[test]
fn every_algorithm_wins_and_claims_optimal_only_when_it_is() {
    for algorithm in ["auto", "bfs", "astar", "greedy"] {
        let answer = solve(LAKE, &["--algorithm", algorithm], 0);
        let moves = answer["moves"].as_str().unwrap();
        assert_eq!(answer["length"], moves.len(), "{algorithm}");
        assert!(answer["optimal"] == true || algorithm == "greedy", "{algorithm}: {answer}");
        assert!(answer["optimal"] == false || moves.len() == 11, "{algorithm}: {answer}");
        // A losing solution is an error; a long one is only a warning.
        folder_with(&lake_with(LAKE_MOVES, moves)).run(&["validate", "."]).exits(0);
        assert_eq!(solve(UNSOLVABLE, &["--algorithm", algorithm], 1)["status"], "unsolvable", "{algorithm}");
    }
}

#[test]
fn several_files_get_a_line_each_and_the_worst_exit_code() {
    let folder = Folder::with(&[("a.ice.yaml", UNSOLVABLE), ("b.ice.yaml", LAKE), ("c.ice.yaml", "grid: 7\n")]);
    let answers = folder.run(&["solve", "--json", "a.ice.yaml", "b.ice.yaml"]).exits(1).json_lines();
    assert_eq!(answers.iter().map(|answer| &answer["status"]).collect::<Vec<_>>(), ["unsolvable", "solved"]);

    let output = folder.run(&["solve", "--json", "c.ice.yaml", "b.ice.yaml"]).exits(2);
    assert!(output.json_lines().iter().any(|answer| answer["moves"] == LAKE_MOVES), "{output:#?}");
    assert_mentions(&output.stderr, &["c.ice.yaml"]);
}

#[test]
fn a_level_that_cannot_be_searched_says_why() {
    for (level, rule) in [(lake_with("#S ", "#S?"), "UNKNOWN_TILE"), (lake_with("#S", "# "), "START_COUNT")] {
        assert_mentions(&folder_with(&level).run(&["solve", "lake.ice.yaml"]).exits(2).stderr, &[rule]);
    }
    assert_mentions(&Folder::with(&[]).run(&["solve", "gone.ice.yaml"]).exits(2).stderr, &["gone.ice.yaml"]);
}

#[test]
fn an_ice_file_has_only_level_1() {
    assert_eq!(solve(LAKE, &["--level", "1"], 0)["length"], 11);
    assert_mentions(&folder_with(LAKE).run(&["solve", "lake.ice.yaml", "--level", "2"]).exits(2).stderr, &["level 2"]);
}

#[track_caller]
fn solve(level: &str, flags: &[&str], code: i32) -> Value {
    folder_with(level).run(&[&["solve", "--json", "lake.ice.yaml"], flags].concat()).exits(code).json()
}

#[cfg(unix)]
#[test]
fn a_search_ends_when_nothing_reads_its_result() {
    use std::io::{BufRead, BufReader};

    use crate::support::levels::{ENDLESS, LAKE};
    use crate::support::{Folder, PATIENCE, wait_for_exit};

    let folder = Folder::with(&[("a.ice.yaml", LAKE), ("b.ice.yaml", ENDLESS)]);
    for command in ["solve", "analyse"] {
        let mut command =
            folder.command(&[command, "a.ice.yaml", "b.ice.yaml", "--json", "--max-states", "2000000000"]);
        let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
        let first_line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(first_line.contains("a.ice.yaml"), "{first_line}");
        // The second level would end as unknown, which `solve` reports with 1.
        assert_eq!(wait_for_exit(&mut child, PATIENCE).code(), Some(0));
    }
}
