//! `levelsmith import`.

use serde_json::{Value, json};

use crate::support::{Folder, Output, Saved, assert_mentions};

const OUT: &str = "out.ice.yaml";

fn at(x: usize, y: usize) -> Value {
    json!({"x": x, "y": y})
}

/// A 5×5 level, with some keys added or replaced.
fn level_with(changes: Value) -> Value {
    let mut level = json!({"gridWidth": 5, "gridHeight": 5, "startPosition": at(1, 1), "goalPosition": at(3, 3)});
    level.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    level
}

fn import(level: &str) -> (Folder, Output) {
    let folder = Folder::with(&[("in.json", level)]);
    let output = folder.run(&["import", "in.json", OUT]);
    (folder, output)
}

fn grid(rows: &[&str]) -> String {
    rows.iter().fold("grid:\n".to_owned(), |grid, row| format!("{grid}  - \"{row}\"\n"))
}

#[test]
fn every_key_and_type_of_the_game_is_read() {
    let types = ["rock", "wall", "lava", "hot_coals", "spike", "dirt", "barrier"];
    let obstacles: Vec<_> = types.iter().zip(1..).map(|(kind, x)| json!({"x": x, "y": 2, "type": kind})).collect();
    let level = level_with(json!({
        "name": "Ice: #1", "par": 4, "gridWidth": 9, "obstacles": obstacles,
        "warps": [{"x": 2, "y": 1, "id": "a"}, {"x": 7, "y": 3, "id": "a"}],
        "thinIceTiles": [at(3, 1)], "pushableRocks": [at(4, 1)], "pressurePlate": at(5, 1), "barrier": at(7, 2),
    }));
    let expected = grid(&["#########", "#S1iP*  #", "###~XX.B#", "#  G   1#", "#########"]);
    for saved in Saved::ALL {
        let (folder, output) = import(&saved.text(&format!("{level:#}")));
        assert_eq!(output.exits(0).stderr, "");
        assert_eq!(folder.read(OUT), format!("name: \"Ice: #1\"\npar: 4\n{expected}"));
        folder.run(&["fmt", "--check", OUT]).exits(0);
    }
}

#[test]
fn the_other_spellings_are_read_and_par_0_is_unset() {
    let level = json!({
        "width": 5, "height": 4, "start": at(1, 1), "goal": at(3, 2), "par": 0, "pressurePlate": null,
        "barrier": at(2, 2), "warpPairs": [{"id": 7, "positions": [at(3, 1), at(1, 2)]}],
    });
    let (folder, output) = import(&level.to_string());
    assert_eq!(output.exits(0).stderr, "");
    assert_eq!(folder.read(OUT), grid(&["#####", "#S 1#", "#1BG#", "#####"]));
}

#[test]
fn more_than_ten_pairs_of_warps_get_a_legend() {
    let pairs: Vec<_> = (4..16).map(|x| json!({"id": x, "positions": [at(x, 1), at(x, 3)]})).collect();
    let (folder, _) = import(&level_with(json!({"gridWidth": 17, "warpPairs": pairs})).to_string());
    assert_mentions(&folder.read(OUT), &["tiles: {a: warp, b: warp}"]);
    folder.run(&["solve", OUT]).exits(0);
}

#[test]
fn unknown_keys_are_named() {
    let level = level_with(json!({"music": "waltz", "width": 6, "thinIceTiles": [{"x": 2, "y": 2, "cracks": 3}]}));
    assert_mentions(&import(&level.to_string()).1.exits(0).stderr, &["`music`", "`width`", "thinIceTiles[0].cracks"]);
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let cases: [(Value, &[&str]); _] = [
        (json!({"obstacles": [{"x": 2, "y": 2, "type": "yeti"}]}), &["obstacles[0]", "yeti"]),
        (json!({"pushableRocks": [at(5, 2)]}), &["pushableRocks[0]", "outside"]),
        (json!({"pushableRocks": [at(1, 1)]}), &["pushableRocks[0]", "startPosition"]),
        (json!({"goalPosition": at(4, 2)}), &["goalPosition", "outer wall"]),
        (json!({"goalPosition": null}), &["goalPosition"]),
        (json!({"barrier": {"x": -1, "y": 2}}), &["barrier.x", "-1"]),
        (json!({"warps": [{"x": 2, "y": 2, "id": "lone"}]}), &["lone", "1 end"]),
        (json!({"gridWidth": 1_000_000}), &["gridWidth", "256"]),
        (json!({"obstacles": 3}), &["obstacles", "list"]),
    ];
    let others: [(String, &[&str]); _] = [("{\n\"name\"".into(), &["not JSON", "line 2"]), ("[]".into(), &["object"])];
    for (level, words) in
        cases.map(|(changes, words)| (level_with(changes).to_string(), words)).into_iter().chain(others)
    {
        let (folder, output) = import(&level);
        assert_mentions(&output.exits(2).stderr, &[&["in.json"], words].concat());
        assert!(!folder.path(OUT).exists(), "{level}");
    }
}

#[test]
fn a_file_is_never_overwritten() {
    let folder = Folder::with(&[("in.json", &level_with(json!({})).to_string()), (OUT, "# mine\n")]);
    assert_mentions(&folder.run(&["import", "in.json", OUT]).exits(2).stderr, &[OUT]);
    assert_eq!(folder.read(OUT), "# mine\n");
}

#[test]
fn a_file_whose_name_does_not_tell_gets_the_game_key() {
    let folder = Folder::with(&[("in.json", &level_with(json!({})).to_string())]);
    folder.run(&["import", "in.json", "out.yaml"]).exits(0);
    folder.run(&["solve", "out.yaml"]).exits(0);
}
