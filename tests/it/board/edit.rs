//! `levelsmith/edit`.

use serde_json::{Value, json};

use super::{ICE, KITCHEN, Panel, SOKOBAN, point};
use crate::support::levels::{CAFE, LAKE, LAKE_MOVES, cafe_with, lake_with, replaced, shed_with};
use crate::support::{Saved, assert_mentions, number, string};

impl Panel {
    /// Asks for an edit and applies it.
    #[track_caller]
    fn edit(&mut self, params: Value) -> &str {
        let edit = self.ask("edit", params);
        self.client.apply(&edit);
        self.text()
    }
}

fn paint(character: char, cells: &[(usize, usize)]) -> Value {
    json!({"paint": {"character": character, "cells": cells.iter().map(|&(x, y)| point(x, y)).collect::<Vec<_>>()}})
}

#[test]
fn a_stroke_changes_just_its_cells() {
    let cases =
        [(ICE, "#S     ~ #", "#S ##  ~ #"), (KITCHEN, "#L.P.C.TB#", "#L.##C.TB#"), (SOKOBAN, "#P*.O#", "#P*###")];
    for ((name, text), old, new) in cases {
        for saved in [Saved::Plain, Saved::Crlf] {
            let mut panel = Panel::open((name, &saved.text(text)));
            assert_eq!(panel.edit(paint('#', &[(3, 1), (4, 1), (3, 1)])), saved.text(&replaced(text, old, new)));
        }
    }
}

#[test]
fn the_verdict_follows_a_stroke() {
    let mut panel = Panel::open(ICE);
    panel.edit(paint(' ', &[(1, 5)]));
    assert_mentions(string(&panel.board(json!({}))["verdict"]), &["8 moves"]);
    let mut panel = Panel::open(SOKOBAN);
    panel.edit(paint('#', &[(3, 1)]));
    assert_mentions(string(&panel.board(json!({}))["verdict"]), &["unsolvable"]);
}

#[test]
fn the_start_moves_to_the_end_of_a_stroke() {
    assert_eq!(Panel::open(ICE).edit(paint('S', &[(2, 1), (3, 1)])), lake_with("#S  ", "#  S"));
}

#[test]
fn a_stroke_that_changes_nothing_is_no_edit() {
    for file in [ICE, KITCHEN, SOKOBAN] {
        assert_eq!(Panel::open(file).ask("edit", paint('#', &[(0, 0)])), Value::Null);
    }
}

#[test]
fn rows_and_columns_come_and_go() {
    for file in [ICE, KITCHEN, SOKOBAN] {
        let mut panel = Panel::open(file);
        for (add, remove, side) in [("addRow", "removeRow", "height"), ("addColumn", "removeColumn", "width")] {
            let before = number(&panel.board(json!({}))[side]);
            panel.edit(json!({add: 1}));
            assert_eq!(panel.board(json!({}))[side], before + 1, "{add} in {}", file.0);
            assert_eq!(panel.edit(json!({remove: 1})).split("solution").next(), file.1.split("solution").next());
            assert_eq!(panel.board(json!({}))[side], before);
        }
    }
}

#[test]
fn spawns_follow_their_cells_and_guard_them() {
    let mut panel = Panel::open(KITCHEN);
    assert_mentions(&panel.refusal("edit", json!({"removeRow": 2})), &["spawn"]);
    assert_mentions(panel.edit(json!({"addColumn": 1})), &["spawns: [[2, 2], [4, 2]]"]);
}

#[test]
fn only_the_chosen_level_is_edited() {
    let mut stroke = paint('@', &[(1, 3)]);
    stroke["level"] = json!(2);
    assert_eq!(Panel::open(SOKOBAN).edit(stroke), shed_with("#..O#", "#@.O#"));
}

#[test]
fn a_run_is_saved_as_the_solution_only_if_it_wins() {
    let mut panel = Panel::open((ICE.0, &lake_with(&format!("solution: {LAKE_MOVES}\n"), "")));
    assert_mentions(&panel.refusal("edit", json!({"solution": "DR"})), &["do not win"]);
    assert_eq!(panel.edit(json!({"solution": LAKE_MOVES})), LAKE);
    assert_eq!(Panel::open(SOKOBAN).edit(json!({"solution": "RLRR"})), shed_with("solution: RR", "solution: RLRR"));
}

#[test]
fn what_is_not_on_the_board_or_in_the_palette_is_refused() {
    for file in [ICE, KITCHEN, SOKOBAN] {
        let mut panel = Panel::open(file);
        assert_mentions(&panel.refusal("edit", paint('§', &[(1, 1)])), &["§"]);
        for edit in [json!({"removeRow": 99}), json!({"addColumn": 99})] {
            assert!(!panel.refusal("edit", edit).is_empty());
        }
    }
}

#[test]
fn a_character_that_yaml_treats_specially_is_painted_safely() {
    let quoted = cafe_with("tiles:\n", "tiles:\n  '\"': {kind: counter}\n");
    let mut panel = Panel::open((KITCHEN.0, &quoted));
    panel.edit(paint('"', &[(5, 3)]));
    let counter = Panel::open((KITCHEN.0, CAFE)).board(json!({}))["cells"][3][3].take();
    assert_eq!(panel.board(json!({}))["cells"][3][5], counter);
}
