//! `levelsmith/edit`.

use serde_json::{Value, json};

use super::{ICE, KITCHEN, Panel, SOKOBAN, names_at, point};
use crate::support::levels::{CAFE, LAKE, LAKE_MOVES, cafe_with, lake_with, replaced, shed_with, shed_with_levels};
use crate::support::{Saved, assert_mentions, items, number, repository, string};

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

impl Panel {
    fn paint_object(&mut self, name: &str, x: usize, y: usize) -> &str {
        let board = self.board(json!({}));
        let object = items(&board["objects"]).iter().find(|object| object["name"] == name).unwrap();
        self.edit(json!({"paintObject": {"sprite": object["sprite"], "cells": [point(x, y)]}}))
    }

    fn names_at(&mut self, x: usize, y: usize) -> String {
        let board = self.board(json!({}));
        names_at(&board, &board, x, y).join(" ")
    }
}

fn erase(x: usize, y: usize) -> Value {
    json!({"erase": {"cells": [point(x, y), point(x, y)]}})
}

#[test]
fn an_object_replaces_only_its_layer_and_the_legend_gains_what_it_lacks() {
    let mut panel = Panel::open(SOKOBAN);
    assert_eq!(panel.paint_object("Crate", 4, 1), shed_with("#P*.O#", "#P*.@#"));
    let wanted = replaced(&shed_with("#P*.O#", "#P*.+#"), "or Crate\n", "or Crate\n+ = Target and Player\n");
    assert_eq!(panel.paint_object("Player", 4, 1), wanted);
    assert_eq!(panel.paint_object("Target", 1, 1), replaced(&wanted, "#P*.+#", "#+*.+#"));
}

#[test]
fn the_eraser_takes_off_one_object_at_a_time() {
    let mut panel = Panel::open((SOKOBAN.0, &shed_with("#P*.O#", "#P*.@#")));
    assert_eq!(panel.edit(erase(4, 1)), SOKOBAN.1);
    assert_eq!(panel.edit(erase(4, 1)), shed_with("#P*.O#", "#P*..#"));
    assert_eq!(panel.ask("edit", erase(4, 1)), Value::Null);
    assert_eq!(Panel::open(ICE).edit(erase(7, 1)), lake_with("#S     ~ #", "#S       #"));
    assert_eq!(Panel::open(KITCHEN).edit(erase(1, 1)), cafe_with("#L.P.C.TB#", "#..P.C.TB#"));
}

#[test]
fn painting_one_background_changes_no_other_cell() {
    let game = replaced(&shed_with_levels("P*O\n..."), "Background\ngreen", "Grass\ngreen\n\nSand\nyellow");
    let mut panel =
        Panel::open((SOKOBAN.0, &replaced(&game, ". = Background", "Background = Grass or Sand\n. = Grass")));
    panel.paint_object("Sand", 0, 0);
    assert_eq!([0, 1, 2].map(|x| panel.names_at(x, 0)), ["sand player", "grass crate", "grass target"]);
}

#[test]
fn painting_a_ragged_level_loses_nothing() {
    let mut panel = Panel::open((SOKOBAN.0, &shed_with_levels("P*O\n.\n...##\n.")));
    assert_eq!(panel.edit(paint('#', &[(2, 1), (0, 2)])), shed_with_levels("P*O\n..#\n#..##\n."));
}

#[test]
fn the_other_rows_keep_their_lines_and_comments_when_a_row_comes_or_goes() {
    let mut panel = Panel::open((SOKOBAN.0, &shed_with_levels("  P*O (first)\n  #.# (last)")));
    assert_eq!(panel.edit(json!({"addRow": 0})), shed_with_levels("  ...\n  P*O (first)\n  #.# (last)"));
    assert_eq!(panel.edit(json!({"removeRow": 1})), shed_with_levels("  ...\n  (first)\n  #.# (last)"));
    assert_eq!(panel.board(json!({}))["levels"], 1);
}

#[test]
fn a_hazard_stays_on_its_station_when_another_is_painted_before_it() {
    let mut panel = Panel::open(KITCHEN);
    assert_mentions(&panel.refusal("edit", erase(8, 1)), &["hazard", "burner_1"]);
    assert_mentions(panel.edit(paint('T', &[(2, 1)])), &["station: burner_2"]);
    assert_eq!(panel.edit(erase(2, 1)), CAFE);
}

#[test]
fn removing_a_row_drops_no_legend_entry() {
    let text = std::fs::read_to_string(repository("examples/kitchen/ferry.yaml")).unwrap();
    let legend = |text: &str| text.split_once("tiles:").unwrap().1.split_once("spawns:").unwrap().0.to_owned();
    assert_eq!(legend(Panel::open(("ferry.yaml", &text)).edit(json!({"removeRow": 1}))), legend(&text));
}

#[test]
fn a_game_with_no_character_for_its_background_gets_rows_of_its_commonest_floor() {
    let game = |levels| replaced(&shed_with_levels(levels), ". = Background\n", "");
    assert_eq!(Panel::open((SOKOBAN.0, &game("P*OO\n####"))).edit(json!({"addRow": 0})), game("OOOO\nP*OO\n####"));
}
