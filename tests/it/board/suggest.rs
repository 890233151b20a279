//! `levelsmith/suggest`.

use serde_json::{Value, json};

use super::{ICE, KITCHEN, Panel, SOKOBAN, point};
use crate::support::levels::LAKE;
use crate::support::{assert_mentions, column, items, number, position, string};
use crate::transform::Level;

#[test]
fn each_edit_makes_the_board_that_its_result_shows() {
    for (file, level) in [(ICE, 1), (SOKOBAN, 2)] {
        let mut panel = Panel::open(file);
        let before = panel.board(json!({"level": level}));
        let answer = panel.ask("suggest", json!({"level": level, "script": "shuffle", "seed": 1, "candidates": 100}));
        assert_eq!(answer["version"], before["version"]);
        assert_mentions(string(&answer["summary"]), &["100 made"]);
        assert_eq!(items(&answer["results"]).len(), 4);
        for result in items(&answer["results"]) {
            panel.client.edit(&panel.uri, 0..panel.text().len(), file.1);
            panel.client.apply_text_edits(&panel.uri, &result["edit"]["documentChanges"][0]["edits"]);
            let after = panel.board(json!({"level": level}));
            assert_eq!([&after["cells"], &after["par"]], [&result["cells"], &result["length"]]);
            assert!(!column(&after["findings"], "severity").contains(&"error"), "{}", after["findings"]);
            let cells = (0..number(&after["height"])).flat_map(|y| (0..number(&after["width"])).map(move |x| (x, y)));
            let changed = cells.filter(|&(x, y)| before["cells"][y][x] != after["cells"][y][x]);
            assert_eq!(result["changed"], changed.map(|(x, y)| point(x, y)).collect::<Value>());
        }
    }
}

#[test]
fn the_editor_and_the_command_line_agree() {
    let answer = Panel::open(ICE).ask("suggest", json!({"script": "harder", "seed": 3, "candidates": 200}));
    let report = Level::ice(LAKE).transform("--preset harder --seed 3 --candidates 200").report;
    let grids =
        |answer: &Value| items(&answer["results"]).iter().map(|result| result["grid"].clone()).collect::<Value>();
    assert_ne!(grids(&answer), json!([]));
    assert_eq!([grids(&answer), answer["solved"].clone()], [grids(&report), report["solved"].clone()]);
}

#[test]
fn a_range_bounds_the_changes() {
    // The cells (2, 1) to (4, 3).
    let range = json!({"start": position(5, 7), "end": position(7, 10)});
    let answer = Panel::open((ICE.0, &format!("{LAKE}transform: choose 2 [Ice] -> [Wall]\n")))
        .ask("suggest", json!({"script": "own", "range": range}));
    assert_eq!(answer["distinct"], 9 * 8 / 2);
    let mut changed = items(&answer["results"]).iter().flat_map(|result| items(&result["changed"]));
    assert!(changed.all(|cell| matches!((number(&cell["x"]), number(&cell["y"])), (2..=4, 1..=3))));
}

#[test]
fn every_script_on_offer_runs() {
    for (file, count) in [(ICE, 6), (SOKOBAN, 7)] {
        let mut panel = Panel::open(file);
        let board = panel.board(json!({}));
        let scripts = column(&board["scripts"], "name");
        assert_eq!(scripts.len(), count, "{scripts:?}");
        for script in scripts {
            assert!(panel.ask("suggest", json!({"script": script, "candidates": 8}))["results"].is_array());
        }
    }
}

#[test]
fn what_cannot_be_run_is_refused() {
    let mut panel = Panel::open(ICE);
    assert_mentions(&panel.refusal("suggest", json!({"script": "herder"})), &["herder"]);
    assert_mentions(&panel.refusal("suggest", json!({"script": "own"})), &["rules"]);
    assert_mentions(&panel.refusal("suggest", json!({"script": "backward"})), &["Crate"]);
    let name = json!({"start": position(0, 0), "end": position(0, 4)});
    assert_mentions(&panel.refusal("suggest", json!({"script": "polish", "range": name})), &["selection"]);
    assert!(!Panel::open(KITCHEN).refusal("suggest", json!({"script": "polish"})).is_empty());
}
