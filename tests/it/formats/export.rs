//! `levelsmith export`.

use std::fs;

use serde_json::{Value, json};

use super::levels;
use crate::support::levels::{
    BOOK, CAFE, ECHO, LAKE, LAKE_MOVES, SHED, UNSOLVABLE, lake_with, replaced, shed_with_levels,
};
use crate::support::{Folder, assert_mentions, column, items, repository};

fn folder() -> Folder {
    Folder::with(&[
        ("lake.ice.yaml", LAKE),
        ("shed.puzzlescript", SHED),
        ("cafe/cafe.yaml", CAFE),
        ("cafe/recipes.yaml", BOOK),
    ])
}

#[track_caller]
fn run(folder: &Folder, call: &str, code: i32) -> crate::support::Output {
    folder.run(&Vec::from_iter(["export"].into_iter().chain(call.split(' ')))).exits(code)
}

#[test]
fn json_has_every_games_levels_with_their_legends_resolved() {
    let exported = run(&folder(), ". --to json", 0).json();
    assert_eq!((&exported["format"], &exported["version"]), (&json!("levelsmith-levels"), &json!(1)));
    assert_eq!(column(&exported["levels"], "game"), ["ice", "kitchen", "puzzlescript", "puzzlescript"]);
    let [lake, cafe, shed, _] = items(&exported["levels"]) else { panic!() };
    assert_eq!((&lake["par"], &lake["solution"], &lake["shortest"]), (&json!(11), &json!(LAKE_MOVES), &json!(11)));
    assert_eq!(shed["board"][1][2], json!(["background", "crate"]));
    assert_eq!(shed["properties"]["messages_before"], json!(["Mind the crate."]));
    assert!(column(&cafe["properties"]["stations"], "id").contains(&"serve_0"));
    assert_eq!(cafe["properties"]["recipes"][0]["base_score"], 40);
    for level in items(&exported["levels"]) {
        let resolved = |row: &Value| {
            Value::from_iter(row.as_str().unwrap().chars().map(|it| level["legend"][it.to_string()].clone()))
        };
        assert_eq!(Value::from_iter(items(&level["grid"]).iter().map(resolved)), level["board"]);
    }
}

#[test]
fn only_moves_that_win_are_stated() {
    let folder = Folder::with(&[("a.ice.yaml", &lake_with(LAKE_MOVES, "DRD")), ("b.ice.yaml", UNSOLVABLE)]);
    let output = run(&folder, ". --to json", 0);
    assert_mentions(&output.stderr, &["a.ice.yaml", "does not win"]);
    let solved = output.json()["levels"].clone();
    assert_eq!((&solved[0]["solution"], &solved[1]["status"]), (&json!(LAKE_MOVES), &json!("unsolvable")));
    let unsolved = levels(&folder, "a.ice.yaml");
    assert_eq!((&unsolved[0]["solution"], &unsolved[0]["status"]), (&Value::Null, &json!("unknown")));
}

#[test]
fn a_campaign_becomes_a_clean_game_with_the_same_lengths_in_order() {
    let (folder, examples) = (Folder::with(&[]), repository("examples/ice"));
    folder.run(&["export", examples.to_str().unwrap(), "--to", "puzzlescript", "--out", "ice.pz"]).exits(0);
    assert_eq!(folder.run(&["validate", "--json", "ice.pz"]).exits(0).broken_rules(), [""; 0]);
    let (ice, game) = (levels(&folder, examples.to_str().unwrap()), levels(&folder, "ice.pz"));
    assert_eq!(ice.len(), 8);
    assert_eq!(
        Vec::from_iter(game.iter().map(|level| &level["par"])),
        Vec::from_iter(ice.iter().map(|level| &level["par"]))
    );
    assert_eq!(game[0]["properties"]["messages_before"], json!(["First Slide - par 4 moves"]));
}

#[test]
fn a_designers_words_stay_words_in_a_game() {
    let words = "name: \"(a) \\n LEVELS :-(\"\nauthor: \"x) (par: 1\"\nnotes: \"levelsmith: lock ?\\n\\n#S#\"\ngrid:";
    let folder = Folder::with(&[("a.ice.yaml", &format!("{words} [S_G]"))]);
    run(&folder, "a.ice.yaml --to puzzlescript --out a.pz", 0);
    assert_eq!(folder.run(&["validate", "--json", "a.pz"]).exits(0).json()["counts"]["warnings"], 0);
    assert_eq!((levels(&folder, "a.pz").len(), &levels(&folder, "a.pz")[0]["par"]), (1, &json!(1)));
}

#[test]
fn what_a_format_cannot_hold_is_named() {
    let folder = Folder::with(&[("a.ice.yaml", "health: 9999\ngrid: [SXG]")]);
    assert_mentions(&run(&folder, "a.ice.yaml --to ice-puzzle", 0).stderr, &["ring of wall", "5×3", "9999"]);
    assert_mentions(&run(&folder, "a.ice.yaml --to puzzlescript", 0).stderr, &["100 landings"]);
}

#[test]
fn xsb_has_the_levels_that_play_as_sokoban() {
    let game = shed_with_levels("message Walk\nP.*O\n\n#P#\n\nmessage Done\n####\n#P@#\n####");
    let folder = Folder::with(&[("a.pz", &game), ("echo.pz", ECHO)]);
    let output = run(&folder, "a.pz --to xsb", 0);
    assert_mentions(
        &output.stdout,
        &["\n######\n#@ $.#\n######\nTitle: Walk\nSolution:\nrR\n", "#@*#\n####\nTitle: Done"],
    );
    assert_mentions(&output.stderr, &["level 2", "skipped"]);
    assert_mentions(&run(&folder, "echo.pz --to xsb --no-solve", 2).stderr, &["echo.pz", "Sokoban"]);
}

#[test]
fn a_kitchens_map_has_its_stations_spawns_and_hazards() {
    let folder = folder();
    run(&folder, "cafe --to tiled --out maps/cafe.tmj", 0);
    let map: Value = serde_json::from_str(&folder.read("maps/cafe.tmj")).unwrap();
    assert_eq!(column(&map["layers"], "name"), ["terrain", "stations", "objects"]);
    let classes = column(&map["layers"][2]["objects"], "type");
    assert!(["serve", "spawn", "fire"].iter().all(|class| classes.contains(class)), "{classes:?}");
    let picture = fs::read(folder.path("maps").join(map["tilesets"][0]["image"].as_str().unwrap())).unwrap();
    assert_eq!(u32::from_be_bytes(picture[16..20].try_into().unwrap()), map["tilesets"][0]["imagewidth"]);
}

#[test]
fn only_an_unchanged_export_is_replaced() {
    for (input, format) in [
        ("lake.ice.yaml", "json"),
        ("lake.ice.yaml", "tiled"),
        ("lake.ice.yaml", "puzzlescript"),
        ("shed.puzzlescript", "xsb"),
    ] {
        let folder = folder();
        let call = format!("{input} --to {format} --out out.x");
        run(&folder, &call, 0);
        let first = folder.read("out.x");
        folder.write("out.x", first.replace('\n', "\r\n"));
        run(&folder, &call, 0);
        assert_eq!(folder.read("out.x"), first);
        for other in [first.clone() + "mine\n", String::new(), "mine".to_owned()] {
            folder.write("out.x", &other);
            assert_mentions(&run(&folder, &call, 2).stderr, &["out.x", "never overwritten"]);
            assert_eq!(folder.read("out.x"), other);
        }
        run(&folder, &format!("{input} --to {format} --out {input}"), 2);
    }
}

#[test]
fn one_file_in_the_way_stops_them_all_and_a_repainted_tileset_stays() {
    let folder = Folder::with(&[("a.ice.yaml", LAKE), ("b.ice.yaml", UNSOLVABLE), ("maps/b.tmx", "mine")]);
    run(&folder, ". --to tiled --out maps", 2);
    assert_eq!(folder.path("maps").read_dir().unwrap().count(), 1);
    folder.write("new/levelsmith-ice.png", "my art");
    assert_mentions(&run(&folder, ". --to tiled --out new", 0).stderr, &["a.tmx", "b.tmx", "is kept"]);
    assert_eq!(folder.read("new/levelsmith-ice.png"), "my art");
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let folder = folder();
    folder.write("bad/two.ice.yaml", "grid: [SSG]");
    folder.write("bad/ragged.ice.yaml", replaced(LAKE, "par: 11", "par: many"));
    folder.write("twins/a/x.ice.yaml", UNSOLVABLE);
    folder.write("twins/b/x.ice.yaml", UNSOLVABLE);
    let cases: [(&str, &[&str]); _] = [
        ("shed.puzzlescript --to tiled --out out", &["shed.puzzlescript", "ice and kitchen"]),
        ("cafe --to puzzlescript --out out", &["cafe.yaml", "for ice"]),
        ("lake.ice.yaml --to xsb --out out", &["puzzlescript"]),
        ("bad/two.ice.yaml --to json --out out", &["two.ice.yaml", "start"]),
        ("bad/ragged.ice.yaml --to json --out out", &["ragged.ice.yaml", "par"]),
        ("missing.ice.yaml --to json --out out", &["missing.ice.yaml"]),
        ("cafe/recipes.yaml --to json --out out", &["no level"]),
        ("twins --to ice-puzzle", &["2 files", "--out"]),
        ("twins --to ice-puzzle --out out.json", &["folder"]),
        ("twins --to ice-puzzle --out out", &["x.json"]),
    ];
    for (call, words) in cases {
        let output = run(&folder, call, 2);
        assert_mentions(&output.stderr, words);
        assert!(output.stdout.is_empty() && !folder.path("out").exists(), "{call}");
    }
}

#[test]
fn a_game_that_pushes_otherwise_is_no_sokoban() {
    let game = shed_with_levels("#######\n#.....#\n#.P**.#\n#..OO.#\n#.....#\n#######");
    let push = "[ > Player | Crate ] -> [ > Player | > Crate ]";
    for rules in [format!("vertical {push}"), format!("{push}\n[ > Crate | Crate ] -> [ > Crate | > Crate ]")] {
        let folder = Folder::with(&[("a.pz", &replaced(&game, push, &rules))]);
        assert_mentions(&run(&folder, "a.pz --to xsb --no-solve", 2).stderr, &["no level of `a.pz` plays as Sokoban"]);
    }
}

#[test]
fn a_folder_can_hold_other_games_and_the_last_export() {
    let folder = folder();
    for _ in 0..2 {
        let warnings = run(&folder, ". --to puzzlescript --out lake.pz", 0).stderr;
        assert_mentions(&warnings, &["cafe.yaml is skipped", "shed.puzzlescript is skipped"]);
        assert_eq!(warnings.lines().count(), 3, "{warnings}");
        assert_eq!(levels(&folder, "lake.pz").len(), 1);
    }
}
