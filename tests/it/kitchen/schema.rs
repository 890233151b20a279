//! Every constraint of the format, broken and named.

use super::Editor;
use crate::support::levels::{BOOK, CAFE, cafe_with, replaced};
use crate::support::{Folder, Saved, assert_none};

/// The text to replace, its replacement, the text that gets underlined, and words of the message.
type Case<'a> = (&'a str, &'a str, &'a str, &'a str);

#[test]
fn the_books_values_are_checked() {
    check_book(&[
        ("[leek, potato, plate]", "leek", "leek", "`ingredients`"),
        ("plate]", "Plate]", "Plate", "`ingredients`"),
        (entry(BOOK, "recipes"), "recipes: {}\n", "{}", "`recipes`"),
        (entry(BOOK, "recipes"), "recipes: [soup]\n", "[soup]", "`recipes`"),
        ("id: soup", "id: stew", "stew", "`id`"),
        ("id: soup", "id: ''", "''", "`id`"),
        ("Leek Soup", "''", "''", "`name`"),
        ("Leek Soup", "12", "12", "`name`"),
        ("base_score: 40", "base_score: -1", "-1", "`base_score`"),
        ("base_score: 40", "base_score: 1.5", "1.5", "`base_score`"),
        ("[{kind: leek, form: raw}, {kind: potato, form: cooked}]", "[]", "[]", "`ingredients`"),
        ("[{kind: chop, station: chop_board, seconds: 1.4}]", "[]", "[]", "`steps`"),
        ("plating: false", "plating: maybe", "maybe", "`requires_plating`"),
        ("[hot]", "hot", "hot", "`tags`"),
        ("[hot]", "[7]", "7", "`tags`"),
        ("kind: leek", "kind: Big Leek", "Big Leek", "`kind`"),
        ("form: raw", "form: fried", "fried", "`form`"),
        ("count: 2", "count: 0", "0", "`count`"),
        ("kind: cook", "kind: bake", "bake", "`kind`"),
        ("station: stove", "station: oven", "oven", "`station`"),
        ("seconds: 2", "seconds: -2", "-2", "`seconds`"),
        ("seconds: 2", "seconds: soon", "soon", "`seconds`"),
    ]);
}

#[test]
fn the_books_required_keys_are_asked_for() {
    check_book(&[
        (entry(BOOK, "recipes"), "", "ingredients", "`recipes`"),
        ("    id: soup\n", "", "soup", "`id`"),
        ("    name: Leek Soup\n", "", "soup", "`name`"),
        ("    base_score: 40\n", "", "soup", "`base_score`"),
        ("    ingredients: [{kind: leek, form: raw}, {kind: potato, form: cooked}]\n", "", "slaw", "`ingredients`"),
        ("    steps: [{kind: chop, station: chop_board, seconds: 1.4}]\n", "", "slaw", "`steps`"),
        ("kind: potato, form: raw", "form: raw", "form", "`kind`"),
        ("kind: potato, form: raw", "kind: potato", "kind", "`form`"),
        ("kind: cook, station: stove, seconds: 3.4", "station: stove", "station", "`kind`"),
        ("kind: cook, station: stove, seconds: 3.4", "kind: cook", "kind", "`station`"),
    ]);
}

#[test]
fn a_levels_values_are_checked() {
    check_level(&[
        ("id: cafe", "id: ''", "''", "`id`"),
        ("Corner Cafe", "''", "''", "`name`"),
        ("Corner Cafe", "no", "no", "`name`"),
        ("order: 1", "order: 0", "0", "`order`"),
        ("order: 1", "order: 1.5", "1.5", "`order`"),
        ("difficulty: 2", "difficulty: 0", "0", "`difficulty`"),
        ("difficulty: 2", "difficulty: 11", "11", "`difficulty`"),
        ("time_limit: 125", "time_limit: 0", "0", "`time_limit`"),
        ("time_limit: 125", "time_limit: .nan", ".nan", "`time_limit`"),
        ("target_score: 100", "target_score: 0", "0", "`target_score`"),
        (entry(CAFE, "grid"), "grid: 7\n", "grid", "`grid`"),
        (entry(CAFE, "tiles"), "tiles: [floor]\n", "[floor]", "`tiles`"),
        ("[[1, 2], [3, 2]]", "here", "here", "`spawns`"),
        ("[3, 2]]", "[3, 2, 1]]", "[3, 2, 1]", "`spawns`"),
        ("[3, 2]]", "[-3, 2]]", "[-3, 2]", "`spawns`"),
        ("[3, 2]]", "[10, 2]]", "[10, 2]", "(10,2)"),
        ("[3, 2]]", "[3, 5]]", "[3, 5]", "(3,5)"),
        (entry(CAFE, "orders"), "orders: [soup]\n", "[soup]", "`orders`"),
        (entry(CAFE, "hazards"), "hazards: fire\n", "fire", "`hazards`"),
        ("{plates: 4, pots: 2}", "4", "4", "`station_limits`"),
        ("plates: 4", "plates: -1", "-1", "`plates`"),
        ("pots: 2", "pots: -1", "-1", "`pots`"),
        ("Soup all day.", "[soup]", "[soup]", "`blurb`"),
        ("None yet.", "3", "3", "`escalation_notes`"),
        ("[soup]", "[]", "[]", "`pool`"),
        ("[soup]", "[soup, 7]", "7", "`pool`"),
        ("concurrent: 2", "concurrent: 0", "0", "`concurrent`"),
        ("[8, 12]", "[8]", "[8]", "`spawn_interval`"),
        ("[8, 12]", "[0, 12]", "0", "`spawn_interval`"),
        ("[8, 12]", "[8, -1]", "-1", "`spawn_interval`"),
        ("[8, 12]", "[12, 8]", "[12, 8]", "`spawn_interval`"),
        ("deadline: 45", "deadline: 0", "0", "`deadline`"),
        ("penalty: 5", "penalty: -5", "-5", "`penalty`"),
    ]);
}

#[test]
fn a_levels_required_keys_are_asked_for() {
    for key in ["name", "order", "time_limit", "target_score", "grid", "tiles", "spawns", "orders"] {
        check_level(&[(entry(CAFE, key), "", "id", &format!("`{key}`"))]);
    }
    check_level(&[
        ("id: cafe\n", "", "name", "`id`"),
        ("pool: [soup], ", "", "orders", "`pool`"),
        ("concurrent: 2, ", "", "orders", "`concurrent`"),
        ("spawn_interval: [8, 12], ", "", "orders", "`spawn_interval`"),
        ("deadline: 45, ", "", "orders", "`deadline`"),
        ("{kind: counter}", "{}", "\"=\"", "`kind`"),
        ("type: rush, ", "", "intensity", "`type`"),
    ]);
}

#[test]
fn the_legend_is_checked() {
    check_level(&[
        ("tiles:\n", "tiles:\n  ab: {kind: wall}\n", "ab", "`tiles`"),
        ("kind: counter", "kind: table", "table", "`kind`"),
        ("station: chop_board", "station: oven", "oven", "`station`"),
        ("kind: counter", "kind: floor, station: spawn_shelf, item: Leek", "Leek", "`item`"),
        ("kind: counter", "kind: floor, station: spawn_shelf", "\"=\"", "`item`"),
        ("chop_board}", "chop_board, item: leek}", "leek", "`item`"),
        ("kind: counter", "kind: counter, item: leek", "leek", "`item`"),
        ("chop_board}", "chop_board, id_prefix: ''}", "''", "`id_prefix`"),
        ("kind: counter", "kind: counter, id_prefix: bar", "bar", "`id_prefix`"),
        ("station: serve", "station: sink", "tiles", "`serve`"),
        ("kind: counter", "kind: floor, station: serve", "\"V\"", "`serve`"),
    ]);
}

#[test]
fn a_hazards_values_are_checked() {
    check_level(&[
        ("type: fire", "type: flood", "flood", "`type`"),
        ("station: burner_1", "station: 1", "1", "`station`"),
        ("x: 1", "x: -1", "-1", "`x`"),
        ("y: 3", "y: 0.5", "0.5", "`y`"),
        ("chance_per_s: 0.02", "chance_per_s: -0.1", "-0.1", "`chance_per_s`"),
        ("respawn_s: 9", "respawn_s: 0", "0", "`respawn_s`"),
        ("[[2, 2], [2, 3]]", "[[2, 2]]", "[[2, 2]]", "`path`"),
        ("[2, 3]]", "[2]]", "[2]", "`path`"),
        ("period_s: 4", "period_s: 0", "0", "`period_s`"),
        ("intensity: 1.5", "intensity: high", "high", "`intensity`"),
        ("intensity: 1.5", "intensity: 0", "0", "`intensity`"),
    ]);
}

#[test]
fn each_type_of_hazard_is_placed_in_its_own_way() {
    check_level(&[
        (", y: 3", "", "x", "`y`"),
        ("x: 1, ", "", "y", "`x`"),
        ("station: burner_1, ", "", "fire", "`station`"),
        (", x: 1, y: 3", "", "spill", "`station`"),
        ("x: 1, y: 3", "station: stove_0, x: 1, y: 3", "station", "not both"),
        ("period_s: 4", "period_s: 4, station: stove_0", "station", "`station`"),
        ("period_s: 4", "period_s: 4, x: 1", "x", "takes no `x`"),
        ("path: [[2, 2], [2, 3]], ", "", "moving_obstacle", "`path`"),
        (", period_s: 4", "", "moving_obstacle", "`period_s`"),
        ("respawn_s: 9", "path: [[2, 2], [2, 3]]", "path", "`path`"),
        ("y: 3", "y: 3, period_s: 2", "period_s", "`period_s`"),
        ("intensity: 1.5", "period_s: 2", "period_s", "`period_s`"),
        ("intensity: 1.5", "station: stove_0", "station", "`station`"),
        ("intensity: 1.5", "y: 3", "y", "takes no `y`"),
    ]);
}

#[test]
fn a_stray_key_in_any_mapping_gets_a_suggestion() {
    check_book(&[
        ("ingredients", "ingredient", "ingredient", "did you mean `ingredients`"),
        ("base_score", "basescore", "basescore", "did you mean `base_score`"),
        ("count", "cuont", "cuont", "did you mean `count`"),
        ("seconds", "second", "second", "did you mean `seconds`"),
    ]);
    check_level(&[
        ("time_limit", "timelimit", "timelimit", "did you mean `time_limit`"),
        ("blurb", "Blurb", "Blurb", "did you mean `blurb`"),
        ("blurb: Soup all day.", "game: kitchen", "game", "`game`"),
        ("chop_board}", "chop_board, idprefix: block}", "idprefix", "did you mean `id_prefix`"),
        ("penalty", "penality", "penality", "did you mean `penalty`"),
        ("respawn_s", "respawn", "respawn", "did you mean `respawn_s`"),
        ("plates", "plate", "plate", "did you mean `plates`"),
    ]);
}

#[test]
fn some_load_errors_have_an_id_of_their_own() {
    let cases = [
        ("YAML_SYNTAX", ("Soup all day.", "Soup: all day.", "Soup: all day.", "in quotes")),
        ("GRID_SHAPE", ("#........#", "#.......#", "\"#.......#\"", "10")),
        ("UNKNOWN_TILE", ("#........#", "#......?.#", "?", "`?`")),
        ("UNUSED_LEGEND", ("==", "..", "\"=\"", "`=`")),
        ("SPAWN_COUNT", ("[[1, 2], [3, 2]]", "[]", "[]", "spawn")),
        ("ORDER_POOL_UNKNOWN_RECIPE", ("[soup]", "[soup, slew]", "slew", "did you mean `slaw`")),
    ];
    for (rule, case) in cases {
        check("cafe.yaml", CAFE, rule, &[case]);
    }
}

#[test]
fn a_grid_has_at_most_64_cells_a_side() {
    let wide = |width: usize| CAFE.replace("#\"\n", &format!("{}\"\n", "#".repeat(width - 9)));
    let tall = |height: usize| cafe_with("tiles:", &format!("{}tiles:", "  - \"##########\"\n".repeat(height - 5)));
    let too_large = [("GRID_SHAPE", "grid", "64")];
    let cases = [(wide(64), &[][..]), (tall(64), &[]), (wide(65), &too_large), (tall(65), &too_large)];
    let mut editor = Editor::with_book(BOOK);
    assert_none(cases.iter().filter_map(|(text, expected)| editor.mismatch("cafe.yaml", text, expected)));
}

#[test]
fn whatever_the_game_accepts_is_accepted() {
    let books = [
        ("ingredients: [leek, potato, plate]\n", ""),
        ("plating: false", "plating: no"),
        ("plating: false", "plating: yes"),
        ("base_score: 40", "base_score: 0"),
        ("[hot]", "[]"),
        ("seconds: 2", "seconds: 0"),
        (", seconds: 2", ""),
        ("{kind: chop, station: chop_board, seconds: 2}", "&a {kind: pick, station: spawn_shelf}\n      - *a"),
    ];
    let optional = ["difficulty", "hazards", "station_limits", "blurb", "escalation_notes"];
    let levels = [
        ("difficulty: 2", "difficulty: 10"),
        ("time_limit: 125", "time_limit: 125.5"),
        ("time_limit: 125", "time_limit: 1_000"),
        ("[8, 12]", "[0.5, 0.5]"),
        ("penalty: 5", "penalty: 0"),
        (", penalty: 5", ""),
        ("{plates: 4, pots: 2}", "{}"),
        ("Soup all day.", "''"),
        ("{kind: counter}", "{kind: void, station: null, item: ~, id_prefix: null}"),
        ("{kind: wall}\n  \"=\": {kind: counter}", "&wall {kind: wall}\n  \"=\": {<<: *wall, kind: counter}"),
        ("chance_per_s: 0.02", "chance_per_s: 0"),
        ("chance_per_s: 0.02, respawn_s: 9", "chance_per_s: null, x: null, y: null, path: null, intensity: -1"),
        (", intensity: 1.5", ""),
    ];
    let levels = levels.into_iter().chain(optional.map(|key| (entry(CAFE, key), "")));
    let files = (books.into_iter().map(|(old, new)| ("recipes.yaml", replaced(BOOK, old, new))))
        .chain(levels.map(|(old, new)| ("cafe.yaml", cafe_with(old, new))))
        .chain(Saved::ALL.map(|saved| ("cafe.yaml", saved.text(CAFE))))
        .chain(Saved::ALL.map(|saved| ("recipes.yaml", saved.text(BOOK))));
    let mut editor = Editor::with_book(BOOK);
    assert_none(files.filter_map(|(name, text)| editor.mismatch(name, &text, &[])));
}

#[track_caller]
fn check_book(cases: &[Case]) {
    check("recipes.yaml", BOOK, "SCHEMA", cases);
}

#[track_caller]
fn check_level(cases: &[Case]) {
    check("cafe.yaml", CAFE, "SCHEMA", cases);
}

/// Each case gives that one finding, and no other.
#[track_caller]
fn check(name: &str, text: &str, rule: &str, cases: &[Case]) {
    // A book with no recipes is known only by the level beside it.
    let mut editor = Editor::new(Folder::with(&[("recipes.yaml", BOOK), ("cafe.yaml", CAFE)]));
    assert_none(cases.iter().filter_map(|&(old, new, place, words)| {
        let mismatch = editor.mismatch(name, &replaced(text, old, new), &[(rule, place, words)])?;
        Some(format!("{old:?} as {new:?}:\n{mismatch}"))
    }));
}

/// A top-level key with all its lines.
fn entry<'a>(text: &'a str, key: &str) -> &'a str {
    let rest = &text[text.find(&format!("\n{key}:")).unwrap() + 1..];
    let end = rest.match_indices('\n').map(|(at, _)| at + 1).find(|&at| !rest[at..].starts_with(' '));
    &rest[..end.unwrap()]
}
