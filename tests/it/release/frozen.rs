//! Files as a release took them. They are never edited: each must go on loading, with the same meaning.

use serde_json::{Value, json};

use crate::support::Folder;

const FILES: [(&str, &str); 8] = [
    ("ice/pond.ice.yaml", include_str!("frozen/ice/pond.ice.yaml")),
    ("ice/tarn.ice.yml", include_str!("frozen/ice/tarn.ice.yml")),
    ("ice/tarn.transform", include_str!("frozen/ice/tarn.transform")),
    ("kitchen/recipes.yaml", include_str!("frozen/kitchen/recipes.yaml")),
    ("kitchen/stall.yaml", include_str!("frozen/kitchen/stall.yaml")),
    ("barn.puzzlescript", include_str!("frozen/barn.puzzlescript")),
    ("levelsmith.toml", include_str!("frozen/levelsmith.toml")),
    ("import.json", include_str!("frozen/import.json")),
];

/// Levels that state their intent.
const INTENT_FILES: [(&str, &str); 2] = [
    ("intent/ledge.ice.yaml", include_str!("frozen/intent/ledge.ice.yaml")),
    ("intent/moat.puzzlescript", include_str!("frozen/intent/moat.puzzlescript")),
];

/// What `import` reads, what `export` wrote, and a level with locked cells.
const FORMAT_FILES: [(&str, &str); 5] = [
    ("sheds.sok", include_str!("frozen/formats/sheds.sok")),
    ("forum.txt", include_str!("frozen/formats/forum.txt")),
    ("pond.tmx", include_str!("frozen/formats/pond.tmx")),
    ("pond.tmj", include_str!("frozen/formats/pond.tmj")),
    ("locked.ice.yaml", include_str!("frozen/formats/locked.ice.yaml")),
];

pub fn folder() -> Folder {
    Folder::with(&[&FILES[..], &INTENT_FILES].concat())
}

#[track_caller]
fn ask(call: &str) -> Value {
    folder().run(&Vec::from_iter(call.split(' ').chain(["--json"]))).exits(0).json()
}

/// Asserts the values that are expected, and lets any other key be.
#[track_caller]
fn assert_holds(actual: &Value, expected: Value) {
    match expected {
        Value::Object(map) => map.into_iter().for_each(|(key, expected)| assert_holds(&actual[key], expected)),
        _ => assert_eq!(*actual, expected),
    }
}

#[test]
fn all_load_and_the_settings_and_allow_comments_apply() {
    let output = folder().run(&["validate", "--json", "."]).exits(1);
    assert_eq!(output.json()["counts"]["errors"], 1);
    assert_holds(&output.json()["errors"][0], json!({"level": "tarn", "rule": "GRID_TOO_SMALL"}));
    for silenced in ["tarn DIFFICULTY_MISMATCH", "pond HAZARD_DECORATIVE", "2 UNSOLVABLE"] {
        assert!(!output.broken_rules().contains(&silenced.to_owned()), "{silenced}");
    }
}

#[test]
fn ice_levels_keep_their_meaning() {
    let expected = json!({
        "level": "pond", "name": "Pond", "author": "Nobody", "order": 1, "difficulty": "easy", "par": 6, "health": 5,
        "notes": "Every key, and every tile on the one way through.", "width": 10, "height": 7, "moves": "RRRRDL",
    });
    assert_holds(&ask("show ice/pond.ice.yaml"), expected);
    assert_holds(&ask("play ice/pond.ice.yaml --moves RRRRDL"), json!({"status": "won", "health": 0}));
    assert_holds(&ask("solve ice/tarn.ice.yml"), json!({"level": "tarn", "moves": "DR", "solutions": 2}));
}

#[test]
fn a_kitchen_and_its_book_keep_their_meaning() {
    let shown = ask("show kitchen/stall.yaml");
    let expected = json!({
        "name": "Bean Stall", "order": 1, "difficulty": 3, "blurb": "Beans.", "time_limit": 120.0, "target_score": 60,
        "orders": {"concurrent": 2, "spawn_interval": [10.0, 14.0], "deadline": 40.0, "penalty": 4},
        "station_limits": {"plates": 3, "pots": 1}, "spawns": 2, "reachable_floor": {"reachable": 19, "total": 19},
        "stations": {"chop_board": 1, "serve": 1, "spawn_shelf": 1, "stove": 1},
        "hazards": {"fire": 1, "moving_obstacle": 1, "rush": 1, "spill": 1},
    });
    assert_holds(&shown, expected);
    assert_holds(&shown["recipes"][0], json!({"name": "Bean Stew", "base_score": 30, "minimum_time": 5.0}));
}

#[test]
fn a_puzzlescript_game_keeps_its_meaning() {
    assert_holds(&ask("show barn.puzzlescript"), json!({"name": "Barn", "par": 3, "moves": "RRR"}));
}

#[test]
fn intent_keeps_its_meaning() {
    let holds = |kind, name| json!({"kind": kind, "name": name, "holds": true});
    assert_eq!(
        ask("analyse intent/ledge.ice.yaml")["intent"],
        json!([holds("needs", "dirt"), holds("avoids", "coals")])
    );
    assert_eq!(
        ask("analyse intent/moat.puzzlescript")["intent"],
        json!([holds("needs", "pushing"), holds("needs", "Plank"), holds("avoids", "building bridges")])
    );
}

#[test]
fn transform_rules_keep_their_meaning() {
    let grid = ["#####", "#Si #", "#.  #", "#  G#", "#####"];
    assert_eq!(ask("transform ice/tarn.ice.yml")["results"][0]["grid"], json!(grid));
    assert_eq!(ask("transform ice/pond.ice.yaml")["results"][0]["grid"][1], "##S_i*X 1#");
}

#[test]
fn imported_json_keeps_its_meaning() {
    let folder = folder();
    assert_eq!(folder.run(&["import", "import.json", "creek.ice.yaml"]).exits(0).stderr, "");
    let level = folder.read("creek.ice.yaml");
    for piece in ["name: Creek", "par: 2", "#Si*  #", "##~XPB#", "#1 1 G#"] {
        assert!(level.contains(piece), "no {piece:?} in:\n{level}");
    }
}

#[test]
fn other_formats_keep_their_meaning() {
    let folder = Folder::with(&[&FILES[..1], &FORMAT_FILES].concat());
    let imported = |input: &str, output: &str| {
        folder.run(&["import", input, output]).exits(0);
        crate::formats::levels(&folder, output)
    };
    let sheds = imported("sheds.sok", "sheds.pz");
    assert_holds(&sheds[0], json!({"name": "Two sheds", "solution": "RR", "properties": {"author": "Nobody"}}));
    assert_holds(&sheds[1], json!({"properties": {"author": "Somebody", "messages_before": ["Back"]}}));
    assert_holds(
        &imported("forum.txt", "forum.ice.yaml")[0]["legend"],
        json!({".": ["ice"], "0": ["wall"], "F": ["goal"]}),
    );
    let pond = &crate::formats::levels(&folder, "ice/pond.ice.yaml")[0];
    for map in ["pond.tmx", "pond.tmj"] {
        let same = ["name", "board", "par", "solution", "properties"].map(|key| (key, pond[key].clone()));
        assert_holds(&imported(map, &format!("{map}.ice.yaml"))[0], Value::from_iter(same));
        // It is still known as a file that `export` made.
        folder.run(&["export", "ice/pond.ice.yaml", "--to", "tiled", "--out", map]).exits(0);
    }
}

#[test]
fn a_lock_keeps_its_meaning() {
    let folder = Folder::with(&[FORMAT_FILES[4], ("a.transform", "choose 1 [ Ice ] -> [ Wall ]")]);
    let found = folder.run(&["transform", "locked.ice.yaml", "--rules", "a.transform", "--json"]).exits(0).json();
    assert_eq!(
        Value::from_iter(crate::support::items(&found["results"]).iter().map(|it| it["grid"].clone())),
        json!([["S__", "#_G"]])
    );
}
