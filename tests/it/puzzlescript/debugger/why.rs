//! Why a rule did not fire, or what became of its work.

use expect_test::{Expect, expect};
use serde_json::json;

use super::{FALL, ask, line, printed};
use crate::puzzlescript::{FILE, PUSH, SHOVE, URI, editing, folder_with, game, play};
use crate::support::levels::{ECHO, replaced};
use crate::support::{assert_mentions, items, repository};

/// What is printed after the board about the rule that starts with some text.
fn why(text: &str, moves: &str, rule: &str) -> String {
    printed(text, moves, &["--why", &line(text, rule).to_string()]).split_once("\n\n").unwrap().1.to_owned()
}

/// Applies the first fix for a rule in an editor.
#[track_caller]
fn fixed(text: &str, moves: &str, rule: &str) -> String {
    let mut client = editing(text);
    let answer = ask(&mut client, "why", json!({"keys": moves, "line": line(text, rule)}));
    client.apply(&answer["fixes"][0]["edit"]);
    client.text(URI).to_owned()
}

/// Checks the explanation of a mistake that keeps some moves from winning, and that they win after its first fix.
#[track_caller]
fn mends(text: &str, moves: &str, rule: &str, explanation: Expect) {
    assert_eq!(play(text, moves, &[])["status"], "playing");
    explanation.assert_eq(&why(text, moves, rule));
    assert_eq!(play(&fixed(text, moves, rule), moves, &[])["status"], "won");
}

#[test]
fn a_shadowed_rule_names_the_term_and_the_earlier_rule() {
    expect![[r#"
        Line 85 did not fire in move 1.
          Reading right from (1,1), the Crate at (2,1) is not stationary: line 73 made it move right.
          It matches until line 73 fires, and rules run from the top down.
          fix: Move the rule above line 73
    "#]]
    .assert_eq(&why(ECHO, "R", "[ > Player | stationary Crate ]"));
    let record = &play(ECHO, "R", &["--why", "85"])["why"];
    let first = json!({"text": record["reasons"][0]["text"], "line": 73, "cells": [[1, 1], [2, 1]], "culprit": [2, 1]});
    assert_eq!((&record["fired"], &record["reasons"][0]), (&json!(false), &first));
    assert_eq!(record["fixes"], json!(["Move the rule above line 73"]));
}

#[test]
fn rules_in_the_wrong_order() {
    mends(
        &game(&format!("{SHOVE}\n{PUSH}"), &["P**O"]),
        "R",
        SHOVE,
        expect![[r#"
        Line 48 did not fire in move 1.
          Reading right from (1,0), the Crate at (1,0) is not moving right (`>`).
          It matches once line 49 fires, but rules run from the top down, so it has run by then.
          fix: Move the rule below line 49
    "#]],
    );
}

#[test]
fn an_object_in_the_wrong_layer() {
    let text =
        replaced(&game(PUSH, &["P*O"]), "Target\nSolid\n", "Solid, Target\n").replace("@ = Crate and Target", "");
    expect![[r#"
        Line 47 fired in move 1.
          Line 47 (right) makes the Crate at (1,0) move right.
          Then the Crate at (1,0) cannot move right: the Target at (2,0) is in the same collision layer (line 42).
    "#]]
    .assert_eq(&why(&text, "R", PUSH));
    assert_mentions(&why(&text, "R", PUSH), &[&format!("line {}", line(&text, "Solid, Target"))]);

    let text = replaced(&game(PUSH, &["P*#O"]), "Target\nSolid\n", "Target\nPlayer, Wall\nCrate\n");
    expect![[r#"
        Line 49 fired in move 1.
          Line 49 (right) makes the Crate at (1,0) move right.
          Then the Crate at (1,0) moves right, onto Wall in another collision layer.
    "#]]
    .assert_eq(&why(&text, "R", PUSH));
}

#[test]
fn a_missing_late() {
    let rule = "[ Crate Target ] -> [ ]";
    let text = game(&format!("{PUSH}\n{rule}"), &["P*O"]).replace("all Target on Crate", "no Crate");
    mends(
        &text,
        "R",
        rule,
        expect![[r#"
        Line 49 did not fire in move 1.
          There is no Crate at (2,0), only Target.
          It matches once objects move, but only a `late` rule runs after that.
          fix: Make the rule `late`
    "#]],
    );
}

#[test]
fn the_manual_shows_what_is_printed() {
    let manual = std::fs::read_to_string(repository("docs/debugger.md")).unwrap();
    assert_mentions(&manual, &[&printed(&replaced(ECHO, "late [", "["), "R", &["--trace", "--why", "79"])]);
}

#[test]
fn a_wrong_direction() {
    mends(
        &game(&format!("horizontal {PUSH}"), &["P * O"]),
        "D",
        PUSH,
        expect![[r#"
        Line 48 did not fire in move 1.
          It would match reading down from (0,0), but it only runs left and right.
          Reading left from (0,0), the Player at (0,0) is not moving left (`>`): the key made it move down; and the board ends after (0,0).
          Reading right from (0,0), the Player at (0,0) is not moving right (`>`): the key made it move down; and the board ends after (0,0).
          fix: Run the rule in every direction
          fix: Run the rule down instead
    "#]],
    );
    let pull = PUSH.replace(" > ", " < ");
    mends(
        &game(&pull, &["P*O"]),
        "R",
        &pull,
        expect![[r#"
        Line 48 did not fire in move 1.
          Reading right from (0,0), the Player at (0,0) is not moving left (`<`): the key made it move right.
          fix: Swap `<` and `>` in the rule
    "#]],
    );
}

#[test]
fn rules_that_are_written_for_each_direction_are_left_so() {
    let text = game("right [ Player | Wall ] -> win\nleft [ Player | Wall ] -> checkpoint", &["#P*O"]);
    assert!(!why(&text, ".", "right [ Player").contains("only runs"));
    assert_mentions(&why(&text.replace("left [ Player |", "[ Player |"), ".", "right [ Player"), &["only runs right"]);
}

#[test]
fn again_is_not_offered_where_it_would_never_stop() {
    let swap = "[ stationary Crate ] [ stationary Wall ] -> [ action Wall ] [ action Crate ]";
    let explanation = why(&game(swap, &["P.#*O"]), ".", swap);
    assert!(explanation.contains("`again`") && !explanation.contains("fix"), "{explanation}");
}

#[test]
fn a_forgotten_again() {
    let text = game(&format!("{PUSH}\n{FALL}"), &["P*. ##. ##O"]);
    expect![[r#"
        Line 49 did not fire in move 1.
          Reading down from (2,0), there is no Crate at (2,0).
          It matches once objects move, but it has run by then.
          In another turn it would fire at (2,0), even without a key, but no rule asked for one with `again`.
          fix: Add `again` to line 48
    "#]]
    .assert_eq(&why(&text, "R", FALL));
    mends(
        &fixed(&text, "R", FALL),
        "R",
        FALL,
        expect![[r#"
        Line 49 fired in move 1.
          Line 49 (down) makes the Crate at (2,0) move down.
          Then the Crate at (2,0) moves down.
          In another turn it would fire at (2,1), even without a key, but no rule asked for one with `again`.
          fix: Add `again` to line 49
    "#]],
    );
}

#[test]
fn a_late_rule_that_comes_too_late() {
    let rule = "late [ Player | Wall ] -> win";
    mends(
        &game(rule, &["#P.*O"]),
        "R",
        rule,
        expect![[r#"
        Line 48 did not fire in move 1.
          Reading left from (1,0), there is no Player at (1,0): it moved away because of the key.
          It matches until objects move, and a `late` rule runs after that.
          fix: Remove `late`
    "#]],
    );
}

#[test]
fn the_cause_may_lie_in_an_earlier_move_but_not_in_one_that_was_undone() {
    let rule = "[ > Player | Wall ] -> win";
    let text = game(&format!("[ action Player | Wall ] -> [ Player | ]\n{rule}"), &["P#.*O.#"]);
    assert_mentions(&why(&text, "XR", rule), &["no Wall at (1,0): line 48 removed it in move 1"]);
    assert_mentions(&why(&text, "XZ.XR", rule), &["removed it in move 4"]);
}

#[test]
fn turns_are_counted_from_one_as_in_the_editors() {
    let rule = "late [ Crate Target no Background ] -> win";
    let text = game(&format!("{PUSH} again\n{FALL} again\n{rule}"), &["P*. ##. ##. ##O"]);
    let end = play(&text, "R", &["--trace"]);
    assert_eq!(items(&end["trace"][0]["fired"]).last().unwrap()["turn"], 3);
    assert_mentions(&why(&text, "R", rule), &["In turn 4, "]);
}

#[test]
fn the_place_where_something_moved_comes_before_closer_misses_elsewhere() {
    let rule = "[ > Solid | Solid ] [ Player ] -> [ > Solid | > Solid ] [ Player ]";
    let explanation = why(&game(rule, &["***..P..O"]), "R", rule);
    assert_mentions(explanation.lines().nth(1).unwrap(), &["no Solid at (6,0)"]);
    assert_eq!(explanation.lines().count(), 2);
}

#[test]
fn work_that_is_taken_back_is_followed_up() {
    let text = game(&format!("{PUSH}\n[ > Crate | Target ] -> [ Crate | Target ]"), &["P*O"]);
    assert_mentions(&why(&text, "R", PUSH), &["Line 48 fired", "Line 49 (right) makes the Crate at (1,0) stationary"]);
    let text = game(&format!("{PUSH}\nlate [ Crate Target ] -> cancel"), &["P*O"]);
    assert_mentions(&why(&text, "R", PUSH), &["Line 49 cancels the turn"]);
}

#[test]
fn a_rule_may_have_no_chance_or_nothing_to_do() {
    let (idle, edge) = ("[ Crate ] -> [ Crate ]", "[ > Player | no Wall ] -> win");
    let text = game(&format!("{idle}\n{edge}\n[ Wall ] -> win"), &["P*O"]);
    assert_mentions(&why(&text, "L", idle), &["It matches at (1,0)", "changes something"]);
    assert_mentions(&why(&text, "L", edge), &["the board ends after (0,0)"]);
    assert_mentions(&why(&text, "L", "[ Wall ]"), &["no Wall at all"]);
    assert_mentions(&why(&text, "", idle), &["run_rules_on_level_start"]);
    assert_mentions(&why(&text, "LZ", idle), &["no rule runs"]);
}

#[test]
fn a_match_may_lose_a_draw_or_count_one_object_twice() {
    let text = game("random [ Crate ] -> [ ]\n+ [ Wall ] -> [ ]", &["P*O#"]);
    let both = why(&text, "L", "[ Crate ]") + &why(&text, "L", "[ Wall ]");
    assert_mentions(&both, &["fired", "its `random` group drew line"]);

    let rule = "[ Thing Crate ] -> win";
    let text = replaced(&game(rule, &["P*O"]), "Solid =", "Thing = Crate or Target\nSolid =");
    assert_mentions(&why(&text, "L", rule), &["one object for two terms"]);
}

#[test]
fn a_fix_that_would_not_make_the_rule_fire_is_not_offered() {
    // The rule matches before the push, but would change nothing there.
    let rule = "[ > Player | stationary Crate ] -> [ > Player | Crate ]";
    let text = game(&format!("{PUSH}\n{rule}"), &["P*.O"]);
    let record = &play(&text, "R", &["--why", &line(&text, rule).to_string()])["why"];
    assert_mentions(&record["reasons"].to_string(), &["It matches until"]);
    assert!(items(&record["fixes"]).is_empty());
}

#[test]
fn a_moved_rule_keeps_its_comment_and_the_files_line_ends() {
    let crlf = |rules: String| game(&rules, &["P**O"]).replace('\n', "\r\n");
    let shove = format!("  {SHOVE} (in a row,\nof any length)");
    assert_eq!(fixed(&crlf(format!("{shove}\n{PUSH} (one)")), "R", SHOVE), crlf(format!("{PUSH} (one)\n{shove}")));
}

#[test]
fn a_line_without_a_rule_is_refused() {
    let refusal = folder_with(ECHO).run(&["play", FILE, "--moves", "R", "--why", "72"]).exits(2);
    assert_mentions(&refusal.stderr, &["no rule on line 72", "line 73"]);
    assert_eq!(refusal.stdout, "");
}
