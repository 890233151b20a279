//! `solve`, on games of several levels.

use serde_json::{Value, json};

use super::{BLINK, ENDLESS, FILE, PUSH, folder_with, game};
use crate::support::assert_mentions;
use crate::support::levels::{SHED, replaced, shed_with};

#[test]
fn each_board_gets_a_line_and_a_number() {
    let answers = folder_with(SHED).run(&["solve", FILE, "--json"]).exits(0).json_lines();
    let facts =
        |answer: &Value| json!(["file", "level", "status", "length", "moves", "optimal"].map(|key| &answer[key]));
    assert_eq!(
        answers.iter().map(facts).collect::<Vec<_>>(),
        [json!([FILE, "1", "solved", 2, "RR", true]), json!([FILE, "2", "solved", 5, "RDLDR", true])]
    );
}

#[test]
fn one_level_can_be_chosen() {
    let folder = folder_with(SHED);
    assert_eq!(folder.run(&["solve", FILE, "--json", "--level", "2"]).exits(0).json()["moves"], "RDLDR");
    assert_mentions(&folder.run(&["solve", FILE, "--level", "3"]).exits(2).stderr, &["2 levels"]);
}

#[test]
fn every_algorithm_wins_but_only_breadth_first_proves_the_shortest() {
    let folder = folder_with(&game(PUSH, &["######## #...#..# #.*.*.O# #P#..#O# #......# ########"]));
    for (algorithm, is_proven) in [("auto", true), ("bfs", true), ("astar", false), ("greedy", false)] {
        let answer = folder.run(&["solve", FILE, "--json", "--algorithm", algorithm]).exits(0).json();
        assert_eq!(answer["optimal"], is_proven, "{algorithm}");
        assert!(!is_proven || answer["length"] == 21, "{algorithm}: {answer}");
        let end = folder.run(&["play", FILE, "--json", "--moves", answer["moves"].as_str().unwrap()]).json();
        assert_eq!([&end["status"], &end["length"]], [&json!("won"), &answer["length"]], "{algorithm}");
    }
}

#[test]
fn auto_keeps_a_solution_that_it_cannot_prove_shortest() {
    let text =
        game(PUSH, &["P*..............O ................. ..*.*.*.*.*.*.*.. ................. ................."]);
    let answer = solve(&text, &["--max-states", "2000"]);
    assert_eq!([&answer["status"], &answer["optimal"]], [&json!("solved"), &json!(false)]);
    assert_eq!(solve(&text, &["--max-states", "2000", "--algorithm", "bfs"])["status"], "unknown");
}

#[test]
fn action_is_an_input_unless_the_game_has_none() {
    let text = game("[ action Player | Target ] -> [ Player | Target Crate ]", &["P.O"]);
    assert_eq!(solve(&text, &[])["moves"], "RX");
    assert_eq!(solve(&format!("noaction\n{text}"), &[])["status"], "unsolvable");
}

#[test]
fn again_turns_are_free() {
    let text = game(
        &format!("{PUSH}\ndown [ stationary Crate | no Solid ] -> [ > Crate | ] again\n[ > Crate ] -> again"),
        &["P*. ##. ##. ##O"],
    );
    assert_eq!(solve(&text, &[])["moves"], "R");
}

#[test]
fn each_kind_of_win_condition_is_met() {
    let text = game(&format!("{PUSH}\nlate [ Crate | Wall ] -> [ | Wall ]"), &["O...P*O.#"]);
    let cases = [
        ("some Crate on Target", "R"),
        ("all Crate on Target", "R"),
        ("no Crate", "RR"),
        ("some Player on Target\nsome Crate", "LLLL"),
        ("some Player on Target\nno Crate on Background", "RR"),
    ];
    for (conditions, moves) in cases {
        assert_eq!(solve(&replaced(&text, "all Target on Crate", conditions), &[])["moves"], moves, "{conditions}");
    }
}

#[test]
fn one_unsolvable_level_gives_exit_code_1_and_stops_no_other() {
    let answers = folder_with(&shed_with("#P*.O#", "#*P.O#")).run(&["solve", FILE, "--json"]).exits(1).json_lines();
    assert_eq!(answers.iter().map(|answer| &answer["status"]).collect::<Vec<_>>(), ["unsolvable", "solved"]);
}

#[test]
fn a_limit_ends_the_search_as_unknown() {
    let folder = folder_with(&game(PUSH, &[ENDLESS]));
    let unknown = |flags: &[&str], reason| {
        let answer = folder.run(&[&["solve", FILE, "--json"], flags].concat()).exits(1).json();
        assert_eq!(answer["status"], "unknown");
        assert_mentions(answer["reason"].as_str().unwrap(), &[reason]);
        answer["lower_bound"].as_u64().unwrap()
    };
    assert!(unknown(&["--max-states", "2000"], "budget") > 1);
    unknown(&["--time", "0.05"], "time");
    folder.write("levelsmith.toml", "[puzzlescript.budget]\nmemory_mib = 1\n");
    unknown(&[], "memory");
}

#[test]
fn a_level_that_needs_luck_is_unknown_with_the_reason() {
    let cases = [
        game("[ Crate ] -> [ randomdir Crate ]", &["P*O"]),
        game("[ Crate ] -> [ random Solid ]", &["P*O"]),
        game("random [ action Player ] [ no Solid ] -> [ Player ] [ Crate ]", &["P.O"]),
        format!("run_rules_on_level_start\n{}", game("random [ Wall ] [ no Solid ] -> [ ] [ Crate ]", &["P#.O"])),
    ];
    for text in cases {
        let answer = folder_with(&text).run(&["solve", FILE, "--json"]).exits(1).json();
        assert_eq!(answer["status"], "unknown", "{text}");
        assert_mentions(answer["reason"].as_str().unwrap(), &["random"]);
    }
}

#[test]
fn chance_and_a_clock_that_cannot_affect_a_win_are_no_obstacle() {
    let sparkle = format!("{PUSH}\nrandom [ Background ] -> [ Spark ]\n[ Spark ] -> [ randomdir Spark ]");
    let sparkling = replaced(&game(&sparkle, &["P*.O"]), "LEGEND", "Spark\nwhite\n\nLEGEND")
        .replace("COLLISIONLAYERS", "COLLISIONLAYERS\nSpark")
        .replace("-> [ Spark ]", "-> [ Background Spark ]");
    let cases = [
        format!("realtime_interval 0.5\n{sparkling}"),
        game(&format!("random {PUSH}"), &["P*.O"]),
        format!("realtime_interval 0.5\n{}", game(&format!("{PUSH}\nlate [ Crate | Wall ] -> cancel"), &["P*.O.#"])),
    ];
    for text in cases {
        let answer = solve(&text, &[]);
        assert_eq!(
            [&answer["moves"], &answer["optimal"], &answer["realtime"]],
            [&json!("RR"), &json!(true), &json!(null)],
            "{text}"
        );
    }
}

#[test]
fn where_the_clock_matters_a_tick_is_a_move_and_no_solution_is_optimal() {
    let falls = "[ stationary Player ] [ Crate ] -> [ Player ] [ down Crate ]";
    let text = |note| format!("realtime_interval 0.5\nnoaction\n{}", game(falls, &[&format!("{note}P* #. #O")]));
    let answer = solve(&text(""), &[]);
    assert_eq!(
        [&answer["moves"], &answer["optimal"], &answer["realtime"]],
        [&json!(".."), &json!(false), &json!(true)]
    );
    let folder = folder_with(&text("(par:7)\n(solution:..)\n"));
    assert_mentions(&folder.run(&["solve", FILE]).exits(0).stdout, &["real time", "any speed"]);
    assert_eq!(folder.run(&["validate", "--json", FILE]).exits(0).findings(), [] as [Value; 0]);
    let wrong = folder_with(&text("(solution:.)\n")).run(&["validate", FILE]).exits(1);
    assert_mentions(&wrong.stdout, &["SOLUTION_INVALID"]);
}

#[test]
fn a_turn_that_repeats_itself_is_a_dead_end() {
    assert_eq!(solve(&game(BLINK, &["P*#O"]), &[])["status"], "unsolvable");
}

#[test]
fn a_game_that_does_not_compile_is_not_solved() {
    let output = folder_with(&shed_with("| Crate ]", "| Crat ]")).run(&["solve", FILE, "--json"]).exits(2);
    assert_mentions(&output.stderr, &["Crat"]);
    assert_eq!(output.stdout, "");
}

#[track_caller]
fn solve(game: &str, flags: &[&str]) -> Value {
    folder_with(game).run(&[&["solve", FILE, "--json"], flags].concat()).json()
}
