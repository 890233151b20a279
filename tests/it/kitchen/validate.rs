//! `validate` on a campaign: which files, with which book, and the report.

use std::fs;

use serde_json::json;

use super::{NO_FINDINGS, cafe_with_closet, cafe_without_pots, campaign};
use crate::support::levels::{BOOK, CAFE, LAKE, book_with, cafe_with, kitchen};
use crate::support::{Folder, Output, PATIENCE, assert_mentions};

#[test]
fn a_status_line_for_each_level_comes_before_the_findings() {
    let folder = campaign();
    folder.write("levels/cafe.yaml", cafe_without_pots());
    let output = folder.run(&["validate"]).exits(1);
    let (statuses, findings) = output.stdout.split_once("STATION_LIMIT_ZERO").unwrap();
    assert_mentions(statuses, &["cafe", "bistro", "diner"]);
    assert_mentions(findings, &["levels/cafe.yaml:30:35", "pots: 0"]);
}

#[test]
fn json_gives_the_station_and_its_cell() {
    let folder = campaign();
    folder.write("levels/cafe.yaml", cafe_with("floor, station: serve", "counter, station: serve"));
    let mut findings = folder.run(&["validate", "--json", "levels/cafe.yaml"]).exits(1).findings();
    let message = findings[0].as_object_mut().unwrap().remove("message").unwrap();
    assert_mentions(message.as_str().unwrap(), &["serve_0", "(8,3)"]);
    let expected = json!({
        "level": "cafe", "rule": "SERVE_REACHABLE", "file": "levels/cafe.yaml", "line": 11, "column": 14,
        "detail": {"station_id": "serve_0", "x": 8, "y": 3},
    });
    assert_eq!(findings, [expected]);
}

#[test]
fn all_broken_files_are_reported_in_one_run() {
    let folder = campaign();
    folder.write("levels/recipes.yaml", book_with("base_score: 20", "base_score: -1"));
    let breaks = [
        ("a", "blurb: ", "blurb: ["),
        ("b", "deadline: 45", "deadline: 0"),
        ("c", "#........#", "#.......#"),
        ("d", "#........#", "#...?....#"),
        ("e", "==", ".."),
        ("f", "[[1, 2], [3, 2]]", "[]"),
        ("g", "[soup]", "[stew]"),
        ("h", "pots: 2", "pots: 0"),
    ];
    for (order, (id, old, new)) in (4..).zip(breaks) {
        folder.write(&format!("levels/{id}.yaml"), kitchen(id, order).replace(old, new));
    }
    let expected = [
        "a YAML_SYNTAX",
        "b SCHEMA",
        "c GRID_SHAPE",
        "d UNKNOWN_TILE",
        "e UNUSED_LEGEND",
        "f SPAWN_COUNT",
        "g ORDER_POOL_UNKNOWN_RECIPE",
        "h STATION_LIMIT_ZERO",
        "recipes SCHEMA",
    ];
    let output = folder.run(&["validate", "--json"]).exits(2);
    assert_eq!(output.broken_rules(), expected);
    for finding in output.findings() {
        assert_eq!(finding["file"], format!("levels/{}.yaml", finding["level"].as_str().unwrap()));
    }
}

#[test]
fn each_load_error_alone_leaves_no_verdict() {
    let breaks =
        [("==", ".."), ("[[1, 2], [3, 2]]", "[]"), ("[soup]", "[stew]"), ("id: cafe", "id: diner"), (CAFE, "")];
    let folder = campaign();
    for (old, new) in breaks {
        folder.write("levels/cafe.yaml", cafe_with(old, new));
        folder.run(&["validate"]).exits(2);
    }
}

#[test]
fn a_level_is_judged_against_the_one_before_by_order_and_then_id() {
    let folder = campaign();
    folder.write("levels/z/annex.yaml", kitchen("annex", 2));
    assert_eq!(folder.run(&["validate", "--json"]).exits(1).broken_rules(), ["bistro DIFFICULTY_ORDER"]);
}

#[test]
fn drafts_are_outside_the_campaign_and_checked_only_by_name() {
    let folder = campaign();
    // In the campaign, each would be a duplicate and no harder than the cafe.
    let drafts = ["levels/_cafe.yaml", "levels/_ideas/cafe.yaml", "levels/late/_old/deep/cafe.yaml"];
    for draft in drafts {
        folder.write(draft, cafe_without_pots());
    }
    assert_eq!(folder.run(&["validate", "--json"]).exits(0).broken_rules(), NO_FINDINGS);
    for draft in drafts {
        let report = folder.run(&["validate", "--json", "levels", draft]).exits(1).json();
        assert_eq!(report["counts"]["errors"], 1, "{report}");
        assert_eq!(
            (&report["errors"][0]["rule"], &report["errors"][0]["file"]),
            (&json!("STATION_LIMIT_ZERO"), &json!(draft))
        );
    }
}

#[test]
fn an_underscore_above_the_book_makes_no_draft() {
    let folder = Folder::with(&[("_work/levels/recipes.yml", BOOK), ("_work/levels/cafe.yaml", &cafe_without_pots())]);
    let output = folder.run(&["validate", "--json", "--dir", "_work/levels"]).exits(1);
    assert_eq!(output.broken_rules(), ["cafe STATION_LIMIT_ZERO"]);
}

#[test]
fn a_single_file_is_judged_with_its_book_and_without_the_campaign() {
    let folder = campaign();
    folder.write("levels/late/diner.yml", kitchen("diner", 3).replace("chop_board", "sink").replace("102", "90"));
    let rules = |path| folder.run(&["validate", "--json", path]).exits(1).broken_rules();
    assert_eq!(rules("levels"), ["diner DIFFICULTY_ORDER", "diner RECIPE_STATION_MISSING"]);
    assert_eq!(rules("levels/late/diner.yml"), ["diner RECIPE_STATION_MISSING"]);
}

#[test]
fn a_missing_book_is_reported_once_and_the_other_rules_still_run() {
    let folder = campaign();
    fs::remove_file(folder.path("levels/recipes.yaml")).unwrap();
    folder.write("levels/cafe.yaml", cafe_without_pots());
    let findings = folder.run(&["validate", "--json"]).exits(2).findings();
    let mut rules: Vec<_> = findings.iter().map(|finding| finding["rule"].as_str().unwrap()).collect();
    rules.sort_unstable();
    assert_eq!(rules, ["RECIPE_BOOK_MISSING", "STATION_LIMIT_ZERO"]);
}

#[test]
fn the_books_flag_beats_the_environment_which_beats_the_levels_folder() {
    let folder = campaign();
    folder.write("sink.yaml", book_with("station: stove", "station: sink"));
    folder.write("books/stew.yaml", BOOK.replace("soup", "stew"));
    let first_rule = |args: &[&str]| {
        let mut command = folder.command(&[&["validate", "--json"], args].concat());
        // Relative paths are looked for in the folders above.
        command.env("UNDERCOOKED_RECIPES_PATH", "sink.yaml").current_dir(folder.path("levels/late"));
        Output::of(&mut command, PATIENCE).findings()[0]["rule"].clone()
    };
    assert_eq!(first_rule(&[]), "RECIPE_STATION_MISSING");
    assert_eq!(first_rule(&["--recipes", "books/stew.yaml"]), "ORDER_POOL_UNKNOWN_RECIPE");
    assert_eq!(first_rule(&["--recipes", "books/stew.yaml", "diner.yml"]), "ORDER_POOL_UNKNOWN_RECIPE");
}

#[test]
fn a_book_that_is_asked_for_and_missing_is_named() {
    assert_mentions(&campaign().run(&["validate", "--recipes", "nowhere.yaml"]).exits(2).printed(), &["nowhere.yaml"]);
}

#[test]
fn a_book_that_is_kept_elsewhere_serves_the_whole_levels_folder() {
    let folder = campaign();
    fs::rename(folder.path("levels/recipes.yaml"), folder.path("menu.yaml")).unwrap();
    folder.write("levels/late/diner.yml", kitchen("diner", 3).replace("102", "90"));
    folder.write("levels/bare.yaml", "id: bare\n");
    let mut rules = folder.run(&["validate", "--json", "--recipes", "menu.yaml"]).exits(2).broken_rules();
    rules.dedup();
    assert_eq!(rules, ["bare SCHEMA", "diner DIFFICULTY_ORDER"]);
}

#[test]
fn campaigns_and_games_side_by_side_stay_apart() {
    let folder = campaign();
    folder.write("levels/cafe.ice.yaml", LAKE);
    folder.write("levels/sequel/recipes.yaml", BOOK.replace("soup", "stew"));
    folder.write("levels/sequel/cafe.yaml", cafe_with("[soup]", "[stew]"));
    assert_eq!(folder.run(&["validate", "--json", "."]).exits(0).broken_rules(), NO_FINDINGS);
}

#[test]
fn a_book_alone_is_no_pass() {
    Folder::with(&[("levels/recipes.yaml", BOOK)]).run(&["validate"]).exits(2);
}

#[test]
fn floor_that_is_cut_off_is_no_finding_here() {
    let folder = Folder::with(&[("levels/recipes.yaml", BOOK), ("levels/cafe.yaml", &cafe_with_closet())]);
    assert_eq!(folder.run(&["validate", "--json"]).exits(0).broken_rules(), NO_FINDINGS);
}

#[test]
fn a_file_that_is_not_utf8_is_refused_by_name() {
    for name in ["levels/cafe.yaml", "levels/recipes.yaml"] {
        let folder = campaign();
        folder.write(name, [b"# caf\xe9\n", folder.read(name).as_bytes()].concat());
        assert_mentions(&folder.run(&["validate"]).exits(2).printed(), &[name, "UTF-8"]);
    }
}
