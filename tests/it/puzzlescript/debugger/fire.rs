//! The shortest play that fires a rule.

use serde_json::{Value, json};

use super::{ask, line};
use crate::puzzlescript::{ENDLESS, PUSH, SHOVE, editing, editing_with, game};
use crate::support::levels::ECHO;
use crate::support::{Client, Setup, assert_mentions, string};

/// The answer's status, level, moves and whether they are the fewest.
fn fire(client: &mut Client, params: Value) -> Value {
    let answer = ask(client, "fire", params);
    json!([answer["status"], answer["level"], answer["moves"], answer["isShortest"]])
}

#[test]
fn a_rule_is_fired_in_this_level_or_in_the_one_where_that_is_quickest() {
    let mut client = editing(ECHO);
    assert_eq!(fire(&mut client, json!({"line": 79, "level": 4})), json!(["found", 4, "RRR", true]));
    assert_eq!(fire(&mut client, json!({"line": 79, "level": 4, "anyLevel": true})), json!(["found", 1, "R", true]));
    assert_eq!(fire(&mut client, json!({"line": 75, "level": 1})), json!(["never", null, null, false]));
    assert_eq!(fire(&mut client, json!({"line": 75, "anyLevel": true})), json!(["found", 2, "X", true]));
}

#[test]
fn a_shadowed_rule_is_proven_to_fire_in_no_level() {
    let answer = ask(&mut editing(ECHO), "fire", json!({"line": 85, "anyLevel": true}));
    assert_eq!([&answer["status"], &answer["text"]], ["never", "No play of any level fires line 85."]);
}

#[test]
fn the_opening_turn_needs_no_move() {
    let text = format!("run_rules_on_level_start\n{}", game("[ Wall ] -> [ ]", &["P*O", "P*O#", "P*O#"]));
    let params = json!({"line": line(&text, "[ Wall ]"), "anyLevel": true});
    assert_eq!(fire(&mut editing(&text), params), json!(["found", 2, "", true]));
}

#[test]
fn nothing_is_proven_while_a_level_is_broken_or_the_budget_runs_out() {
    let text = game(&format!("{PUSH}\n{SHOVE}"), &["P*O", "P*?O"]);
    let answer = ask(&mut editing(&text), "fire", json!({"line": line(&text, SHOVE), "anyLevel": true}));
    assert_eq!(answer["status"], "unknown");
    assert_mentions(string(&answer["text"]), &["level 2", "errors"]);

    let rule = "[ Crate | Crate | Crate | Crate | Crate | Crate ] -> win";
    let text = game(&format!("{PUSH}\n{SHOVE}\n{rule}"), &[ENDLESS]);
    let setup = Setup::default().settings(json!({"puzzlescript": {"budget": {"normal": 10, "deep": 10}}}));
    let answer = ask(&mut editing_with(setup, &text), "fire", json!({"line": line(&text, rule)}));
    assert_eq!(answer["status"], "unknown");
    assert_mentions(string(&answer["text"]), &["the budget ran out"]);
}
