//! `levelsmith/suggest`.

use serde_json::{Value, json};

use super::{ICE, KITCHEN, Panel, SOKOBAN, point};
use crate::support::levels::{LAKE, SHED, shed_with};
use crate::support::{Client, assert_mentions, column, items, number, position, string};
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
    let answer = Panel::open(ICE).ask("suggest", json!({"script": "harder", "seed": 3, "candidates": 1500}));
    let report = Level::ice(LAKE).transform("--preset harder --seed 3 --candidates 1500").report;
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
    for (file, count) in [(ICE, 7), (SOKOBAN, 7)] {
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
    assert_mentions(&panel.refusal("suggest", json!({"script": "polish", "minLength": -1})), &["minLength", "-1"]);
    let name = json!({"start": position(0, 0), "end": position(0, 4)});
    assert_mentions(&panel.refusal("suggest", json!({"script": "polish", "range": name})), &["selection"]);
    assert!(!Panel::open(KITCHEN).refusal("suggest", json!({"script": "polish"})).is_empty());
}

#[test]
fn a_column_selection_is_the_whole_box() {
    // The cells (2, 1) to (4, 3), and a line that is above the grid.
    let ranges = [2, 5, 6, 7].map(|line| json!({"start": position(line, 7), "end": position(line, 10)}));
    let answer = Panel::open((ICE.0, &format!("{LAKE}transform: choose 1 [Ice] -> [Wall]\n")))
        .ask("suggest", json!({"script": "own", "ranges": ranges}));
    assert_eq!(answer["distinct"], 9);
}

#[test]
fn the_options_are_those_of_the_command_line() {
    let options = json!({"script": "inspire", "seed": 2, "candidates": 300, "top": 6, "rank": "length", "minLength": 4,
        "maxLength": 9, "symmetry": "half-turn", "unique": true, "evolve": true, "avoids": ["lava"], "needs": ["wall"]});
    let flags = "--preset inspire --seed 2 --candidates 300 --top 6 --rank length --min-length 4 --max-length 9 \
                 --symmetry half-turn --unique --evolve --avoids lava --needs wall";
    let (answer, found) = (Panel::open(ICE).ask("suggest", options), Level::ice(LAKE).transform(flags));
    assert_eq!(column(&answer["results"], "moves"), column(&found.report["results"], "moves"));
    assert_eq!(found.results.len(), 6);
}

#[test]
fn results_are_sent_while_the_search_goes_on() {
    let mut panel = Panel::open(ICE);
    let params = json!({"uri": panel.uri, "script": "inspire", "seconds": 600, "token": "mine"});
    let id = panel.client.send_request("levelsmith/suggest", params);
    let so_far = panel.client.wait_for("results", |client| client.received("levelsmith/suggested").next().cloned());
    panel.client.notify("$/cancelRequest", json!({"id": id}));
    assert_eq!(so_far["token"], "mine");
    panel.client.apply(&so_far["results"][0]["edit"]);
    assert_eq!(panel.board(json!({}))["cells"], so_far["results"][0]["cells"]);
}

#[test]
fn a_result_can_be_added_as_a_new_level() {
    let mut panel = Panel::open(SOKOBAN);
    let (before, answer) =
        (panel.board(json!({"level": 2})), panel.ask("suggest", json!({"level": 2, "script": "polish"})));
    panel.client.apply(&answer["results"][0]["addEdit"]);
    let cells = [2, 3].map(|level| panel.board(json!({"level": level}))["cells"].take());
    assert_eq!(cells, [before["cells"].clone(), answer["results"][0]["cells"].clone()]);
}

#[test]
fn a_board_says_why_nothing_can_be_suggested() {
    let board = Panel::open((SOKOBAN.0, &shed_with("[ > Player", "random [ > Player"))).board(json!({}));
    assert_eq!(board["scripts"], json!([]));
    assert_mentions(string(&board["noScriptsReason"]), &["random"]);
    let board = Panel::open(ICE).board(json!({}));
    assert_eq!(column(&board["unavailable"], "name"), ["mend", "backward"]);
}

#[test]
fn a_new_file_of_rules_outdates_the_board() {
    let mut panel = Panel::open(SOKOBAN);
    while panel.board(json!({}))["isAnalysing"] == true {}
    let changes = |client: &Client, uri: &str| {
        client.received("levelsmith/changed").filter(|change| change["uri"] == uri).count()
    };
    let (uri, seen) = (panel.uri.clone(), changes(&panel.client, &panel.uri));
    panel.client.open(&panel.folder.uri("shed.transform"), "[Wall] -> []");
    panel.client.wait_for("a change of the game", |client| (changes(client, &uri) > seen).then_some(()));
    assert_eq!(panel.board(json!({}))["scripts"][0]["name"], "own");
}

#[test]
fn painted_locks_are_one_comment_that_follows_its_cells() {
    let cells = json!({"cells": [point(1, 1), point(2, 1), point(1, 2), point(2, 2), point(3, 3), point(99, 0)]});
    for (file, level, comment) in
        [(ICE, 1, "# levelsmith: lock 1,1-2,2 3,3\n"), (SOKOBAN, 2, "(levelsmith: lock 1,1-2,2 3,3)\n")]
    {
        let mut panel = Panel::open(file);
        assert_mentions(panel.edit(json!({"level": level, "lock": cells})), &[comment]);
        assert_eq!(items(&panel.board(json!({"level": level}))["locked"]).len(), 5);
        assert_eq!(panel.edit(json!({"level": level, "unlock": cells})), file.1);
    }
    let mut panel = Panel::open((SOKOBAN.0, &SHED.replace("(par: 5)", "(levelsmith: lock 1,1-2,2 3,3)")));
    assert_mentions(panel.edit(json!({"level": 2, "removeRow": 2})), &["(levelsmith: lock 1,1-2,1 3,2)"]);
}
