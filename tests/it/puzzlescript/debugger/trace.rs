//! `play --trace`.

use expect_test::expect;
use serde_json::{Value, json};

use super::{FALL, line, printed};
use crate::puzzlescript::{BLINK, FILE, PUSH, folder_with, game, play};
use crate::support::levels::LAKE;
use crate::support::{Folder, assert_mentions, items};

fn trace(game: &str, moves: &str) -> Value {
    play(game, moves, &["--trace"])["trace"].take()
}

/// The steps that are printed before the board.
fn steps(rules: &str, level: &str, moves: &str) -> String {
    printed(&game(rules, &[level]), moves, &["--trace"]).rsplit_once("\n\n").unwrap().0.to_owned()
}

#[test]
fn a_firing_has_the_direction_and_the_cells_of_the_rule_as_it_is_written() {
    let text = game(PUSH, &["O.*P*. ......"]);
    let push =
        |direction, cells| json!([{"line": line(&text, PUSH), "turn": 0, "direction": direction, "cells": cells}]);
    let expected = json!([
        {"move": "R", "fired": push("right", [[3, 0], [4, 0]])},
        {"move": "L", "fired": []},
        {"move": "L", "fired": push("left", [[3, 0], [2, 0]])},
        {"move": "Z", "fired": []},
    ]);
    assert_eq!(trace(&text, "rl←z"), expected);
}

#[test]
fn there_is_an_entry_for_each_key_up_to_the_win_and_the_opening_turn_is_apart() {
    let text = format!("run_rules_on_level_start\n{}", game(&format!("{PUSH}\n[ Wall ] -> [ ]"), &["P*O#"]));
    let end = play(&text, "RRR", &["--trace"]);
    assert_eq!(items(&end["trace"]).len(), 1);
    assert_eq!(
        end["opening"],
        json!({"fired": [{"line": line(&text, "[ Wall ]"), "turn": 0, "direction": "up", "cells": [[3, 0]]}]})
    );
    assert_eq!(play(&text, "R", &[]).get("trace"), None);
}

#[test]
fn a_rule_that_only_makes_a_sound_fires_and_one_that_changes_nothing_does_not() {
    let text = game("[ > Player | Wall ] -> sfx0\n[ Wall ] -> [ Wall ]", &["P#*O"]).replace("Crate move", "sfx0");
    assert_eq!(
        trace(&text, "R")[0]["fired"],
        json!([{"line": line(&text, "-> sfx0"), "turn": 0, "direction": "right", "cells": [[0, 0], [1, 0]]}])
    );
}

#[test]
fn each_again_turn_is_traced_and_the_trial_of_one_more_is_not() {
    expect![[r#"
        Move 1: right
          The key makes the Player at (0,0) move right.
          Line 48 (right) makes the Crate at (1,0) move right, and asks for `again`.
          2 objects move.
            The Player at (0,0) moves right.
            The Crate at (1,0) moves right.
          Line 50 (late) matches at (3,0), and asks for `checkpoint`.
          The turn ends at a checkpoint, and line 48 has asked for another.
          Another turn starts, without a key.
          Line 49 (down) makes the Crate at (2,0) move down, and asks for `again`.
          The Crate at (2,0) moves down.
          Line 50 (late) matches at (3,0), and asks for `checkpoint`.
          The turn ends at a checkpoint, since `again` goes on only while one turn and the next both change the board."#]].assert_eq(&steps(
        &format!("{PUSH} again\n{FALL} again\nlate [ Target ] -> checkpoint"),
        "P*.O ##.#",
        "R",
    ));
}

#[test]
fn a_blocked_rigid_group_is_taken_back() {
    let rules = format!("rigid {PUSH}\n+ rigid [ moving Crate | Crate ] -> [ moving Crate | moving Crate ]");
    expect![[r#"
        Move 1: right
          The key makes the Player at (0,0) move right.
          Line 48 (right) makes the Crate at (1,0) move right.
          Line 49 (down) makes the Crate at (1,1) move right.
          Of 3 objects, 2 cannot move.
            The Player at (0,0) cannot move right: the Crate at (1,0) is in the same collision layer (line 43).
            The Crate at (1,0) cannot move right: the Wall at (2,0) is in the same collision layer (line 43).
            The Crate at (1,1) moves right.
          A rigid movement was blocked, so the turn starts again without lines 48 and 49.
          The Player at (0,0) cannot move right: the Crate at (1,0) is in the same collision layer (line 43).
          The turn ends."#]]
    .assert_eq(&steps(&rules, "P*#O .*..", "R"));
}

#[test]
fn commands_undo_and_the_edge_are_told() {
    let rules = "[ action Player ] -> restart\nlate [ Player Target ] -> cancel";
    expect![[r#"
        Move 1: right
          The key makes the Player at (0,0) move right.
          The Player at (0,0) moves right.
          The turn ends.

        Move 2: right
          The key makes the Player at (1,0) move right.
          The Player at (1,0) moves right, onto Target in another collision layer.
          Line 49 (late) matches at (2,0), and asks for `cancel`.
          Line 49 cancels the turn, so all that it did is taken back.

        Move 3: up
          The key makes the Player at (1,0) move up.
          The Player at (1,0) cannot move up, off the board.
          The turn ends.

        Move 4: action
          The key gives the Player at (1,0) `action`.
          Line 48 matches at (1,0), and asks for `restart`.
          Nothing moves.
          Line 48 restarts the level.

        Move 5: undo
          Undo takes the board back, and no rule runs."#]]
    .assert_eq(&steps(rules, "P.O*", "RRUXZ"));
}

#[test]
fn a_long_trace_says_that_it_is_cut_and_still_has_every_rule() {
    let level = format!("P{}#", ".".repeat(118));
    let flicker = "[ Background no Target ] -> [ Background Target ]\n[ Target ] -> [ ]";
    let walk = "right [ stationary Player | no Solid ] -> [ > Player | ] again";
    let arrive = "late right [ Player | Wall ] -> checkpoint";
    let text = game(&[flicker, walk, arrive].join("\n"), &[&level]).replace("all Target on Crate", "no Player");
    let cut = &trace(&text, ".")[0];
    assert_eq!(cut["cut"], true);
    assert!(items(&cut["fired"]).len() <= 10_001);
    assert_eq!(items(&cut["fired"]).last().unwrap()["line"], line(&text, arrive));
    assert_eq!(play(&text, ".", &["--trace"])["board"], play(&text, ".", &[])["board"]);
    assert_mentions(&printed(&text, ".", &["--trace"]), &["The trace is cut"]);
}

#[test]
fn a_rule_with_countless_matches_is_one_step() {
    let rule =
        "[ Background ] [ Background ] [ Background no Target ] -> [ Background ] [ Background ] [ Background Target ]";
    let level = format!("P*{}", ".".repeat(58));
    assert_mentions(&steps(rule, &level, "."), &["has too many matches to list, and changes 60 cells"]);
}

#[test]
fn a_move_that_never_ends_says_so() {
    assert_mentions(&steps(BLINK, "P*O#", "L"), &["`again` never stops"]);
}

#[test]
fn tracing_needs_moves_and_a_game_with_rules() {
    let refusal =
        Folder::with(&[("a.ice.yaml", LAKE)]).run(&["play", "a.ice.yaml", "--moves", "R", "--trace"]).exits(2);
    assert_mentions(&refusal.stderr, &["only a PuzzleScript game"]);
    assert_mentions(&folder_with(&game(PUSH, &["P*O"])).run(&["play", FILE, "--trace"]).exits(2).stderr, &["--moves"]);
}
