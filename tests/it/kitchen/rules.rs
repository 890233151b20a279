//! Each rule: when it fires, where, and when it just does not.

use serde_json::json;

use super::{Editor, cafe_with_closet, campaign};
use crate::support::levels::{BOOK, CAFE, book_with, cafe_with, kitchen, replaced};
use crate::support::{Severity, assert_mentions, assert_none, find, range};

/// A level, and the rule, underlined text and some words of each of its findings.
type Case<'a> = (String, &'a [(&'a str, &'a str, &'a str)]);

#[test]
fn spawns_stand_on_floor_and_can_meet() {
    let closet = |spawns| replaced(&cafe_with_closet(), "[[3, 2]]", spawns);
    check(&[
        (
            cafe_with("[3, 2]]", "[3, 3], [0, 0]]"),
            &[("SPAWN_ON_FLOOR", "[3, 3]", "(3,3)"), ("SPAWN_ON_FLOOR", "[0, 0]", "wall")],
        ),
        (closet("[[3, 2], [1, 3]]"), &[("SPAWNS_MUTUALLY_REACHABLE", "[1, 3]", "(1,3)")]),
        (
            closet("[[0, 0], [1, 3], [3, 2]]"),
            &[("SPAWN_ON_FLOOR", "[0, 0]", "(0,0)"), ("SPAWNS_MUTUALLY_REACHABLE", "[3, 2]", "(1,3)")],
        ),
    ]);
}

#[test]
fn stations_are_reachable() {
    check(&[
        (cafe_with("...V", "..=V").replace("#........#", "#.......=#"), &[("SERVE_REACHABLE", "V", "serve_0")]),
        (cafe_with("floor, station: serve", "counter, station: serve"), &[("SERVE_REACHABLE", "V", "(8,3)")]),
        (replaced(&cafe_with_closet(), "#.#==", "#V#=="), &[("SERVE_REACHABLE", "V", "(1,3)")]),
        (replaced(&cafe_with_closet(), "#.#==", "#T#=="), &[("STATION_REACHABLE", "T", "stove_2")]),
        (cafe_with("floor, station: stove, id", "wall, station: stove, id"), &[("STATION_REACHABLE", "B", "burner_1")]),
    ]);
}

#[test]
fn each_dish_can_be_cooked() {
    let no_board = cafe_with("chop_board", "sink");
    let missing = "RECIPE_STATION_MISSING";
    let unavailable = "RECIPE_INGREDIENT_UNAVAILABLE";
    let out_of_reach =
        |station| cafe_with(&format!("floor, station: {station}"), &format!("counter, station: {station}"));
    check(&[
        (
            no_board.replace("[soup]", "[soup, slaw, soup]"),
            &[(missing, "soup", "chop_board"), (missing, "slaw", "chop_board")],
        ),
        (out_of_reach("chop_board"), &[(missing, "soup", "chop_board"), ("STATION_REACHABLE", "C", "(5,1)")]),
        (cafe_with("item: potato", "item: plate"), &[(unavailable, "soup", "potato")]),
        (out_of_reach("spawn_shelf"), &[(unavailable, "soup", "leek"), ("STATION_REACHABLE", "L", "(1,1)")]),
        // The slaw's potato is not raw, so it needs no shelf.
        (cafe_with("item: potato", "item: plate").replace("[soup]", "[slaw]"), &[]),
    ]);
}

#[test]
fn a_serve_step_is_left_to_the_windows_own_rule() {
    let mut editor = Editor::with_book(&book_with("kind: cook, station: stove", "kind: serve, station: serve"));
    let level = cafe_with("floor, station: serve", "counter, station: serve");
    assert_eq!(editor.mismatch("cafe.yaml", &level, &[("SERVE_REACHABLE", "V", "serve_0")]), None);
}

#[test]
fn numbers_are_in_range() {
    let timed = |limit| cafe_with("time_limit: 125", limit).replace("target_score: 100", "target_score: 1");
    let near = |spawn, difficulty| cafe_with("[[1, 2], [3, 2]]", spawn).replace("difficulty: 2", difficulty);
    check(&[
        (timed("time_limit: 30"), &[]),
        // With no valid time limit there is no bound either.
        (cafe_with("time_limit: 125", "time_limit: 29.5"), &[("TIME_LIMIT_INVALID", "29.5", "30")]),
        (
            cafe_with("4, pots: 2", "0, pots: 0"),
            &[("STATION_LIMIT_ZERO", "0", "plates"), ("STATION_LIMIT_ZERO", "0", "pots")],
        ),
        (near("[[6, 2]]", "difficulty: 3"), &[]),
        (near("[[7, 2]]", "difficulty: 2"), &[]),
        (near("[[7, 2], [6, 2]]", "difficulty: 3"), &[("TRAVEL_TOO_SHORT", "[[7, 2], [6, 2]]", "2.5")]),
    ]);
}

#[test]
fn a_target_is_a_warning_above_45_percent_of_the_bound_and_an_error_above_60() {
    let mut editor = Editor::with_book(BOOK);
    let (warning, error) = (Some(Severity::Warning), Some(Severity::Error));
    for (target, severity) in [("216", None), ("217", warning), ("288", warning), ("289", error)] {
        let uri = editor.open_as("cafe.yaml", &cafe_with("100", target));
        let findings = editor.client.findings(&uri);
        assert_eq!(
            findings.iter().map(|finding| finding.severity).collect::<Vec<_>>(),
            severity.as_slice(),
            "{target}"
        );
        for finding in findings {
            assert_eq!((&*finding.rule, editor.client.underlined(&uri, &finding)), ("TARGET_IMPLAUSIBLE", target));
            assert_mentions(&finding.message, &["480"]);
        }
        editor.client.close(&uri);
    }
}

#[test]
fn the_bound_counts_a_dish_as_often_as_the_pool_lists_it() {
    // floor(125 / (3 + 4)) × 25
    let level = cafe_with("[soup]", "[soup, slaw, slaw, slaw]").replace("100", "400");
    check(&[(level, &[("TARGET_IMPLAUSIBLE", "400", "425")])]);
}

#[test]
fn hazards_are_where_cooks_can_meet_them() {
    let unreachable = "HAZARD_ON_UNREACHABLE_TILE";
    check(&[
        (cafe_with("burner_1", "stove_0"), &[]),
        (cafe_with("burner_1", "burner_0"), &[("HAZARD_REF_UNKNOWN", "burner_0", "burner_1")]),
        (cafe_with("burner_1", "stove_1"), &[("HAZARD_REF_UNKNOWN", "stove_1", "stove_1")]),
        (cafe_with("x: 1", "x: 3"), &[(unreachable, "3, y: 3", "(3,3)")]),
        (cafe_with("x: 1", "x: 40"), &[(unreachable, "40, y: 3", "(40,3)")]),
        (
            cafe_with("[2, 3]]", "[0, 0], [2, 9]]"),
            &[(unreachable, "[0, 0]", "(0,0)"), (unreachable, "[2, 9]", "(2,9)")],
        ),
        (replaced(&cafe_with_closet(), "[4, 2]", "[1, 3]"), &[(unreachable, "[1, 3]", "(1,3)")]),
    ]);
}

#[test]
fn an_item_outside_the_catalogue_is_a_warning_unless_there_is_no_catalogue() {
    let level = cafe_with("item: potato", "item: turnip").replace("[soup]", "[slaw]");
    let book = book_with("kind: potato", "kind: turnip");
    let mut editor = Editor::with_book(BOOK);
    for (name, text) in [("cafe.yaml", &level), ("recipes.yaml", &book)] {
        assert_eq!(editor.mismatch(name, text, &[("ITEM_UNKNOWN", "turnip", "turnip")]), None);
    }
    let uri = editor.open_as("cafe.yaml", &level);
    assert_eq!(find(&editor.client.findings(&uri), "ITEM_UNKNOWN").severity, Severity::Warning);
    assert_eq!(Editor::with_book(&book_with("[leek, potato, plate]", "[]")).mismatch("cafe.yaml", &level, &[]), None);
}

#[test]
fn an_id_that_is_not_the_files_stem_is_a_hint() {
    let mut editor = Editor::with_book(BOOK);
    editor.open_as("first.yaml", CAFE);
    let hint = editor.shows("first.yaml", &["ID_NOT_STEM"]).remove(0);
    assert_eq!((hint.severity, hint.range), (Severity::Hint, range(0, 4..8)));
}

#[test]
fn a_finding_that_the_book_causes_points_into_the_book() {
    let mut editor = Editor::with_book(BOOK);
    let book = editor.open("recipes.yaml");
    let level = editor.open_as("cafe.yaml", &cafe_with("chop_board", "sink").replace("item: potato", "item: plate"));
    let findings = editor.client.findings(&level);
    for (rule, cause) in [("RECIPE_STATION_MISSING", "chop_board"), ("RECIPE_INGREDIENT_UNAVAILABLE", "potato")] {
        let location = &find(&findings, rule).raw["relatedInformation"][0]["location"];
        assert_eq!(location["uri"], book, "{rule}");
        assert_eq!(&BOOK[editor.client.buffer(&book).bytes(&location["range"])], cause);
    }
}

#[test]
fn each_level_is_harder_than_the_one_before() {
    let last = |old, new| replaced(&kitchen("diner", 3), old, new);
    let flat = ("DIFFICULTY_ORDER", "3", "bistro");
    let easier = ("DIFFICULTY_ORDER", "1", "bistro");
    let cases: [Case; _] = [
        (last("concurrent: 4", "concurrent: 3"), &[flat]),
        (last("concurrent: 4", "concurrent: 3").replace("[8, 12]", "[8, 11.99999999999]"), &[flat]),
        (last("concurrent: 4", "concurrent: 1").replace("[soup]", "[soup, slaw]"), &[]),
        (last("difficulty: 2", "difficulty: 1"), &[easier]),
        (last("difficulty: 2", "difficulty: 1").replace("102", "90"), &[flat, easier]),
    ];
    let mut editor = campaign_that_has_been_read();
    assert_none(cases.iter().filter_map(|(text, expected)| editor.mismatch("levels/late/diner.yml", text, expected)));
}

#[test]
fn a_campaign_finding_points_to_the_other_level() {
    let cases =
        [("DIFFICULTY_ORDER", kitchen("diner", 3).replace("102", "90")), ("DUPLICATE_ID", kitchen("bistro", 3))];
    let mut editor = campaign_that_has_been_read();
    for (rule, text) in cases {
        let uri = editor.open_as("levels/late/diner.yml", &text);
        let findings = editor.client.findings(&uri);
        let location = &find(&findings, rule).raw["relatedInformation"][0]["location"];
        assert_eq!(location["uri"], json!(editor.folder.uri("levels/bistro.yaml")), "{rule}");
        editor.client.close(&uri);
    }
}

/// The bistro has a finding, whose arrival shows that the server knows the level before the diner.
fn campaign_that_has_been_read() -> Editor {
    let folder = campaign();
    folder.write("levels/bistro.yaml", kitchen("bistro", 2).replace("pots: 2", "pots: 0"));
    let mut editor = Editor::new(folder);
    editor.shows("levels/bistro.yaml", &["STATION_LIMIT_ZERO"]);
    editor
}

#[track_caller]
fn check(cases: &[Case]) {
    let mut editor = Editor::with_book(BOOK);
    assert_none(cases.iter().filter_map(|(text, expected)| editor.mismatch("cafe.yaml", text, expected)));
}
