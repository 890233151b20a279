//! A kitchen is read as PyYAML and pydantic read it. What they refuse and we can read gets a warning with a fix.

use serde_json::{Value, json};

use super::Editor;
use crate::support::levels::{BOOK, CAFE, cafe_with, replaced};
use crate::support::{Folder, assert_none};

/// The level's values, and the rules that it breaks.
fn read(level: &str, book: &str) -> (Value, Vec<String>) {
    let folder = Folder::with(&[("recipes.yaml", book), ("cafe.yaml", level)]);
    let exported = folder.run(&["export", "--to", "json", "cafe.yaml"]);
    let values = if exported.code == Some(0) { exported.json()["levels"][0].take() } else { exported.stderr.into() };
    (values, folder.run(&["validate", "--json", "."]).broken_rules())
}

#[test]
fn what_the_game_reads_has_the_same_value_here() {
    let levels = [
        ("order: 1", "order: \"1\""),
        ("order: 1", "order: 1.0"),
        ("order: 1", "order: yes"),
        ("order: 1", "<<: {order: 2}\n<<: [{order: 1}, {order: 3}]"),
        ("[8, 12]", "[08, !!int \"014\"]"),
        ("time_limit: 125", "time_limit: '125'"),
        ("time_limit: 125", "time_limit: 1.25e2"),
        ("time_limit: 125", "time_limit: 2:05.0"),
        ("time_limit: 125", "time_limit: 125\u{a0}"),
        ("TB#\"", "TB#\"# the stoves"),
        ("[[1, 2], [3, 2]]", "[[1, 2],# one\n  [3, 2]]#two"),
        ("pool: [soup]", "pool:[soup]"),
        ("\"=\": {", "=: {"),
        ("None yet.\n", "|\n  None yet."),
        ("blurb", "# a\ttab\nblurb"),
    ];
    let books = [("plating: false", "plating: n"), ("plating: false", "plating: 0"), ("count: 2", "count: \"2\"")];
    let cases = (levels.into_iter().map(|(old, new)| (new, cafe_with(old, new), BOOK.to_owned())))
        .chain(books.map(|(old, new)| (new, CAFE.to_owned(), replaced(BOOK, old, new))));
    let clean = read(CAFE, BOOK);
    assert_none(cases.filter_map(|(new, level, book)| {
        let found = read(&level, &book);
        (found != clean).then(|| format!("{new:?}: {found:?}"))
    }));
}

#[test]
fn what_the_game_refuses_still_loads_with_a_warning_and_a_fix() {
    let cases = [
        ("TB#\"", "TB#\"\t# the stoves", "TB#\" # the stoves"),
        ("Soup all day.", "|\n  a\tb\n\t", "|\n  a\tb\n "),
        ("None yet.\n", "None yet.\n---\n", "None yet.\n"),
        ("id: cafe", "...\nid: cafe", "id: cafe"),
        ("id: cafe", "# Cafe\n\u{feff}id: cafe", "# Cafe\nid: cafe"),
        ("Corner Cafe", "2024-05-01", "\"2024-05-01\""),
        ("Corner Cafe", "=", "\"=\""),
        ("Corner Cafe", ".inf", "\".inf\""),
        ("Corner Cafe", "!!int \"5\"", "\"5\""),
        ("Corner Cafe", "!title Cafe", "Cafe"),
        ("Corner Cafe", "\"\\ud83c\\udf5f\"", "\"🍟\""),
        ("Corner Cafe", "Corner\u{2028}Cafe", "Corner Cafe"),
        ("[1, 2]", "!!python/tuple [1, 2]", "[1, 2]"),
        ("time_limit: 125", "time_limit: 2:005", "time_limit: 125"),
        ("chop_board}", "chop_board, id_prefix: which?}", "chop_board, id_prefix: \"which?\"}"),
        ("concurrent:", "concurrent\n  :", "concurrent:"),
        ("1\ndifficulty: 2", "&a.b 1\ndifficulty: *a.b", "&a_b 1\ndifficulty: *a_b"),
        ("1\ndifficulty: 2", "&a 1\ndifficulty: &a 2", "&a 1\ndifficulty: &a_2 2"),
    ];
    check_fixes("YAML_INCOMPATIBLE", &cases);
}

#[test]
fn of_two_equal_keys_the_last_counts() {
    let (values, rules) = read(&cafe_with("order: 1", "order: soon\norder: 3"), BOOK);
    assert_eq!((&values["order"], rules), (&json!(3), vec!["cafe DUPLICATE_KEY".to_owned()]));
    check_fixes(
        "DUPLICATE_KEY",
        &[("order: 1", "order: 2\norder: 1", "order: 1"), ("{plates", "{pots: 9, plates", "{plates")],
    );
}

#[test]
fn a_level_with_a_warning_keeps_its_figures() {
    let folder = Folder::with(&[("levels/recipes.yaml", BOOK), ("levels/cafe.yaml", CAFE)]);
    let clean = folder.run(&["axes", "--json"]).exits(0).json();
    folder.write("levels/cafe.yaml", format!("{CAFE}---\n"));
    assert_eq!(folder.run(&["axes", "--json"]).exits(0).json(), clean);
}

#[test]
fn a_time_may_be_endless() {
    let level = cafe_with("deadline: 45", "deadline: .inf").replace("time_limit: 125", "time_limit: .inf");
    let folder = Folder::with(&[("recipes.yaml", BOOK), ("cafe.yaml", &level)]);
    assert_eq!(folder.run(&["validate", "--json", "."]).exits(0).broken_rules(), super::NO_FINDINGS);
    folder.run(&["show", "cafe.yaml"]).exits(0);
    folder.run(&["export", "--to", "tiled", "cafe.yaml"]).exits(0);
}

#[test]
fn a_new_id_that_looks_like_a_date_is_quoted() {
    let folder = Folder::with(&[("levels/recipes.yaml", BOOK)]);
    folder.run(&["new", "2025-03-14"]).exits(0);
    assert!(folder.read("levels/2025-03-14.yaml").starts_with("id: \"2025-03-14\"\n"));
}

/// Each case is the text to replace, its replacement, and what the fix makes of that.
#[track_caller]
fn check_fixes(rule: &str, cases: &[(&str, &str, &str)]) {
    let mut editor = Editor::with_book(BOOK);
    for &(old, new, fixed) in cases {
        let uri = editor.open_as("cafe.yaml", &cafe_with(old, new));
        assert_eq!(crate::support::rules(&editor.client.findings(&uri)), [rule], "{new:?}");
        editor.client.fix(&uri, rule);
        assert_eq!(editor.client.text(&uri), cafe_with(old, fixed));
        assert_eq!(editor.client.findings(&uri), [], "{new:?}");
        editor.client.close(&uri);
    }
}
