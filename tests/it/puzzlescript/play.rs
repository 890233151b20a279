//! `play --moves`, for both games that can be played.

use std::collections::HashSet;

use serde_json::json;

use super::{BLINK, FILE, PUSH, folder_with, game, play};
use crate::support::levels::{BOOK, CAFE, LAKE, LAKE_MOVES, SHED, shed_with};
use crate::support::{Folder, assert_mentions};

#[test]
fn the_board_is_rows_of_cells_of_sorted_names() {
    let end = play(&game(PUSH, &["P*O ##."]), "R", &[]);
    let board = json!([
        [["background"], ["background", "player"], ["background", "crate", "target"]],
        [["background", "wall"], ["background", "wall"], ["background"]],
    ]);
    assert_eq!([&end["status"], &end["length"], &end["board"]], [&json!("won"), &json!(1), &board]);
}

#[test]
fn play_stops_at_the_first_win() {
    assert_eq!(play(SHED, "R", &[])["status"], "playing");
    assert_eq!(play(SHED, "RRLL", &[]), play(SHED, "RR", &[]));
}

#[test]
fn levels_count_boards_but_not_messages() {
    assert_eq!(play(SHED, "RR", &["--level", "1"])["status"], "won");
    assert_eq!(play(SHED, "RDLDR", &["--level", "2"])["status"], "won");
}

#[test]
fn undo_restart_and_an_empty_turn_do_their_jobs() {
    let board = |moves| play(SHED, moves, &["--level", "2"])["board"].take();
    assert_ne!(board("RD"), board("R"));
    for (moves, same) in [("RDZ", "R"), ("RDZZZ", ""), ("RD!", ""), ("RD!Z", "RD"), ("RUZ", ""), ("R.XD", "RD")] {
        assert_eq!(board(moves), board(same), "{moves}");
    }
}

#[test]
fn the_win_command_needs_no_condition() {
    let text = game("[ action Player ] -> win", &["P.O"]);
    assert_eq!([&play(&text, "R", &[])["status"], &play(&text, "X", &[])["status"]], ["playing", "won"]);
}

#[test]
fn a_seed_repeats_a_random_game() {
    let text = game("random [ no Solid ] -> [ Wall ]", &["P...... ....... ......O"]);
    let board = |seed| play(&text, "...", &["--seed", seed])["board"].to_string();
    assert_eq!(board("oak"), board("oak"));
    assert_eq!(HashSet::from(["oak", "ash", "elm"].map(board)).len(), 3);
}

#[test]
fn a_turn_that_never_ends_is_lost() {
    assert_eq!(play(&game(BLINK, &["P*#O"]), "X", &[])["status"], "lost");
}

#[test]
fn people_get_the_board_in_the_games_own_characters() {
    let output = folder_with(SHED).run(&["play", FILE, "--moves", "RR"]).exits(0);
    assert_mentions(&output.stdout, &["# . . P @ #", "won"]);
}

#[test]
fn an_ice_level_is_won_lost_and_taken_back() {
    let play = |level: &str, moves: &str| {
        let folder = Folder::with(&[("a.ice.yaml", level)]);
        folder.run(&["play", "a.ice.yaml", "--moves", moves, "--json"]).json()
    };
    let end = play(LAKE, &format!("{LAKE_MOVES}DD"));
    assert_eq!([&end["status"], &end["length"]], [&json!("won"), &json!(11)]);

    let level = "grid: ['S_#', '~_G']";
    let end = play(level, "DR");
    assert_eq!([&end["status"], &end["length"]], [&json!("lost"), &json!(1)]);
    let board = play(level, "R")["board"].take();
    assert!(board[0][1].as_array().unwrap().contains(&json!("player")), "{board}");
    assert!(board[0][2].as_array().unwrap().contains(&json!("wall")), "{board}");
    for moves in ["RDZ", "RD!R"] {
        assert_eq!(play(level, moves)["board"], board, "{moves}");
    }
}

#[test]
fn a_play_that_cannot_start_is_refused_with_the_reason() {
    let broken = shed_with("| Crate ]", "| Crat ]");
    let folder = Folder::with(&[(FILE, SHED), ("broken.pz", &broken), ("k/recipes.yaml", BOOK), ("k/cafe.yaml", CAFE)]);
    let cases: [(&[&str], &str); _] = [
        (&[FILE, "--moves", "RQ"], "Q"),
        (&[FILE, "--moves", "R", "--level", "3"], "2 levels"),
        (&["broken.pz", "--moves", "R"], "Crat"),
        (&["absent.pz", "--moves", "R"], "absent.pz"),
        (&["k/cafe.yaml", "--moves", "R"], "cafe.yaml"),
    ];
    for (args, reason) in cases {
        assert_mentions(&folder.run(&[&["play"], args].concat()).exits(2).stderr, &[reason]);
    }
}
