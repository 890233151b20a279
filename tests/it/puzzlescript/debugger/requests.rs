//! Stepping, breakpoints and the cause of a change, as a client asks for them.

use serde_json::{Value, json};

use super::{ask, line};
use crate::puzzlescript::{PUSH, URI, editing, game};
use crate::support::levels::{ECHO, LAKE};
use crate::support::{Client, assert_mentions, column, items, number, string};

#[test]
fn the_changes_of_the_steps_lead_from_one_board_of_play_to_the_next() {
    let mut client = editing(ECHO);
    let trace = ask(&mut client, "trace", json!({"keys": "R"}));
    assert_eq!(column(&trace["steps"], "kind"), ["start", "rule", "movement", "rule", "end"]);
    assert_eq!(trace["cells"], ask(&mut client, "play", json!({"keys": ""}))["cells"]);
    let mut cells = trace["cells"].clone();
    for change in items(&trace["steps"]).iter().flat_map(|step| items(&step["changes"])) {
        cells[number(&change["y"])][number(&change["x"])] = change["sprites"].clone();
    }
    assert_eq!(cells, ask(&mut client, "play", json!({"keys": "R"}))["cells"]);

    let [push, movement] = [1, 2].map(|index| &trace["steps"][index]);
    assert_eq!([&push["line"], &push["cells"]], [&json!(73), &json!([{"x": 1, "y": 1}, {"x": 2, "y": 1}])]);
    assert_eq!([&push["changes"][0]["glyph"], &push["changes"][0]["movements"]], [&json!("*"), &json!(["right"])]);
    assert_eq!(movement["moves"][1], json!({"x": 2, "y": 1, "direction": "right", "isBlocked": false}));
}

#[test]
fn the_screen_goes_to_where_a_rule_fires() {
    let mut client = editing(&format!("flickscreen 3x1\n{}", game("[ Wall ] -> [ ]", &["P*O..#"])));
    let trace = ask(&mut client, "trace", json!({"keys": "L"}));
    assert_eq!([0, 1, 2].map(|index| number(&trace["steps"][index]["screen"]["x"])), [0, 3, 0]);
}

#[test]
fn a_breakpoint_stops_a_run_after_the_key_that_fires_its_rule() {
    let text = game(PUSH, &["P.*...O"]);
    let (mut client, push) = (editing(&text), line(&text, PUSH));
    let mut play = |keys: &str, from: usize, lines: Value| {
        let state = ask(&mut client, "play", json!({"keys": keys, "breakFrom": from, "breakpoints": lines}));
        (state["stoppedAt"].clone(), string(&state["moves"]).to_owned())
    };
    let stop = |keys: usize| (json!({"keys": keys, "line": push}), "R".repeat(keys));
    assert_eq!(play("RRRR", 0, json!([1, push])), stop(2));
    assert_eq!(play("RRRR", 2, json!([push])), stop(3));
    assert_eq!(play("RRRR", 0, json!([push])), stop(2));
    assert_eq!(play("RRZ", 2, json!([push])), (Value::Null, "R".to_owned()));
    assert_eq!(play("RRRR", 0, json!([1])), (Value::Null, "RRRR".to_owned()));
}

#[test]
fn a_breakpoint_stops_the_opening_turn_only_before_the_first_key() {
    let text = format!("run_rules_on_level_start\n{}", game("[ Wall ] -> [ ]", &["P.*O#"]));
    let (mut client, rule) = (editing(&text), line(&text, "[ Wall ]"));
    let mut stop =
        |keys: &str| ask(&mut client, "play", json!({"keys": keys, "breakpoints": [rule]}))["stoppedAt"].take();
    assert_eq!([stop(""), stop("R")], [json!({"keys": 0, "line": rule}), Value::Null]);
}

#[test]
fn pointing_at_a_cell_names_what_last_changed_it() {
    let mut client = editing(ECHO);
    let mut who = |keys: &str, x: usize, step: Option<usize>| {
        let answer = ask(&mut client, "who", json!({"keys": keys, "cell": {"x": x, "y": 1}, "step": step}));
        format!("{} {}", answer["line"], string(&answer["text"]))
    };
    assert_eq!(who("RUU", 3, None), "79 At (3,1) in move 1, line 79 removed the Crate and the Pit.");
    assert_eq!(who("R", 3, Some(2)), "73 At (3,1) in move 1, the Crate moved in because of line 73.");
    assert_eq!(who("R", 2, Some(1)), "73 At (2,1) in move 1, line 73 made the Crate move right.");
    assert_eq!(who("RR", 3, None), "null At (3,1) in move 2, the Player moved in because of the key.");
    assert_eq!(who("RRZ", 3, None), who("R", 3, None));
    assert_eq!(who("RR!", 3, None), "null Nothing has changed (3,1) since the level started.");
    let outside = json!({"uri": URI, "cell": {"x": 7, "y": 1}});
    assert_mentions(&client.refusal("levelsmith/who", outside), &["(7,1) is not on the board"]);
}

#[test]
fn a_cancelled_turn_changes_nothing() {
    let mut client = editing(&game("[ Crate ] -> [ Wall ]\nlate [ Wall ] -> cancel", &["P*O"]));
    assert_eq!(ask(&mut client, "who", json!({"keys": "R", "cell": {"x": 1, "y": 0}}))["line"], Value::Null);
    assert_eq!(ask(&mut client, "who", json!({"keys": "R", "cell": {"x": 1, "y": 0}, "step": 1}))["line"], 48);
}

#[test]
fn only_puzzlescript_has_rules_to_debug() {
    assert_eq!(ask(&mut editing(ECHO), "board", json!({}))["ruleLines"], json!([73, 75, 77, 79, 81, 83, 85]));
    let (mut client, uri) = (Client::start(), "file:///nowhere/lake.ice.yaml");
    client.check(uri, LAKE);
    assert_eq!(client.request("levelsmith/board", json!({"uri": uri}))["ruleLines"], Value::Null);
    for request in ["trace", "why", "who", "fire"] {
        let params = json!({"uri": uri, "line": 1, "cell": {"x": 0, "y": 0}});
        assert_mentions(&client.refusal(&format!("levelsmith/{request}"), params), &["only a PuzzleScript game"]);
    }
}
