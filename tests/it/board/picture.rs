//! `levelsmith/board`.

use serde_json::{Value, json};

use super::{ICE, KITCHEN, Panel, SOKOBAN, names_at, point};
use crate::support::levels::{LAKE_MOVES, SLOW, SLOW_MOVES, cafe_with, lake_with, shed_with};
use crate::support::{Client, assert_mentions, column, items, number, position, string, strings};

#[track_caller]
fn overlay<'a>(board: &'a Value, id: &str) -> &'a Value {
    items(&board["overlays"]).iter().find(|overlay| overlay["id"] == id).unwrap_or_else(|| panic!("no overlay {id}"))
}

fn is_colour(colour: &Value) -> bool {
    let is_hex = |digits: &str| [6, 8].contains(&digits.len()) && u32::from_str_radix(digits, 16).is_ok();
    string(colour).strip_prefix('#').is_some_and(is_hex)
}

#[test]
fn every_game_gives_a_board_that_a_client_can_draw() {
    let cases = [
        (ICE, "ice", "Lake", 10, 8),
        (KITCHEN, "kitchen", "Corner Cafe", 10, 5),
        (SOKOBAN, "puzzlescript", "Shed", 6, 3),
    ];
    for (file, game, name, width, height) in cases {
        let mut panel = Panel::open(file);
        let board = panel.board(json!({}));
        let facts = ["game", "name", "width", "height", "level"].map(|key| board[key].clone());
        assert_eq!(json!(facts), json!([game, name, width, height, 1]));
        let buffer = panel.client.buffer(&panel.uri);
        assert_eq!(board["version"], buffer.version);
        assert_eq!(["cells", "glyphs", "rowRanges"].map(|key| items(&board[key]).len()), [height; 3]);
        for y in 0..height {
            let written = &buffer.text[buffer.bytes(&board["rowRanges"][y])];
            assert_eq!(
                [written.len(), string(&board["glyphs"][y]).chars().count(), items(&board["cells"][y]).len()],
                [width; 3]
            );
            for (x, character) in written.char_indices() {
                let brush = items(&board["palette"]).iter().find(|brush| brush["character"] == character.to_string());
                assert_eq!(brush.expect("each tile can be painted")["sprites"], board["cells"][y][x], "{game} {x},{y}");
                assert!(!names_at(&board, &board, x, y).is_empty());
            }
        }
        for sprite in items(&board["sprites"]) {
            let shapes = items(&sprite["shapes"]);
            assert!(
                !shapes.is_empty() && shapes.iter().chain([sprite]).all(|part| is_colour(&part["colour"])),
                "{sprite}"
            );
        }
    }
}

#[test]
fn our_own_tiles_differ_in_shape_and_not_only_in_colour() {
    for file in [ICE, KITCHEN] {
        let board = Panel::open(file).board(json!({}));
        let outlines: std::collections::HashSet<_> =
            items(&board["sprites"]).iter().map(|sprite| column(&sprite["shapes"], "path")).collect();
        assert_eq!(outlines.len(), items(&board["sprites"]).len());
    }
}

#[test]
fn the_solution_is_a_spoiler_of_numbered_arrows_from_start_to_goal() {
    let board = Panel::open(ICE).board(json!({}));
    assert_eq!(json!([board["solution"], board["par"], board["isPlayable"]]), json!([LAKE_MOVES, 11, true]));
    assert_mentions(string(&board["verdict"]), &["11 moves"]);
    let solution = overlay(&board, "solution");
    let arrows = items(&solution["arrows"]);
    assert_eq!(solution["isSpoiler"], true);
    assert!(arrows.iter().map(|arrow| number(&arrow["move"])).eq(1..=11));
    assert!(arrows.windows(2).all(|pair| pair[0]["to"] == pair[1]["from"]));
    assert_eq!([&arrows[0]["from"], &arrows[10]["to"]], [&point(1, 1), &point(7, 2)]);
}

#[test]
fn ice_shows_its_stops_and_deceptive_moves() {
    let board = Panel::open(ICE).board(json!({}));
    assert!(items(&overlay(&board, "stops")["spots"]).contains(&json!({"x": 1, "y": 4, "label": "1"})));
    // The first move to the right ends in the lava.
    let is_into_lava = |arrow: &Value| arrow["from"] == point(1, 1) && arrow["to"] == point(7, 1);
    assert!(items(&overlay(&board, "deceptive")["arrows"]).iter().any(is_into_lava));
}

#[test]
fn a_kitchen_shows_spawns_hazards_and_floor_that_is_cut_off() {
    let board = Panel::open((KITCHEN.0, &cafe_with("#..==...V#", "#..=.=..V#").replace("#........#", "#...=....#")))
        .board(json!({}));
    assert_eq!(json!([board["verdict"], board["isPlayable"], board["scripts"]]), json!([null, false, []]));
    assert_eq!(
        overlay(&board, "spawns")["spots"],
        json!([{"x": 1, "y": 2, "label": "P1"}, {"x": 3, "y": 2, "label": "P2"}])
    );
    assert_eq!(overlay(&board, "cutOff")["spots"], json!([{"x": 4, "y": 3, "label": ""}]));
    let path = &overlay(&board, "hazards")["arrows"][0];
    assert_eq!([&path["from"], &path["to"]], [&point(2, 2), &point(2, 3)]);
}

#[test]
fn a_position_picks_the_level_and_the_cell() {
    let mut panel = Panel::open(SOKOBAN);
    let at = panel.client.at(&panel.uri, "#.$0*.#");
    let board = panel.board(json!({"position": at["position"]}));
    assert_eq!(
        json!([board["level"], board["levels"], board["cursor"], board["solution"]]),
        json!([2, 2, point(2, 2), "RDLDR"])
    );
    assert_eq!(names_at(&board, &board, 2, 2), ["background", "crate"]);
    assert_eq!(strings(&board["glyphs"]), ["#####", "#P.##", "#.*.#", "#..O#", "#####"]);
    assert_eq!(items(&overlay(&board, "solution")["arrows"]).len(), 5);
    assert_eq!(panel.board(json!({"position": position(0, 0)}))["cursor"], Value::Null);
}

#[test]
fn a_board_has_the_findings_of_its_own_level() {
    let mut panel = Panel::open((SOKOBAN.0, &shed_with("(par: 5)", "(par: 6)")));
    assert_eq!(column(&panel.board(json!({"level": 2}))["findings"], "rule"), ["PAR_MISMATCH"]);
    assert_eq!(panel.board(json!({"level": 1}))["findings"], json!([]));
    let board = Panel::open((ICE.0, &lake_with("#S  ", "#S 1"))).board(json!({}));
    let finding = &board["findings"][0];
    assert_eq!(
        json!([finding["rule"], finding["cells"], board["isPlayable"]]),
        json!(["WARP_UNPAIRED", [point(3, 1)], false])
    );
}

#[test]
fn the_end_of_a_search_is_announced_only_to_a_client_that_asked_for_it() {
    assert_eq!(Panel::open((ICE.0, SLOW)).board(json!({}))["solution"], SLOW_MOVES);
    let mut client = Client::start();
    client.check("file:///nowhere/a.ice.yaml", ICE.1);
    client.finish();
    assert_eq!(client.received("levelsmith/changed").count(), 0);
}

#[test]
fn there_is_no_board_while_a_row_is_ragged() {
    for (file, row) in [(ICE, "#S "), (KITCHEN, "#L.")] {
        let mut panel = Panel::open(file);
        panel.replace(row, &format!("#{row}"));
        assert_eq!(panel.ask("board", json!({})), Value::Null);
    }
}

#[test]
fn a_file_that_is_not_ours_gets_null_from_every_request() {
    let (mut client, uri) = (Client::start(), "file:///nowhere/compose.yaml");
    client.open(uri, "services: {}\n");
    for request in ["board", "play", "edit", "suggest"] {
        let params = json!({"uri": uri, "addRow": 0, "script": "polish"});
        assert_eq!(client.request(&format!("levelsmith/{request}"), params), Value::Null, "{request}");
    }
}

#[test]
fn a_name_comes_back_just_as_it_was_written() {
    let name = "<script>**x**&amp;";
    for (file, old) in [(ICE, "Lake"), (KITCHEN, "Corner Cafe"), (SOKOBAN, "Shed")] {
        assert_eq!(Panel::open((file.0, &file.1.replace(old, name))).board(json!({}))["name"], name);
    }
}
